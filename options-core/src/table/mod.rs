//! A struct's own static table, as the derive writes it.

pub mod check;
pub(crate) mod fields;
mod lookup;
pub(crate) mod order;
mod scope;

pub(crate) use options_table::layout;

use std::borrow::Cow;

use self::fields::Fields;
use self::layout::{ROW_SIZE, Row};
pub(crate) use self::lookup::{Found, Hashed};
pub(crate) use self::scope::{Member, Scope, Site};
use crate::syntax::{Quoting, Syntax};
use crate::value::limits::Limits;
use crate::value::{Range, ValueType};

/// An option's id counts a table's own options first, then those of each group in turn.
pub struct Table {
    pub text: &'static str,
    pub rows: &'static [[u8; ROW_SIZE]],
    /// The hash table of names.
    pub buckets: &'static [[u8; 4]],
    /// The digest of each row's name.
    pub digests: &'static [[u8; 8]],
    /// The options that a parse must know of even if no argument has their name.
    pub notable: &'static [[u8; 2]],
    /// The options, sorted by the name of their field.
    pub by_field: &'static [[u8; 2]],
    pub option_count: u16,
    pub types: &'static [ValueType],
    pub extras: &'static [Extra],
    /// Owned only by a registry, whose sets meet at run time.
    pub groups: Cow<'static, [Group]>,
    pub rules: &'static [Rule],
    pub tags: &'static [(&'static str, &'static str)],
    pub declaring_type: &'static str,
    pub about: &'static str,
    pub is_validated: bool,
    pub program: Program,
    pub defaults: fn() -> Box<dyn Fields>,
}

/// The attributes that count only on the outermost struct.
#[derive(Clone, Copy)]
pub struct Program {
    pub syntax: &'static Syntax,
    pub version: Option<&'static str>,
    pub env_prefix: Option<&'static str>,
    pub flags_env: Option<&'static str>,
    pub response_files: Option<Quoting>,
}

/// The attributes that most options lack.
#[derive(Debug)]
pub struct Extra {
    pub limits: Limits,
    pub recommended: Option<&'static Range>,
    pub short: Option<char>,
    pub delimiter: Option<u8>,
    /// The number of its assignment.
    pub bare: Option<u32>,
    pub tags: &'static [&'static str],
    pub value_name: Option<&'static str>,
    pub deprecated: Option<&'static str>,
    pub variable: Option<&'static str>,
    /// Help that is no literal, and so is not in the table's text.
    pub help: Option<&'static str>,
}

impl Extra {
    pub const NONE: Self = Self {
        limits: Limits { range: None, possible: &[] },
        recommended: None,
        short: None,
        delimiter: None,
        bare: None,
        tags: &[],
        value_name: None,
        deprecated: None,
        variable: None,
        help: None,
    };
}

/// A flattened struct, or a compound's sub-options.
#[derive(Clone, Copy)]
pub struct Group {
    pub table: &'static Table,
    pub prefix: &'static str,
    pub field: &'static str,
    pub help: &'static str,
    pub deprecated: Option<&'static str>,
    /// What its options inherit.
    pub flags: u16,
    /// If so, the compound is the last of the options before it.
    pub is_compound: bool,
    pub options_before: u16,
    pub first_id: u32,
    pub end_id: u32,
}

pub const fn number_groups<const N: usize>(option_count: u16, mut groups: [Group; N]) -> [Group; N] {
    let (mut next_id, mut index) = (option_count as u32, 0);
    while index < N {
        groups[index].first_id = next_id;
        next_id += groups[index].table.total();
        groups[index].end_id = next_id;
        index += 1;
    }
    groups
}

/// A path of fields, such as `inliner.max_depth`, and the number of the assignment to it.
pub(crate) type Assignment = (&'static str, u32);

pub enum Rule {
    Preset(Assignment, &'static [Assignment]),
    Implies(&'static str, &'static [Assignment]),
    Requires(&'static str, &'static str),
    Conflicts(&'static str, &'static str),
}

impl Table {
    pub(crate) const EMPTY: Self = Self {
        text: "",
        rows: &[],
        buckets: &[layout::FREE_BUCKET.to_le_bytes()],
        digests: &[],
        notable: &[],
        by_field: &[],
        option_count: 0,
        types: &[],
        extras: &[],
        groups: Cow::Borrowed(&[]),
        rules: &[],
        tags: &[],
        declaring_type: "",
        about: "",
        is_validated: false,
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

    /// How many options it has, with those of its groups.
    #[inline]
    pub(crate) const fn total(&self) -> u32 {
        match self.groups() {
            [.., last] => last.end_id,
            [] => self.option_count as u32,
        }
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
