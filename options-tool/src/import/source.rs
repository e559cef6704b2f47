//! Where YAML comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::diagnostic::{Diagnostic, Place, Result};
use super::limits::{LARGEST_FILE, MEBIBYTE};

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
        let fault = |message: String| Diagnostic::of_file(&self.name, message);
        let bytes = self.bytes().map_err(|error| fault(format!("cannot read the file: {error}")))?;
        if bytes.len() > LARGEST_FILE {
            return Err(fault(format!("the file is over the limit of {} MiB", LARGEST_FILE / MEBIBYTE)));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        // NULs are what UTF-16 without a mark looks like.
        if let Some(index) = text.find(|c| c == '\0' || is_malformed && c == char::REPLACEMENT_CHARACTER) {
            let place = Place { file: self.name().into(), line: text[..index].split('\n').count() };
            return Err(place.says("this is not text; save the file as UTF-8, or as UTF-16 with a byte-order mark"));
        }
        Ok(text.into_owned())
    }

    /// Up to one byte more than the limit.
    fn bytes(&self) -> io::Result<Vec<u8>> {
        let reader: Box<dyn Read> = match &self.text {
            Some(text) => Box::new(text.as_bytes()),
            None => Box::new(File::open(&self.name)?),
        };
        let mut bytes = Vec::new();
        reader.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(path: P) -> Self {
        Self { name: path.as_ref().to_owned(), text: None }
    }
}
