//! Where something is written, and the notes that are gathered about such places.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use crate::diagnostic::{Diagnostic, escaped_path};

/// A line of a file.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) file: Rc<Path>,
    pub(super) line: usize,
}

impl Place {
    pub(super) fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at_line(&self.file, self.line, message)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", escaped_path(&self.file), self.line)
    }
}

/// What the import left out or changed.
#[derive(Default)]
pub(super) struct Notes(Vec<Diagnostic>);

impl Notes {
    pub(super) fn add(&mut self, note: Diagnostic) {
        self.0.push(note);
    }

    /// Sorts by file and line, and drops repeats: an anchor's text is read again for each alias.
    pub(super) fn in_order_of<'a>(mut self, files: impl Iterator<Item = &'a Path>) -> Vec<Diagnostic> {
        let ranks: HashMap<&Path, usize> = files.zip(0..).collect();
        self.0.sort_by_cached_key(|note| (ranks.get(note.file()).copied(), note.line(), note.message().to_owned()));
        self.0.dedup();
        self.0
    }
}
