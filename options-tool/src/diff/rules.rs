//! Changes to what options do to each other: requirements, `implies`, shorthands and presets.

use std::collections::BTreeSet;

use serde_json::Value;

use super::comparison::Comparison;
use super::description::{Condition, Declaration, Preset, Settings};
use super::value_type::Range;
use super::values::shown;
use crate::diagnostic::quoted;

impl<'d> Comparison<'d> {
    pub(super) fn rules(&mut self, old: &'d Declaration, new: &'d Declaration) {
        type Others = fn(&Declaration) -> &[String];
        let relations: [(&str, Others); 3] = [
            ("requires", |it| &it.requires),
            ("conflicts_with", |it| &it.conflicts_with),
            ("depends_on", |it| &it.depends_on),
        ];
        for (key, others) in relations {
            let was: BTreeSet<&str> = others(old).iter().filter_map(|it| Some(&*self.successor(it)?.name)).collect();
            let is: BTreeSet<&str> = others(new).iter().map(String::as_str).collect();
            for &other in is.difference(&was) {
                // No old line sets a new option. That satisfies every rule but `requires`, which needs it to be on.
                let is_off = || self.new_names.find(other).is_none_or(|it| it.default != true);
                let is_breaking = self.existed(other) || key == "requires" && is_off();
                self.report(is_breaking, &new.name, format!("now has `{key}` {}", quoted(other)));
            }
            for other in was.difference(&is) {
                self.report(key == "depends_on", &new.name, format!("no longer has `{key}` {}", quoted(other)));
            }
        }
        self.settings(&quoted(&new.name), &self.translate_all(&old.implies), &new.implies, true);
    }

    pub(super) fn shorthands(&mut self) {
        for old in &self.old.shorthands {
            match self.new.shorthands.iter().find(|new| new.word == old.word) {
                Some(new) => self.settings(&quoted(&new.word), &self.translate_all(&old.sets), &new.sets, true),
                None => self.report(true, &old.word, "is no longer a shorthand"),
            }
        }
        for new in self.new.shorthands.iter().filter(|new| self.old.shorthands.iter().all(|old| old.word != new.word)) {
            self.gained(&new.word, "was added as a shorthand".to_owned(), self.meaning_of_word(&new.word, None));
        }
    }

    pub(super) fn presets(&mut self) {
        let mut unmatched: Vec<(usize, String, Settings)> = (self.old.presets.iter().enumerate())
            .map(|(at, preset)| (at, self.title(preset, true), self.translate_all(&preset.sets)))
            .collect();
        // Those that both versions have, in their new order, each with its old place.
        let mut kept: Vec<(usize, String, &Preset)> = Vec::new();
        for new in &self.new.presets {
            let title = self.title(new, false);
            let Some(at) = unmatched.iter().position(|(_, other, _)| *other == title) else {
                let could_hold = new.conditions.iter().all(|condition| self.could_hold(condition));
                self.settings(&title, &Settings::new(), &new.sets, could_hold);
                continue;
            };
            let (place, _, was) = unmatched.remove(at);
            self.settings(&title, &was, &new.sets, true);
            let disagrees =
                |sets: &Settings| sets.iter().any(|(name, value)| new.sets.get(name).is_some_and(|it| it != value));
            let is_overtaken =
                |at: usize, other: &Preset| at > place && disagrees(&other.sets) && !are_exclusive(new, other);
            if let Some((_, other, _)) = kept.iter().find(|(at, _, other)| is_overtaken(*at, other)) {
                self.note(true, format!("{title} now beats {other}"));
            }
            kept.push((place, title, new));
        }
        for (_, title, was) in unmatched {
            self.settings(&title, &was, &Settings::new(), true);
        }
    }

    /// Names a preset by its conditions, in the new version's words, so that equal titles mean equal conditions.
    fn title(&self, preset: &Preset, is_old: bool) -> String {
        let describe = |condition: &Condition| {
            let successor = self.successor(&condition.option).filter(|_| is_old);
            let values =
                condition.values.iter().map(|it| successor.map_or_else(|| it.clone(), |new| self.translate(it, new)));
            let mut values: Vec<String> =
                values.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned)).collect();
            values.sort();
            values.extend(Range::of_condition(condition).map(|range| range.to_string()));
            format!("{}={}", successor.map_or(&condition.option, |new| &new.name), values.join("|"))
        };
        let conditions: BTreeSet<String> = preset.conditions.iter().map(describe).collect();
        format!("the preset for `{}`", Vec::from_iter(conditions).join(", "))
    }

    /// Whether input that the old version took may meet a condition of the new one.
    fn could_hold(&self, condition: &Condition) -> bool {
        let Some(new) = self.new_names.find(&condition.option) else { return true };
        let range = Range::of_condition(condition);
        let holds = |value: &Value| condition.values.contains(value) || range.is_some_and(|it| it.admits(value));
        match self.predecessor(&new.name) {
            _ if holds(&new.default) || self.can_be_implied(&new.name, &holds) => true,
            None => false,
            Some(old) if old.possible_values.is_empty() => {
                range.is_some() || condition.values.iter().any(|value| Range::of(old).admits(value))
            }
            Some(old) => {
                old.possible_values.iter().any(|value| holds(&self.translate(value, new)))
                    || condition.values.iter().any(|value| value.is_null() || value.is_array())
            }
        }
    }

    fn can_be_implied(&self, name: &str, is_wanted: &dyn Fn(&Value) -> bool) -> bool {
        let (presets, shorthands) =
            (self.new.presets.iter().map(|it| &it.sets), self.new.shorthands.iter().map(|it| &it.sets));
        self.new
            .all()
            .map(|it| &it.implies)
            .chain(presets)
            .chain(shorthands)
            .filter_map(|sets| sets.get(name))
            .any(is_wanted)
    }

    /// Old settings in the new version's words. Those of removed options are left out, as the removal is reported.
    fn translate_all(&self, settings: &Settings) -> Settings {
        let translate = |(name, value): (&String, &Value)| {
            self.successor(name).map(|new| (new.name.clone(), self.translate(value, new)))
        };
        settings.iter().filter_map(translate).collect()
    }

    /// Compares what a rule sets. `is_reached` is whether input that the old version took can set it off.
    fn settings(&mut self, rule: &str, was: &Settings, is: &Settings, is_reached: bool) {
        for name in was.keys().chain(is.keys()).collect::<BTreeSet<_>>() {
            let what = match (was.get(name), is.get(name)) {
                (was, is) if was == is => continue,
                (Some(was), Some(is)) => format!("sets {} to {}, in place of {}", quoted(name), shown(is), shown(was)),
                (None, Some(is)) => format!("now sets {} to {}", quoted(name), shown(is)),
                (_, None) => format!("no longer sets {}", quoted(name)),
            };
            let implies_more =
                || self.new_names.find(name).is_some_and(|it| !it.implies.is_empty() || !it.depends_on.is_empty());
            self.note(is_reached && (self.existed(name) || implies_more()), format!("{rule} {what}"));
        }
    }
}

/// Whether two presets ask one option for different values, as those of `-O1` and `-O2` do.
fn are_exclusive(first: &Preset, second: &Preset) -> bool {
    let differ = |a: &Condition, b: &Condition| {
        a.option == b.option
            && a.range.is_none()
            && b.range.is_none()
            && !a.values.iter().any(|it| b.values.contains(it))
    };
    first.conditions.iter().any(|a| second.conditions.iter().any(|b| differ(a, b)))
}
