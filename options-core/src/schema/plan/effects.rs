//! What the rules set, taken together. Asking evaluates every rule, which most parses never need.

use std::collections::BTreeSet;

use super::{Constraint, Implication, ImpliedValue, Relation};
use crate::schema::Schema;
use crate::table::order::{self, Edge, Node};
use crate::table::{Inherited, OptionRef};

impl Schema {
    /// Every preset and `implies`, in the order of the plan, with what it sets.
    pub(crate) fn implications(&self) -> impl Iterator<Item = (&Implication, &[ImpliedValue])> {
        let (plan, mut evaluator) = (self.plan(), self.evaluator());
        plan.implications.iter().map(move |rule| (rule, evaluator.values(rule, &plan.features)))
    }

    /// The options that rules set, by id.
    pub(crate) fn targets(&self) -> &[OptionRef] {
        self.plan().targets.get_or_init(|| {
            let mut by_id = vec![None; self.table.total() as usize];
            for implied in self.implications().flat_map(|(_, values)| values) {
                by_id[implied.option.id() as usize] = Some(implied.option);
            }
            by_id.into_iter().flatten().collect()
        })
    }

    pub(crate) fn is_target(&self, id: u32) -> bool {
        self.targets().binary_search_by_key(&id, |option| option.id()).is_ok()
    }

    /// Each option that a rule asks about, with each value that the rule gives.
    fn influences(&self) -> impl Iterator<Item = (&Implication, &OptionRef, &ImpliedValue)> {
        self.implications().flat_map(|(rule, values)| {
            rule.conditions.iter().flat_map(move |it| values.iter().map(move |implied| (rule, &it.option, implied)))
        })
    }

    /// The ids of the untracked options that can change a tracked one through rules, in any number of steps.
    pub(in crate::schema) fn untracked_causes(&self) -> BTreeSet<u32> {
        let mut influences: Vec<_> = self.influences().map(|(_, cause, implied)| (cause, &implied.option)).collect();
        for Constraint { option, other, relation } in &self.plan().constraints {
            // An implied value gives way, and a feature is turned on or off by another.
            let is_mutual = *relation == Relation::DependsOn;
            influences.extend((is_mutual || self.is_target(option.id())).then_some((other, option)));
            let gives_way = *relation == Relation::ConflictsWith && self.is_target(other.id());
            influences.extend((is_mutual || gives_way).then_some((option, other)));
        }
        let mut causes = BTreeSet::new();
        loop {
            let known = causes.len();
            for (cause, effect) in &influences {
                if cause.is(Inherited::UNTRACKED) && (!effect.is(Inherited::UNTRACKED) || causes.contains(&effect.id()))
                {
                    causes.insert(cause.id());
                }
            }
            if causes.len() == known {
                return causes;
            }
        }
    }

    /// A cycle of declared rules: each option on it, with the outermost group of the rule that sets it from the one before.
    pub(crate) fn find_cycle(&self) -> Option<Vec<(u32, usize)>> {
        let declared = self.influences().filter(|(.., implied)| implied.assignment.is_some());
        let declared: Vec<_> = declared.map(|(rule, from, implied)| (from.id(), implied.option.id(), rule)).collect();
        let mut edges: Vec<Edge> = declared.iter().map(|&(from, to, _)| Edge::new(from, to)).collect();
        let mut nodes = vec![Node::NEW; self.table.total() as usize];
        let first = order::rank(&mut edges, &mut nodes).err()?;
        let cause = |option: u32| nodes[option as usize].cause;
        let backwards = std::iter::successors(Some(first), |&option| Some(cause(option)).filter(|&it| it != first));
        let step = |option: u32| {
            let (.., rule) = declared.iter().find(|&&(from, to, _)| (from, to) == (cause(option), option))?;
            Some((option, *rule.owner.first()?))
        };
        backwards.collect::<Vec<_>>().into_iter().rev().map(step).collect()
    }
}
