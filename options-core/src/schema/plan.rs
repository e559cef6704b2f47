//! What a parse must know besides names: short flags, positionals, rules and final checks.

use crate::table::fields::Fields;
use crate::table::layout::flag;
use crate::table::order::{self, Edge, Node};
use crate::table::{Assignment, Member, Rule, Scope, Site};
use crate::value::Value;
use crate::{name, sort};

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) shorts: Vec<(char, Site)>,
    pub(crate) positionals: Vec<Site>,
    pub(crate) remainder: Option<Site>,
    /// The options with `env`.
    pub(crate) with_variables: Vec<Site>,
    /// The options whose choices can stand alone as items.
    pub(crate) bare_words: Vec<Site>,
    /// The options whose final value is checked even if nothing set it.
    pub(crate) checked: Vec<Site>,
    /// Each comes after every rule that sets its trigger.
    pub(crate) weak_rules: Vec<WeakRule>,
    pub(crate) constraints: Vec<Constraint>,
    /// The path of groups to each struct with `validate`, innermost first.
    pub(crate) validated: Vec<Box<[usize]>>,
    /// Whether anything is left to do once the settings are in.
    pub(crate) needs_settling: bool,
}

/// A preset or an `implies`.
pub(crate) struct WeakRule {
    /// The path of groups to the struct that declares it.
    pub(crate) owner: Box<[usize]>,
    pub(crate) trigger: Site,
    /// The value at which the rule holds.
    pub(crate) condition: Value<'static>,
    pub(crate) strength: u32,
    pub(crate) settings: Vec<WeakSetting>,
}

pub(crate) struct WeakSetting {
    pub(crate) site: Site,
    pub(crate) assignment: u32,
    pub(crate) value: Value<'static>,
}

pub(crate) struct Constraint {
    pub(crate) option: Site,
    pub(crate) other: Site,
    pub(crate) is_conflict: bool,
}

impl WeakRule {
    const IMPLIES: u32 = u32::MAX;

    pub(crate) fn is_preset(&self) -> bool {
        self.strength != Self::IMPLIES
    }
}

impl Plan {
    pub(super) fn new(root: Scope<'_>, defaults: impl Fn() -> Box<dyn Fields>) -> Self {
        let mut builder = Builder { plan: Self::default(), root, path: Vec::new(), defaults: &defaults, scratch: None };
        builder.visit(root);
        let mut plan = builder.plan;
        if plan.weak_rules.len() > 1 {
            let edges = plan
                .weak_rules
                .iter()
                .flat_map(|rule| rule.settings.iter().map(|setting| Edge::new(rule.trigger.id, setting.site.id)));
            let mut nodes = vec![Node::NEW; root.table.total() as usize];
            let acyclic = order::rank(&mut edges.collect::<Vec<_>>(), &mut nodes);
            debug_assert!(acyclic.is_ok(), "a cycle of rules does not compile");
            sort::by_key(&mut plan.weak_rules, |rule| nodes[rule.trigger.id as usize].rank);
        }
        plan.needs_settling = plan.positionals.iter().any(Site::is_required)
            || plan.checked.len() + plan.weak_rules.len() + plan.constraints.len() + plan.validated.len() > 0;
        plan
    }

    pub(crate) fn short(&self, flag: char) -> Option<Site> {
        self.shorts.iter().find(|(short, _)| *short == flag).map(|&(_, site)| site)
    }

    /// The positional or remainder with this name.
    pub(crate) fn unnamed(&self, root: Scope<'_>, name: &[u8]) -> Option<Site> {
        let named = self.positionals.iter().chain(&self.remainder).map(|site| {
            let (owner, row) = root.owner_of(site.id);
            (owner.table.name(row), site.id)
        });
        name::pick(name, named).map(|id| root.site_of(id))
    }
}

struct Builder<'a> {
    plan: Plan,
    root: Scope<'a>,
    path: Vec<usize>,
    defaults: &'a dyn Fn() -> Box<dyn Fields>,
    /// A rule's values are typed code, so they are learnt by running it on this.
    scratch: Option<Box<dyn Fields>>,
}

impl Builder<'_> {
    fn visit(&mut self, scope: Scope<'_>) {
        for member in scope.members(scope.table.notable.iter().map(|row| u16::from_le_bytes(*row))) {
            match member {
                Member::Option(row) => self.add_option(scope.site(row)),
                Member::Group(index, group) => {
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

    fn add_option(&mut self, site: Site) {
        let plan = &mut self.plan;
        plan.shorts.extend(site.extra.short.map(|short| (short, site)));
        if site.has(flag::REMAINDER) {
            plan.remainder = Some(site);
        }
        for (list, belongs) in [
            (&mut plan.positionals, site.has(flag::POSITIONAL)),
            (&mut plan.with_variables, site.extra.variable.is_some()),
            (&mut plan.bare_words, site.has(flag::BARE_WORD)),
            (&mut plan.checked, site.has(flag::VALIDATED | flag::UNPROVEN_DEFAULT)),
        ] {
            if belongs {
                list.push(site);
            }
        }
    }

    fn add_rule(&mut self, scope: Scope<'_>, rule: &Rule) -> Option<()> {
        let (trigger, condition, strength, settings) = match *rule {
            Rule::Preset(condition, settings) => {
                let WeakSetting { site, value, .. } = self.evaluate(scope, condition)?;
                (site, value, self.plan.weak_rules.len() as u32, settings)
            }
            Rule::Implies(trigger, settings) => {
                (scope.follow(trigger)?, Value::Bool(true), WeakRule::IMPLIES, settings)
            }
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
        let settings = settings.iter().map(|&setting| self.evaluate(scope, setting)).collect::<Option<_>>()?;
        self.plan.weak_rules.push(WeakRule {
            owner: self.path.as_slice().into(),
            trigger,
            condition,
            strength,
            settings,
        });
        Some(())
    }

    fn evaluate(&mut self, scope: Scope<'_>, (path, assignment): Assignment) -> Option<WeakSetting> {
        let site = scope.follow(path)?;
        let scratch = self.scratch.get_or_insert_with(self.defaults);
        scratch.descend(&self.path).__assign(assignment);
        Some(WeakSetting { site, assignment, value: scratch.slot(self.root.table, &site).value().into_owned() })
    }
}
