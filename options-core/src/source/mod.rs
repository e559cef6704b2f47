//! Variables and files. Each source finds words or named values in its input, and hands them to the reader.

mod environment;
#[cfg(feature = "files")]
mod file;
pub(crate) mod quoting;
#[cfg(feature = "files")]
pub(crate) mod toml_file;
#[cfg(feature = "files")]
mod toml_scan;

pub(crate) use self::environment::Variable;
#[cfg(feature = "files")]
pub(crate) use self::file::Contents;
use crate::grammar::read::Reader;
use crate::schema::Schema;
use crate::settings::Location;
use crate::syntax::Quoting;
use crate::table::Uses;

/// The sources that only some programs have.
pub(crate) struct Optional {
    of_process: Option<fn(&Schema) -> Vec<Variable>>,
    read_variables: Option<fn(&mut Sources<'_>, &[Variable])>,
}

impl Optional {
    pub(crate) const fn of(uses: Uses) -> Self {
        Self {
            of_process: uses.link(Uses::VARIABLES, environment::of_process),
            read_variables: uses.link(Uses::VARIABLES, |sources, variables| sources.read_variables(variables)),
        }
    }
}

/// The process's variables that could concern this program.
pub(crate) fn variables_of_process(schema: &Schema) -> Vec<Variable> {
    schema.linked::<Optional>().of_process.map_or(Vec::new(), |list| list(schema))
}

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

    /// Of two with one name, the later counts.
    pub(crate) fn variables(&mut self, variables: &[Variable]) {
        if let Some(read) = self.reader.schema().linked::<Optional>().read_variables {
            read(self, variables);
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
