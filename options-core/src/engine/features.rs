//! `depends_on`: a feature is never on while one that it depends on is off.

use super::{Cause, Engine};
use crate::schema::Schema;
use crate::settings::{Cited, Operation, Problem, RuleProblem, Target};
use crate::table::OptionRef;
use crate::table::fields::Fields;
use crate::value::Value;

/// Makes run-time defaults obey `depends_on`. A feature that was turned off beats one that was turned on.
pub(crate) fn settle_defaults(schema: &Schema, fields: &mut dyn Fields) {
    let (features, table, mut declared) = (&schema.plan().features, schema.table(), None);
    let mut changed = Vec::new();
    for feature in features.all() {
        let value = fields.slot(table, feature).value();
        if value != declared.get_or_insert_with(|| schema.defaults()).slot(table, feature).value() {
            changed.push((feature, value == Value::Bool(true)));
        }
    }
    for &(feature, on) in changed.iter().filter(|(_, on)| *on).chain(changed.iter().filter(|(_, on)| !on)) {
        for follower in features.followers(feature, on).iter().chain([feature]) {
            fields.slot_mut(table, follower).switch(on).expect(A_FEATURE_IS_A_BOOL);
        }
    }
}

pub(super) const A_FEATURE_IS_A_BOOL: &str = "a feature of any other type does not compile";

impl Engine<'_> {
    /// Has the setting at this index, which has been applied to its feature, set those that follow it.
    ///
    /// Returns the index of each earlier setting whose effect that undoes.
    pub(super) fn propagate(&mut self, feature: &OptionRef, index: usize) -> Vec<usize> {
        let features = &self.plan.features;
        let (on, mut undone) = (features.contains(feature) && self.is_active(feature), Vec::new());
        for follower in features.followers(feature, on) {
            let previous = self.decisions.decide(follower.id(), Cause::setting(index));
            undone.extend(previous.as_setting().filter(|_| self.is_active(follower) != on));
            self.slot(follower).switch(on).expect(A_FEATURE_IS_A_BOOL);
        }
        undone
    }

    /// Where settings have no order, neither can undo the other.
    pub(super) fn set_followers(&mut self, feature: &OptionRef, index: usize) {
        let settings = self.settings;
        let location = settings.get(index).location;
        let mut undone = self.propagate(feature, index).into_iter().map(|earlier| settings.get(earlier));
        if let Some(rival) = undone.find(|earlier| settings.are_unordered(earlier.location, location))
            && let Target::Option(other) = rival.target
            && other.id() != feature.id()
        {
            let (own, other) = (Cited(feature.id(), location), Cited(other.id(), rival.location));
            let (on, off) = if self.is_active(feature) { (own, other) } else { (other, own) };
            self.faults.add(Problem::Rule(RuleProblem::Dependency { on, off }), location, index);
        }
    }

    /// After a feature was unset, gives all of them the values that the remaining settings would.
    pub(super) fn redo_features(&mut self) {
        let (settings, features) = (self.settings, &self.plan.features);
        let mentions = || {
            settings.outermost(0).filter(|(_, setting)| !setting.is_superseded).filter_map(|(index, setting)| {
                let option = setting.target.option()?;
                Some((index, features.place_of(option)?, *option, setting.operation))
            })
        };
        let mut last_resets = vec![0; features.count()];
        mentions()
            .filter(|(.., operation)| operation.takes_back())
            .for_each(|(index, place, ..)| last_resets[place] = index);
        // Their faults have been found once.
        let (faults, mut defaults) = (std::mem::take(self.faults), None);
        for feature in features.all() {
            if self.decisions.was_set(feature.id()) {
                self.restore_default(feature, &mut defaults);
            }
        }
        for (index, place, feature, operation) in mentions() {
            if operation != Operation::Unset && index >= last_resets[place] {
                self.set(&feature, index);
                if !operation.takes_back() {
                    self.propagate(&feature, index);
                }
            }
        }
        *self.faults = faults;
    }
}
