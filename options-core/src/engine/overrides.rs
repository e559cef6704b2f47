//! Trying each override at start-up, so that its mistakes do not wait for a function that it matches.

use super::{Cause, Engine};
use crate::error::MOST_KEPT;
use crate::settings::{Faults, Key};
use crate::table::OptionRef;
use crate::table::fields::Fields;

impl Engine<'_> {
    pub(super) fn add_override(&mut self, index: usize) {
        self.decisions.overrides.push(index);
        for index in self.settings.inside(index) {
            if let Key::Option(option) = &self.settings.get(index).key {
                self.note_if_unstable(option, index);
            }
        }
    }

    /// Tries the overrides after the first `known`. Unless the options are sound without them, only their values are.
    ///
    /// The struct need not be `Clone`, so each is applied to it and then taken back.
    pub(super) fn try_overrides(&mut self, known: usize, is_sound: bool) {
        let mut found = std::mem::take(self.faults);
        for number in known..self.decisions.overrides.len() {
            let index = self.decisions.overrides[number];
            self.withdraw_implied();
            self.try_override(index, is_sound);

            let Faults { mut kept, omitted, .. } = std::mem::take(self.faults);
            kept.iter_mut().for_each(|fault| fault.under_override = Some(index));
            let room = kept.len().min(MOST_KEPT - found.kept.len());
            found.omitted += omitted + kept.len() - room;
            found.kept.extend(kept.drain(..room));
        }
        self.imply();
        *self.faults = found;
    }

    fn try_override(&mut self, index: usize, runs_rules: bool) {
        let (table, settings) = (self.schema.table(), self.settings);
        // It starts as the defaults, and holds the real value of each option that the override has set.
        let mut shelf = self.decisions.defaults(self.schema);
        let mut shelved: Vec<(OptionRef, Cause)> = Vec::new();
        for index in settings.inside(index) {
            let Key::Option(option @ OptionRef { id, .. }) = settings.get(index).key else { continue };
            if shelved.iter().all(|(other, _)| other.id != id) {
                shelved.push((option, self.decisions.cause(id)));
                self.shelve(&option, &mut *shelf);
            }
            self.set(&option, index);
        }
        if runs_rules {
            self.apply_rules_and_check();
            self.withdraw_implied();
        }
        for (option, cause) in shelved {
            self.slot(&option).swap(shelf.slot_mut(table, &option));
            self.decisions.decide(option.id, cause);
        }
    }

    /// Exchanges an option's value for its default. A collection that was set gets its items back, to be added to.
    fn shelve(&mut self, option: &OptionRef, shelf: &mut dyn Fields) {
        let (real, was_set) = (shelf.slot_mut(self.schema.table(), option), self.decisions.was_set(option.id));
        let slot = self.slot(option);
        slot.swap(real);
        if was_set && option.value_type().is_collection() {
            slot.clear();
            real.value().item_spellings().iter().for_each(|item| drop(slot.add(item, None)));
        }
    }
}
