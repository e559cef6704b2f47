//! Variables and files. Each source finds words or named values in its input, and hands them to the reader.

pub(crate) mod environment;
#[cfg(feature = "files")]
mod file;
pub(crate) mod quoting;
#[cfg(feature = "files")]
pub(crate) mod toml_file;
#[cfg(feature = "files")]
mod toml_scan;

#[cfg(feature = "files")]
pub(crate) use self::file::Contents;
use crate::grammar::read::Reader;
use crate::settings::Location;
use crate::syntax::Quoting;

/// A reader that also follows `@PATH`, and the limits on files that hold for one parse.
pub(crate) struct Sources<'a> {
    pub(crate) reader: Reader<'a>,
    /// That of response files and of the variables that hold arguments.
    quoting: Quoting,
    #[cfg(feature = "files")]
    files: file::Files,
}

impl<'a> Sources<'a> {
    /// `quoting` replaces the declared one.
    pub(crate) fn new(reader: Reader<'a>, quoting: Option<Quoting>) -> Self {
        Self {
            quoting: quoting.or(reader.schema().response_files()).unwrap_or(Quoting::HOST),
            #[cfg(feature = "files")]
            files: file::Files::default(),
            reader,
        }
    }

    /// Reads a word, or the words of the response file that it names.
    pub(crate) fn word(&mut self, word: &[u8], location: Location) {
        self.reader.at(location);
        #[cfg(feature = "files")]
        if let Some(path) = self.reader.response_file_in(word) {
            return self.response_file(path, location);
        }
        self.reader.word(word);
    }
}
