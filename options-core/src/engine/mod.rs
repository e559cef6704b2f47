//! From settings to checked values. It knows the rules, and nothing of how a setting was spelled.

mod checks;
mod decisions;
mod overrides;
mod rules;

use self::decisions::Cause;
pub(crate) use self::decisions::{Decisions, MakeDefaults};
use crate::schema::Schema;
use crate::settings::{Faults, Key, Location, Operation, Problem, Settings};
use crate::table::fields::Fields;
use crate::table::{Inherited, OptionRef};
use crate::value::slot::Slot;
use crate::value::{Container, Value};

/// Brings a struct up to date with a list of settings: applies those that are new to it, then the rules, then the checks.
///
/// A first parse and a later change are the same call. The first starts from a struct of defaults and no decisions.
pub(crate) fn resolve(
    schema: &Schema,
    fields: &mut dyn Fields,
    settings: &Settings,
    decisions: &mut Decisions,
    faults: &mut Faults,
) {
    let known_overrides = decisions.overrides.len();
    let mut engine = Engine { schema, fields, settings, decisions, faults };
    engine.apply_new_settings();
    let is_sound = engine.apply_rules_and_check();
    if engine.decisions.overrides.len() > known_overrides {
        engine.try_overrides(known_overrides, is_sound);
    }
}

/// Stores what the settings say in a struct of defaults, with no rules and no final checks.
pub(crate) fn apply(schema: &Schema, fields: &mut dyn Fields, settings: &Settings, faults: &mut Faults) -> Decisions {
    let mut decisions = Decisions::new(schema);
    Engine { schema, fields, settings, decisions: &mut decisions, faults }.apply_new_settings();
    decisions
}

/// Applies the rules to a struct of defaults, with no checks.
pub(crate) fn imply(schema: &Schema, fields: &mut dyn Fields) {
    let (settings, decisions, faults) = (&Settings::default(), &mut Decisions::new(schema), &mut Faults::default());
    Engine { schema, fields, settings, decisions, faults }.imply();
}

struct Engine<'a> {
    schema: &'a Schema,
    fields: &'a mut dyn Fields,
    settings: &'a Settings,
    decisions: &'a mut Decisions,
    faults: &'a mut Faults,
}

impl Engine<'_> {
    fn apply_new_settings(&mut self) {
        let settings = self.settings;
        self.withdraw_implied();
        for index in settings.outermost(std::mem::replace(&mut self.decisions.applied, settings.len())) {
            match &settings.get(index).key {
                Key::Option(option) => self.set(option, index),
                Key::Unlock => self.decisions.is_unlocked = settings.get(index).operation == Operation::Bare,
                Key::Override(_) => self.add_override(index),
            }
        }
    }

    /// Applies the setting at this index to its option.
    #[inline(always)]
    fn set(&mut self, option: &OptionRef, index: usize) {
        let setting = self.settings.get(index);
        let (text, value_type) = (self.settings.text(setting), option.value_type());
        let is_first = !self.decisions.decide(option.id, Cause::setting(index)).is_setting();
        self.note_if_unstable(option, index);
        let slot = self.fields.slot_mut(self.schema.table(), option);
        let stored = match (setting.operation, option.attributes.bare) {
            (Operation::Value, _) => {
                // The first item replaces the default, unless it is a `+x` or `-x` that edits a set.
                let is_edit =
                    || value_type.container() == Container::Set && matches!(text.trim_ascii(), [b'+' | b'-', ..]);
                if is_first && value_type.is_collection() && !is_edit() {
                    slot.clear();
                }
                slot.add(text, option.limits())
            }
            (Operation::Bare, Some(assignment)) => return self.set_bare(option, assignment, is_first, index),
            (Operation::Bare, None) => slot.switch(true),
            (Operation::Negate, _) if value_type.is_switch() => slot.switch(false),
            (Operation::Negate, _) => return slot.negate(),
            (Operation::Clear, _) => return slot.clear(),
        };
        match stored {
            Ok(()) if option.attributes.is_validated && !value_type.is_collection() => self.validate(option, index),
            Ok(()) => {}
            Err(error) => {
                self.report(Problem::InvalidValue { option: option.id, text: text.into(), error }, option, index)
            }
        }
    }

    fn set_bare(&mut self, option: &OptionRef, assignment: u32, is_first: bool, index: usize) {
        if is_first || !option.value_type().is_collection() {
            self.fields.owner_of_mut(self.schema.table(), option.id).__assign(assignment);
        } else if let Some(bare) = self.schema.describe(option.id).bare() {
            // Like any later setting of a collection, it appends. The limits are checked below.
            bare.item_spellings().iter().for_each(|item| drop(self.slot(option).add(item, None)));
        }
        if self.is_within_limits(option, index)
            && option.attributes.is_validated
            && !option.value_type().is_collection()
        {
            self.validate(option, index);
        }
    }

    /// An experimental option is refused only at the end, because the unlock may come after it.
    #[inline]
    fn note_if_unstable(&mut self, option: &OptionRef, index: usize) {
        let is_unstable = option.is(Inherited::EXPERIMENTAL.and(Inherited::DEPRECATED));
        if is_unstable && self.decisions.unstable.iter().all(|&(id, _)| id != option.id) {
            let location = self.settings.get(index).location;
            self.decisions.unstable.push((option.id, location));
            if option.is(Inherited::DEPRECATED) {
                self.faults.add(Problem::Deprecated { option: option.id }, location, index);
            }
        }
    }

    fn slot(&mut self, option: &OptionRef) -> &mut dyn Slot {
        self.fields.slot_mut(self.schema.table(), option)
    }

    fn value(&self, option: &OptionRef) -> Value<'_> {
        self.fields.slot(self.schema.table(), option).value()
    }

    fn location(&self, option: &OptionRef) -> Location {
        self.decisions.location(self.settings, option.id)
    }

    /// Reports a problem where the option's value came from. `position` is that of a [`Fault`](crate::settings::Fault).
    #[cold]
    fn report(&mut self, problem: Problem, option: &OptionRef, position: usize) {
        self.faults.add(problem, self.location(option), position);
    }
}
