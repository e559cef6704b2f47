//! Words that start with a `spelling` or are a `shorthand`.

use super::{Given, Reader, Target};
use crate::schema::plan::{ImpliedValue, Spelled};
use crate::value::Value;

impl<'a> Reader<'a> {
    /// The shorthand that the word is or, failing that, the longest spelling that can read it.
    pub(super) fn spelling_in(&self, word: &[u8]) -> Option<&'a (&'static str, Spelled)> {
        self.plan.spellings_in(word).find(|(text, spelled)| match spelled {
            &Spelled::Option(option) if !Target::Option(option).is_flag() => true,
            _ => text.len() == word.len(),
        })
    }

    pub(super) fn spelled(&mut self, word: &[u8], (text, spelled): &(&'static str, Spelled)) {
        self.head.extend_from_slice(text.as_bytes());
        match (spelled, &word[text.len()..]) {
            (Spelled::Shorthand(settings), _) => settings.iter().for_each(|setting| self.expand(setting)),
            (&Spelled::Option(option), []) if option.stands_alone() => {
                self.give(Target::Option(option), Given::Nothing)
            }
            (&Spelled::Option(option), []) if !text.ends_with(['=', ',']) => {
                self.give_now_or_next_word(Target::Option(option));
            }
            (&Spelled::Option(option), value) => self.give(Target::Option(option), Given::Text(value)),
        }
    }

    fn expand(&mut self, ImpliedValue { option, value, .. }: &ImpliedValue) {
        let (target, items) = (Target::Option(*option), value.item_spellings());
        match value {
            Value::None => self.give(target, Given::Negation),
            _ if items.is_empty() => self.give(target, Given::NoItems),
            _ => items.iter().for_each(|item| self.give(target, Given::Item(item))),
        }
    }
}
