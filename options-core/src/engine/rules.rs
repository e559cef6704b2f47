//! Presets and `implies`.

use super::features::A_FEATURE_IS_A_BOOL;
use super::{Cause, Engine};
use crate::schema::plan::{Condition, Constraint, Implication, ImpliedValue, Relation};
use crate::settings::{Cited, Faults, Problem, RuleProblem};
use crate::table::OptionRef;
use crate::table::fields::Fields;
use crate::value::Value;

impl Engine<'_> {
    /// Each rule is looked at once, after all that could change its trigger.
    pub(super) fn imply(&mut self) {
        let (plan, mut evaluator) = (self.plan, self.schema.evaluator());
        let (mut barred, mut next) = (None, 0);
        while let Some(index) = self.first_that_holds(next) {
            let rule = &plan.implications[index];
            self.fire(index, rule, evaluator.values(rule, &plan.features), barred.get_or_insert_with(|| self.barred()));
            next = index + 1;
        }
        self.fields.__update_copies();
    }

    #[inline(never)]
    fn fire(&mut self, index: usize, rule: &Implication, values: &[ImpliedValue], barred: &[bool]) {
        for implied in values {
            let is_active = || implied.value != Value::Bool(false) && !implied.value.is_empty();
            if !(barred.get(implied.option.id() as usize) == Some(&true) && is_active()) {
                self.offer(index, rule, implied);
            }
        }
    }

    /// The place of the first rule from `start` on whose conditions hold.
    #[inline(never)]
    fn first_that_holds(&self, start: usize) -> Option<usize> {
        // The presets of one option stand together, so its value is kept for the next.
        let (mut id, mut value) = (None, Value::None);
        'rules: for (index, rule) in self.plan.implications.iter().enumerate().skip(start) {
            for Condition { option, accepted } in &rule.conditions {
                if id != Some(option.id()) {
                    (id, value) = (Some(option.id()), self.value(option));
                }
                if !accepted.contains(&value) {
                    continue 'rules;
                }
            }
            return Some(index);
        }
        None
    }

    /// By id, the options that no rule may make active, because an explicit setting would not have it.
    fn barred(&self) -> Vec<bool> {
        let constraints = &self.plan.constraints;
        let mut barred = vec![false; if constraints.is_empty() { 0 } else { self.table.total() as usize }];
        let is_explicit = |option: &OptionRef| !self.decisions.cause(option.id()).is_open();
        loop {
            let mut has_grown = false;
            for Constraint { option, other, relation } in constraints {
                let is_on = |option: &OptionRef| is_explicit(option) && self.is_chosen(option);
                let bars = match *relation == Relation::ConflictsWith {
                    true => [(option, is_on(other)), (other, is_on(option))],
                    // What requires an option that gave way must give way too.
                    false => {
                        [(option, (is_explicit(other) || barred[other.id() as usize]) && !self.is_active(other)); 2]
                    }
                };
                for (option, _) in
                    bars.into_iter().filter(|&(option, is_barred)| is_barred && self.schema.is_target(option.id()))
                {
                    has_grown |= !std::mem::replace(&mut barred[option.id() as usize], true);
                }
            }
            if !has_grown {
                return barred;
            }
        }
    }

    /// Gives an option a rule's value, unless a setting or a stronger rule has given it one.
    #[inline(always)]
    fn offer(&mut self, index: usize, rule: &Implication, implied: &ImpliedValue) {
        let option = &implied.option;
        let Some(cause) = self.decisions.open_cause(option.id()) else { return };
        match cause.as_rule().map(|rival| &self.plan.implications[rival]) {
            Some(rival) if rival.strength > rule.strength => {}
            Some(rival) if rival.strength == rule.strength => self.check_agreement(rival, rule, implied),
            _ => {
                self.assign(index, rule, implied);
                if option.limits().is_some() {
                    self.is_within_limits(option, Faults::LAST);
                }
            }
        }
    }

    #[inline(never)]
    fn check_agreement(&mut self, rival: &Implication, rule: &Implication, implied: &ImpliedValue) {
        let option = implied.option.id();
        if let Some(first) = rival.value_of(option).filter(|first| first.value != implied.value) {
            let claims = [(rival, first), (rule, implied)];
            let claims = Box::new(claims.map(|(rule, it)| (self.cite(rule.trigger()), it.value.clone())));
            self.report(Problem::Rule(RuleProblem::Disagreement { option, claims }), rule.trigger(), Faults::LAST);
        }
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, index: usize, rule: &Implication, implied: &ImpliedValue) {
        match implied.assignment {
            Some(number) if implied.copy.is_some() => self.assign_through_copy(rule, number, implied),
            Some(number) => self.fields.descend(&rule.owner).__assign(number),
            None => self.slot(&implied.option).switch(implied.value == Value::Bool(true)).expect(A_FEATURE_IS_A_BOOL),
        }
        self.decisions.has_implied = true;
        self.rebase(&implied.option, Cause::rule(index));
    }

    /// A rule can store only into its own struct, so it does that in a spare one, and the value is moved from there.
    #[cold]
    fn assign_through_copy(
        &mut self,
        rule: &Implication,
        number: u32,
        ImpliedValue { option, copy, .. }: &ImpliedValue,
    ) {
        let mut spare = self.schema.defaults();
        spare.descend(&rule.owner).__assign(number);
        self.slot(option).swap(spare.descend(copy.as_deref().unwrap_or_default()).own_slot_mut(option));
    }

    /// Gives implied options their defaults back, so that the rules can decide again.
    pub(super) fn withdraw_implied(&mut self) {
        let (mut defaults, has_implied) = (None, std::mem::take(&mut self.decisions.has_implied));
        for option in if has_implied { self.schema.targets() } else { &[] } {
            if self.decisions.is_implied(option.id()) {
                self.restore_default(option, &mut defaults);
            }
        }
    }

    /// The default is taken out of `defaults`, which can therefore serve each option once.
    pub(super) fn restore_default(&mut self, option: &OptionRef, defaults: &mut Option<Box<dyn Fields>>) {
        let defaults = defaults.get_or_insert_with(|| self.decisions.defaults(self.schema));
        let default = defaults.slot_mut(self.table, option);
        self.slot(option).swap(default);
        self.rebase(option, Cause::DEFAULT);
    }

    pub(super) fn cite(&self, option: &OptionRef) -> Cited {
        Cited(option.id(), self.location(option))
    }
}
