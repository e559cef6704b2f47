//! The explicit settings, as arguments that read back.

use std::ffi::OsString;

use super::{OptionSet, Resolved, View};
use crate::error::{Error, Mistake, MistakeKind};
use crate::items;
use crate::resolve::{Engine, Mark};
use crate::schema::built_in::Access;
use crate::schema::{OptionDescriptor, Role};
use crate::source::Reader;
use crate::value::{OptionValue, Value};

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
        let options = self.schema.descriptors().iter().filter(move |option| self.was_set(&option.site));
        options.map(move |option| (option, self.value(&option.site)))
    }

    pub(crate) fn to_args(self) -> Result<Vec<OsString>, Error> {
        let mut words: Vec<Vec<u8>> = Vec::new();
        if self.state.is_unlocked() {
            words.push(b"--unlock-experimental=true".into());
        }
        let (mut positionals, mut remainder) = (Vec::new(), Vec::new());
        for (option, value) in self.explicit() {
            let items = || value.item_spellings().into_iter().map(|item| item.into_owned());
            match option.role() {
                Role::Named => words.extend(mentions(option, &value)),
                Role::Positional => positionals.extend(items().map(|item| (option, item))),
                Role::Remainder => remainder.extend(items()),
            }
        }
        words.extend(self.state.overrides().iter().map(|added| [b"--override=", &*added.text].concat()));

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
        self.verify("arguments", &|reader| reader.words(&args, Mark::argument))?;
        Ok(args)
    }

    /// Reads back what was written, and refuses it unless the settings are the same.
    pub(super) fn verify(self, form: &str, read: &dyn Fn(&mut Reader<'_>)) -> Result<(), Error> {
        let mut fields = self.state.defaults(self.schema);
        let mut reader = Reader::new(Engine::new(self.schema, &mut *fields), Access::Arguments);
        read(&mut reader);
        let Engine { state, mistakes, .. } = reader.engine;
        let copy = View { schema: self.schema, fields: &*fields, state: &state };
        let differs = |option: &&OptionDescriptor| {
            let (site, was_set) = (&option.site, self.was_set(&option.site));
            copy.was_set(site) != was_set || was_set && !copy.value(site).is_identical(&self.value(site))
        };
        match self.schema.descriptors().iter().find(differs) {
            None if mistakes.count() == 0 && state.overrides().len() == self.state.overrides().len() => Ok(()),
            culprit => Err(unwritable(culprit, form)),
        }
    }
}

fn mentions(option: &OptionDescriptor, value: &Value<'_>) -> Vec<Vec<u8>> {
    let name = option.name().as_bytes();
    let mention = |text: &[u8]| [b"--", name, b"=", text].concat();
    let items = value.item_spellings();
    match option.site.delimiters() {
        Some(delimiters) if *value != Value::None => vec![mention(&items::join(items, delimiters))],
        _ if items.is_empty() => vec![[b"--no-", name].concat()],
        _ => items.iter().map(|item| mention(item)).collect(),
    }
}

pub(super) fn unwritable(option: Option<&OptionDescriptor>, form: &str) -> Error {
    let subject = option.map_or("the options".to_owned(), |option| format!("the value of `{}`", option.name()));
    let mistake = Mistake::new(
        MistakeKind::Unwritable,
        format!("{subject} cannot be written as {form} that would read back the same"),
    );
    option.into_iter().fold(mistake, |mistake, option| mistake.with_option(option.name())).into()
}
