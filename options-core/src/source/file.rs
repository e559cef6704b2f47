//! Reading files within the limits, and the words of response files.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::quoting::Words;
use super::{Sources, toml_scan};
use crate::grammar::read::Reader;
use crate::origin::Layer;
use crate::settings::{FileProblem, Location, Problem, Source};
use crate::text::decode;
use crate::value::OptionValue;

const MOST_BYTES: u64 = 16 << 20;
const MOST_FILES: usize = 4096;
const DEEPEST: usize = 32;

/// The bytes of the files that have been read, by their paths as they were named.
pub(crate) type Contents = Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>;

#[derive(Default)]
pub(super) struct Files {
    remembered: Option<Contents>,
    bytes_read: u64,
    count: usize,
    pub(super) toml: toml_scan::Scanner,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    /// A limit was passed or a cycle found. Reading on would only repeat the mistake, at length.
    has_stopped: bool,
}

/// A file's text, and the means to locate parts of it.
pub(super) struct FileText {
    pub(super) text: Arc<str>,
    pub(super) path: Arc<Path>,
    source: u32,
    /// The latest offset that was located, and its line.
    cursor: (usize, usize),
}

impl Sources<'_> {
    pub(crate) fn remember_files_in(&mut self, contents: Option<Contents>) {
        self.files.remembered = contents;
    }

    /// The file's words stand where it was named, and belong to that layer.
    pub(super) fn response_file(&mut self, path: &[u8], named_at: Location) {
        let path = PathBuf::__from_bytes(path).unwrap_or_else(|_| String::from_utf8_lossy(path).into_owned().into());
        let layer = self.reader.settings().layer(named_at);
        self.with_file(&path, layer, named_at, &|sources, mut file| {
            let text = file.text.clone();
            let mut words = Words::of_file(&text, sources.quoting);
            while let Some((word, span)) = words.next(sources.reader.expected()) {
                match word {
                    Some(word) => sources.word(&word, file.locate(span)),
                    None => {
                        sources.reader.forget_pending();
                        sources.reader.at(file.locate(span)).report(Problem::File(FileProblem::UnclosedQuote));
                    }
                }
            }
            sources.reader.resume_options();
        });
    }

    /// Calls `read` on the file's text, or reports why it cannot.
    pub(super) fn with_file(
        &mut self,
        path: &Path,
        layer: Layer,
        named_at: Location,
        read: &dyn Fn(&mut Self, FileText),
    ) {
        if self.files.has_stopped || self.files.toml.is_spent() {
            return;
        }
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let bytes = match self.files.read(path, &identity) {
            Ok(bytes) => bytes,
            Err(problem) => {
                self.files.has_stopped = !matches!(problem, FileProblem::Unreadable { .. });
                return self.reader.at(named_at).report(Problem::File(problem));
            }
        };
        let (text, fault) = decode(&bytes);
        let mut file = FileText::new(&mut self.reader, path, &text, layer);
        if let Some(offset) = fault {
            let problem = FileProblem::NotText { path: path.as_os_str().as_encoded_bytes().into() };
            return self.reader.at(file.locate(offset..offset + 1)).report(Problem::File(problem));
        }
        self.files.open.push(identity);
        read(self, file);
        self.files.open.pop();
    }
}

impl Files {
    fn read(&mut self, file: &Path, identity: &Path) -> Result<Vec<u8>, FileProblem> {
        let path = || file.as_os_str().as_encoded_bytes().to_vec();
        self.count += 1;
        if self.open.iter().any(|open| open == identity) {
            return Err(FileProblem::IncludesItself { path: path() });
        } else if self.open.len() == DEEPEST {
            return Err(FileProblem::TooDeep { path: path(), most: DEEPEST });
        } else if self.count > MOST_FILES {
            return Err(FileProblem::TooMany { path: path(), most: MOST_FILES });
        }
        let bytes = self.contents(file).map_err(|error| FileProblem::Unreadable { path: path(), error })?;
        self.bytes_read += bytes.len() as u64;
        if self.bytes_read > MOST_BYTES {
            return Err(FileProblem::TooLarge { path: path(), most: MOST_BYTES });
        }
        Ok(bytes)
    }

    /// It reads at most one byte past the limit.
    fn contents(&self, file: &Path) -> io::Result<Vec<u8>> {
        let mut remembered = self.remembered.as_ref().map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(bytes) = remembered.as_ref().and_then(|all| all.get(file)) {
            return Ok(bytes.clone());
        }
        let (mut bytes, room) = (Vec::new(), MOST_BYTES - self.bytes_read);
        File::open(file)?.take(room + 1).read_to_end(&mut bytes)?;
        if let Some(all) = remembered.as_mut().filter(|_| bytes.len() as u64 <= room) {
            all.insert(file.to_owned(), bytes.clone());
        }
        Ok(bytes)
    }
}

impl FileText {
    pub(super) fn new(reader: &mut Reader<'_>, path: &Path, text: &str, layer: Layer) -> Self {
        let text: Arc<str> = text.into();
        let path: Arc<Path> = path.into();
        let source = reader.settings().add_source(Source::File { path: path.clone(), text: text.clone(), layer });
        Self { text, path, source, cursor: (0, 1) }
    }

    /// Lines are counted from the latest location, so locations in order take linear time.
    pub(super) fn locate(&mut self, span: Range<usize>) -> Location {
        let (bytes, (from, line)) = (self.text.as_bytes(), self.cursor);
        let to = span.start.min(bytes.len());
        let line_ends = |from: usize, to: usize| {
            let next = bytes.get(from + 1..).unwrap_or_default();
            let pairs = bytes.get(from..to).unwrap_or_default().iter().zip(next);
            pairs.filter(|&(&byte, &next)| (byte == b'\n') | (byte == b'\r') & (next != b'\n')).count()
        };
        self.cursor = (to, line + line_ends(from, to) - line_ends(to, from));
        // The limit on files keeps lines and offsets within 32 bits.
        Location::Source {
            source: self.source,
            line: self.cursor.1 as u32,
            start: span.start as u32,
            length: u16::try_from(span.len()).unwrap_or(u16::MAX),
        }
    }
}
