//! Where reports and events go, and the error if they cannot.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Mistake, MistakeKind};
use crate::text::quoted;

/// The path that stands for standard output.
pub(super) const STANDARD_OUTPUT: &str = "-";

/// A writer that can say what it is for.
pub(super) struct Output {
    writer: Box<dyn Write + Send>,
    /// Reads well after "cannot write".
    purpose: String,
}

impl Output {
    pub(super) fn new(writer: impl Write + Send + 'static, purpose: impl Into<String>) -> Self {
        Self { writer: Box::new(writer), purpose: purpose.into() }
    }

    /// Creates or empties the file.
    pub(super) fn create(path: &Path, contents: &str) -> Result<Self, Error> {
        if path.as_os_str() == STANDARD_OUTPUT {
            return Ok(Self::new(io::stdout(), format!("{contents} to standard output")));
        }
        let purpose = format!("{contents} to {}", quoted(path.as_os_str().as_encoded_bytes()));
        match File::create(path) {
            Ok(file) => Ok(Self::new(file, purpose)),
            Err(cause) => Err(failure(&purpose, cause)),
        }
    }

    /// Leaves nothing in a buffer of the writer's, where a failure would go unseen.
    pub(super) fn deliver(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.writer.write_all(bytes).and_then(|()| self.writer.flush()).map_err(|cause| self.failure(cause))
    }

    pub(super) fn failure(&self, cause: impl Display) -> Error {
        failure(&self.purpose, cause)
    }
}

fn failure(purpose: &str, cause: impl Display) -> Error {
    Mistake::new(MistakeKind::File, format!("cannot write {purpose}: {cause}")).into()
}
