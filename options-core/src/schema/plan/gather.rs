//! Gathers the rules of the plan from the tables of all structs, and puts them in order.

use std::collections::BTreeSet;

use once_cell::sync::OnceCell;

use super::{Accepted, Condition, Constraint, Evaluator, Implication, Plan, Relation, Spelled};
use crate::sort::sort_by_key;
use crate::table::order::{self, Edge, FieldFilter, Node};
use crate::table::{Rule, Table};
use crate::value::Value;

impl Plan {
    pub(in crate::schema) fn add_rules(&mut self, root: &Table, evaluator: Evaluator<'_>) {
        let mut gatherer = Gatherer {
            plan: self,
            evaluator,
            path: Vec::new(),
            conflicts: BTreeSet::new(),
            asked: FieldFilter::NONE,
            features: FieldFilter::NONE,
        };
        gatherer.visit(root);
        gatherer.order_rules(root.total() as usize);
    }
}

struct Gatherer<'a> {
    plan: &'a mut Plan,
    evaluator: Evaluator<'a>,
    /// The groups that lead to the table that is being visited.
    path: Vec<usize>,
    conflicts: BTreeSet<(u32, u32)>,
    /// The fields that conditions ask about.
    asked: FieldFilter,
    features: FieldFilter,
}

impl Gatherer<'_> {
    fn visit(&mut self, table: &Table) {
        for (index, group) in table.groups().iter().enumerate() {
            self.path.push(index);
            self.visit(group.table);
            self.path.pop();
        }
        // After the groups, so that an outer preset is stronger than an inner one.
        table.rules.iter().for_each(|rule| self.add_rule(rule));
    }

    fn add_rule(&mut self, rule: &Rule) {
        let (conditions, strength, assignments) = match *rule {
            Rule::Preset(conditions, assignments) => {
                conditions.iter().for_each(|(fields, _)| self.asked.insert(fields));
                let conditions = conditions.iter().map(|(it, test)| self.evaluator.condition(&self.path, it, test));
                (conditions.collect(), self.plan.implications.len() as u32, assignments)
            }
            Rule::Implies(trigger, assignments) => {
                self.asked.insert(trigger);
                let (option, accepted) =
                    (self.evaluator.follow(&self.path, trigger).0, Accepted::OneOf(vec![Value::Bool(true)]));
                (vec![Condition { option, accepted }], Implication::IMPLIES, assignments)
            }
            Rule::Shorthand(text, assignments) => {
                let values = self.evaluator.assignments(&self.path, assignments);
                return self.plan.spellings.push((text, Spelled::Shorthand(values)));
            }
            Rule::Requires(option, other) => return self.constrain([option, other], Relation::Requires),
            Rule::Conflicts(option, other) => return self.constrain([option, other], Relation::ConflictsWith),
            Rule::Depends(option, other) => return self.constrain([option, other], Relation::DependsOn),
        };
        let (owner, values) = (self.path.as_slice().into(), OnceCell::new());
        self.plan.implications.push(Implication { owner, conditions, strength, assignments, values });
    }

    fn constrain(&mut self, paths: [&[u64]; 2], relation: Relation) {
        let [option, other] = paths.map(|fields| self.evaluator.follow(&self.path, fields).0);
        // Both sides may declare a conflict.
        let pair = (option.id().min(other.id()), option.id().max(other.id()));
        if relation == Relation::ConflictsWith && !self.conflicts.insert(pair) {
            return;
        } else if relation == Relation::DependsOn {
            self.plan.features.add(option, other);
            paths.into_iter().for_each(|fields| self.features.insert(fields));
        }
        self.plan.constraints.push(Constraint { option, other, relation });
    }

    /// Only a rule that may set what a condition asks about has a say in the order, so the others stay unevaluated.
    fn order_rules(&mut self, option_count: usize) {
        let Plan { implications, features, .. } = self.plan;
        let asks_of_features =
            implications.iter().flat_map(|it| &it.conditions).any(|it| features.contains(&it.option));
        let (mut declared, mut followers) = (Vec::new(), Vec::new());
        for rule in &*implications {
            let edges_to = |to: u32| rule.conditions.iter().map(move |from| Edge::new(from.option.id(), to));
            for (path, _) in rule.assignments.iter().filter(|(path, _)| self.asked.may_contain(path)) {
                declared.extend(edges_to(self.evaluator.follow(&rule.owner, path).0.id()));
            }
            if asks_of_features && rule.assignments.iter().any(|(path, _)| self.features.may_contain(path)) {
                let values = self.evaluator.values(rule, features).iter().filter(|it| it.assignment.is_none());
                followers.extend(values.flat_map(|implied| edges_to(implied.option.id())));
            }
        }
        // A cycle of declared rules does not compile. If the followers of features make one, they are left out of it.
        let mut edges = Vec::new();
        for more in [declared, followers].into_iter().filter(|more| !more.is_empty()) {
            edges.extend(more);
            let mut nodes = vec![Node::NEW; option_count];
            if order::rank(&mut edges, &mut nodes).is_ok() {
                let rank = |condition: &Condition| nodes[condition.option.id() as usize].rank;
                sort_by_key(implications, |rule| rule.conditions.iter().map(rank).max());
            }
        }
    }
}
