//! What a parse must know besides names: short flags, positionals, rules and final checks.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::name;
use crate::table::fields::Fields;
use crate::table::order::{self, Edge, Node};
use crate::table::{Assignment, Attributes, Inherited, Member, OptionRef, Role, Rule, Scope};
use crate::value::Value;

#[derive(Default)]
pub(crate) struct Plan {
    shorts: Vec<(char, OptionRef)>,
    pub(crate) positionals: Vec<OptionRef>,
    pub(crate) remainder: Option<OptionRef>,
    /// The options with `env`.
    pub(crate) with_variables: Vec<OptionRef>,
    /// The options whose choices can stand alone as items.
    pub(crate) bare_words: Vec<OptionRef>,
    /// The options whose final value is checked even if nothing set it.
    pub(crate) checked: Vec<OptionRef>,
    /// Each comes after every rule that sets its trigger.
    pub(crate) implications: Vec<Implication>,
    /// The options that they set, by id.
    pub(crate) targets: Vec<OptionRef>,
    pub(crate) outputs: Vec<OptionRef>,
    /// Each with the ids of its sub-options.
    pub(crate) compounds: Vec<(OptionRef, Range<u32>)>,
    pub(crate) constraints: Vec<Constraint>,
    /// The path of groups to each struct with `validate`, innermost first.
    pub(crate) validated: Vec<Box<[usize]>>,
}

/// A preset or an `implies`: values that hold, unless they are set explicitly, while one option has some value.
pub(crate) struct Implication {
    /// The path of groups to the struct that declares it.
    pub(crate) owner: Box<[usize]>,
    pub(crate) trigger: OptionRef,
    /// The trigger's value at which it holds.
    pub(crate) condition: Value<'static>,
    /// Where two rules give one option a value, the stronger wins.
    pub(crate) strength: u32,
    pub(crate) values: Vec<ImpliedValue>,
}

pub(crate) struct ImpliedValue {
    pub(crate) option: OptionRef,
    /// The number by which the rule's owner stores the typed value.
    pub(crate) assignment: u32,
    pub(crate) value: Value<'static>,
}

/// A `requires` or a `conflicts_with`.
pub(crate) struct Constraint {
    pub(crate) option: OptionRef,
    pub(crate) other: OptionRef,
    pub(crate) is_conflict: bool,
}

impl Implication {
    /// The strength of every `implies`. A preset's is its place among the rules.
    const IMPLIES: u32 = u32::MAX;

    pub(crate) fn is_preset(&self) -> bool {
        self.strength != Self::IMPLIES
    }

    pub(crate) fn value_of(&self, id: u32) -> Option<&ImpliedValue> {
        self.values.iter().find(|implied| implied.option.id == id)
    }
}

impl Plan {
    pub(super) fn new(root: Scope<'_>, defaults: &dyn Fn() -> Box<dyn Fields>) -> Self {
        let mut builder = Builder { plan: Self::default(), root, path: Vec::new(), defaults, scratch: None };
        builder.visit(root);
        let mut plan = builder.plan;
        if plan.implications.len() > 1 {
            let edges_of = |rule: &'_ Implication| -> Vec<Edge> {
                rule.values.iter().map(|implied| Edge::new(rule.trigger.id, implied.option.id)).collect()
            };
            let mut edges: Vec<Edge> = plan.implications.iter().flat_map(edges_of).collect();
            let mut nodes = vec![Node::NEW; root.table.total() as usize];
            let acyclic = order::rank(&mut edges, &mut nodes);
            debug_assert!(acyclic.is_ok(), "a cycle of rules does not compile");
            plan.implications.sort_by_key(|rule| nodes[rule.trigger.id as usize].rank);
        }
        plan.targets = plan.implications.iter().flat_map(|rule| &rule.values).map(|implied| implied.option).collect();
        plan.targets.sort_by_key(|option| option.id);
        plan.targets.dedup_by_key(|option| option.id);
        plan
    }

    pub(crate) fn is_target(&self, id: u32) -> bool {
        self.targets.binary_search_by_key(&id, |option| option.id).is_ok()
    }

    /// The ids of the untracked options that fire a rule for a tracked one, or make its value give way, in any steps.
    pub(super) fn untracked_causes(&self) -> BTreeSet<u32> {
        let mut influences: Vec<(&OptionRef, &OptionRef)> = Vec::new();
        for rule in &self.implications {
            influences.extend(rule.values.iter().map(|implied| (&rule.trigger, &implied.option)));
        }
        for Constraint { option, other, is_conflict } in &self.constraints {
            influences.extend(self.is_target(option.id).then_some((other, option)));
            influences.extend((*is_conflict && self.is_target(other.id)).then_some((option, other)));
        }
        let mut causes = BTreeSet::new();
        loop {
            let known = causes.len();
            for (cause, effect) in &influences {
                if cause.is(Inherited::UNTRACKED) && (!effect.is(Inherited::UNTRACKED) || causes.contains(&effect.id)) {
                    causes.insert(cause.id);
                }
            }
            if causes.len() == known {
                return causes;
            }
        }
    }

    /// Whether a rule or a check may look at the option's value.
    pub(crate) fn watches(&self, option: &OptionRef) -> bool {
        !self.validated.is_empty()
            || option.attributes.is_validated
            || self.implications.iter().any(|rule| rule.trigger.id == option.id)
            || self
                .constraints
                .iter()
                .any(|constraint| [constraint.option.id, constraint.other.id].contains(&option.id))
    }

    pub(crate) fn short(&self, flag: char) -> Option<OptionRef> {
        self.shorts.iter().find(|(short, _)| *short == flag).map(|&(_, option)| option)
    }

    /// The positional or remainder with this name.
    pub(super) fn unnamed(&self, root: Scope<'_>, name: &[u8]) -> Option<OptionRef> {
        let named = self.positionals.iter().chain(&self.remainder).map(|option| {
            let (owner, row) = root.owner_of(option.id);
            (owner.table.name(row), option.id)
        });
        name::pick(name, named).map(|id| root.option(id))
    }
}

struct Builder<'a> {
    plan: Plan,
    root: Scope<'a>,
    /// The groups that lead to the table that is being visited.
    path: Vec<usize>,
    defaults: &'a dyn Fn() -> Box<dyn Fields>,
    /// A rule's values are typed code, so they are learnt by running it on this.
    scratch: Option<Box<dyn Fields>>,
}

impl Builder<'_> {
    fn visit(&mut self, scope: Scope<'_>) {
        for member in scope.members(scope.table.planned.iter().map(|row| u16::from_le_bytes(*row))) {
            match member {
                Member::Option(row) => self.add_option(scope.option_in(row)),
                Member::Group(index, group) => {
                    let compound = group.compound.map(|row| scope.option_in(scope.table.row(row.into())));
                    self.plan.compounds.extend(compound.map(|compound| (compound, scope.enter(group).ids())));
                    self.path.push(index);
                    self.visit(scope.enter(group));
                    self.path.pop();
                }
            }
        }
        // After the groups, so that an outer preset is stronger than an inner one.
        for rule in scope.table.rules {
            self.add_rule(scope, rule).expect("a rule that names no option does not compile");
        }
        if scope.table.is_validated {
            self.plan.validated.push(self.path.as_slice().into());
        }
    }

    fn add_option(&mut self, option: OptionRef) {
        let (plan, &Attributes { role, short, variable, is_bare_word, is_validated, has_computed_default, .. }) =
            (&mut self.plan, option.attributes);
        plan.shorts.extend(short.map(|short| (short, option)));
        match role {
            Role::Named => {}
            Role::Positional => plan.positionals.push(option),
            Role::Remainder => plan.remainder = Some(option),
        }
        plan.with_variables.extend(variable.map(|_| option));
        plan.outputs.extend(option.attributes.is_output.then_some(option));
        plan.bare_words.extend(is_bare_word.then_some(option));
        plan.checked.extend((is_validated || has_computed_default).then_some(option));
    }

    fn add_rule(&mut self, scope: Scope<'_>, rule: &Rule) -> Option<()> {
        let (trigger, condition, strength, values) = match *rule {
            Rule::Preset(condition, values) => {
                let ImpliedValue { option, value, .. } = self.evaluate(scope, condition)?;
                (option, value, self.plan.implications.len() as u32, values)
            }
            Rule::Implies(trigger, values) => (scope.follow(trigger)?, Value::Bool(true), Implication::IMPLIES, values),
            Rule::Requires(option, other) | Rule::Conflicts(option, other) => {
                let (option, other) = (scope.follow(option)?, scope.follow(other)?);
                let is_conflict = matches!(rule, Rule::Conflicts(..));
                let is_mirror = |known: &Constraint| {
                    known.is_conflict && (known.option.id, known.other.id) == (other.id, option.id)
                };
                if !(is_conflict && self.plan.constraints.iter().any(is_mirror)) {
                    self.plan.constraints.push(Constraint { option, other, is_conflict });
                }
                return Some(());
            }
        };
        let values = values.iter().map(|&value| self.evaluate(scope, value)).collect::<Option<_>>()?;
        let owner = self.path.as_slice().into();
        self.plan.implications.push(Implication { owner, trigger, condition, strength, values });
        Some(())
    }

    fn evaluate(&mut self, scope: Scope<'_>, (path, assignment): Assignment) -> Option<ImpliedValue> {
        let option = scope.follow(path)?;
        let scratch = self.scratch.get_or_insert_with(self.defaults);
        scratch.descend(&self.path).__assign(assignment);
        Some(ImpliedValue { option, assignment, value: scratch.slot(self.root.table, &option).value().into_owned() })
    }
}
