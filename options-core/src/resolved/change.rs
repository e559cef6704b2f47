//! Layers of arguments: the first, and new ones on top.

use std::borrow::Cow;
use std::ffi::OsStr;

use super::{OptionSet, Resolved};
use crate::error::Error;
use crate::resolve::{Engine, Mark};
use crate::schema::built_in::Access;
use crate::source::Reader;
use crate::table::fields::Fields;
use crate::value::filter::Signature;

impl<T: OptionSet + Fields> Resolved<T> {
    #[inline]
    pub(crate) fn from_args(mut options: T, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        let schema = options.__schema();
        let mut reader = Reader::new(Engine::new(&schema, &mut options), Access::Arguments);
        reader.words(args, Mark::argument);
        let state = reader.engine.finish()?;
        Ok(Self { options, state })
    }
}

impl<T: OptionSet + Fields + Clone> Resolved<T> {
    /// Sets one option from text, as a new top layer. The rules and checks run again.
    ///
    /// # Errors
    ///
    /// If the name or the text is wrong, or a rule is broken. Then nothing has changed.
    pub fn set(&mut self, name: &str, text: impl AsRef<OsStr>) -> Result<(), Error> {
        let text = text.as_ref().as_encoded_bytes();
        *self = self.changed(Access::Arguments, |reader| reader.set(name.as_bytes(), text, Mark::CODE))?;
        Ok(())
    }

    /// A copy with these arguments as a new top layer. The rules and checks run again.
    ///
    /// # Errors
    ///
    /// As [`from_args`](crate::CompilerOptions::from_args).
    pub fn with(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        self.changed(Access::Arguments, |reader| reader.words(args, Mark::code))
    }

    /// As [`with`](Self::with), for text from a pragma or a request.
    ///
    /// # Errors
    ///
    /// Also if an option is not `per_function`, or on `--override` or `--unlock-experimental`.
    pub fn with_restricted(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        self.changed(Access::Options, |reader| {
            reader.engine.is_restricted = true;
            reader.words(args, Mark::code);
        })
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
        let overrides = self.state.overrides();
        if overrides.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        let signature = Signature::new(name);
        let mut matching = (0..overrides.len()).filter(|&index| overrides[index].filter.matches_signature(&signature));
        let Some(first) = matching.next() else { return Ok(Cow::Borrowed(self)) };
        let apply = |reader: &mut Reader<'_>| {
            [first].into_iter().chain(matching).for_each(|index| reader.engine.apply_override(index))
        };
        self.changed(Access::Options, apply).map(Cow::Owned)
    }

    fn changed(&self, access: Access, read: impl FnOnce(&mut Reader<'_>)) -> Result<Self, Error> {
        let (schema, mut options) = (self.options.__schema(), self.options.clone());
        let mut reader = Reader::new(Engine::reopen(&schema, &mut options, self.state.clone()), access);
        read(&mut reader);
        let state = reader.engine.finish()?;
        Ok(Self { options, state })
    }
}
