//! Builds the descriptors of a whole program from its tables.

use std::borrow::Cow;

use options_table::name::variable_byte;
use options_table::{Row, RowKind};

use super::descriptor::{OptionDescriptor, Relations};
use super::parts::{Preset, PresetCondition, Section, Shorthand, Tag};
use super::plan::{Condition, Implication, ImpliedValue, Plan, Relation, Spelled};
use crate::prose::unindent;
use crate::sort::sort_by_key;
use crate::table::fields::Fields;
use crate::table::{Group, Member, OptionRef, Scope, Table};
use crate::value::{Shape, Value};

#[derive(Default)]
pub(super) struct Catalog {
    pub(super) descriptors: Vec<OptionDescriptor>,
    /// The families and variants.
    pub(super) valueless: Vec<OptionDescriptor>,
    /// The ids of both kinds, in declaration order.
    pub(super) order: Vec<u32>,
    /// By id, whether an option has a value, and its place in the list of its kind.
    places: Vec<(bool, u32)>,
    pub(super) shorthands: Vec<Shorthand>,
    pub(super) by_name: once_cell::sync::OnceCell<Vec<usize>>,
    pub(super) untracked_causes: once_cell::sync::OnceCell<std::collections::BTreeSet<u32>>,
    pub(super) sections: Vec<Section>,
    pub(super) tags: Vec<Tag>,
    pub(super) presets: Vec<Preset>,
    /// Each name, its note, and whether it is ignored.
    pub(super) removed: Vec<(String, &'static str, bool)>,
}

/// What the fields around a struct give its options.
#[derive(Clone, Copy)]
struct Context<'a> {
    root: &'a Table,
    prefix: &'a str,
    parent: Option<&'a str>,
    family: Option<&'a str>,
    list: Option<OptionRef>,
    deprecated: Option<&'static str>,
    section: usize,
}

impl Catalog {
    pub(super) fn new(root: Scope<'_>, defaults: &mut dyn Fields) -> Self {
        let total = root.table.total() as usize;
        let mut catalog =
            Self { descriptors: Vec::with_capacity(total), places: vec![(true, 0); total], ..Self::default() };
        let section = catalog.add_section(root.table, None);
        catalog.visit(
            root,
            defaults,
            Context { root: root.table, prefix: "", parent: None, family: None, list: None, deprecated: None, section },
        );
        catalog
    }

    fn add_section(&mut self, table: &Table, group: Option<&Group>) -> usize {
        self.sections.push(Section {
            help: unindent(group.map(|group| group.help).filter(|help| !help.is_empty()).unwrap_or(table.about)),
            declaring_type: table.declaring_type,
            field_name: group.map(|group| group.field).filter(|field| !field.is_empty()),
        });
        self.sections.len() - 1
    }

    fn visit(&mut self, scope: Scope<'_>, defaults: &mut dyn Fields, context: Context<'_>) {
        let table = scope.table;
        for &(name, description) in table.tags {
            self.add_tag(name, description);
        }
        for member in scope.members(0..table.option_count) {
            match member {
                Member::Option(row) => self.add_option(scope, row, defaults, context),
                Member::Group(_, group) => {
                    let prefix = [context.prefix, group.prefix()].concat();
                    let mut inner =
                        Context { prefix: &prefix, deprecated: group.deprecated.or(context.deprecated), ..context };
                    let holder = scope.holder_of_group(group);
                    match holder.map(|holder| holder.value_type().shape) {
                        Some(Shape::Compound) => inner.parent = prefix.strip_suffix('.'),
                        Some(Shape::Ordered) => inner.list = holder,
                        Some(_) => {
                            (inner.family, inner.parent) = (prefix.strip_suffix('.'), None);
                            inner.section = self.add_section(group.table, Some(group));
                        }
                        None if context.parent.is_none() => inner.section = self.add_section(group.table, Some(group)),
                        None => {}
                    }
                    self.visit(scope.enter(group), defaults, inner);
                }
            }
        }
        for row in (table.option_count.into()..table.rows.len()).map(|index| table.row(index)) {
            let name = [context.prefix, table.name(row)].concat();
            match row.kind {
                RowKind::Removed | RowKind::Ignored => {
                    self.removed.push((name, table.help(row), row.kind == RowKind::Ignored))
                }
                RowKind::Renamed => self.relations_of(scope.option_in(row).id()).renamed_from.push(name),
                _ => self.relations_of(scope.option_in(row).id()).aliases.push(name),
            }
        }
    }

    fn add_option(&mut self, scope: Scope<'_>, row: Row, defaults: &mut dyn Fields, context: Context<'_>) {
        let (table, option) = (scope.table, scope.option_in(row));
        let name: Cow<'static, str> = match context.prefix {
            prefix if option.is_named() && !prefix.is_empty() => [prefix, table.name(row)].concat().into(),
            _ => table.name(row).into(),
        };
        let value = |fields: &dyn Fields| match (
            fields.slot(context.root, &context.list.unwrap_or(option)).value(),
            context.list,
        ) {
            (Value::List(mut entries), Some(_)) => match entries.pop() {
                Some(Value::Entry(_, value)) => value.into_owned(),
                _ => Value::None,
            },
            (value, _) => value.into_owned(),
        };
        let default = if option.has_value() { value(defaults) } else { Value::None };
        let bare = option.attributes.bare.map(|assignment| {
            defaults.owner_of_mut(context.root, option.id()).__assign(assignment);
            Box::new(value(defaults))
        });
        let derived_variable = || {
            let prefix = context.root.env_prefix_of(option.id()).filter(|_| option.is_named())?;
            String::from_utf8(prefix.bytes().chain(name.bytes().map(variable_byte)).collect()).ok()
        };
        let variable = option.attributes.variable.map(str::to_owned).or_else(derived_variable);
        let (parent, family) = (context.parent.map(str::to_owned), context.family.map(str::to_owned));
        let list = context.list.map(|list| self.name_of(list.id()));
        let relations = (parent.is_some() || family.is_some() || list.is_some()).then(|| Relations {
            parent,
            family,
            list,
            ..Relations::default()
        });

        option.attributes.tags.iter().for_each(|tag| self.add_tag(tag, ""));
        let kind = if option.has_value() { &mut self.descriptors } else { &mut self.valueless };
        self.places[option.id() as usize] = (option.has_value(), kind.len() as u32);
        self.order.push(option.id());
        kind.push(OptionDescriptor {
            option,
            root: std::ptr::from_ref(context.root).addr(),
            name,
            help: unindent(option.attributes.help.unwrap_or(table.help(row))),
            declaring_type: table.declaring_type,
            field_name: table.field(row),
            default,
            bare,
            deprecated: option.attributes.deprecated.or(context.deprecated),
            section: context.section,
            variable,
            relations: relations.map(Box::new),
        });
    }

    fn add_tag(&mut self, name: &'static str, description: &'static str) {
        match self.tags.iter_mut().find(|tag| tag.name == name) {
            Some(tag) if tag.description.is_empty() => tag.description = description,
            Some(_) => {}
            None => self.tags.push(Tag { name, description }),
        }
    }

    pub(super) fn add_rules<'p>(
        &mut self,
        plan: &Plan,
        implications: impl Iterator<Item = (&'p Implication, &'p [ImpliedValue])>,
    ) {
        let mut presets = Vec::new();
        for (rule, values) in implications {
            let settings = self.settings_of(values);
            if rule.is_preset() {
                let condition = |it: &Condition| PresetCondition {
                    option: self.name_of(it.option.id()),
                    accepted: it.accepted.clone(),
                };
                presets.push((
                    rule.strength,
                    Preset { conditions: rule.conditions.iter().map(condition).collect(), settings },
                ));
            } else {
                self.relations_of(rule.trigger().id()).implies = settings;
            }
        }
        for (word, spelled) in &plan.spellings {
            if let Spelled::Shorthand(values) = spelled {
                self.shorthands.push(Shorthand { word, settings: self.settings_of(values) });
            }
        }
        sort_by_key(&mut presets, |&(strength, _)| strength);
        self.presets = presets.into_iter().map(|(_, preset)| preset).collect();

        for constraint in &plan.constraints {
            let (option, other) = (constraint.option.id(), constraint.other.id());
            let (option_name, other_name) = (self.name_of(option), self.name_of(other));
            match constraint.relation {
                Relation::ConflictsWith => {
                    self.relations_of(option).conflicts_with.push(other_name);
                    self.relations_of(other).conflicts_with.push(option_name);
                }
                Relation::Requires => self.relations_of(option).requires.push(other_name),
                Relation::DependsOn => self.relations_of(option).depends_on.push(other_name),
            }
        }
    }

    /// Those that are declared.
    fn settings_of(&self, values: &[ImpliedValue]) -> Vec<(String, Value<'static>)> {
        let declared = values.iter().filter(|implied| implied.assignment.is_some());
        declared.map(|implied| (self.name_of(implied.option.id()), implied.value.clone())).collect()
    }

    pub(super) fn get(&self, id: u32) -> &OptionDescriptor {
        let (has_value, index) = self.places[id as usize];
        &(if has_value { &self.descriptors } else { &self.valueless })[index as usize]
    }

    fn name_of(&self, id: u32) -> String {
        self.get(id).name().to_owned()
    }

    fn relations_of(&mut self, id: u32) -> &mut Relations {
        let (has_value, index) = self.places[id as usize];
        (if has_value { &mut self.descriptors } else { &mut self.valueless })[index as usize]
            .relations
            .get_or_insert_default()
    }
}
