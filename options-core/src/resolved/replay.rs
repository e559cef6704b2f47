//! The explicit settings, as arguments that read back.

use std::collections::BTreeMap;
use std::ffi::OsString;

use super::{OptionSet, Resolved, View};
use crate::engine::{self, Standing};
use crate::error::Error;
use crate::grammar::read::Reader;
use crate::grammar::write::Writer;
use crate::origin::Layer;
use crate::schema::OptionDescriptor;
use crate::schema::built_in::{Access, BuiltIn};
use crate::settings::{Faults, Location, Operation, Settings, Target};
use crate::table::{Inherited, OptionRef, Role};
use crate::value::flag_set::edit_spellings;
use crate::value::{OptionValue, Value};
use crate::wording::unwritable;

impl<T: OptionSet> Resolved<T> {
    /// The explicit settings, the unlock and the overrides, as arguments.
    ///
    /// They read back to the same values and fingerprint, whichever layers they came from, and also above the
    /// same variables and files.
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

impl OptionRef {
    /// Whether a later setting leaves nothing of an earlier one.
    pub(super) fn is_replaced_by_a_setting(&self) -> bool {
        self.is_named() && !self.value_type().is_collection()
    }
}

impl<'s, 'a> View<'s, 'a> {
    /// The options whose value the rules do not decide alone, each with what is to be said of it.
    pub(super) fn explicit(self) -> impl Iterator<Item = (&'s OptionDescriptor, Value<'a>)> {
        self.schema.descriptors().iter().filter_map(move |option| match self.standing(&option.option) {
            Standing::Open | Standing::KeptDefault => None,
            Standing::Fixed => Some((option, self.value(&option.option))),
            Standing::Edited { added, removed } => {
                let edits = edit_spellings(option.value_type().choices(), added, removed);
                Some((option, Value::List(edits.map(Value::from).collect())))
            }
        })
    }

    /// A value that a function has kept from a rule is explicit in the replay, so that may need the unlock too.
    pub(crate) fn needs_unlock(self) -> bool {
        let is_kept =
            |option: &OptionRef| option.is(Inherited::EXPERIMENTAL) && self.standing(option) == Standing::Fixed;
        self.record.decisions.is_unlocked() || self.schema.targets().iter().any(is_kept)
    }

    /// The built-in flags that go before the options, each with its values.
    pub(super) fn preamble(self) -> [(BuiltIn, Vec<&'s str>); 2] {
        let options = self.schema.descriptors().iter();
        let kept = options.filter(|option| self.standing(&option.option) == Standing::KeptDefault);
        [(BuiltIn::UnsetOption, self.leftovers()), (BuiltIn::KeepDefault, kept.map(OptionDescriptor::name).collect())]
    }

    /// What variables and files have set, and would still add to if the replay were read above them.
    fn leftovers(self) -> Vec<&'s str> {
        let is_replaced = |name: &str, option: Option<OptionRef>| match option {
            Some(option) => option.is_replaced_by_a_setting() && self.standing(&option) != Standing::Open,
            None => name == BuiltIn::UnlockExperimental.name() && self.needs_unlock(),
        };
        let left = self.set_below().into_iter().filter(|&(name, (option, _))| !is_replaced(name, option));
        left.map(|(name, _)| name).collect()
    }

    /// The options and built-in flags that variables and files have set, by name, each with where that last was.
    pub(super) fn set_below(self) -> BTreeMap<&'s str, (Option<OptionRef>, Location)> {
        let (settings, mut found) = (&self.record.settings, BTreeMap::new());
        for (_, setting) in settings.outermost(0) {
            // An earlier replay that says to unset something has met such a source too.
            let is_below = match settings.layer(setting.location) {
                Layer::CommandLine => setting.operation == Operation::Unset,
                layer => matches!(layer, Layer::File | Layer::Environment),
            };
            let (name, option) = match setting.target {
                Target::Option(option) if is_below => {
                    let option = self.schema.root().store_of(&option);
                    (self.schema.describe(option.id()).name(), Some(option))
                }
                Target::BuiltIn(flag) if is_below => (flag.name(), None),
                _ => continue,
            };
            found.insert(name, (option, setting.location));
        }
        found
    }

    pub(crate) fn to_args(self) -> Result<Vec<OsString>, Error> {
        let mut words: Vec<Vec<u8>> = Vec::new();
        let built_in = |flag: BuiltIn, text: &[u8]| [Writer::Portable.built_in(flag).as_bytes(), b"=", text].concat();
        if self.needs_unlock() {
            words.push(built_in(BuiltIn::UnlockExperimental, b"true"));
        }
        for (flag, names) in self.preamble() {
            words.extend(names.iter().map(|name| built_in(flag, name.as_bytes())));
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
        let looks_like_option = |word: &[u8]| {
            matches!(word, [b'-', _, ..])
                || crate::text::pasted_dash(word).is_some()
                || has_response_files && matches!(word, [b'@', _, ..])
        };
        let is_spelled = |word: &[u8]| self.schema.plan().spellings_in(word).next().is_some();
        // What follows the first word of a trailing list is its own, whatever it looks like.
        let first_trailing = positionals.iter().position(|(option, _)| option.is_trailing());
        let exposed = &positionals[..first_trailing.map_or(positionals.len(), |first| first + 1)];
        match exposed.iter().find(|(_, word)| looks_like_option(word) || is_spelled(word)) {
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
        let differs = |OptionDescriptor { option, .. }: &&OptionDescriptor| {
            let is_identical = || copy.slot(schema.table(), option).value().is_identical(&self.value(option));
            let standing = self.standing(option);
            decisions.standing(option.id()) != standing || standing == Standing::Fixed && !is_identical()
        };
        match schema.descriptors().iter().find(differs) {
            None if faults.count() == 0 && decisions.overrides().len() == self.record.override_texts().len() => Ok(()),
            culprit => Err(unwritable(culprit, form)),
        }
    }
}
