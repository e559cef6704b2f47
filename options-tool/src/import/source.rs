//! Where YAML comes from.

use std::path::{Path, PathBuf};

use super::limits::LARGEST_FILE;
use crate::diagnostic::Result;
use crate::file;

/// A YAML file, or text that stands for one. Any path converts into it.
#[derive(Clone, Debug)]
pub struct Source {
    name: PathBuf,
    text: Option<String>,
}

impl Source {
    /// YAML that is already in memory. Messages call it `name`.
    pub fn text(name: impl Into<PathBuf>, yaml: impl Into<String>) -> Self {
        Self { name: name.into(), text: Some(yaml.into()) }
    }

    pub(super) fn name(&self) -> &Path {
        &self.name
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.text.is_none().then_some(&self.name)
    }

    pub(super) fn read(&self) -> Result<String> {
        match &self.text {
            Some(text) => file::to_text(&self.name, text.as_bytes(), LARGEST_FILE),
            None => file::read(&self.name, LARGEST_FILE),
        }
    }
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(path: P) -> Self {
        Self { name: path.as_ref().to_owned(), text: None }
    }
}
