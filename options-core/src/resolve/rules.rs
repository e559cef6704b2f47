//! What happens once all settings are in: presets, `implies`, constraints and final checks.

use super::{Engine, Mark};
use crate::schema::plan::{Constraint, WeakRule, WeakSetting};
use crate::table::Site;
use crate::table::layout::flag;
use crate::value::Value;

impl Engine<'_> {
    /// Returns whether the options are whole and sound.
    pub(super) fn settle(&mut self) -> bool {
        let plan = self.schema.plan();
        // A value that failed to parse would break rules that the user never broke.
        let is_input_sound = self.mistakes.count() == 0;
        self.imply();

        let lacks_positionals = self.check_positionals();
        for site in &plan.checked {
            self.check_final(site, is_input_sound);
        }
        if self.state.rare().is_some() {
            self.check_run_time_defaults();
            self.check_unlocked();
        }
        for constraint in plan.constraints.iter().filter(|constraint| is_input_sound || constraint.is_conflict) {
            self.check_constraint(constraint);
        }
        if lacks_positionals || self.mistakes.count() > 0 {
            return false;
        }
        for path in &plan.validated {
            if let Err(reason) = self.fields.descend(path).__validate() {
                self.report_invalid_struct(&reason);
            }
        }
        self.mistakes.count() == 0
    }

    /// Each rule is looked at once, after all that could change its trigger.
    #[inline]
    pub(crate) fn imply(&mut self) {
        for (index, rule) in self.schema.plan().weak_rules.iter().enumerate() {
            if self.value(&rule.trigger) == rule.condition {
                rule.settings.iter().for_each(|setting| self.offer(index, rule, setting));
            }
        }
    }

    fn offer(&mut self, index: usize, rule: &WeakRule, setting: &WeakSetting) {
        let (site, mark) = (&setting.site, self.mark(&setting.site));
        match mark.rule().map(|rival| &self.schema.plan().weak_rules[rival]) {
            _ if mark.is_explicit() => {}
            Some(rival) if rival.strength > rule.strength => {}
            Some(rival) if rival.strength == rule.strength => {
                if self.value(site) != setting.value {
                    self.report_disagreement(site, rival, rule, &setting.value);
                }
            }
            _ => {
                self.fields.descend(&rule.owner).__assign(setting.assignment);
                self.state.marks[site.id as usize] = Mark::implied(index);
                self.check_limits(site);
            }
        }
    }

    /// Gives implied options their defaults back, so that the rules can decide again.
    pub(super) fn forget_implied(&mut self) {
        let mut defaults = None;
        for WeakSetting { site, .. } in self.schema.plan().weak_rules.iter().flat_map(|rule| &rule.settings) {
            if self.mark(site).rule().is_some() {
                let defaults = defaults.get_or_insert_with(|| self.state.defaults(self.schema));
                self.fields.slot_mut(self.table, site).swap(defaults.slot_mut(self.table, site));
                self.state.marks[site.id as usize] = Mark::DEFAULT;
            }
        }
    }

    fn check_positionals(&mut self) -> bool {
        let mut lacks_any = false;
        for site in &self.schema.plan().positionals {
            if self.is_lacking(site) {
                lacks_any = true;
                if !self.may_lack_positionals {
                    self.report_missing_positional(site);
                }
            }
        }
        lacks_any
    }

    fn is_lacking(&self, site: &Site) -> bool {
        site.is_required() && self.mark(site) == Mark::DEFAULT
    }

    /// What `apply` and `offer` have not checked already.
    fn check_final(&mut self, site: &Site, is_input_sound: bool) {
        let (mark, mistakes_before) = (self.mark(site), self.mistakes.count());
        if self.is_lacking(site) {
            return;
        }
        if mark == Mark::DEFAULT {
            self.check_limits(site);
        }
        let is_due = !mark.is_explicit() || site.value_type.is_collection() && is_input_sound;
        if site.has(flag::VALIDATED) && is_due && self.mistakes.count() == mistakes_before {
            self.validate(site);
        }
    }

    fn check_run_time_defaults(&mut self) {
        if self.state.rare().is_some_and(|rare| rare.defaults.is_some()) {
            for site in (0..self.table.total()).map(|id| self.schema.root().site_of(id)) {
                let is_unchecked = !site.has(flag::VALIDATED | flag::UNPROVEN_DEFAULT) && !self.is_lacking(&site);
                if is_unchecked && self.mark(&site) == Mark::DEFAULT {
                    self.check_limits(&site);
                }
            }
        }
    }

    pub(super) fn check_limits(&mut self, site: &Site) {
        if let Some(Err(error)) = site.limits().map(|limits| limits.check(&self.value(site))) {
            let text = self.value(site).spelling().into_owned();
            self.report_value(site, &text, &error, self.mark(site));
        }
    }

    #[inline(never)]
    pub(super) fn validate(&mut self, site: &Site) {
        let (owner, row) = self.fields.owner_of(self.table, site.id);
        if let Err(reason) = owner.__validate_field(row) {
            self.report_invalid_field(site, &reason);
        }
    }

    fn check_unlocked(&mut self) {
        let unstable = self.state.rare().filter(|_| !self.state.is_unlocked()).map(|rare| rare.unstable.clone());
        for (id, mark) in unstable.unwrap_or_default() {
            let site = self.schema.root().site_of(id);
            if site.has(flag::EXPERIMENTAL) {
                self.report_locked(&site, mark);
            }
        }
    }

    fn check_constraint(&mut self, constraint: &Constraint) {
        let Constraint { option, other, is_conflict } = constraint;
        let is_chosen = |site: &Site| self.mark(site) != Mark::DEFAULT && self.is_active(site);
        if is_chosen(option) && if *is_conflict { is_chosen(other) } else { !self.is_active(other) } {
            self.report_constraint(constraint);
        }
    }

    fn is_active(&self, site: &Site) -> bool {
        match self.value(site) {
            Value::Bool(on) => on,
            value => self.mark(site) != Mark::DEFAULT && !value.is_empty(),
        }
    }
}
