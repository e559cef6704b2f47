//! Finding a name in the static tables, with nothing built at run time.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use options_table::index::{hash, rows_with_hash};
use options_table::name::{alike, fold, strip_alike, variable_byte};
use options_table::{Row, RowKind};

use super::{OptionRef, Scope};

/// What a name stands for.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    Option(OptionRef),
    Removed {
        note: &'static str,
        is_ignored: bool,
    },
    /// Several options have the name but for letter case, and none has it exactly.
    Ambiguous,
    Nothing,
}

/// The best of the names that are alike.
struct Nearest {
    best: Found,
    is_exact: bool,
}

impl Scope<'_> {
    /// The option that has exactly this name today, in this table or its groups.
    #[inline(always)]
    pub(crate) fn find_exact(self, name: &[u8]) -> Option<OptionRef> {
        self.search(name, hash(name))
    }

    #[inline(always)]
    fn search(self, name: &[u8], hash: u32) -> Option<OptionRef> {
        for row in rows_with_hash(self.table.by_name, hash).map(|index| self.table.row(index)) {
            if self.table.text.as_bytes()[row.text as usize..row.text as usize + usize::from(row.name_len)] == *name
                && matches!(row.kind, RowKind::Name | RowKind::Alias)
            {
                return Some(self.option_in(row));
            }
        }
        if self.table.groups().is_empty() { None } else { self.search_groups(name, hash) }
    }

    #[inline(never)]
    fn search_groups(self, name: &[u8], whole_hash: u32) -> Option<OptionRef> {
        self.table.groups().iter().find_map(|group| {
            group.prefixes.iter().find_map(|&prefix| {
                let rest = if prefix.is_empty() { name } else { name.strip_prefix(prefix.as_bytes())? };
                self.enter(group).search(rest, if prefix.is_empty() { whole_hash } else { hash(rest) })
            })
        })
    }

    /// The exact name or, failing that, the only one alike.
    pub(crate) fn find(self, name: &[u8]) -> Found {
        self.find_exact(name).map_or_else(|| self.find_inexact(name, true), Found::Option)
    }

    /// What a name that no option has exactly may still be: an old one, one that is gone, or the only one alike.
    pub(crate) fn find_inexact(self, name: &[u8], may_be_alike: bool) -> Found {
        let mut nearest = Nearest { best: Found::Nothing, is_exact: false };
        let is_folded = name.iter().fold(true, |all, &byte| all & (fold(byte) == byte));
        let folded: Cow<'_, [u8]> = if is_folded { name.into() } else { name.iter().copied().map(fold).collect() };
        self.consider_all([name, &folded], hash(&folded), true, &mut nearest);
        if may_be_alike || nearest.is_exact { nearest.best } else { Found::Nothing }
    }

    fn consider_all(self, [name, folded]: [&[u8]; 2], whole_hash: u32, is_prefix_exact: bool, nearest: &mut Nearest) {
        for row in rows_with_hash(self.table.by_name, whole_hash).map(|index| self.table.row(index)) {
            let declared = self.table.name(row).as_bytes();
            if !nearest.is_exact && alike(declared, name) {
                nearest.is_exact = is_prefix_exact && declared == name;
                nearest.best = match (nearest.best, self.meaning_of(row)) {
                    (_, found) if nearest.is_exact => found,
                    (Found::Nothing | Found::Removed { .. }, only) | (only, Found::Removed { .. }) => only,
                    (Found::Option(first), Found::Option(second)) if first.id() == second.id() => nearest.best,
                    _ => Found::Ambiguous,
                };
            }
        }
        for (scope, prefix) in self.prefixed_groups() {
            if let Some(rest) = strip_alike(name, prefix) {
                let (is_exact, folded) =
                    (is_prefix_exact && name.starts_with(prefix.as_bytes()), &folded[prefix.len()..]);
                scope.consider_all(
                    [rest, folded],
                    if prefix.is_empty() { whole_hash } else { hash(folded) },
                    is_exact,
                    nearest,
                );
            }
        }
    }

    /// Each group, once for each of its prefixes. Behind an old one, its options are marked as renamed.
    fn prefixed_groups(self) -> impl Iterator<Item = (Scope<'static>, &'static str)> {
        self.table.groups().iter().flat_map(move |group| {
            let current = group.prefixes.iter().map(move |&prefix| (self.enter(group), prefix));
            current.chain(group.old_prefixes.iter().map(move |&prefix| (self.enter(group).by_an_old_name(), prefix)))
        })
    }

    fn meaning_of(self, row: Row) -> Found {
        match row.kind {
            RowKind::Removed | RowKind::Ignored => {
                Found::Removed { note: self.table.help(row), is_ignored: row.kind == RowKind::Ignored }
            }
            RowKind::Renamed => Found::Option(self.by_an_old_name().option_in(row)),
            RowKind::Name | RowKind::Alias | RowKind::Positional => Found::Option(self.option_in(row)),
        }
    }

    /// Shows each name and alias of these lengths, with its prefixes, and its option. `prefix` is left as it is given.
    pub(crate) fn visit_names(
        self,
        prefix: &mut String,
        lengths: &RangeInclusive<usize>,
        visit: &mut dyn FnMut(&str, OptionRef),
    ) {
        let outer = prefix.len();
        for row in self.table.rows.iter().map(Row::decode) {
            if lengths.contains(&(outer + usize::from(row.name_len)))
                && matches!(row.kind, RowKind::Name | RowKind::Alias)
            {
                prefix.push_str(self.table.name(row));
                visit(prefix, self.option_in(row));
                prefix.truncate(outer);
            }
        }
        for group in self.table.groups() {
            prefix.push_str(group.prefix());
            self.enter(group).visit_names(prefix, lengths, visit);
            prefix.truncate(outer);
        }
    }

    /// What a variable sets, given its name less the prefix of each scope. An option with `env` has no other variable.
    pub(crate) fn find_variable<'n>(names: impl Iterator<Item = (Self, &'n str)>) -> Found {
        let mut matches = Vec::new();
        names.for_each(|(scope, name)| scope.collect_variables(name.as_bytes(), &mut matches));
        let is_free = |found: &Found| !matches!(found, Found::Option(option) if option.attributes.variable.is_some());
        // A name beats an alias, and that beats a name that is gone.
        let best = matches.into_iter().filter(|(_, found)| is_free(found)).min_by_key(|&(kind, _)| kind as u8);
        best.map_or(Found::Nothing, |(_, found)| found)
    }

    fn collect_variables(self, name: &[u8], matches: &mut Vec<(RowKind, Found)>) {
        let spells = |declared: &str, name: &[u8]| declared.bytes().map(variable_byte).eq(name.iter().copied());
        let folded: Vec<u8> = name.iter().copied().map(fold).collect();
        for row in rows_with_hash(self.table.by_name, hash(&folded)).map(|index| self.table.row(index)) {
            if spells(self.table.name(row), name) {
                matches.push((row.kind, self.meaning_of(row)));
            }
        }
        for (scope, prefix) in self.prefixed_groups() {
            if let Some((_, rest)) = name.split_at_checked(prefix.len()).filter(|(head, _)| spells(prefix, head)) {
                scope.collect_variables(rest, matches);
            }
        }
    }
}
