//! Finding a name in the static tables, with nothing built at run time.

use super::layout::{BUCKET_ROW, FREE_BUCKET, Row, flag, hash, hash_alike};
use super::{Scope, Site, Table};
use crate::{name, search};

/// What a name stands for.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    Option(Site),
    /// The note of a name that is gone.
    Removed(&'static str),
    /// Several options have the name but for letter case, and none has it exactly.
    Ambiguous,
    Nothing,
}

/// A name that is hashed once for all the tables that it is looked for in.
#[derive(Clone, Copy)]
pub(crate) struct Hashed<'t> {
    pub(crate) text: &'t [u8],
    hash: u32,
}

impl<'t> Hashed<'t> {
    #[inline(always)]
    pub(crate) fn new(text: &'t [u8]) -> Self {
        Self { text, hash: hash(text) }
    }
}

impl Table {
    /// The first row with this hash whose name `accepts` takes.
    #[inline(always)]
    fn probe(&self, hash: u32, mut accepts: impl FnMut(&[u8], Row) -> bool) -> Option<Row> {
        let mut index = hash as usize;
        loop {
            index &= self.buckets.len().wrapping_sub(1);
            let bucket = u32::from_le_bytes(*self.buckets.get(index)?);
            if bucket == FREE_BUCKET {
                return None;
            }
            if bucket ^ hash <= BUCKET_ROW {
                let row = Row::decode(self.rows.get((bucket & BUCKET_ROW) as usize)?);
                let start = row.text as usize;
                if accepts(self.text.as_bytes().get(start..start + usize::from(row.name_len))?, row) {
                    return Some(row);
                }
            }
            index += 1;
        }
    }
}

impl Scope<'_> {
    /// The exact name or, failing that, the only one alike.
    pub(crate) fn find(self, name: &[u8]) -> Found {
        self.find_exact(name).map_or_else(|| self.find_inexact(name), Found::Option)
    }

    /// The option with exactly this name or alias.
    pub(crate) fn find_exact(self, name: &[u8]) -> Option<Site> {
        let name = Hashed::new(name);
        self.among_own(name).or_else(|| self.among_groups(name))
    }

    #[inline(always)]
    pub(crate) fn among_own(self, name: Hashed<'_>) -> Option<Site> {
        let row = self.table.probe(
            name.hash,
            #[inline(always)]
            |declared, _| search::equal(declared, name.text),
        )?;
        if row.flags & flag::REMOVED == 0 { Some(self.site(row)) } else { None }
    }

    #[inline(always)]
    pub(crate) fn among_groups(self, name: Hashed<'_>) -> Option<Site> {
        for group in self.table.groups() {
            if !group.prefix.is_empty() || !group.table.groups().is_empty() {
                if let Some(site) = self.enter(group).after_prefix(group.prefix, name.text) {
                    return Some(site);
                }
            } else if let Some(site) = self.enter(group).among_own(name) {
                return Some(site);
            }
        }
        None
    }

    #[inline(never)]
    fn after_prefix(self, prefix: &str, name: &[u8]) -> Option<Site> {
        self.find_exact(name.strip_prefix(prefix.as_bytes())?)
    }

    /// What a name that is no option's exactly may still stand for.
    pub(crate) fn find_inexact(self, name: &[u8]) -> Found {
        let mut found = Found::Nothing;
        self.visit_alike(name, hash_alike(name), true, &mut found);
        found
    }

    /// Merges every match into `found`. Returns whether it stopped at a removed name that is exact.
    fn visit_alike(self, name: &[u8], hash: u32, is_prefix_exact: bool, found: &mut Found) -> bool {
        let removed = self.table.probe(hash, |declared, row| {
            let is_removed = row.flags & flag::REMOVED != 0;
            if name::alike(declared, name) {
                found.merge(if is_removed {
                    Found::Removed(self.table.help(row))
                } else {
                    Found::Option(self.site(row))
                });
            }
            is_removed && is_prefix_exact && declared == name
        });
        if let Some(row) = removed {
            *found = Found::Removed(self.table.help(row));
            return true;
        }
        self.table.groups().iter().any(|group| {
            name::strip_alike(name, group.prefix).is_some_and(|rest| {
                let hash = if group.prefix.is_empty() { hash } else { hash_alike(rest) };
                self.enter(group).visit_alike(
                    rest,
                    hash,
                    is_prefix_exact && name.starts_with(group.prefix.as_bytes()),
                    found,
                )
            })
        })
    }
}

impl Found {
    fn merge(&mut self, other: Self) {
        *self = match (*self, other) {
            (Self::Nothing | Self::Removed(_), only) | (only, Self::Removed(_)) => only,
            (Self::Option(first), Self::Option(second)) if first.id == second.id => other,
            _ => Self::Ambiguous,
        };
    }
}
