//! What a parse must know besides names: other spellings, positionals, rules and final checks.

mod build;
mod effects;
mod evaluate;
mod features;
mod gather;
mod letters;
mod rules;

use std::ops::Range;

use once_cell::sync::OnceCell;

pub(crate) use self::evaluate::Evaluator;
pub(crate) use self::features::Features;
use self::letters::ByLetter;
pub(crate) use self::rules::{Accepted, Condition, Constraint, Implication, ImpliedValue, Relation};
use crate::name;
use crate::sort::sort_by_key;
use crate::table::{OptionRef, Scope};

#[derive(Default)]
pub(crate) struct Plan {
    shorts: ByLetter<(char, OptionRef)>,
    /// Sorted by their text.
    pub(crate) spellings: Vec<(&'static str, Spelled)>,
    /// The places of those, by their second byte.
    spelling_places: ByLetter<usize>,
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
    #[inline]
    pub(crate) fn short(&self, flag: char) -> Option<OptionRef> {
        self.shorts.near(flag as u8).iter().find(|&&(short, _)| short == flag).map(|&(_, option)| option)
    }

    /// The spellings and shorthands that a word starts with, longest first. Each has at least two bytes.
    pub(crate) fn spellings_in<'w>(
        &self,
        word: &'w [u8],
    ) -> impl Iterator<Item = &(&'static str, Spelled)> + use<'_, 'w> {
        let (mut near, mut start) = (word.get(1).map_or(&[][..], |&letter| self.spelling_places.near(letter)), word);
        // The last text that does not sort after the word is the longest that it starts with, or shares a shorter start.
        std::iter::from_fn(move || {
            loop {
                // Spellings are short, so this beats a call of `memcmp`.
                let end = near.partition_point(|&place| self.spellings[place].0.as_bytes().iter().le(start));
                let (&place, before) = near[..end].split_last()?;
                let spelling @ (text, _) = &self.spellings[place];
                let shared = text.bytes().zip(start).take_while(|&(one, &other)| one == other).count();
                (near, start) = (before, &start[..shared]);
                if shared == text.len() {
                    return Some(spelling);
                }
            }
        })
    }

    pub(super) fn index_spellings(&mut self) {
        sort_by_key(&mut self.spellings, |&(text, _)| text);
        for (place, (text, _)) in self.spellings.iter().enumerate() {
            self.spelling_places.push(text.as_bytes()[1], place);
        }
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
