//! Trying each override at start-up, so that its mistakes do not wait for a function that it matches.

use super::whole_program::Held;
use super::{Cause, Engine};
use crate::error::MOST_KEPT;
use crate::settings::{Faults, Limit, Problem};
use crate::table::fields::Fields;
use crate::table::{Inherited, OptionRef};
use crate::value::{Container, Value};

impl Engine<'_> {
    pub(super) fn add_override(&mut self, index: usize) {
        self.decisions.overrides.push(index);
        for index in self.settings.inside(index) {
            if let Some(option) = self.settings.get(index).target.option() {
                self.note_if_unstable(option, index);
                self.note_if_unstable_choice(option, index);
            }
        }
    }

    /// Unless the options are sound without the overrides, only the values in those are tried.
    ///
    /// The struct need not be `Clone`, so each override is applied to it and then taken back.
    pub(super) fn try_overrides(&mut self, is_sound: bool) {
        let overrides = self.decisions.overrides.clone();
        if overrides.len().saturating_mul(self.cost_of_a_trial()) > Limit::OVERRIDE_WORK {
            let location = self.settings.get(overrides[overrides.len() - 1]).location;
            return self.faults.add(Problem::Limit(Limit::OverrideWork), location, Faults::LAST);
        }
        let (mut found, whole_program) = (std::mem::take(self.faults), self.whole_program_values());
        let mut shelf = self.decisions.defaults(self.schema);
        self.decisions.latest_layer = 0;
        self.withdraw_implied();
        for index in overrides {
            self.try_override(index, is_sound.then_some(&whole_program), &mut *shelf);

            let Faults { mut kept, omitted, .. } = std::mem::take(self.faults);
            kept.iter_mut().for_each(|fault| fault.under_override = Some(index));
            let room = kept.len().min(MOST_KEPT - found.kept.len());
            found.omitted += omitted + kept.len() - room;
            found.kept.extend(kept.drain(..room));
        }
        self.imply();
        *self.faults = found;
    }

    /// The options, and the items that a rule or a check may look at.
    fn cost_of_a_trial(&self) -> usize {
        let options = (0..self.table.total()).map(|id| self.schema.root().option(id)).filter(OptionRef::has_value);
        let items = |option: OptionRef| match self.is_watched_collection(&option).then(|| self.value(&option)) {
            Some(Value::List(items)) => items.len(),
            Some(Value::Map(entries)) => entries.len(),
            _ => 0,
        };
        options.map(|option| 1 + items(option)).sum()
    }

    fn is_watched_collection(&self, option: &OptionRef) -> bool {
        match option.value_type().container() {
            Container::Single => false,
            Container::Set => true,
            Container::List | Container::Map => self.plan.watches(option),
        }
    }

    /// `shelf` holds the real value of each option while the override has set it.
    fn try_override(&mut self, index: usize, whole_program: Option<&[Held]>, shelf: &mut dyn Fields) {
        let (table, settings, edits) = (self.table, self.settings, self.decisions.edits.clone());
        let mut shelved: Vec<(OptionRef, Cause)> = Vec::new();
        for index in settings.inside(index) {
            let Some(option) = settings.get(index).target.option() else { continue };
            let followers = [false, true].map(|on| self.plan.features.followers(option, on));
            for changed in followers.into_iter().flatten().chain([&self.schema.root().store_of(option)]) {
                if shelved.iter().all(|(other, _)| other.id() != changed.id()) {
                    shelved.push((*changed, self.decisions.cause(changed.id())));
                    self.shelve(changed, shelf);
                    if changed.attributes.replaces && self.decisions.was_set(changed.id()) {
                        // An override is a higher layer, wherever it is written.
                        self.decisions.decide(changed.id(), Cause::DEFAULT.kept());
                    }
                }
            }
            if option.is(Inherited::VARIANT) {
                self.append(option, index);
            } else {
                self.set(option, index);
                self.propagate(option, index);
            }
        }
        let mut kept = Vec::new();
        if let Some(whole_program) = whole_program {
            kept = self.keep(whole_program);
            self.apply_rules_and_check();
            self.withdraw_implied();
        }
        self.decisions.edits = edits;
        let mut defaults = None;
        for (option, cause) in kept {
            self.decisions.decide(option.id(), cause);
            self.restore_default(&option, &mut defaults);
        }
        for (option, cause) in shelved {
            self.slot(&option).swap(shelf.slot_mut(table, &option));
            self.decisions.decide(option.id(), cause);
        }
    }

    /// Moves an option's value to the shelf, and leaves a copy if the override or a check could need it.
    fn shelve(&mut self, option: &OptionRef, shelf: &mut dyn Fields) {
        let is_copied =
            option.attributes.is_count || self.plan.features.contains(option) || self.is_watched_collection(option);
        let (real, slot) = (shelf.slot_mut(self.table, option), self.slot(option));
        slot.swap(real);
        slot.negate();
        if is_copied {
            real.value().item_spellings().iter().for_each(|item| drop(slot.add(item, None)));
        }
    }
}
