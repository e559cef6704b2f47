//! A table as seen from the outermost struct.

use options_table::Row;
use options_table::index::row_of_field;

use super::{Attributes, Group, Inherited, Role, Table};
use crate::items::Delimiters;
use crate::value::limits::Limits;
use crate::value::{Container, ValueKind, ValueType};

/// A table, with the ids and attributes that its place in the program gives its options.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'t> {
    pub(crate) table: &'t Table,
    first_id: u32,
    inherited: Inherited,
}

/// What reading and resolving need to know of an option. Unlike a descriptor, it is made without allocating.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OptionRef {
    pub(crate) id: u32,
    pub(crate) attributes: &'static Attributes,
    /// Its own, with those of the fields around it.
    inherited: Inherited,
    pub(super) slot_index: u16,
}

pub(crate) enum Member<'t> {
    Option(Row),
    /// With its place among the table's groups.
    Group(usize, &'t Group),
}

impl<'t> Scope<'t> {
    #[inline]
    pub(crate) const fn root(table: &'t Table) -> Self {
        Self { table, first_id: 0, inherited: Inherited::NONE }
    }

    pub(crate) const fn enter(self, group: &Group) -> Scope<'static> {
        let inherited = group.inherited.and(self.inherited);
        Scope { table: group.table, first_id: self.first_id + group.first_id, inherited }
    }

    pub(crate) const fn ids(self) -> std::ops::Range<u32> {
        self.first_id..self.first_id + self.table.total()
    }

    /// The option that one of the table's own rows stands for.
    #[inline]
    pub(crate) const fn option_in(self, row: Row) -> OptionRef {
        let attributes = &self.table.attributes[row.attributes as usize];
        OptionRef {
            id: self.first_id + row.option as u32,
            attributes,
            inherited: attributes.inherited.and(self.inherited),
            slot_index: row.slot,
        }
    }

    /// The scope that declares an option, and the option's row there.
    #[inline]
    pub(crate) const fn owner_of(mut self, id: u32) -> (Self, Row) {
        while let Some((_, group)) = self.table.group_of(id - self.first_id) {
            self = self.enter(group);
        }
        (self, self.table.row((id - self.first_id) as usize))
    }

    #[inline]
    pub(crate) const fn option(self, id: u32) -> OptionRef {
        let (owner, row) = self.owner_of(id);
        owner.option_in(row)
    }

    /// The sub-options of a compound.
    pub(crate) fn inside(self, compound: u32) -> Option<Scope<'static>> {
        let (owner, row) = self.owner_of(compound);
        owner.table.groups().iter().find(|group| group.compound == Some(row.option)).map(|group| owner.enter(group))
    }

    /// These rows, which ascend, and all groups, in declaration order.
    pub(crate) fn members(self, rows: impl Iterator<Item = u16>) -> impl Iterator<Item = Member<'t>> {
        let mut rows = rows.peekable();
        let mut groups = self.table.groups().iter().enumerate().peekable();
        std::iter::from_fn(move || {
            match groups.next_if(|(_, group)| rows.peek().is_none_or(|&row| group.options_before <= row)) {
                Some((index, group)) => Some(Member::Group(index, group)),
                None => rows.next().map(|row| Member::Option(self.table.row(row.into()))),
            }
        })
    }

    /// The option at the end of a path of fields.
    pub(crate) const fn follow(self, path: &[u64]) -> Option<OptionRef> {
        let [field, rest @ ..] = path else { return None };
        if rest.is_empty() {
            let Some(row) = row_of_field(self.table.by_field, *field) else { return None };
            return Some(self.option_in(self.table.row(row)));
        }
        let mut groups = self.table.groups();
        while let [group, others @ ..] = groups {
            if group.field_key == *field {
                return self.enter(group).follow(rest);
            }
            groups = others;
        }
        None
    }
}

impl OptionRef {
    pub(crate) const fn value_type(&self) -> &'static ValueType {
        self.attributes.value_type
    }

    pub(crate) const fn is(&self, any: Inherited) -> bool {
        self.inherited.has_any(any)
    }

    pub(crate) const fn is_named(&self) -> bool {
        matches!(self.attributes.role, Role::Named)
    }

    pub(crate) const fn is_required(&self) -> bool {
        matches!(self.attributes.role, Role::Positional)
            && !self.attributes.has_default
            && !self.value_type().is_optional()
            && !self.value_type().is_collection()
    }

    pub(crate) const fn limits(&self) -> Option<&'static Limits> {
        self.attributes.limits.as_ref()
    }

    /// Whether its name alone is a whole setting.
    pub(crate) fn stands_alone(&self) -> bool {
        self.value_type().is_switch() || self.attributes.bare.is_some()
    }

    pub(crate) fn has_choices(&self) -> bool {
        self.value_type().kind() == ValueKind::Choice || self.limits().is_some_and(|it| !it.possible.is_empty())
    }

    /// What splits its value into items, if anything does.
    pub(crate) fn delimiters(&self) -> Option<Delimiters> {
        let declared = self.attributes.delimiter;
        match self.value_type().container() {
            Container::Single => None,
            _ if !self.is_named() => None,
            Container::Set => Some(Delimiters(declared.unwrap_or(b','), b'|')),
            Container::List if self.has_choices() => Some(Delimiters::only(declared.unwrap_or(b','))),
            Container::List | Container::Map => declared.map(Delimiters::only),
        }
    }
}
