//! Errors and notes, and how they show input.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A message quotes up to three pieces of input, and 200 characters in all.
const MOST_QUOTED: usize = 66;

pub(super) type Result<T> = std::result::Result<T, Diagnostic>;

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
    pub(super) fn of_file(file: &Path, message: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, message: message.into() }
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
        write!(f, "{}", Escaped(&self.file.to_string_lossy()))?;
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

/// A line of a file.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) file: Rc<Path>,
    pub(super) line: usize,
}

impl Place {
    pub(super) fn says(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { line: Some(self.line), ..Diagnostic::of_file(&self.file, message) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", Escaped(&self.file.to_string_lossy()), self.line)
    }
}

#[derive(Default)]
pub(super) struct Notes(Vec<Diagnostic>);

impl Notes {
    pub(super) fn add(&mut self, note: Diagnostic) {
        self.0.push(note);
    }

    /// By file and line. An anchor's text is read for each alias, but noted once.
    pub(super) fn in_order_of<'a>(mut self, files: impl Iterator<Item = &'a Path>) -> Vec<Diagnostic> {
        let ranks: HashMap<&Path, usize> = files.zip(0..).collect();
        self.0.sort_by_cached_key(|note| (ranks.get(note.file()).copied(), note.line, note.message.clone()));
        self.0.dedup();
        self.0
    }
}

/// Whether the character cannot be seen, or acts on a terminal or on its neighbours.
fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// Shows text with its unprintable characters escaped, as a Rust string would have them.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .chars()
            .try_for_each(|c| if is_unprintable(c) { write!(f, "{}", c.escape_default()) } else { f.write_char(c) })
    }
}

/// Input in backticks, for a message: escaped, and cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    let (shown, ellipsis) = text.char_indices().nth(MOST_QUOTED).map_or((text, ""), |(end, _)| (&text[..end], "..."));
    // A no-break space looks like the space that YAML wants, and so is often the fault.
    format!("`{}{ellipsis}`", Escaped(&shown.replace('\u{a0}', r"\u{a0}")))
}
