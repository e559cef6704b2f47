//! Layers of arguments: the first, and new ones on top.

use std::ffi::OsStr;

use super::{OptionSet, Record, Resolved};
use crate::engine::Decisions;
use crate::error::Error;
use crate::grammar::read::Reader;
use crate::schema::built_in::Access;
use crate::settings::{Location, Operation};

impl<T: OptionSet> Resolved<T> {
    pub(crate) fn from_args(mut options: T, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        let schema = options.__schema();
        let mut record = Record::new(Decisions::new(&schema));
        let read = |mut reader: Reader<'_>| reader.words(args, Location::Argument);
        record.add_layer(&schema, options.__fields_mut(), Access::Arguments, read)?;
        Ok(Self::new(options, record))
    }
}

impl<T: OptionSet + Clone> Resolved<T> {
    /// Sets one option from text, as a new top layer. The rules and checks run again.
    ///
    /// The text replaces a collection, unless it starts with a `+x` or `-x` that edits a set.
    ///
    /// # Errors
    ///
    /// If the name or the text is wrong, or a rule is broken. Then nothing has changed.
    pub fn set(&mut self, name: &str, text: impl AsRef<OsStr>) -> Result<(), Error> {
        let text = text.as_ref().as_encoded_bytes();
        self.change(|mut reader| reader.set(name.as_bytes(), text))
    }

    /// Takes back every setting of one option, so that it has its implied or default value again.
    ///
    /// ```
    /// # use options_core::CompilerOptions;
    /// # #[derive(Clone, CompilerOptions)]
    /// # struct Options { #[option(default = 4)] unroll: u32 }
    /// let mut options = Options::from_args(["--unroll=8"])?;
    /// options.unset("unroll")?;
    /// assert_eq!((options.unroll, options.was_set("unroll")), (4, Some(false)));
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the name is wrong, or a rule is broken. Then nothing has changed.
    pub fn unset(&mut self, name: &str) -> Result<(), Error> {
        self.change(|mut reader| reader.unset(name.as_bytes(), Operation::Unset))
    }

    /// A copy with these arguments as a new top layer. The rules and checks run again.
    ///
    /// As in one parse, items are added to a collection, and positionals follow those that were given.
    ///
    /// # Errors
    ///
    /// As [`from_args`](crate::CompilerOptions::from_args).
    pub fn with(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        self.changed(Access::Arguments, |mut reader| reader.words(args, Location::CodeArgument))
    }

    /// As [`with`](Self::with), for text from a pragma or a request.
    ///
    /// Options that are not `per_function` keep their values, whichever presets it fires or withdraws.
    ///
    /// # Errors
    ///
    /// Also if an option is not `per_function`, or on `--override` or `--unlock-experimental`.
    pub fn with_restricted(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        self.changed(Access::Function, |mut reader| reader.words(args, Location::CodeArgument))
    }

    /// The list of settings is lent to the copy, so that a change costs the same however many came before it.
    fn change(&mut self, read: impl FnOnce(Reader<'_>)) -> Result<(), Error> {
        let settings = std::mem::take(&mut self.record.settings);
        let (schema, extent, mut copy) = (self.options.__schema(), settings.extent(), self.clone());
        copy.record.settings = settings;
        let outcome = copy.record.add_layer(&schema, copy.options.__fields_mut(), Access::Arguments, read);
        if outcome.is_ok() {
            *self = copy;
        } else {
            self.record.settings = copy.record.settings;
            self.record.settings.shrink_to(extent);
        }
        outcome
    }

    pub(super) fn changed(&self, access: Access, read: impl FnOnce(Reader<'_>)) -> Result<Self, Error> {
        let (schema, mut copy) = (self.options.__schema(), self.clone());
        copy.record.add_layer(&schema, copy.options.__fields_mut(), access, read)?;
        Ok(copy)
    }
}
