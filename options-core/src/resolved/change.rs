//! Layers of arguments: the first, and new ones on top.

use std::borrow::Cow;
use std::ffi::OsStr;

use super::{OptionSet, Record, Resolved};
use crate::engine::Decisions;
use crate::error::Error;
use crate::grammar::read::Reader;
use crate::schema::built_in::Access;
use crate::settings::Location;
use crate::value::filter::Signature;

impl<T: OptionSet> Resolved<T> {
    pub(crate) fn from_args(mut options: T, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        let schema = options.__schema();
        let mut record = Record::new(Decisions::new(&schema));
        let read = |mut reader: Reader<'_>| reader.words(args, Location::Argument);
        record.add_layer(&schema, options.__fields_mut(), Access::Arguments, read)?;
        Ok(Self { options, record })
    }
}

impl<T: OptionSet + Clone> Resolved<T> {
    /// Sets one option from text, as a new top layer. The rules and checks run again.
    ///
    /// # Errors
    ///
    /// If the name or the text is wrong, or a rule is broken. Then nothing has changed.
    pub fn set(&mut self, name: &str, text: impl AsRef<OsStr>) -> Result<(), Error> {
        let text = text.as_ref().as_encoded_bytes();
        *self = self.changed(Access::Arguments, |mut reader| reader.set(name.as_bytes(), text))?;
        Ok(())
    }

    /// A copy with these arguments as a new top layer. The rules and checks run again.
    ///
    /// # Errors
    ///
    /// As [`from_args`](crate::CompilerOptions::from_args).
    pub fn with(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        self.changed(Access::Arguments, |mut reader| reader.words(args, Location::CodeArgument))
    }

    /// As [`with`](Self::with), for text from a pragma or a request.
    ///
    /// # Errors
    ///
    /// Also if an option is not `per_function`, or on `--override` or `--unlock-experimental`.
    pub fn with_restricted(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        self.changed(Access::Function, |mut reader| reader.words(args, Location::CodeArgument))
    }

    /// The options for one function: every override that matches it, in order, as a new top layer.
    ///
    /// It takes no lock. If no override matches, it neither copies nor allocates.
    ///
    /// ```
    /// use options_core::CompilerOptions;
    ///
    /// #[derive(Clone, CompilerOptions)]
    /// struct Options {
    ///     #[option(default = 4, per_function)]
    ///     unroll: u32,
    /// }
    ///
    /// let options = Options::from_args(["--override=Matrix.* => unroll=16"])?;
    /// assert_eq!(options.for_function("linalg::Matrix::multiply")?.unroll, 16);
    /// assert_eq!(options.for_function("main")?.unroll, 4);
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If overrides that are each sound break a rule together.
    pub fn for_function(&self, name: &str) -> Result<Cow<'_, Self>, Error> {
        let (Record { settings, decisions, .. }, signature) = (&self.record, Signature::new(name));
        let matches =
            |&&index: &&usize| settings.override_at(index).is_some_and(|it| it.filter.matches_signature(&signature));
        let mut matching = decisions.overrides().iter().filter(matches).peekable();
        if matching.peek().is_none() {
            return Ok(Cow::Borrowed(self));
        }
        let apply = |mut reader: Reader<'_>| matching.for_each(|&index| reader.settings().apply_override(index));
        self.changed(Access::Function, apply).map(Cow::Owned)
    }

    fn changed(&self, access: Access, read: impl FnOnce(Reader<'_>)) -> Result<Self, Error> {
        let (schema, mut copy) = (self.options.__schema(), self.clone());
        copy.record.add_layer(&schema, copy.options.__fields_mut(), access, read)?;
        Ok(copy)
    }
}
