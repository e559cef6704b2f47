//! A table as seen from the outermost struct.

use super::layout::{Row, flag};
use super::{Extra, Group, Table};
use crate::items::Delimiters;
use crate::name;
use crate::value::limits::Limits;
use crate::value::{Container, ValueKind, ValueType};

/// A table, with the ids and flags that its place gives its options.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'t> {
    pub(crate) table: &'t Table,
    pub(crate) first_id: u32,
    pub(crate) flags: u16,
}

/// All that the engine needs of one option.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) value_type: &'static ValueType,
    pub(crate) extra: &'static Extra,
    pub(crate) id: u32,
    pub(crate) flags: u16,
    pub(crate) type_index: u16,
    pub(crate) slot_index: u16,
}

pub(crate) enum Member<'t> {
    Option(Row),
    Group(usize, &'t Group),
}

impl<'t> Scope<'t> {
    #[inline]
    pub(crate) const fn root(table: &'t Table) -> Self {
        Self { table, first_id: 0, flags: 0 }
    }

    #[inline]
    pub(crate) const fn enter(self, group: &Group) -> Scope<'static> {
        Scope { table: group.table, first_id: self.first_id + group.first_id, flags: self.flags | group.flags }
    }

    #[inline(always)]
    pub(crate) const fn site(self, row: Row) -> Site {
        Site {
            value_type: &self.table.types[row.value_type as usize],
            extra: &self.table.extras[row.extra as usize],
            id: self.first_id + row.option as u32,
            flags: self.flags | row.flags,
            type_index: row.value_type,
            slot_index: row.slot,
        }
    }

    /// The scope that declares an option, and the option's row there.
    pub(crate) const fn owner_of(mut self, id: u32) -> (Self, Row) {
        while let Some((_, group)) = self.table.group_of(id - self.first_id) {
            self = self.enter(group);
        }
        (self, self.table.row((id - self.first_id) as usize))
    }

    pub(crate) const fn site_of(self, id: u32) -> Site {
        let (owner, row) = self.owner_of(id);
        owner.site(row)
    }

    /// Whether a full name that was found for the option ends with its own name, and so is no alias.
    pub(crate) fn is_own_name(self, site: &Site, found: &[u8]) -> bool {
        let (owner, row) = self.owner_of(site.id);
        let own = owner.table.name(row).as_bytes();
        found.len().checked_sub(own.len()).is_some_and(|start| name::alike(&found[start..], own))
    }

    /// The sub-options of a compound.
    pub(crate) fn inside(self, compound: Site) -> Option<Scope<'static>> {
        let (owner, row) = self.owner_of(compound.id);
        let mut groups = owner.table.groups().iter();
        groups.find(|group| group.is_compound && group.options_before == row.option + 1).map(|group| owner.enter(group))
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

    /// The option at a path of fields, such as `inliner.max_depth`.
    pub(crate) const fn follow(mut self, path: &str) -> Option<Site> {
        let (mut path, mut index) = (path.as_bytes(), 0);
        while index < path.len() {
            if path[index] != b'.' {
                index += 1;
                continue;
            }
            let (field, rest) = path.split_at(index);
            let Some(group) = self.group_named(field) else { return None };
            (self, path, index) = (self.enter(group), rest.split_at(1).1, 0);
        }
        self.option_in_field(path)
    }

    const fn group_named(self, field: &[u8]) -> Option<&'t Group> {
        let mut groups = self.table.groups();
        while let [group, rest @ ..] = groups {
            if name::same(group.field.as_bytes(), field) {
                return Some(group);
            }
            groups = rest;
        }
        None
    }

    const fn option_in_field(self, field: &[u8]) -> Option<Site> {
        let (mut low, mut high) = (0, self.table.by_field.len());
        while low < high {
            let middle = (low + high) / 2;
            let row = self.table.row(u16::from_le_bytes(self.table.by_field[middle]) as usize);
            match name::order(self.table.field(row).as_bytes(), field) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(self.site(row)),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

impl Site {
    #[inline]
    pub(crate) const fn has(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub(crate) fn limits(&self) -> Option<&'static Limits> {
        self.has(flag::LIMITED).then_some(&self.extra.limits)
    }

    /// Whether its name alone is a whole mention.
    #[inline]
    pub(crate) fn stands_alone(&self) -> bool {
        self.value_type.is_switch() || self.extra.bare.is_some()
    }

    pub(crate) const fn is_required(&self) -> bool {
        self.has(flag::POSITIONAL)
            && !self.has(flag::HAS_DEFAULT)
            && !self.value_type.is_optional()
            && !self.value_type.is_collection()
    }

    /// What splits a mention into items, if anything does.
    pub(crate) fn delimiters(&self) -> Option<Delimiters> {
        let has_choices = self.value_type.kind() == ValueKind::Choice || !self.extra.limits.possible.is_empty();
        match self.value_type.container() {
            _ if self.has(flag::UNNAMED) => None,
            Container::Set => Some(Delimiters(self.extra.delimiter.unwrap_or(b','), b'|')),
            Container::List if has_choices => Some(Delimiters::only(self.extra.delimiter.unwrap_or(b','))),
            _ => self.extra.delimiter.map(Delimiters::only),
        }
    }
}
