//! Options and choices that are experimental, deprecated or renamed.

use options_table::name::alike;

use super::Engine;
use crate::settings::{Faults, Operation, Problem};
use crate::table::{Inherited, OptionRef};
use crate::value::flag_set::split_sign;
use crate::value::{Choice, Container, choice};

/// An option that was set, or a choice of it that was made, with the first setting to do so.
#[derive(Clone, Copy)]
pub(super) struct Unstable {
    option: u32,
    choice: Option<&'static Choice>,
    setting: usize,
    is_experimental: bool,
}

impl Engine<'_> {
    #[inline]
    pub(super) fn note_if_unstable(&mut self, option: &OptionRef, index: usize) {
        if option.is(Inherited::EXPERIMENTAL.and(Inherited::DEPRECATED))
            && !self.settings.get(index).operation.takes_back()
        {
            let is_experimental = option.is(Inherited::EXPERIMENTAL);
            self.note(
                Unstable { option: option.id(), choice: None, setting: index, is_experimental },
                option.is(Inherited::DEPRECATED),
            );
        }
    }

    #[inline]
    pub(super) fn note_if_unstable_choice(&mut self, option: &OptionRef, index: usize) {
        if option.value_type().may_warn && self.settings.get(index).operation == Operation::Value {
            self.note_choice(option, index);
        }
    }

    /// Taking a flag out of a set is no use of it, though its name may be an old one.
    fn note_choice(&mut self, option: &OptionRef, index: usize) {
        let (setting, choices) = (self.settings.get(index), option.value_type().choices());
        let (text, id) = (self.settings.text(setting), option.id());
        let typed = option.value_in(text).trim_ascii();
        let Some(choice) = choice::position(choices, typed).map(|place| &choices[place]) else { return };
        if !alike(choice.name.as_bytes(), typed) && choice.renamed_from.iter().any(|old| alike(old.as_bytes(), typed)) {
            self.report_at(Problem::RenamedChoice { option: id, typed: typed.into(), choice }, index, index);
        }
        if option.value_type().container() != Container::Set || split_sign(text).0 != Some(false) {
            let unstable =
                Unstable { option: id, choice: Some(choice), setting: index, is_experimental: choice.is_experimental };
            self.note(unstable, choice.deprecated.is_some());
        }
    }

    #[cold]
    fn note(&mut self, new @ Unstable { option, choice, setting, .. }: Unstable, is_deprecated: bool) {
        let is_known = self.decisions.unstable.iter().any(|known| (known.option, known.choice) == (option, choice));
        if !is_known && (new.is_experimental || is_deprecated) {
            self.decisions.unstable.push(new);
            if is_deprecated {
                self.report_at(Problem::Deprecated { option, choice }, setting, setting);
            }
        }
    }

    /// What is experimental is refused only at the end, because the unlock may come after it.
    pub(super) fn check_unlocked(&mut self) {
        for place in 0..self.decisions.unstable.len() {
            let Unstable { option, choice, setting, is_experimental } = self.decisions.unstable[place];
            if is_experimental && !self.decisions.is_unlocked {
                self.report_at(Problem::Experimental { option, choice }, setting, Faults::LAST);
            }
        }
    }
}
