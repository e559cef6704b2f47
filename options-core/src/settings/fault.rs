//! What reading and resolving find wrong, before it is put into words.

use super::Location;
use crate::error::MOST_KEPT;
use crate::items::QuoteError;
use crate::schema::built_in::{Access, BuiltIn};
use crate::value::{Value, ValueError};

/// Options are given by id, and input as it was typed.
#[rustfmt::skip]
pub(crate) enum Problem {
    /// `lead` is what came before the name, and `compound` is the option whose items these are.
    UnknownName { lead: &'static str, name: Vec<u8>, compound: Option<u32>, access: Access, is_ambiguous: bool },
    UnknownShort { word: Vec<u8>, flag: Vec<u8>, access: Access },
    UnknownVariable { name: String },
    Removed { typed: Vec<u8>, note: &'static str },
    /// `--no-x=value`.
    NegationWithValue { typed: Vec<u8>, value: Vec<u8>, subject: Subject },
    /// `--x:items`, where `x` is no compound.
    NoSubOptions { typed: Vec<u8>, items: Vec<u8>, subject: Subject },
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
    BadlyQuotedItem { item: Vec<u8>, error: QuoteError },
    UnclosedQuoteInVariable { name: String, text: Vec<u8> },
    /// Two keys of one file, or two variables, set one option. They have no order, so neither can win.
    NamedTwice { option: u32, first: String, second: String },
    BuiltIn { flag: BuiltIn, text: Option<Vec<u8>>, problem: BuiltInProblem },
    TooManySettings,
    File(FileProblem),

    InvalidValue { option: u32, text: Vec<u8>, error: ValueError },
    /// The field's `validate` refused.
    InvalidField { option: u32, text: Vec<u8>, reason: String },
    /// The struct's `validate` refused.
    InvalidStruct { reason: String },
    MissingPositional { option: u32 },
    Experimental { option: u32 },
    Deprecated { option: u32 },
    Conflict { option: Cited, other: Cited },
    Requirement { option: Cited, other: Cited },
    /// Two `implies` give an option different values.
    Disagreement { option: u32, claims: Box<[(Cited, Value<'static>); 2]> },
}

/// What a name stood for.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Option(u32),
    BuiltIn(BuiltIn),
}

/// An option, and where its value came from.
#[derive(Clone, Copy)]
pub(crate) struct Cited(pub(crate) u32, pub(crate) Location);

pub(crate) enum BuiltInProblem {
    /// The value is absent, unwanted, or none of the choices.
    Form,
    Value(ValueError),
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
        subject: Subject,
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
}

impl Faults {
    /// The position of what only the final checks find.
    pub(crate) const LAST: usize = usize::MAX;

    #[cold]
    pub(crate) fn add(&mut self, problem: Problem, location: Location, position: usize) {
        let fault = Fault { problem, location, position, under_override: None };
        match fault.problem {
            Problem::Deprecated { .. } | Problem::UnknownVariable { .. } => self.warnings.push(fault),
            _ if self.kept.len() < MOST_KEPT => self.kept.push(fault),
            _ => self.omitted += 1,
        }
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
