//! Keeping the options that are not `per_function` as they are, whichever rules a function's settings fire.

use super::{Cause, Engine};
use crate::settings::{Faults, Problem};
use crate::table::{Inherited, OptionRef};
use crate::value::Value;

/// What an option that a rule or a feature could change has for the whole program.
pub(super) struct Held {
    option: OptionRef,
    /// A feature that was set has none.
    cause: Option<Cause>,
    value: Value<'static>,
}

impl Engine<'_> {
    pub(super) fn apply_for_function(&mut self) {
        let whole_program = self.whole_program_values();
        self.apply_new_settings();
        self.keep(&whole_program);
    }

    pub(super) fn whole_program_values(&self) -> Vec<Held> {
        let plan = self.plan;
        let open = self
            .schema
            .targets()
            .iter()
            .filter(|it| !plan.features.contains(it) && self.decisions.open_cause(it.id()).is_some());
        let held = |&option: &OptionRef| Held {
            option,
            cause: self.decisions.open_cause(option.id()),
            value: self.value(&option).into_owned(),
        };
        open.chain(plan.features.all()).filter(|option| !option.is(Inherited::PER_FUNCTION)).map(held).collect()
    }

    /// Takes from the rules each of these options that they would now change, and no other.
    ///
    /// Returns those options with the causes that they had. Nothing is implied before or after it.
    pub(super) fn keep(&mut self, values: &[Held]) -> Vec<(OptionRef, Cause)> {
        for Held { option, value, .. } in values {
            if self.decisions.open_cause(option.id()).is_none() && self.value(option) != *value {
                self.report(Problem::NotPerFunction { option: option.id() }, option, Faults::LAST);
            }
        }
        let (faults, mut kept) = (std::mem::take(self.faults), Vec::new());
        // Keeping one option can stop a rule that had left another as it was.
        while !values.is_empty() {
            self.imply();
            let is_moved = |held: &&Held| {
                self.decisions.open_cause(held.option.id()).is_some()
                    && !self.value(&held.option).is_identical(&held.value)
            };
            let moved: Vec<&Held> = values.iter().filter(is_moved).collect();
            self.withdraw_implied();
            if moved.is_empty() {
                break;
            }
            for &Held { option, cause, .. } in moved {
                let cause = cause.unwrap_or(Cause::DEFAULT);
                let own = self.decisions.cause(option.id());
                if let Some(rule) = cause.as_rule()
                    && let Some(implied) = self.plan.implications[rule].value_of(option.id())
                {
                    self.assign(rule, &self.plan.implications[rule], implied);
                }
                self.forget_edits(&option);
                self.decisions.decide(option.id(), if own.is_setting() { own } else { cause.kept() });
                kept.push((option, own));
            }
        }
        *self.faults = faults;
        kept
    }
}
