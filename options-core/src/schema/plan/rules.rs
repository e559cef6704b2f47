//! The rules of all structs, with their options and values worked out.

use once_cell::sync::OnceCell;

use crate::table::{Assignment, OptionRef};
use crate::text::joined;
use crate::value::{Range, Value};

/// A preset or an `implies`: values that hold, unless they are set explicitly, while all its conditions do.
pub(crate) struct Implication {
    /// The path of groups to the struct that declares it.
    pub(crate) owner: Box<[usize]>,
    /// There is at least one.
    pub(crate) conditions: Vec<Condition>,
    /// Where two rules give one option a value, the stronger wins.
    pub(crate) strength: u32,
    pub(super) assignments: &'static [Assignment],
    /// Filled by the [`Evaluator`](super::Evaluator).
    pub(super) values: OnceCell<Vec<ImpliedValue>>,
}

pub(crate) struct Condition {
    pub(crate) option: OptionRef,
    pub(crate) accepted: Accepted,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Accepted {
    OneOf(Vec<Value<'static>>),
    Within(Range),
}

pub(crate) struct ImpliedValue {
    pub(crate) option: OptionRef,
    /// The number by which the rule's owner stores the typed value. A feature that follows from another has none.
    pub(crate) assignment: Option<u32>,
    /// The path to the struct that the assignment stores into, if that is a copy of the option's own.
    pub(crate) copy: Option<Box<[usize]>>,
    pub(crate) value: Value<'static>,
}

pub(crate) struct Constraint {
    pub(crate) option: OptionRef,
    pub(crate) other: OptionRef,
    pub(crate) relation: Relation,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Relation {
    Requires,
    ConflictsWith,
    DependsOn,
}

impl Implication {
    /// The strength of every `implies`. A preset's is its place among the rules.
    pub(super) const IMPLIES: u32 = u32::MAX;

    pub(crate) fn is_preset(&self) -> bool {
        self.strength != Self::IMPLIES
    }

    /// The option of its first condition.
    pub(crate) fn trigger(&self) -> &OptionRef {
        &self.conditions[0].option
    }

    /// What a rule that has held gives this option.
    pub(crate) fn value_of(&self, id: u32) -> Option<&ImpliedValue> {
        self.values.get()?.iter().find(|implied| implied.option.id() == id)
    }
}

impl Accepted {
    #[inline]
    pub(crate) fn contains(&self, value: &Value<'_>) -> bool {
        match (self, value) {
            // An option such as `-march` has dozens of presets, and a call for each comparison would show.
            (Self::OneOf(values), Value::Text(text)) => {
                values.iter().any(|it| matches!(it, Value::Text(it) if it == text))
            }
            (Self::OneOf(values), _) => values.iter().any(|accepted| accepted == value),
            (Self::Within(range), Value::Number(number)) => range.contains(*number),
            (Self::Within(_), _) => false,
        }
    }
}

/// `2`, `s|z` or `2..=3`.
impl std::fmt::Display for Accepted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::OneOf(values) => f.write_str(&joined(values.iter().map(Value::to_string), "|")),
            Self::Within(range) => range.fmt(f),
        }
    }
}
