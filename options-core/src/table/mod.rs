//! A struct's own static table, as the derive writes it.

mod attributes;
pub mod check;
pub(crate) mod fields;
mod lookup;
pub(crate) mod order;
mod scope;
mod uses;

use std::borrow::Cow;

use options_table::{ROW_SIZE, Row};

pub use self::attributes::{Attributes, Audience, Inherited, Role};
use self::fields::Fields;
pub(crate) use self::lookup::Found;
pub(crate) use self::scope::{Member, OptionRef, Scope};
pub(crate) use self::uses::LINKED;
pub use self::uses::Uses;
use crate::syntax::{Quoting, Syntax};
use crate::value::Range;

/// Every option of a program has an id. The ids count a table's own options first, then those of each group in turn.
pub struct Table {
    pub text: &'static str,
    pub rows: &'static [[u8; ROW_SIZE]],
    pub by_name: &'static [[u8; 4]],
    pub by_field: &'static [[u8; 8]],
    /// The digest of each row's name.
    pub digests: &'static [[u8; 8]],
    /// The rows that a parse must know of even if no argument has their name: short flags, positionals and the like.
    pub planned: &'static [[u8; 2]],
    pub option_count: u16,
    pub attributes: &'static [Attributes],
    /// Owned only by a registry, whose sets meet at run time.
    pub groups: Cow<'static, [Group]>,
    pub rules: &'static [Rule],
    pub tags: &'static [(&'static str, &'static str)],
    pub declaring_type: &'static str,
    pub about: &'static str,
    pub is_validated: bool,
    /// What it declares itself, without its groups.
    pub own_uses: Uses,
    pub program: Program,
    pub defaults: fn() -> Box<dyn Fields>,
}

/// The attributes that count only on the outermost struct. The variables also count on each set of a registry.
#[derive(Clone, Copy)]
pub struct Program {
    pub syntax: &'static Syntax,
    pub version: Option<&'static str>,
    pub env_prefix: Option<&'static str>,
    pub flags_env: Option<&'static str>,
    pub response_files: Option<Quoting>,
}

/// A flattened struct, the options of a compound or a family, or the variants of an ordered list.
#[derive(Clone, Copy)]
pub struct Group {
    pub table: &'static Table,
    /// What goes before its names. A compound or a family has one more for each of its aliases.
    pub prefixes: &'static [&'static str],
    /// Those that its `renamed_from` gives.
    pub old_prefixes: &'static [&'static str],
    pub field: &'static str,
    pub field_key: u64,
    pub help: &'static str,
    pub deprecated: Option<&'static str>,
    pub inherited: Inherited,
    /// Unless it is flattened, the row of its compound, family or list in the outer table.
    pub holder: Option<u16>,
    /// How many of the outer table's own options are declared before it.
    pub options_before: u16,
    /// The ids of its options, counted from the outer table's first.
    pub first_id: u32,
    pub end_id: u32,
}

impl Group {
    pub(crate) const fn prefix(&self) -> &'static str {
        self.prefixes[0]
    }
}

pub const fn number_groups<const N: usize>(option_count: u16, mut groups: [Group; N]) -> [Group; N] {
    renumber(option_count, &mut groups);
    groups
}

pub(crate) const fn renumber(option_count: u16, groups: &mut [Group]) {
    let (mut next_id, mut index) = (option_count as u32, 0);
    while index < groups.len() {
        groups[index].first_id = next_id;
        next_id += groups[index].table.total();
        groups[index].end_id = next_id;
        index += 1;
    }
}

/// The keys of the fields that lead to an option, such as those of `inliner` and `max_depth`.
pub(crate) type FieldPath = &'static [u64];

/// An option, and the number of the assignment to it.
pub(crate) type Assignment = (FieldPath, u32);

pub enum Rule {
    Preset(&'static [(FieldPath, Test)], &'static [Assignment]),
    Shorthand(&'static str, &'static [Assignment]),
    Implies(FieldPath, &'static [Assignment]),
    Requires(FieldPath, FieldPath),
    Conflicts(FieldPath, FieldPath),
    Depends(FieldPath, FieldPath),
}

/// The values at which a preset's condition holds.
pub enum Test {
    /// By the numbers of their assignments.
    OneOf(&'static [u32]),
    Within(&'static Range),
}

impl Table {
    pub(crate) const EMPTY: Self = Self {
        text: "",
        rows: &[],
        by_name: &[],
        by_field: &[],
        digests: &[],
        planned: &[],
        option_count: 0,
        attributes: &[],
        groups: Cow::Borrowed(&[]),
        rules: &[],
        tags: &[],
        declaring_type: "",
        about: "",
        is_validated: false,
        own_uses: Uses::NONE,
        program: Program {
            syntax: &Syntax::GNU,
            version: None,
            env_prefix: None,
            flags_env: None,
            response_files: None,
        },
        defaults: || Box::new(Vec::<Box<dyn Fields>>::new()),
    };

    #[inline]
    pub(crate) const fn groups(&self) -> &[Group] {
        match &self.groups {
            Cow::Borrowed(groups) => groups,
            Cow::Owned(groups) => groups.as_slice(),
        }
    }

    /// What it and its groups declare.
    pub(crate) const fn uses(&self) -> Uses {
        let (mut uses, mut groups) = (self.own_uses, self.groups());
        while let [group, rest @ ..] = groups {
            (uses, groups) = (uses.and(group.table.uses()), rest);
        }
        uses
    }

    /// The sets of a registry. A struct has none.
    pub(crate) const fn sets(&self) -> &[Group] {
        if let Cow::Owned(sets) = &self.groups { sets.as_slice() } else { &[] }
    }

    /// A struct of the declared defaults or, for a registry, one for each set.
    pub(crate) fn new_defaults(&self) -> Box<dyn Fields> {
        match self.sets() {
            [] => (self.defaults)(),
            sets => Box::new(sets.iter().map(|set| (set.table.defaults)()).collect::<Vec<_>>()),
        }
    }

    /// What starts the variable of the option with this id. A set of a registry may have a prefix of its own.
    pub(crate) const fn env_prefix_of(&self, id: u32) -> Option<&'static str> {
        match (self.sets(), self.group_of(id)) {
            ([_, ..], Some((_, set))) if set.table.program.env_prefix.is_some() => set.table.program.env_prefix,
            _ => self.program.env_prefix,
        }
    }

    /// How many options it has, with those of its groups.
    #[inline]
    pub(crate) const fn total(&self) -> u32 {
        match self.groups() {
            [.., last] => last.end_id,
            [] => self.option_count as u32,
        }
    }

    /// The options that have a field of their own, with those of its groups.
    pub(crate) fn valued_options(&self) -> impl Iterator<Item = OptionRef> {
        (0..self.total()).map(|id| Scope::root(self).option(id)).filter(OptionRef::has_value)
    }

    #[inline]
    pub(crate) const fn row(&self, index: usize) -> Row {
        Row::decode(&self.rows[index])
    }

    pub(crate) const fn name(&self, row: Row) -> &'static str {
        self.slice(row.text, row.name_len as u32)
    }

    pub(crate) const fn field(&self, row: Row) -> &'static str {
        self.slice(row.text + row.name_len as u32, row.field_len as u32)
    }

    pub(crate) const fn help(&self, row: Row) -> &'static str {
        self.slice(row.text + row.name_len as u32 + row.field_len as u32, row.help_len)
    }

    const fn slice(&self, start: u32, length: u32) -> &'static str {
        self.text.split_at(start as usize).1.split_at(length as usize).0
    }

    /// The group that holds an id, and its index, unless the option is the table's own.
    #[inline]
    pub(crate) const fn group_of(&self, id: u32) -> Option<(usize, &Group)> {
        if id < self.option_count as u32 {
            return None;
        }
        let groups = self.groups();
        let (mut low, mut high) = (0, groups.len() - 1);
        while low < high {
            let middle = (low + high) / 2;
            if groups[middle].end_id <= id { low = middle + 1 } else { high = middle }
        }
        Some((low, &groups[low]))
    }
}
