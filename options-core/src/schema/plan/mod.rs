//! What a parse must know besides names: other spellings, positionals, rules and final checks.

mod build;
mod effects;
mod evaluate;
mod features;
mod gather;
mod rules;

use std::ops::Range;

use once_cell::sync::OnceCell;

pub(crate) use self::evaluate::Evaluator;
pub(crate) use self::features::Features;
pub(crate) use self::rules::{Accepted, Condition, Constraint, Implication, ImpliedValue, Relation};
use crate::name;
use crate::table::{OptionRef, Scope};

#[derive(Default)]
pub(crate) struct Plan {
    /// Sorted.
    shorts: Vec<(char, OptionRef)>,
    /// Sorted by their text.
    pub(crate) spellings: Vec<(&'static str, Spelled)>,
    pub(crate) positionals: Vec<OptionRef>,
    pub(crate) remainder: Option<OptionRef>,
    /// The options with `unknown`, each with the id of its family or compound.
    takers: Vec<(Option<u32>, OptionRef)>,
    /// The options with `env`.
    pub(crate) with_variables: Vec<OptionRef>,
    /// The options whose choices can stand alone as items.
    pub(crate) bare_words: Vec<OptionRef>,
    /// The options whose final value is checked even if nothing set it.
    pub(crate) checked: Vec<OptionRef>,
    pub(crate) outputs: Vec<OptionRef>,
    /// Each with the ids of its sub-options.
    pub(crate) compounds: Vec<(OptionRef, Range<u32>)>,
    /// Each comes after every rule that sets an option of its conditions.
    pub(crate) implications: Vec<Implication>,
    targets: OnceCell<Vec<OptionRef>>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) features: Features,
    /// The path of groups to each struct with `validate`, innermost first.
    pub(crate) validated: Vec<Box<[usize]>>,
}

/// What a `spelling` or a `shorthand` stands for.
pub(crate) enum Spelled {
    Option(OptionRef),
    Shorthand(Vec<ImpliedValue>),
}

impl Plan {
    pub(crate) fn short(&self, flag: char) -> Option<OptionRef> {
        self.shorts.binary_search_by_key(&flag, |&(short, _)| short).ok().map(|index| self.shorts[index].1)
    }

    /// The spellings and shorthands that a word starts with, longest first. Each has at least two bytes.
    pub(crate) fn spellings_in<'w>(
        &self,
        word: &'w [u8],
    ) -> impl Iterator<Item = &(&'static str, Spelled)> + use<'_, 'w> {
        let start = |text: &[u8]| text.first_chunk().map(|&two| u16::from_be_bytes(two));
        let before =
            &self.spellings[..self.spellings.partition_point(|(text, _)| start(text.as_bytes()) <= start(word))];
        let near = before.iter().rev().take_while(move |(text, _)| start(text.as_bytes()) == start(word));
        near.filter(move |(text, _)| text.len() <= word.len() && text.bytes().zip(word).all(|(a, &b)| a == b))
    }

    /// What takes the unknown options of a family or a compound, or else those of the program.
    pub(crate) fn taker(&self, holder: Option<u32>) -> Option<OptionRef> {
        self.takers.iter().find(|(own, _)| *own == holder).map(|&(_, option)| option)
    }

    /// The positional or remainder with this name.
    pub(super) fn unnamed(&self, root: Scope<'_>, name: &[u8]) -> Option<OptionRef> {
        let named = self.positionals.iter().chain(&self.remainder).filter(|option| option.has_value()).map(|option| {
            let (owner, row) = root.owner_of(option.id());
            (owner.table.name(row), option.id())
        });
        name::pick(name, named).map(|id| root.option(id))
    }

    /// Whether a rule or a check may look at the option's value.
    pub(crate) fn watches(&self, option: &OptionRef) -> bool {
        let mut conditions = self.implications.iter().flat_map(|rule| &rule.conditions);
        !self.validated.is_empty()
            || option.attributes.is_validated
            || conditions.any(|condition| condition.option.id() == option.id())
            || self
                .constraints
                .iter()
                .any(|constraint| [constraint.option.id(), constraint.other.id()].contains(&option.id()))
    }
}
