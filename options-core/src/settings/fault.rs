//! What reading and resolving find wrong, before it is put into words.

use super::{Location, Target};
use crate::error::{MOST_KEPT, Mistake};
use crate::items::QuoteError;
use crate::schema::built_in::{Access, BuiltIn};
use crate::value::{Choice, Value, ValueError};

/// Options are given by id, and input as it was typed.
#[rustfmt::skip]
pub(crate) enum Problem {
    /// `lead` is what came before the name, and `holder` is the compound or family that it was looked for in.
    UnknownName { lead: &'static str, name: Vec<u8>, holder: Option<u32>, access: Access, is_ambiguous: bool },
    UnknownShort { word: Vec<u8>, flag: Vec<u8>, access: Access },
    Removed { typed: Vec<u8>, note: &'static str, is_ignored: bool },
    Renamed { typed: Vec<u8>, option: u32 },
    /// `--no-x=value`.
    NegationWithValue { typed: Vec<u8>, value: Vec<u8>, subject: Target },
    /// `--x:items`, where `x` is no compound.
    NoSubOptions { typed: Vec<u8>, items: Vec<u8>, subject: Target },
    /// `-G:+X`, where `X` is no boolean.
    SignOnValue { option: u32 },
    /// `next` is the word that followed, and was not taken for the value.
    MissingValue { option: u32, next: Option<Vec<u8>> },
    NotNegatable { option: u32 },
    NotPerFunction { option: u32 },
    ExtraPositional { word: Vec<u8>, follows_switch: bool },
    /// A word that starts with a look-alike of `-`.
    PastedDash { word: Vec<u8>, dash: char },
    /// `@PATH`, given to an entry point that reads no files.
    UnreadResponseFile { word: Vec<u8> },
    BuiltIn { flag: BuiltIn, text: Option<Vec<u8>>, problem: BuiltInProblem },
    Limit(Limit),
    Form(FormProblem),
    Source(SourceProblem),
    #[cfg(feature = "files")]
    File(FileProblem),

    InvalidValue { option: u32, text: Vec<u8>, error: ValueError },
    /// The field's `validate` refused.
    InvalidField { option: u32, text: Vec<u8>, reason: String },
    /// The struct's `validate` refused.
    InvalidStruct { reason: String },
    MissingPositional { option: u32 },
    /// With `choice`, it is that which is experimental.
    Experimental { option: u32, choice: Option<&'static Choice> },
    Deprecated { option: u32, choice: Option<&'static Choice> },
    RenamedChoice { option: u32, typed: Vec<u8>, choice: &'static Choice },
    /// The value has a warning of its own.
    ValueWarning { option: u32, warning: Mistake },
    /// Without `other`, the file is one that options were read from.
    SameFile { output: u32, path: Vec<u8>, other: Option<Cited> },
    Rule(RuleProblem),
}

/// In a family, a compound, an ordered list or the items of an override.
#[rustfmt::skip]
pub(crate) enum FormProblem {
    UnknownEntry { list: u32, name: Vec<u8> },
    /// It is a warning only if the name is a near miss of a declared one.
    TakenAsUnknown { lead: &'static str, name: Vec<u8>, holder: Option<u32> },
    BadlyQuotedItem { item: Vec<u8>, error: QuoteError },
    /// `word` is the name of an option, and could also be more of the value in `item`.
    AmbiguousItem { item: Vec<u8>, word: Vec<u8>, option: u32 },
    CompoundIsOff { option: u32, compound: u32 },
}

/// In variables, or among the keys of a file.
#[rustfmt::skip]
pub(crate) enum SourceProblem {
    UnknownVariable { name: String },
    UnclosedQuoteInVariable { name: String, text: Vec<u8> },
    /// Two keys of one file, or two variables, set one option. They have no order, so neither can win.
    NamedTwice { option: u32, first: String, second: String },
}

#[rustfmt::skip]
pub(crate) enum RuleProblem {
    Conflict { option: Cited, other: Cited },
    /// `on` depends on `off`.
    Dependency { on: Cited, off: Cited },
    Requirement { option: Cited, other: Cited },
    /// Two `implies` give an option different values.
    Disagreement { option: u32, claims: Box<[(Cited, Value<'static>); 2]> },
}

/// What one set of options can have too much of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limit {
    Settings,
    Overrides,
    OverrideWork,
    ParsingCost,
}

impl Limit {
    pub(crate) const SETTINGS: usize = 2_000_000;
    pub(crate) const BYTES: usize = 256 << 20;
    pub(crate) const OVERRIDES: usize = 65_536;
    /// The overrides, times the options and items that trying one of them may visit.
    pub(crate) const OVERRIDE_WORK: usize = 32_000_000;
    /// Later ones are dropped. As many unknown options are compared with every name, to find near misses.
    const WARNINGS: usize = 10_000;
    /// About 35 of the costliest regular expressions, or 20,000 trivial ones.
    pub(crate) const PARSING_COST: usize = 2_000_000;
}

/// An option, and where its value came from.
#[derive(Clone, Copy)]
pub(crate) struct Cited(pub(crate) u32, pub(crate) Location);

pub(crate) enum BuiltInProblem {
    /// The value is absent, unwanted, or none of the choices.
    Form,
    Value(ValueError),
    NothingToOverride,
    OverrideFilter(ValueError),
    OverrideWithoutArrow,
    OverrideWithoutFilter,
    OverrideWithoutSettings,
}

pub(crate) enum FileProblem {
    Unreadable {
        path: Vec<u8>,
        error: std::io::Error,
    },
    IncludesItself {
        path: Vec<u8>,
    },
    TooDeep {
        path: Vec<u8>,
        most: usize,
    },
    TooMany {
        path: Vec<u8>,
        most: usize,
    },
    TooLarge {
        path: Vec<u8>,
        most: u64,
    },
    NotText {
        path: Vec<u8>,
    },
    UnclosedQuote,
    NotToml {
        reason: String,
    },
    TomlTooDeep {
        most: usize,
    },
    TooManyTomlTokens {
        most: usize,
    },
    /// `found` is the name of a TOML type.
    WrongTomlType {
        subject: Target,
        found: &'static str,
        text: Vec<u8>,
    },
    KeyWithEquals {
        key: String,
    },
}

pub(crate) struct Fault {
    pub(crate) problem: Problem,
    pub(crate) location: Location,
    /// What was typed before the value, unless that was the option's own name.
    pub(crate) head: Vec<u8>,
    /// How many settings come before it. Faults are shown in this order, though they are not found in it.
    pub(crate) position: usize,
    /// The index of the override that was being tried.
    pub(crate) under_override: Option<usize>,
}

/// The first faults, a count of the rest, and the warnings.
#[derive(Default)]
pub(crate) struct Faults {
    pub(crate) kept: Vec<Fault>,
    pub(crate) omitted: usize,
    pub(crate) warnings: Vec<Fault>,
    taken_unknown: usize,
}

impl Faults {
    /// The position of what only the final checks find.
    pub(crate) const LAST: usize = usize::MAX;

    pub(crate) fn add(&mut self, problem: Problem, location: Location, position: usize) {
        self.add_typed(problem, location, position, b"");
    }

    #[cold]
    pub(crate) fn add_typed(&mut self, problem: Problem, location: Location, position: usize, head: &[u8]) {
        let fault = Fault { problem, location, head: head.into(), position, under_override: None };
        match fault.problem {
            // Most of these turn out to be no warning, so they must not use up the room of those that are.
            Problem::Form(FormProblem::TakenAsUnknown { .. }) => {
                self.taken_unknown += 1;
                self.warnings.extend((self.taken_unknown <= Limit::WARNINGS).then_some(fault));
            }
            Problem::Deprecated { .. }
            | Problem::Renamed { .. }
            | Problem::RenamedChoice { .. }
            | Problem::Removed { is_ignored: true, .. }
            | Problem::Source(SourceProblem::UnknownVariable { .. })
            | Problem::ValueWarning { .. }
            | Problem::Form(FormProblem::CompoundIsOff { .. }) => self.warnings.extend(
                (self.warnings.len() < Limit::WARNINGS + self.taken_unknown.min(Limit::WARNINGS)).then_some(fault),
            ),
            _ if self.kept.len() < MOST_KEPT => self.kept.push(fault),
            _ => self.omitted += 1,
        }
    }

    /// Then the settings are cut short, and resolving them would only take long.
    pub(crate) fn is_past_a_limit(&self) -> bool {
        self.kept.iter().any(|fault| matches!(fault.problem, Problem::Limit(_)))
    }

    /// Warnings do not count.
    pub(crate) fn count(&self) -> usize {
        self.kept.len() + self.omitted
    }

    /// As [`Settings::move_to_front`](super::Settings::move_to_front), for the faults from `first` on.
    pub(crate) fn move_to_front(&mut self, first: usize, moved: std::ops::Range<usize>) {
        let (earlier, later) = self.kept.split_at_mut(first);
        earlier.iter_mut().for_each(|fault| fault.position += moved.len());
        later.iter_mut().for_each(|fault| fault.position -= moved.start);
        self.kept.rotate_left(first);
    }
}
