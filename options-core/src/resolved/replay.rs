//! The explicit settings, as arguments that read back.

use std::ffi::OsString;

use super::{OptionSet, Resolved, View};
use crate::engine;
use crate::error::Error;
use crate::grammar::read::Reader;
use crate::grammar::write::Writer;
use crate::schema::OptionDescriptor;
use crate::schema::built_in::{Access, BuiltIn};
use crate::settings::{Faults, Location, Settings};
use crate::table::Role;
use crate::value::{OptionValue, Value};
use crate::wording::unwritable;

impl<T: OptionSet> Resolved<T> {
    /// The explicit settings, the unlock and the overrides, as arguments.
    ///
    /// They read back to the same values and fingerprint, whichever layers they came from.
    ///
    /// ```
    /// # use options_core::CompilerOptions;
    /// #[derive(CompilerOptions)]
    /// #[options(env_prefix = "CC_")]
    /// struct Options {
    ///     jobs: u32,
    ///     lto: bool,
    ///     verbose: bool,
    /// }
    ///
    /// let options = Options::parser().env_from([("CC_JOBS", "0x10")]).args(["--lto"]).resolve()?;
    /// assert_eq!(options.to_args()?, ["--jobs=16", "--lto=true"]);
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no arguments could say the same, as for a positional that starts with `-` beside a remainder.
    pub fn to_args(&self) -> Result<Vec<OsString>, Error> {
        self.view(|view| view.to_args())
    }
}

impl<'s, 'a> View<'s, 'a> {
    pub(super) fn explicit(self) -> impl Iterator<Item = (&'s OptionDescriptor, Value<'a>)> + Clone {
        let options = self.schema.descriptors().iter().filter(move |option| self.was_set(&option.option));
        options.map(move |option| (option, self.value(&option.option)))
    }

    pub(crate) fn to_args(self) -> Result<Vec<OsString>, Error> {
        let mut words: Vec<Vec<u8>> = Vec::new();
        let built_in = |flag: BuiltIn, text: &[u8]| [Writer::Portable.built_in(flag).as_bytes(), b"=", text].concat();
        if self.record.decisions.is_unlocked() {
            words.push(built_in(BuiltIn::UnlockExperimental, b"true"));
        }
        let (mut positionals, mut remainder) = (Vec::new(), Vec::new());
        for (option, value) in self.explicit() {
            let written = Writer::Portable.words(option, &value);
            match option.role() {
                Role::Named => words.extend(written),
                Role::Positional => positionals.extend(written.into_iter().map(|word| (option, word))),
                Role::Remainder => remainder.extend(written),
            }
        }
        words.extend(self.record.override_texts().map(|text| built_in(BuiltIn::Override, text)));

        let has_response_files = self.schema.response_files().is_some();
        let looks_like_option =
            |word: &[u8]| matches!(word, [b'-', _, ..]) || has_response_files && matches!(word, [b'@', _, ..]);
        match positionals.iter().find(|(_, word)| looks_like_option(word)) {
            Some((option, _)) if self.schema.plan().remainder.is_some() => {
                return Err(unwritable(Some(option), "arguments"));
            }
            Some(_) => words.push(b"--".into()),
            None => {}
        }
        words.extend(positionals.into_iter().map(|(_, word)| word));
        if !remainder.is_empty() {
            words.push(b"--".into());
            words.append(&mut remainder);
        }

        let args = words.iter().map(|word| OsString::__from_bytes(word)).collect::<Result<Vec<_>, _>>();
        let args = args.map_err(|_| unwritable(None, "arguments"))?;
        self.verify("arguments", &|reader| reader.words(&args, Location::Argument))?;
        Ok(args)
    }

    /// Reads back what was written, and refuses it unless the settings are the same.
    pub(super) fn verify(self, form: &str, read: &dyn Fn(&mut Reader<'_>)) -> Result<(), Error> {
        let (schema, mut settings, mut faults) = (self.schema, Settings::default(), Faults::default());
        read(&mut Reader::new(schema, Access::Arguments, &mut settings, &mut faults));
        let mut copy = self.record.decisions.defaults(schema);
        let decisions = engine::apply(schema, &mut *copy, &settings, &mut faults);
        let differs = |OptionDescriptor { option, .. }: &&OptionDescriptor| match self.was_set(option) {
            true => {
                !decisions.was_set(option.id)
                    || !copy.slot(schema.table(), option).value().is_identical(&self.value(option))
            }
            false => decisions.was_set(option.id),
        };
        match schema.descriptors().iter().find(differs) {
            None if faults.count() == 0 && decisions.overrides().len() == self.record.override_texts().len() => Ok(()),
            culprit => Err(unwritable(culprit, form)),
        }
    }
}
