//! A table as seen from the outermost struct.

use options_table::Row;
use options_table::index::row_of_field;

use super::{Attributes, Group, Inherited, Role, Table};
use crate::items::{Delimiters, split_once};
use crate::value::flag_set::split_sign;
use crate::value::limits::{Constant, Limits};
use crate::value::{Choice, Container, ValueKind, ValueType, choice};

/// A table, with the ids and attributes that its place in the program gives its options.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'t> {
    pub(crate) table: &'t Table,
    /// The id of its first option and what is inherited, laid out as in an [`OptionRef`].
    place: u64,
}

/// What reading and resolving need to know of an option. Unlike a descriptor, it is made without allocating.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OptionRef {
    pub(crate) attributes: &'static Attributes,
    /// The id, what is inherited and the slot. As one word, they let the whole be passed in two registers.
    place: u64,
}

pub(crate) enum Member<'t> {
    Option(Row),
    /// With its place among the table's groups.
    Group(usize, &'t Group),
}

impl<'t> Scope<'t> {
    #[inline]
    pub(crate) const fn root(table: &'t Table) -> Self {
        Self { table, place: 0 }
    }

    pub(crate) const fn enter(self, group: &Group) -> Scope<'static> {
        Scope { table: group.table, place: (self.place + group.first_id as u64) | (group.inherited.0 as u64) << 32 }
    }

    pub(super) const fn by_an_old_name(self) -> Self {
        Self { place: self.place | (Inherited::RENAMED.0 as u64) << 32, ..self }
    }

    const fn first_id(self) -> u32 {
        self.place as u32
    }

    pub(crate) const fn ids(self) -> std::ops::Range<u32> {
        self.first_id()..self.first_id() + self.table.total()
    }

    /// The option that one of the table's own rows stands for.
    #[inline]
    pub(crate) const fn option_in(self, row: Row) -> OptionRef {
        let attributes = &self.table.attributes[row.attributes as usize];
        let own = (attributes.inherited.0 as u64) << 32 | (row.slot as u64) << 48;
        OptionRef { attributes, place: (self.place + row.option as u64) | own }
    }

    /// The scope that declares an option, and the option's row there.
    #[inline]
    pub(crate) const fn owner_of(mut self, id: u32) -> (Self, Row) {
        while let Some((_, group)) = self.table.group_of(id - self.first_id()) {
            self = self.enter(group);
        }
        (self, self.table.row((id - self.first_id()) as usize))
    }

    #[inline]
    pub(crate) const fn option(self, id: u32) -> OptionRef {
        let (owner, row) = self.owner_of(id);
        owner.option_in(row)
    }

    /// The options of a compound or a family, or the variants of an ordered list.
    pub(crate) fn inside(self, holder: u32) -> Option<Scope<'static>> {
        let (owner, row) = self.owner_of(holder);
        owner.table.groups().iter().find(|group| group.holder == Some(row.option)).map(|group| owner.enter(group))
    }

    /// Where names are looked for: inside a compound or a family, or else here.
    #[inline]
    pub(crate) fn within(self, holder: Option<u32>) -> Self {
        holder.and_then(|holder| self.inside(holder)).unwrap_or(self)
    }

    /// The compound, family or list of one of the table's groups.
    pub(crate) const fn holder_of_group(self, group: &Group) -> Option<OptionRef> {
        if let Some(row) = group.holder { Some(self.option_in(self.table.row(row as usize))) } else { None }
    }

    /// The option whose field a setting of this one changes: a variant's list, or else the option itself.
    #[inline]
    pub(crate) fn store_of(mut self, option: &OptionRef) -> OptionRef {
        let mut list = None;
        while option.is(Inherited::VARIANT)
            && let Some((_, group)) = self.table.group_of(option.id() - self.first_id())
        {
            (list, self) = (self.holder_of_group(group), self.enter(group));
        }
        list.unwrap_or(*option)
    }

    /// In the table of an enum, the variant with this name. Unlike [`find`](Self::find), it knows the positional one.
    pub(crate) fn variant(self, name: &[u8]) -> Option<OptionRef> {
        let rows = (0..self.table.rows.len()).map(|index| self.table.row(index));
        let row = crate::name::pick(name, rows.map(|row| (self.table.name(row), row.option)))?;
        Some(self.option_in(self.table.row(row.into())))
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
    pub(crate) const fn id(&self) -> u32 {
        self.place as u32
    }

    /// The place of its field among those of its type, or of a variant in its enum.
    pub(crate) const fn slot_index(&self) -> u16 {
        (self.place >> 48) as u16
    }

    pub(crate) const fn value_type(&self) -> &'static ValueType {
        self.attributes.value_type
    }

    /// Whether it, or a field around it, has any of these.
    pub(crate) const fn is(&self, any: Inherited) -> bool {
        Inherited((self.place >> 32) as u16).has_any(any)
    }

    pub(crate) const fn is_named(&self) -> bool {
        matches!(self.attributes.role, Role::Named)
    }

    /// A family and a variant have no field of their own.
    pub(crate) const fn has_value(&self) -> bool {
        !self.is(Inherited::VARIANT) && !self.value_type().is_family()
    }

    /// Whether, as a positional, it takes all that are left.
    pub(crate) const fn takes_many(&self) -> bool {
        self.value_type().is_collection() || self.is(Inherited::VARIANT)
    }

    pub(crate) const fn is_required(&self) -> bool {
        matches!(self.attributes.role, Role::Positional)
            && !self.attributes.has_default
            && !self.value_type().is_optional()
            && !self.takes_many()
    }

    pub(crate) const fn limits(&self) -> Option<&'static Limits> {
        self.attributes.limits.as_ref()
    }

    /// Whether its name alone is a whole setting.
    pub(crate) fn stands_alone(&self) -> bool {
        self.value_type().is_switch() || self.attributes.bare.is_some() || self.attributes.is_count
    }

    pub(crate) fn has_choices(&self) -> bool {
        self.value_type().kind() == ValueKind::Choice || self.limits().is_some_and(|it| !it.possible.is_empty())
    }

    /// The part of a setting's text that is one value: a set's item less its sign, or a map's less its key.
    pub(crate) fn value_in<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        match self.value_type().container() {
            Container::Map => split_once(text, b'=').map_or(text, |(_, value)| value),
            Container::Set => split_sign(text).1,
            Container::Single | Container::List => text,
        }
    }

    /// Whether it, or one of its choices, is experimental.
    pub(crate) fn may_need_unlock(&self) -> bool {
        self.is(Inherited::EXPERIMENTAL) || self.value_type().choices().iter().any(Choice::is_experimental)
    }

    /// Whether the text is one of its choices or possible values, letter for letter.
    pub(crate) fn is_exact_choice(&self, text: &[u8]) -> bool {
        let choices = self.value_type().choices();
        let possible = self.limits().iter().flat_map(|limits| limits.possible).any(|constant| match constant {
            Constant::Text(name) => name.as_bytes() == text,
            Constant::Number(_) => true,
        });
        let is_text = |name: &str| name.as_bytes() == text;
        possible || choice::position(choices, text).is_some_and(|place| choices[place].spellings().any(is_text))
    }

    /// What splits its value into items, if anything does.
    #[inline(always)]
    pub(crate) fn delimiters(&self) -> Option<Delimiters> {
        let declared = self.attributes.delimiter;
        match self.value_type().container() {
            // A family or a variant can have one.
            Container::Single => declared.map(Delimiters::only),
            _ if !self.is_named() => None,
            Container::Set => Some(Delimiters(declared.unwrap_or(b','), b'|')),
            Container::List if self.has_choices() => Some(Delimiters::only(declared.unwrap_or(b','))),
            Container::List | Container::Map => declared.map(Delimiters::only),
        }
    }
}
