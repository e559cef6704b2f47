//! What must hold of the final values.

use super::Engine;
use crate::schema::plan::{Constraint, Relation};
use crate::settings::{Faults, FormProblem, Location, Problem, RuleProblem};
use crate::table::OptionRef;
use crate::value::Value;

impl Engine<'_> {
    /// Returns whether nothing at all is wrong.
    pub(super) fn apply_rules_and_check(&mut self) -> bool {
        let plan = self.plan;
        // A value that failed to parse would break rules that the user never broke.
        let is_input_sound = self.faults.count() == 0;
        self.run(self.optional.imply);

        for option in &plan.positionals {
            if self.is_missing(option) {
                self.report(Problem::MissingPositional { option: option.id() }, option, Faults::LAST);
            }
        }
        plan.checked.iter().for_each(|option| self.check_value(option, is_input_sound));
        self.check_run_time_defaults();
        self.check_unlocked();
        if let Some(check) = self.optional.check_constraints {
            check(self, is_input_sound);
        }
        if self.faults.count() == 0 {
            for path in &plan.validated {
                if let Err(reason) = self.fields.descend(path).__validate() {
                    self.faults.add(Problem::InvalidStruct { reason }, Location::Default, Faults::LAST);
                }
            }
        }
        self.faults.count() == 0
    }

    fn has_default(&self, option: &OptionRef) -> bool {
        self.decisions.cause(option.id()).is_default()
    }

    fn is_missing(&self, option: &OptionRef) -> bool {
        option.is_required() && self.has_default(option)
    }

    /// A single value that was set has been checked already, and a collection is checked once it is whole.
    fn check_value(&mut self, option: &OptionRef, is_input_sound: bool) {
        if self.is_missing(option) || self.has_default(option) && !self.is_within_limits(option, Faults::LAST) {
            return;
        }
        let is_due = !self.decisions.was_set(option.id()) || option.value_type().is_collection() && is_input_sound;
        if option.attributes.is_validated && is_due {
            self.validate(option, Faults::LAST);
        }
    }

    fn check_run_time_defaults(&mut self) {
        let count = if self.decisions.run_time_defaults.is_some() { self.table.total() } else { 0 };
        for option in (0..count).map(|id| self.schema.root().option(id)).filter(OptionRef::has_value) {
            let is_checked = option.attributes.is_validated || option.attributes.has_computed_default;
            if self.has_default(&option) && !is_checked && !self.is_missing(&option) {
                self.is_within_limits(&option, Faults::LAST);
            }
        }
    }

    /// For a value that came from code and not from text. If it is not within them, that is reported.
    pub(super) fn is_within_limits(&mut self, option: &OptionRef, position: usize) -> bool {
        let Some(Err(error)) = option.limits().map(|limits| limits.check(&self.value(option))) else { return true };
        let text = self.value(option).spelling().into_owned();
        self.report(Problem::InvalidValue { option: option.id(), text, error }, option, position);
        false
    }

    pub(super) fn validate(&mut self, option: &OptionRef, position: usize) {
        let (owner, row) = self.fields.owner_of(self.table, option.id());
        if let Err(reason) = owner.__validate_field(row) {
            let text = self.value(option).spelling().into_owned();
            self.report(Problem::InvalidField { option: option.id(), text, reason }, option, position);
        }
    }

    pub(super) fn check_constraints(&mut self, is_input_sound: bool) {
        let is_due = |constraint: &&Constraint| is_input_sound || constraint.relation == Relation::ConflictsWith;
        self.plan.constraints.iter().filter(is_due).for_each(|constraint| self.check_constraint(constraint));
    }

    fn check_constraint(&mut self, Constraint { option, other, relation }: &Constraint) {
        let problem = match relation {
            Relation::ConflictsWith if self.is_chosen(option) && self.is_chosen(other) => {
                Problem::Rule(RuleProblem::Conflict { option: self.cite(option), other: self.cite(other) })
            }
            Relation::Requires if self.is_chosen(option) && !self.is_active(other) => {
                Problem::Rule(RuleProblem::Requirement { option: self.cite(option), other: self.cite(other) })
            }
            Relation::DependsOn if self.is_active(option) && !self.is_active(other) => {
                Problem::Rule(RuleProblem::Dependency { on: self.cite(option), off: self.cite(other) })
            }
            _ => return,
        };
        self.report(problem, option, Faults::LAST);
    }

    /// Setting a sub-option does not turn its compound on. Whoever has said anything of the compound knows that.
    pub(super) fn warn_of_idle_sub_options(&mut self) {
        for (compound, members) in &self.plan.compounds {
            let is_named_by = |&index: &usize| {
                let mut keys = self.settings.inside(index).map(|index| self.settings.get(index).target);
                keys.any(|key| key.option().is_some_and(|option| option.id() == compound.id()))
            };
            if let Some(member) = members.clone().find(|&id| self.decisions.was_set(id))
                && !self.is_active(compound)
                && !self.decisions.was_set(compound.id())
                && !self.decisions.overrides.iter().any(is_named_by)
            {
                let problem = Problem::Form(FormProblem::CompoundIsOff { option: member, compound: compound.id() });
                self.report(problem, &self.schema.root().option(member), Faults::LAST);
            }
        }
    }

    pub(super) fn is_chosen(&self, option: &OptionRef) -> bool {
        !self.has_default(option) && self.is_active(option)
    }

    pub(super) fn is_active(&self, option: &OptionRef) -> bool {
        match self.value(option) {
            Value::Bool(on) => on,
            value => !self.has_default(option) && !value.is_empty(),
        }
    }
}
