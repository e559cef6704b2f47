//! Errors and notes, and how they show input.

use std::fmt::{self};
use std::path::{Path, PathBuf};

use options_core::__private::{Escaped, clipped_to};

/// A message quotes up to three pieces of input, and 200 characters in all.
const MOST_QUOTED: usize = 66;

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

/// An error or a note about a place in a file.
///
/// It is shown as `FILE:LINE: message`. `Debug` shows the same, because that is what a build script's
/// `main` prints.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    file: PathBuf,
    line: Option<usize>,
    message: String,
}

impl Diagnostic {
    pub(crate) fn of_file(file: &Path, message: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, message: message.into() }
    }

    pub(crate) fn at_line(file: &Path, line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::of_file(file, message) }
    }

    /// The file, as it was named.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, counted from 1, unless this is about the whole file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause, on one line.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", escaped_path(&self.file))?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// Input in backticks, for a message: escaped, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", clipped_to(text.as_bytes(), MOST_QUOTED))
}

/// A whole path, safe to show.
pub(crate) fn escaped_path(path: &Path) -> Escaped<'_> {
    Escaped(path.as_os_str().as_encoded_bytes())
}
