//! Presets and `implies`.

use super::{Cause, Engine};
use crate::schema::plan::{Implication, ImpliedValue};
use crate::settings::{Cited, Faults, Problem};
use crate::table::OptionRef;

impl Engine<'_> {
    /// Each rule is looked at once, after all that could change its trigger.
    pub(super) fn imply(&mut self) {
        for (index, rule) in self.schema.plan().implications.iter().enumerate() {
            if self.value(&rule.trigger) == rule.condition {
                rule.values.iter().for_each(|implied| self.offer(index, rule, implied));
            }
        }
    }

    /// Gives an option a rule's value, unless a setting or a stronger rule has given it one.
    fn offer(&mut self, index: usize, rule: &Implication, implied: &ImpliedValue) {
        let (option, cause) = (&implied.option, self.decisions.cause(implied.option.id));
        match cause.as_rule().map(|rival| &self.schema.plan().implications[rival]) {
            _ if cause.is_setting() => {}
            Some(rival) if rival.strength > rule.strength => {}
            Some(rival) if rival.strength == rule.strength => {
                if self.value(option) != implied.value {
                    let first = (self.cite(&rival.trigger), self.value(option).into_owned());
                    let claims = Box::new([first, (self.cite(&rule.trigger), implied.value.clone())]);
                    self.report(Problem::Disagreement { option: option.id, claims }, &rule.trigger, Faults::LAST);
                }
            }
            _ => {
                self.fields.descend(&rule.owner).__assign(implied.assignment);
                self.decisions.decide(option.id, Cause::rule(index));
                self.is_within_limits(option, Faults::LAST);
            }
        }
    }

    /// Gives implied options their defaults back, so that the rules can decide again.
    pub(super) fn withdraw_implied(&mut self) {
        let (schema, mut defaults) = (self.schema, None);
        for ImpliedValue { option, .. } in schema.plan().implications.iter().flat_map(|rule| &rule.values) {
            if self.decisions.cause(option.id).as_rule().is_some() {
                let defaults = defaults.get_or_insert_with(|| self.decisions.defaults(schema));
                self.slot(option).swap(defaults.slot_mut(schema.table(), option));
                self.decisions.decide(option.id, Cause::DEFAULT);
            }
        }
    }

    pub(super) fn cite(&self, option: &OptionRef) -> Cited {
        Cited(option.id, self.location(option))
    }
}
