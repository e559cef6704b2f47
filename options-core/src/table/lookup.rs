//! Finding a name in the static tables, with nothing built at run time.

use options_table::index::{hash, rows_with_hash};
use options_table::name::{alike, strip_alike, variable_byte};
use options_table::{Digest, Row, RowKind};

use super::{OptionRef, Scope};

/// What a name stands for.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    Option(OptionRef),
    /// The note of a name that is gone.
    Removed(&'static str),
    /// Several options have the name but for letter case, and none has it exactly.
    Ambiguous,
    Nothing,
}

/// What a search has met that is not the option with exactly that name.
struct RunnersUp {
    best: Found,
    is_exactly_removed: bool,
}

impl Scope<'_> {
    /// The exact name or, failing that and unless it must be exact, the only one alike.
    // Here and in `search`, forced inlining saves a fifth of the instructions of a parse.
    #[inline(always)]
    pub(crate) fn find(self, name: &[u8], must_be_exact: bool) -> Found {
        let mut others = RunnersUp { best: Found::Nothing, is_exactly_removed: false };
        match self.search(name, hash(name), true, &mut others) {
            Some(option) => Found::Option(option),
            None if must_be_exact && !others.is_exactly_removed => Found::Nothing,
            None => others.best,
        }
    }

    /// The option with exactly this name, in this table or its groups.
    #[inline(always)]
    fn search(self, name: &[u8], hash: u32, is_prefix_exact: bool, others: &mut RunnersUp) -> Option<OptionRef> {
        for index in rows_with_hash(self.table.by_name, hash) {
            let Row { text, name_len, kind, .. } = self.table.row(index);
            let is_exact = is_prefix_exact && self.table.text.as_bytes()[text as usize..][..name_len.into()] == *name;
            if is_exact && kind != RowKind::Removed {
                return Some(self.option_in(self.table.row(index)));
            }
            self.consider(index, name, is_exact, others);
        }
        if self.table.groups().is_empty() { None } else { self.search_groups(name, hash, is_prefix_exact, others) }
    }

    fn search_groups(
        self,
        name: &[u8],
        whole_hash: u32,
        is_prefix_exact: bool,
        others: &mut RunnersUp,
    ) -> Option<OptionRef> {
        self.table.groups().iter().find_map(|group| {
            group.prefixes.iter().find_map(|&prefix| match prefix {
                "" => self.enter(group).search(name, whole_hash, is_prefix_exact, others),
                _ => {
                    let (rest, is_exact) = (strip_alike(name, prefix)?, name.starts_with(prefix.as_bytes()));
                    self.enter(group).search(rest, hash(rest), is_prefix_exact && is_exact, others)
                }
            })
        })
    }

    #[cold]
    fn consider(self, index: usize, name: &[u8], is_exact: bool, others: &mut RunnersUp) {
        let row = self.table.row(index);
        if !others.is_exactly_removed && alike(self.table.name(row).as_bytes(), name) {
            others.is_exactly_removed = is_exact;
            others.best = match (others.best, self.meaning_of(row)) {
                (_, found) if is_exact => found,
                (Found::Nothing | Found::Removed(_), only) | (only, Found::Removed(_)) => only,
                (Found::Option(first), Found::Option(second)) if first.id == second.id => others.best,
                _ => Found::Ambiguous,
            };
        }
    }

    fn meaning_of(self, row: Row) -> Found {
        match row.kind {
            RowKind::Removed => Found::Removed(self.table.help(row)),
            RowKind::Name | RowKind::Alias | RowKind::Positional => Found::Option(self.option_in(row)),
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
        let digest = Digest::EMPTY.then(name).sum.to_le_bytes();
        for (index, _) in self.table.digests.iter().enumerate().filter(|(_, other)| **other == digest) {
            let row = self.table.row(index);
            if row.kind != RowKind::Positional && spells(self.table.name(row), name) {
                matches.push((row.kind, self.meaning_of(row)));
            }
        }
        for group in self.table.groups() {
            match name.split_at_checked(group.prefix().len()) {
                Some((head, rest)) if spells(group.prefix(), head) => {
                    self.enter(group).collect_variables(rest, matches)
                }
                _ => {}
            }
        }
    }
}
