//! Reading response and TOML files, within the limits.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Reader;
use crate::error::{Mistake, MistakeKind};
use crate::origin::Layer;
use crate::resolve::{Mark, Source, SourceKind};
use crate::syntax::Quoting;
use crate::text::quoted;

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 4096;
const DEEPEST: usize = 32;

#[derive(Default)]
pub(super) struct Files {
    pub(super) quoting: Option<Quoting>,
    bytes_read: u64,
    count: usize,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    /// A limit was passed or a cycle found. Reading on would only repeat the mistake, at length.
    has_stopped: bool,
}

/// A file's text, and the means to mark places in it.
pub(super) struct Text {
    pub(super) text: Arc<str>,
    source: u32,
    /// The latest offset that was marked, and its line.
    cursor: (usize, usize),
}

impl Reader<'_> {
    /// Calls `read` on the file's text, or reports at `named_at` why it cannot.
    pub(super) fn with_file(
        &mut self,
        path: &Path,
        holds_arguments: bool,
        named_at: Mark,
        read: impl FnOnce(&mut Self, Text),
    ) {
        if self.rare().files.has_stopped {
            return;
        }
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name = || quoted(path.as_os_str().as_encoded_bytes());
        let bytes = match self.rare().files.read(path, &identity) {
            Ok(bytes) => bytes,
            Err((kind, reason)) => {
                let mistake = Mistake::new(kind, format!("cannot read {}: {reason}", name()));
                return self
                    .engine
                    .report(named_at, &|_| mistake.clone().with_text(path.as_os_str().as_encoded_bytes()));
            }
        };
        let (text, fault) = crate::text::decode(&bytes);
        let layer = if holds_arguments { self.engine.state.layer(named_at) } else { Layer::File };
        let mut text = self.add_text(path, &text, layer, holds_arguments, named_at);
        if let Some(offset) = fault {
            let mark = self.mark_span(&mut text, offset..offset + 1);
            let message = format!("{} is not text in UTF-8, or in UTF-16 with a byte-order mark", name());
            return self
                .engine
                .report(mark, &|_| Mistake::new(MistakeKind::File, &message).with_help("save it as UTF-8"));
        }
        self.rare().files.open.push(identity);
        read(self, text);
        self.rare().files.open.pop();
    }

    pub(super) fn add_text(
        &mut self,
        path: &Path,
        text: &str,
        layer: Layer,
        holds_arguments: bool,
        named_at: Mark,
    ) -> Text {
        let text: Arc<str> = text.into();
        let argument = if holds_arguments { self.engine.state.position(named_at).0 } else { 0 };
        let kind = SourceKind::File { path: path.into(), text: text.clone() };
        Text {
            text,
            source: self.engine.state.add_source(Source { layer, kind, holds_arguments, argument }),
            cursor: (0, 1),
        }
    }

    /// Lines are counted from the latest mark, so marks in order take linear time.
    pub(super) fn mark_span(&mut self, text: &mut Text, span: std::ops::Range<usize>) -> Mark {
        let (bytes, (from, line)) = (text.text.as_bytes(), text.cursor);
        let to = span.start.min(bytes.len());
        let line_ends = |from: usize, to: usize| {
            let next = bytes.get(from + 1..).unwrap_or_default();
            let pairs = bytes.get(from..to).unwrap_or_default().iter().zip(next);
            pairs.filter(|&(&byte, &next)| (byte == b'\n') | (byte == b'\r') & (next != b'\n')).count()
        };
        text.cursor = (to, line + line_ends(from, to) - line_ends(to, from));
        self.engine.state.add_spot(text.source, text.cursor.1, span)
    }
}

impl Files {
    fn read(&mut self, path: &Path, identity: &Path) -> Result<Vec<u8>, (MistakeKind, String)> {
        self.count += 1;
        if self.open.iter().any(|open| open == identity) {
            return self.stop(MistakeKind::File, "it includes itself".to_owned());
        } else if self.open.len() == DEEPEST {
            return self.stop(MistakeKind::Limit, format!("files can be nested only {DEEPEST} deep"));
        } else if self.count > MOST_FILES {
            return self.stop(MistakeKind::Limit, format!("at most {MOST_FILES} files can be read"));
        }
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MOST_BYTES - self.bytes_read + 1).read_to_end(&mut bytes));
        self.bytes_read += read.map_err(|error| (MistakeKind::File, error.to_string()))? as u64;
        if self.bytes_read > MOST_BYTES {
            return self
                .stop(MistakeKind::Limit, format!("at most {} MiB can be read from files in all", MOST_BYTES >> 20));
        }
        Ok(bytes)
    }

    fn stop(&mut self, kind: MistakeKind, reason: String) -> Result<Vec<u8>, (MistakeKind, String)> {
        self.has_stopped = true;
        Err((kind, reason))
    }
}
