//! Variables and files. Each source finds words or named values in its input, and hands them to the reader.

pub(crate) mod environment;
#[cfg(feature = "files")]
mod file;
#[cfg(feature = "files")]
pub(crate) mod quoting;
#[cfg(feature = "files")]
pub(crate) mod toml_file;

use crate::grammar::read::Reader;
use crate::settings::Location;

/// A reader that also follows `@PATH`, and the limits on files that hold for one parse.
pub(crate) struct Sources<'a> {
    pub(crate) reader: Reader<'a>,
    #[cfg(feature = "files")]
    files: file::Files,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(reader: Reader<'a>) -> Self {
        Self {
            #[cfg(feature = "files")]
            files: file::Files::new(reader.schema().response_files()),
            reader,
        }
    }

    /// Reads a word, or the words of the response file that it names.
    pub(crate) fn word(&mut self, word: &[u8], location: Location) {
        self.reader.at(location);
        #[cfg(feature = "files")]
        if let Some(quoting) = self.files.quoting
            && let Some(path) = self.reader.response_file_in(word)
        {
            return self.response_file(path, quoting, location);
        }
        self.reader.word(word);
    }
}
