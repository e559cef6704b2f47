//! Writing logs and reports without destroying what is already there.
//!
//! In every path, `-` and `/dev/stdout` are standard output, `/dev/stderr` is standard error, and `%p` is the process id.

#![cfg_attr(not(feature = "stats"), allow(dead_code, reason = "the pass driver needs only a part"))]

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::Path;

use same_file::Handle;

use crate::error::{Error, Mistake, MistakeKind};
use crate::paths::{link_target, with_process_id};
use crate::text::{Escaped, quoted};

/// The path that stands for standard error, on every platform.
pub(crate) const STANDARD_ERROR: &str = "/dev/stderr";

/// The longest write that a pipe never mixes with another process's: `PIPE_BUF`.
const PIPE_ATOMIC_SIZE: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// Something to add lines to, which other threads and processes may be adding to as well.
pub(crate) struct Output {
    destination: Destination,
    is_terminal: bool,
    /// Reads well after "cannot write".
    purpose: String,
}

enum Destination {
    /// A regular file, locked for each write.
    File(File),
    /// A standard stream, a pipe or a device.
    Stream(Box<dyn Write + Send>),
    /// A writer of the program's own.
    Writer(Box<dyn Write + Send>),
}

impl Output {
    /// `contents` says in errors what is written, such as "events".
    pub(crate) fn new(writer: impl Write + Send + 'static, contents: &str) -> Self {
        Self { destination: Destination::Writer(Box::new(writer)), is_terminal: false, purpose: contents.to_owned() }
    }

    /// Opens the path to add to its end, and creates the file if there is none.
    pub(crate) fn append(path: &Path, contents: &str) -> Result<Self, Error> {
        let path = with_process_id(path);
        Self::stream(&path, contents).unwrap_or_else(|| {
            let purpose = purpose(&path, contents);
            let file = open_for_lines(&path).map_err(|cause| failure(&purpose, cause))?;
            Ok(Self { destination: Destination::File(file), is_terminal: false, purpose })
        })
    }

    /// Opens whatever can only be written in place. It gives `None` for a regular file, or for no file at all.
    fn stream(path: &Path, contents: &str) -> Option<Result<Self, Error>> {
        fn open(stream: impl Write + IsTerminal + Send + 'static, purpose: String) -> Output {
            Output { is_terminal: stream.is_terminal(), destination: Destination::Stream(Box::new(stream)), purpose }
        }
        let standard_output = || Some(Ok(open(io::stdout(), format!("{contents} to standard output"))));
        let standard_error = || Some(Ok(open(io::stderr(), format!("{contents} to standard error"))));
        match path.to_str() {
            Some("-" | "/dev/stdout") => return standard_output(),
            Some(STANDARD_ERROR) => return standard_error(),
            _ => {}
        }
        if !fs::metadata(path).ok()?.is_file() {
            let purpose = purpose(path, contents);
            return Some(match File::options().append(true).open(path) {
                Ok(device) => Ok(open(device, purpose)),
                Err(cause) => Err(failure(&purpose, cause)),
            });
        }
        // After `> path`, a second way into the file would overwrite what the program prints, or be overwritten by it.
        let file = Handle::from_path(path).ok()?;
        if Handle::stdout().is_ok_and(|stream| stream == file) {
            standard_output()
        } else if Handle::stderr().is_ok_and(|stream| stream == file) {
            standard_error()
        } else {
            None
        }
    }

    /// Whether control characters would act on a terminal.
    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The most bytes that stay together when others write too.
    pub(crate) fn atomic_size(&self) -> usize {
        if matches!(self.destination, Destination::Stream(_)) { PIPE_ATOMIC_SIZE } else { usize::MAX }
    }

    /// Adds whole lines. It leaves nothing in a buffer, where a failure would go unseen.
    ///
    /// A terminal is given escapes for unprintable characters other than tabs and line breaks.
    pub(crate) fn write_lines(&mut self, lines: &[u8]) -> Result<(), Error> {
        let escaped = self.is_terminal().then(|| escape_lines(lines));
        let lines = escaped.as_ref().map_or(lines, String::as_bytes);
        let outcome = match &mut self.destination {
            Destination::File(file) => locked(file, |file| append_whole(file, lines)),
            Destination::Stream(stream) => write_in_blocks(stream, lines),
            Destination::Writer(writer) => writer.write_all(lines).and_then(|()| writer.flush()),
        };
        outcome.map_err(|cause| self.failure(cause))
    }

    /// Writes a header, unless this is a file that is not empty: then it gives the first `most` bytes of that.
    pub(crate) fn write_header(&mut self, header: &[u8], most: u64) -> Result<Option<Vec<u8>>, Error> {
        let Destination::File(file) = &self.destination else { return self.write_lines(header).map(|()| None) };
        let outcome = locked(file, |mut file| {
            if file.metadata()?.len() == 0 {
                return append_whole(file, header).map(|()| None);
            }
            let mut start = Vec::new();
            file.rewind()?;
            file.take(most).read_to_end(&mut start)?;
            Ok(Some(start))
        });
        outcome.map_err(|cause| self.failure(cause))
    }

    pub(crate) fn failure(&self, cause: impl Display) -> Error {
        failure(&self.purpose, cause)
    }
}

/// Makes `bytes` all that the file holds. Readers see the old contents or the new, and a failure keeps the old.
///
/// Streams, pipes and devices are written in place. `contents` says in errors what is written.
pub(crate) fn replace(path: &Path, contents: &str, bytes: &[u8]) -> Result<(), Error> {
    let path = with_process_id(path);
    match Output::stream(&path, contents) {
        Some(stream) => stream?.write_lines(bytes),
        None => replace_file(&path, bytes).map_err(|cause| failure(&purpose(&path, contents), cause)),
    }
}

fn escape_lines(lines: &[u8]) -> String {
    let escape = |piece: &[u8]| match piece {
        [text @ .., end @ (b'\n' | b'\t')] => format!("{}{}", Escaped(text), char::from(*end)),
        text => Escaped(text).to_string(),
    };
    lines.split_inclusive(|byte| matches!(byte, b'\n' | b'\t')).map(escape).collect()
}

fn open_for_lines(path: &Path) -> io::Result<File> {
    let open = |is_read| File::options().read(is_read).append(true).create(true).open(path);
    let Ok(file) = open(true) else { return open(false) };
    // The first new line must not continue one that an earlier writer left unfinished.
    locked(&file, |mut file| {
        let mut last = [b'\n'];
        if file.metadata()?.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        if last == [b'\n'] { Ok(()) } else { file.write_all(b"\n") }
    })?;
    Ok(file)
}

/// Keeps other logs out of the file meanwhile. Where there are no locks, appending alone keeps lines apart.
fn locked<T>(file: &File, work: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
    #[cfg(any(unix, windows))]
    while fs4::FileExt::lock(file).is_err_and(|cause| cause.kind() == io::ErrorKind::Interrupted) {}
    let outcome = work(file);
    #[cfg(any(unix, windows))]
    let _ = fs4::FileExt::unlock(file);
    outcome
}

/// If the disk fills up midway, it takes back the part that was written.
fn append_whole(mut file: &File, lines: &[u8]) -> io::Result<()> {
    let written = file.write(lines).unwrap_or(0);
    if written == lines.len() {
        return Ok(());
    }
    let start = file.metadata()?.len().saturating_sub(written as u64);
    file.write_all(&lines[written..]).inspect_err(|_| {
        if written > 0 {
            let _ = file.set_len(start);
        }
    })
}

/// Each write ends with a line, and is short enough for a pipe to keep together unless one line is not.
fn write_in_blocks(stream: &mut impl Write, mut lines: &[u8]) -> io::Result<()> {
    while lines.len() > PIPE_ATOMIC_SIZE {
        let end = memchr::memrchr(b'\n', &lines[..PIPE_ATOMIC_SIZE]).or_else(|| memchr::memchr(b'\n', lines));
        let (block, rest) = lines.split_at(end.map_or(lines.len(), |end| end + 1));
        stream.write_all(block)?;
        lines = rest;
    }
    stream.write_all(lines)?;
    stream.flush()
}

fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would get past a file's own protection, so ask first whether it may be written.
    let old = match File::options().append(true).open(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened?),
    };
    let Some(target) = link_target(path) else { return old.ok_or(io::ErrorKind::NotFound)?.write_all(bytes) };
    let permissions = old.map(|old| old.metadata()).transpose()?.map(|metadata| metadata.permissions());

    let folder = target.parent().unwrap_or(&target);
    // The usual temporary file is private, where a new report follows the umask.
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_data()?;
    new.persist(target).map(drop).map_err(|error| error.error)
}

fn purpose(path: &Path, contents: &str) -> String {
    format!("{contents} to {}", quoted(path.as_os_str().as_encoded_bytes()))
}

fn failure(purpose: &str, cause: impl Display) -> Error {
    Mistake::new(MistakeKind::File, format!("cannot write {purpose}: {cause}")).into()
}
