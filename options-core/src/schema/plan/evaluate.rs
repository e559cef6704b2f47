//! Learns which options a rule names, and the values that it gives them.

use super::{Accepted, Condition, Features, Implication, ImpliedValue};
use crate::schema::copies::{Copies, GroupPath};
use crate::table::fields::Fields;
use crate::table::{Assignment, OptionRef, Scope, Test};
use crate::value::Value;

/// Each method is given the path of groups to the struct that declares the rule.
pub(crate) struct Evaluator<'s> {
    root: Scope<'s>,
    copies: &'s Copies,
    /// A rule's values are typed code, so they are learnt by running it on this.
    scratch: Option<Box<dyn Fields>>,
}

impl<'s> Evaluator<'s> {
    pub(in crate::schema) fn new(root: Scope<'s>, copies: &'s Copies) -> Self {
        Self { root, copies, scratch: None }
    }

    /// What a rule sets. Most rules never hold, so this is worked out when it is first asked for.
    pub(crate) fn values<'r>(&mut self, rule: &'r Implication, features: &Features) -> &'r [ImpliedValue] {
        rule.values.get_or_init(|| {
            let mut values = self.assignments(&rule.owner, rule.assignments);
            if features.count() > 0 {
                add_followers(&mut values, &rule.conditions, features);
            }
            values
        })
    }

    pub(super) fn assignments(&mut self, owner: &[usize], assignments: &[Assignment]) -> Vec<ImpliedValue> {
        let evaluate = |&(fields, number): &Assignment| {
            let (option, copy) = self.follow(owner, fields);
            let value = self.evaluate(owner, &option, copy.as_deref(), number);
            ImpliedValue { option, assignment: Some(number), copy, value }
        };
        assignments.iter().map(evaluate).collect()
    }

    pub(super) fn condition(&mut self, owner: &[usize], fields: &[u64], test: &Test) -> Condition {
        let (option, copy) = self.follow(owner, fields);
        let accepted = match *test {
            Test::Within(range) => Accepted::Within(range.for_kind(option.value_type().kind())),
            Test::OneOf(numbers) => {
                Accepted::OneOf(numbers.iter().map(|&it| self.evaluate(owner, &option, copy.as_deref(), it)).collect())
            }
        };
        Condition { option, accepted }
    }

    pub(super) fn follow(&self, owner: &[usize], fields: &[u64]) -> (OptionRef, Option<GroupPath>) {
        self.copies.follow(self.root, owner, fields).expect("a rule that names no option does not compile")
    }

    fn evaluate(&mut self, owner: &[usize], option: &OptionRef, copy: Option<&[usize]>, number: u32) -> Value<'static> {
        let scratch = self.scratch.get_or_insert_with(|| self.root.table.new_defaults());
        scratch.descend(owner).__assign(number);
        let slot = match copy {
            Some(path) => scratch.descend(path).own_slot_mut(option),
            None => scratch.slot_mut(self.root.table, option),
        };
        slot.value().into_owned()
    }
}

/// A rule that turns a feature on or off does the same to those that follow it, unless it names them.
fn add_followers(values: &mut Vec<ImpliedValue>, conditions: &[Condition], features: &Features) {
    let mut is_named = vec![false; features.count()];
    let named = conditions.iter().map(|it| &it.option).chain(values.iter().map(|it| &it.option));
    named.filter_map(|option| features.place_of(option)).for_each(|place| is_named[place] = true);
    for index in 0..values.len() {
        let ImpliedValue { option, value: Value::Bool(on), .. } = values[index] else { continue };
        for &option in features.followers(&option, on) {
            if features.place_of(&option).is_some_and(|place| !std::mem::replace(&mut is_named[place], true)) {
                values.push(ImpliedValue { option, assignment: None, copy: None, value: Value::Bool(on) });
            }
        }
    }
}
