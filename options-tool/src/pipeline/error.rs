//! Why a file is no listing.

use std::fmt;
use std::path::{Path, PathBuf};

const MOST_QUOTED: usize = 200;

/// Why a listing cannot be used. `Display` gives the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingError {
    path: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

impl ListingError {
    pub(super) fn new(line: Option<usize>, cause: impl Into<String>) -> Self {
        Self { path: None, line, cause: cause.into() }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// The line, counted from 1, if one is to blame.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ListingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.as_ref().map_or_else(|| "listing".to_owned(), |path| clipped(&path.to_string_lossy()));
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{path}{line}: {}", self.cause)
    }
}

impl std::error::Error for ListingError {}

/// Input that is safe to show.
pub(super) fn clipped(text: &str) -> String {
    let mut characters = text.chars();
    let escape = |c: char| if matches!(c, '\\' | '\'' | '"') { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = characters.by_ref().take(MOST_QUOTED).map(escape).collect();
    if characters.next().is_some() { shown + "..." } else { shown }
}
