//! What a field's type and keys say of its option.

use std::fmt;

use crate::value::limits::Limits;
use crate::value::{Range, ValueType};

/// Whatever reports on options takes this apart without `..`, so that a new member cannot be forgotten there.
#[derive(Debug)]
pub struct Attributes {
    pub value_type: &'static ValueType,
    /// The number of the type, for [`Fields::__slot`](super::fields::Fields::__slot).
    pub type_index: u16,

    pub role: Role,
    pub short: Option<char>,
    pub spellings: &'static [&'static str],
    pub variable: Option<&'static str>,
    pub delimiter: Option<u8>,
    /// The number of its assignment, for [`Fields::__assign`](super::fields::Fields::__assign).
    pub bare: Option<u32>,
    pub takes_hyphen_values: bool,
    pub is_bare_word: bool,
    pub omits_false: bool,
    pub is_count: bool,
    pub is_trailing: bool,
    pub takes_unknown: bool,
    pub replaces: bool,
    pub is_relative_to_file: bool,

    pub limits: Option<Limits>,
    pub is_validated: bool,
    pub is_output: bool,
    /// It is given only for a positional and for an option with limits.
    pub has_default: bool,
    /// The default is no literal, so only a run can check it against the limits.
    pub has_computed_default: bool,
    /// Whether the default is `true`, if it is absent or a literal.
    pub starts_on: Option<bool>,

    pub recommended: Option<&'static Range>,
    pub tags: &'static [&'static str],
    pub value_name: Option<&'static str>,
    /// Help that is no literal, and so is not in the table's text.
    pub help: Option<&'static str>,

    /// The note of its own `deprecated`.
    pub deprecated: Option<&'static str>,
    pub inherited: Inherited,
}

impl Attributes {
    /// Those of a field with no keys.
    pub const fn of(value_type: &'static ValueType, type_index: u16) -> Self {
        Self {
            value_type,
            type_index,
            role: Role::Named,
            short: None,
            spellings: &[],
            variable: None,
            delimiter: None,
            bare: None,
            takes_hyphen_values: false,
            is_bare_word: false,
            omits_false: false,
            is_count: false,
            is_trailing: false,
            takes_unknown: false,
            replaces: false,
            is_relative_to_file: false,
            limits: None,
            is_validated: false,
            is_output: false,
            has_default: false,
            has_computed_default: false,
            starts_on: Some(false),
            recommended: None,
            tags: &[],
            value_name: None,
            help: None,
            deprecated: None,
            inherited: Inherited::NONE,
        }
    }
}

/// The attributes that a flattened field or a compound passes on to every option inside, a bit for each.
#[derive(Clone, Copy, Debug)]
pub struct Inherited(pub(super) u16);

impl Inherited {
    pub const NONE: Self = Self(0);
    pub const UNTRACKED: Self = Self(1 << 0);
    pub const PER_FUNCTION: Self = Self(1 << 1);
    pub const EXPERIMENTAL: Self = Self(1 << 2);
    pub const DEPRECATED: Self = Self(1 << 3);
    pub const EXPERT: Self = Self(1 << 4);
    pub const DEBUG: Self = Self(1 << 5);
    /// It is a variant of an ordered list.
    pub const VARIANT: Self = Self(1 << 6);
    /// It was found by a name that it once had.
    pub(crate) const RENAMED: Self = Self(1 << 7);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) const fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Who an option is for. Plain `--help` shows only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Audience {
    /// Anyone who runs the program.
    User,
    /// Those who tune it.
    Expert,
    /// Those who work on it.
    Debug,
}

impl Audience {
    /// The value of the `audience` attribute.
    pub const fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Expert => "expert",
            Self::Debug => "debug",
        }
    }
}

impl fmt::Display for Audience {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How a command line gives an option its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// By name.
    Named,
    /// By position.
    Positional,
    /// After `--`.
    Remainder,
}
