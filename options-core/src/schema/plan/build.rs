//! Gathers the plan from the tables of all structs.

use super::{Accepted, Condition, Constraint, Implication, ImpliedValue, Plan, Relation, Spelled};
use crate::schema::copies::{Copies, GroupPath};
use crate::sort::sort_by_key;
use crate::table::fields::Fields;
use crate::table::order::{self, Edge, Node};
use crate::table::{Assignment, Attributes, Member, OptionRef, Role, Rule, Scope, Test};
use crate::value::{Shape, Value};

impl Plan {
    pub(in crate::schema) fn new(root: Scope<'_>, copies: &Copies, defaults: &dyn Fn() -> Box<dyn Fields>) -> Self {
        let mut builder = Builder { plan: Self::default(), root, copies, path: Vec::new(), defaults, scratch: None };
        builder.visit(root, None);
        let mut plan = builder.plan;
        sort_by_key(&mut plan.shorts, |&(short, _)| short);
        sort_by_key(&mut plan.spellings, |&(text, _)| text);
        if !plan.implications.is_empty() {
            plan.order_rules(root);
            if plan.add_followers() {
                plan.order_rules(root);
            }
            let mut by_id = vec![None; root.table.total() as usize];
            plan.implications
                .iter()
                .flat_map(|rule| &rule.values)
                .for_each(|it| by_id[it.option.id() as usize] = Some(it.option));
            plan.targets = by_id.into_iter().flatten().collect();
        }
        plan
    }

    /// A rule that turns a feature on or off does the same to those that follow it. Returns whether any does.
    fn add_followers(&mut self) -> bool {
        let mut has_added = false;
        for rule in &mut self.implications {
            for index in 0..rule.values.len() {
                let ImpliedValue { option, value: Value::Bool(on), .. } = rule.values[index] else { continue };
                for &option in self.features.followers(&option, on) {
                    let is_condition = rule.conditions.iter().any(|condition| condition.option.id() == option.id());
                    if !is_condition && rule.value_of(option.id()).is_none() {
                        rule.values.push(ImpliedValue { option, assignment: None, copy: None, value: Value::Bool(on) });
                        has_added = true;
                    }
                }
            }
        }
        has_added
    }

    /// A cycle of declared rules: each option on it, with the outermost group of the rule that sets it from the one before.
    pub(crate) fn find_cycle(&self, root: Scope<'_>) -> Option<Vec<(u32, usize)>> {
        let mut declared = Vec::new();
        for rule in &self.implications {
            let is_declared = |to: &OptionRef| rule.value_of(to.id()).is_some_and(|it| it.assignment.is_some());
            declared
                .extend(rule.edges().filter(|(_, to)| is_declared(to)).map(|(from, to)| (from.id(), to.id(), rule)));
        }
        let mut edges: Vec<Edge> = declared.iter().map(|&(from, to, _)| Edge::new(from, to)).collect();
        let mut nodes = vec![Node::NEW; root.table.total() as usize];
        let first = order::rank(&mut edges, &mut nodes).err()?;
        let cause = |option: u32| nodes[option as usize].cause;
        let backwards = std::iter::successors(Some(first), |&option| Some(cause(option)).filter(|&it| it != first));
        let step = |option: u32| {
            let (.., rule) = declared.iter().find(|&&(from, to, _)| (from, to) == (cause(option), option))?;
            Some((option, *rule.owner.first()?))
        };
        backwards.collect::<Vec<_>>().into_iter().rev().map(step).collect()
    }

    /// A cycle of declared rules does not compile. If the followers of features make one, the order stays as it is.
    fn order_rules(&mut self, root: Scope<'_>) {
        let edges =
            self.implications.iter().flat_map(Implication::edges).map(|(from, to)| Edge::new(from.id(), to.id()));
        let mut nodes = vec![Node::NEW; root.table.total() as usize];
        if order::rank(&mut edges.collect::<Vec<_>>(), &mut nodes).is_ok() {
            let rank = |condition: &Condition| nodes[condition.option.id() as usize].rank;
            sort_by_key(&mut self.implications, |rule| rule.conditions.iter().map(rank).max());
        }
    }
}

struct Builder<'a> {
    plan: Plan,
    root: Scope<'a>,
    copies: &'a Copies,
    /// The groups that lead to the table that is being visited.
    path: Vec<usize>,
    defaults: &'a dyn Fn() -> Box<dyn Fields>,
    /// A rule's values are typed code, so they are learnt by running it on this.
    scratch: Option<Box<dyn Fields>>,
}

impl Builder<'_> {
    /// `holder` is the id of the innermost family or compound around the table.
    fn visit(&mut self, scope: Scope<'_>, holder: Option<u32>) {
        for member in scope.members(scope.table.planned.iter().map(|row| u16::from_le_bytes(*row))) {
            match member {
                Member::Option(row) => self.add_option(scope.option_in(row), holder),
                Member::Group(index, group) => {
                    let own = scope.holder_of_group(group).filter(|own| own.value_type().shape != Shape::Ordered);
                    let compound = own.filter(|own| own.value_type().is_compound());
                    self.plan.compounds.extend(compound.map(|compound| (compound, scope.enter(group).ids())));
                    self.path.push(index);
                    self.visit(scope.enter(group), own.map(|own| own.id()).or(holder));
                    self.path.pop();
                }
            }
        }
        // After the groups, so that an outer preset is stronger than an inner one.
        for rule in scope.table.rules {
            self.add_rule(rule).expect("a rule that names no option does not compile");
        }
        if scope.table.is_validated {
            self.plan.validated.push(self.path.as_slice().into());
        }
    }

    fn add_option(&mut self, option: OptionRef, holder: Option<u32>) {
        let (plan, attributes @ &Attributes { role, short, spellings, variable, .. }) =
            (&mut self.plan, option.attributes);
        plan.shorts.extend(short.map(|short| (short, option)));
        plan.spellings.extend(spellings.iter().map(|&text| (text, Spelled::Option(option))));
        match role {
            Role::Named => {}
            Role::Positional => plan.positionals.push(option),
            Role::Remainder => plan.remainder = Some(option),
        }
        plan.takers.extend(attributes.takes_unknown.then_some((holder, option)));
        plan.with_variables.extend(variable.map(|_| option));
        plan.outputs.extend(attributes.is_output.then_some(option));
        plan.bare_words.extend(attributes.is_bare_word.then_some(option));
        let is_checked = option.has_value() && (attributes.is_validated || attributes.has_computed_default);
        plan.checked.extend(is_checked.then_some(option));
    }

    fn add_rule(&mut self, rule: &Rule) -> Option<()> {
        let (conditions, strength, values) = match *rule {
            Rule::Preset(conditions, values) => {
                let conditions = conditions.iter().map(|(path, test)| self.condition(path, test));
                (conditions.collect::<Option<_>>()?, self.plan.implications.len() as u32, values)
            }
            Rule::Implies(trigger, values) => {
                let accepted = Accepted::OneOf(vec![Value::Bool(true)]);
                (vec![Condition { option: self.follow(trigger)?.0, accepted }], Implication::IMPLIES, values)
            }
            Rule::Shorthand(text, values) => {
                let values = self.evaluate_all(values)?;
                self.plan.spellings.push((text, Spelled::Shorthand(values)));
                return Some(());
            }
            Rule::Requires(option, other) => return self.constrain(option, other, Relation::Requires),
            Rule::Conflicts(option, other) => return self.constrain(option, other, Relation::ConflictsWith),
            Rule::Depends(option, other) => return self.constrain(option, other, Relation::DependsOn),
        };
        let (values, owner) = (self.evaluate_all(values)?, self.path.as_slice().into());
        self.plan.implications.push(Implication { owner, conditions, strength, values });
        Some(())
    }

    fn constrain(&mut self, option: &[u64], other: &[u64], relation: Relation) -> Option<()> {
        let (option, other) = (self.follow(option)?.0, self.follow(other)?.0);
        let is_mirror = |known: &Constraint| {
            known.relation == relation && (known.option.id(), known.other.id()) == (other.id(), option.id())
        };
        match relation {
            Relation::ConflictsWith if self.plan.constraints.iter().any(is_mirror) => return Some(()),
            Relation::DependsOn => self.plan.features.add(option, other),
            Relation::ConflictsWith | Relation::Requires => {}
        }
        self.plan.constraints.push(Constraint { option, other, relation });
        Some(())
    }

    fn condition(&mut self, path: &'static [u64], test: &Test) -> Option<Condition> {
        let (option, copy) = self.follow(path)?;
        let accepted = match *test {
            Test::Within(range) => Accepted::Within(range.for_kind(option.value_type().kind())),
            Test::OneOf(numbers) => {
                Accepted::OneOf(numbers.iter().map(|&number| self.evaluate(&option, copy.as_deref(), number)).collect())
            }
        };
        Some(Condition { option, accepted })
    }

    fn evaluate_all(&mut self, assignments: &[Assignment]) -> Option<Vec<ImpliedValue>> {
        let evaluate = |&(path, number): &Assignment| {
            let (option, copy) = self.follow(path)?;
            let value = self.evaluate(&option, copy.as_deref(), number);
            Some(ImpliedValue { option, assignment: Some(number), copy, value })
        };
        assignments.iter().map(evaluate).collect()
    }

    fn follow(&self, fields: &[u64]) -> Option<(OptionRef, Option<GroupPath>)> {
        self.copies.follow(self.root, &self.path, fields)
    }

    fn evaluate(&mut self, option: &OptionRef, copy: Option<&[usize]>, assignment: u32) -> Value<'static> {
        let scratch = self.scratch.get_or_insert_with(self.defaults);
        scratch.descend(&self.path).__assign(assignment);
        let slot = match copy {
            Some(path) => scratch.descend(path).own_slot_mut(option),
            None => scratch.slot_mut(self.root.table, option),
        };
        slot.value().into_owned()
    }
}
