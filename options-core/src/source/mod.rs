//! Each source only turns its input into settings for the engine.

mod arguments;
mod built_in;
pub(crate) mod environment;
#[cfg(feature = "files")]
mod file;
mod mention;
#[cfg(feature = "files")]
pub(crate) mod quoting;
#[cfg(feature = "files")]
mod response;
#[cfg(feature = "files")]
mod toml;
mod unknown;

use self::arguments::Progress;
pub(crate) use self::built_in::Requests;
#[cfg(feature = "files")]
use self::file::Files;
use crate::resolve::Engine;
use crate::schema::built_in::Access;
use crate::syntax::Syntax;

pub(crate) struct Reader<'a> {
    pub(crate) engine: Engine<'a>,
    syntax: &'static Syntax,
    access: Access,
    progress: Progress,
    /// Made when it is first needed, which for most readers is never.
    rare: Option<Box<Rare>>,
}

#[derive(Default)]
struct Rare {
    requests: Requests,
    #[cfg(feature = "files")]
    files: Files,
}

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn new(engine: Engine<'a>, access: Access) -> Self {
        Self { syntax: engine.schema.syntax(), engine, access, progress: Progress::default(), rare: None }
    }

    fn rare(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    /// What built-in flags have asked of the caller, if any was given.
    #[cfg(any(feature = "cli", feature = "files"))]
    pub(crate) fn requests(&mut self) -> Option<&mut Requests> {
        self.rare.as_mut().map(|rare| &mut rare.requests)
    }
}
