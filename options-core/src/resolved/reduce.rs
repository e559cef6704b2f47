//! Cutting options that fail down to the cause: each candidate is resolved anew from some of their parts.

use super::parts::{Parts, Subset, give};
use super::{OptionSet, Record, Resolved, View};
use crate::engine::{self, Decisions, Standing};
use crate::error::Error;
use crate::grammar::read::{Given, Reader};
use crate::grammar::write::Writer;
use crate::reduce::reduce;
use crate::schema::built_in::{Access, BuiltIn};
use crate::schema::{OptionDescriptor, Schema};
use crate::settings::{Faults, Location, Operation, Problem, Target};
use crate::table::fields::Fields;

impl<T: OptionSet + Clone> Resolved<T> {
    /// Cuts options that fail down to what makes them fail. It needs the feature `reduce`.
    ///
    /// The result still fails. It no longer does, or is not valid, if any one option goes back to its default, or if
    /// any one item, override, setting of an override or pass is removed. What a preset sets is tried on its own, so
    /// the result for `-O3` is the switches that matter. Required positionals and loaded plug-ins stay.
    ///
    /// `fails` is given these options first, then only valid ones, and none twice. Each option that is to blame costs
    /// about `log2(options)` calls.
    ///
    /// ```
    /// use options_core::CompilerOptions;
    ///
    /// #[derive(Clone, CompilerOptions)]
    /// #[options(preset(opt_level = 3 => inline = true, unroll = true, vectorize = true))]
    /// struct Options {
    ///     #[option(short = 'O')]
    ///     opt_level: u8,
    ///     inline: bool,
    ///     unroll: bool,
    ///     vectorize: bool,
    /// }
    ///
    /// let cause = Options::from_args(["-O3"])?.reduce(|candidate| candidate.inline && candidate.vectorize)?;
    /// assert_eq!(cause.to_args()?, ["--inline=true", "--vectorize=true"]);
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If these options do not fail.
    pub fn reduce(&self, mut fails: impl FnMut(&Self) -> bool) -> Result<Self, Error> {
        self.try_reduce(|candidate| Ok(fails(candidate)))
    }

    /// As [`reduce`](Self::reduce), with a test that can break down or be interrupted.
    ///
    /// The best result up to then is the last candidate that failed.
    ///
    /// # Errors
    ///
    /// The first error of `fails`, or if these options do not fail.
    pub fn try_reduce<E: From<Error>>(&self, fails: impl FnMut(&Self) -> Result<bool, E>) -> Result<Self, E> {
        let schema = &*self.options.__schema();
        let start = View { schema, fields: self.options.__fields(), record: &self.record };
        // A copy keeps the fields that are no options.
        let mut blank = self.options.clone();
        blank.__fields_mut().swap_options(schema.table(), &mut *self.record.decisions.defaults(schema));
        let mut unset = self.record.decisions.defaults(schema);
        engine::imply(schema, &mut *unset);

        let (parts, must_replay) = (Parts::of(start, &*unset), start.to_args().is_ok());
        let build = |numbers: &[usize]| {
            let candidate = match parts.subset(numbers) {
                None => self.clone(),
                Some(subset) => {
                    let mut draft = Draft::new(start, subset, blank.__fields(), &*unset);
                    loop {
                        let mut options = blank.clone();
                        match draft.resolve(options.__fields_mut()) {
                            Attempt::Valid(record) => break Self::new(options, *record),
                            Attempt::Invalid => return None,
                            Attempt::Amended => {}
                        }
                    }
                }
            };
            let identity = candidate.view(|view| (!must_replay || view.to_args().is_ok()).then(|| view.identity()))?;
            Some((identity, candidate))
        };
        reduce(parts.group_sizes(), build, fails)
    }
}

/// A subset, with what it takes to make the other options stay as they are when nothing is set.
struct Draft<'a> {
    start: View<'a, 'a>,
    subset: Subset<'a>,
    /// The defaults, before and after the rules.
    blank: &'a dyn Fields,
    unset: &'a dyn Fields,
    /// The options that were left out, and that a rule would bring back.
    held: Vec<&'a OptionDescriptor>,
    needs_unlock: bool,
}

enum Attempt {
    Valid(Box<Record>),
    Invalid,
    /// The draft has changed, and is to be resolved again.
    Amended,
}

impl<'a> Draft<'a> {
    fn new(start: View<'a, 'a>, subset: Subset<'a>, blank: &'a dyn Fields, unset: &'a dyn Fields) -> Self {
        Self { start, subset, blank, unset, held: Vec::new(), needs_unlock: false }
    }

    /// `fields` is a struct of defaults.
    fn resolve(&mut self, fields: &mut dyn Fields) -> Attempt {
        let (View { schema, record: start, .. }, mut faults) = (self.start, Faults::default());
        let mut record = Record::new(Decisions::new(schema).with_defaults_of(&start.decisions));
        record.settings = start.settings.with_only_sources();
        let read = self.read(&mut Reader::new(schema, Access::Arguments, &mut record.settings, &mut faults));
        if read.is_none() || faults.count() > 0 {
            return Attempt::Invalid;
        }
        engine::resolve(schema, fields, &record.settings, &mut record.decisions, &mut faults, Access::Arguments);

        let held_before = self.held.len();
        for descriptor @ OptionDescriptor { option, .. } in schema.descriptors() {
            if self.subset.sets(option) || are_alike(schema, descriptor, fields, self.unset) {
                continue;
            }
            match record.decisions.standing(option.id()) {
                Standing::Open if record.decisions.is_implied(option.id()) => self.held.push(descriptor),
                Standing::Open | Standing::KeptDefault => {}
                // A feature that was left out has followed one that was kept.
                Standing::Fixed | Standing::Edited { .. } => return Attempt::Invalid,
            }
        }
        let is_locked = faults.kept.iter().any(|fault| matches!(fault.problem, Problem::Experimental { .. }));
        if self.held.len() > held_before || is_locked && !self.needs_unlock {
            self.needs_unlock |= is_locked;
            return Attempt::Amended;
        }
        if faults.count() == 0 && record.conclude(schema, faults).is_ok() {
            Attempt::Valid(Box::new(record))
        } else {
            Attempt::Invalid
        }
    }

    fn read(&self, reader: &mut Reader<'_>) -> Option<()> {
        let schema = self.start.schema;
        // A test that starts a compiler with a replay passes on the variables and files too.
        for (name, (option, location)) in self.start.set_below() {
            if !option.is_some_and(|option| self.subset.sets(&option) && option.is_replaced_by_a_setting()) {
                reader.at(location).unset(name.as_bytes(), Operation::Unset);
            }
        }
        reader.at(Location::Code);
        if self.needs_unlock {
            reader.give(Target::BuiltIn(BuiltIn::UnlockExperimental), Given::Nothing);
        }
        for &held in &self.held {
            if are_alike(schema, held, self.blank, self.unset) {
                reader.unset(held.name().as_bytes(), Operation::KeepDefault);
            } else {
                give(reader, &held.option, &self.unset.slot(schema.table(), &held.option).value());
            }
        }
        self.subset.read(reader)
    }
}

fn are_alike(schema: &Schema, option: &OptionDescriptor, one: &dyn Fields, other: &dyn Fields) -> bool {
    let [one, other] = [one, other].map(|fields| fields.slot(schema.table(), &option.option).value());
    one.is_identical(&other)
}

impl View<'_, '_> {
    /// What tells two candidates apart. A replay would, but not all options have one.
    fn identity(self) -> Vec<(String, Vec<Vec<u8>>)> {
        let [_, (flag, kept)] = self.preamble();
        let built_in = [
            (flag, kept.into_iter().map(Vec::from).collect()),
            (BuiltIn::Override, self.record.override_texts().map(Vec::from).collect()),
        ];
        let options = self.explicit().map(|(option, value)| (option.name(), Writer::Portable.words(option, &value)));
        let all = options.chain(built_in.map(|(flag, words)| (flag.name(), words)));
        all.map(|(name, words)| (name.to_owned(), words)).collect()
    }
}
