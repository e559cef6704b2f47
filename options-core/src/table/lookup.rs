//! Finding a name in the static tables, with nothing built at run time.

use super::layout::{BUCKET_ROW, FREE_BUCKET, Row, flag, hash};
use super::{Scope, Site};
use crate::name;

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

impl Scope<'_> {
    /// The exact name or, failing that, the only one alike.
    #[inline]
    pub(crate) fn find(self, name: &[u8]) -> Found {
        let mut found = Found::Nothing;
        self.search(name, hash(name), true, &mut found);
        found
    }

    /// Leaves the best match so far in `found`, and returns whether it is exact.
    #[inline]
    fn search(self, name: &[u8], hash: u32, is_prefix_exact: bool, found: &mut Found) -> bool {
        let table = self.table;
        let mut index = hash as usize;
        loop {
            index &= table.buckets.len() - 1;
            let bucket = u32::from_le_bytes(table.buckets[index]);
            if bucket == FREE_BUCKET {
                return !table.groups().is_empty() && self.search_groups(name, hash, is_prefix_exact, found);
            }
            if bucket ^ hash <= BUCKET_ROW {
                let row = table.row((bucket & BUCKET_ROW) as usize);
                let declared = &table.text.as_bytes()[row.text as usize..][..row.name_len.into()];
                if is_prefix_exact && declared == name {
                    *found = self.meaning(row);
                    return true;
                }
                if name::alike(declared, name) {
                    found.merge(self.meaning(row));
                }
            }
            index += 1;
        }
    }

    #[inline(never)]
    fn search_groups(self, name: &[u8], name_hash: u32, is_prefix_exact: bool, found: &mut Found) -> bool {
        self.table.groups().iter().any(|group| {
            let (mut rest, mut rest_hash, mut is_exact) = (name, name_hash, is_prefix_exact);
            if !group.prefix.is_empty() {
                let Some(stripped) = name::strip_alike(name, group.prefix) else { return false };
                (rest, rest_hash) = (stripped, hash(stripped));
                is_exact &= name.starts_with(group.prefix.as_bytes());
            }
            self.enter(group).search(rest, rest_hash, is_exact, found)
        })
    }

    #[inline]
    fn meaning(self, row: Row) -> Found {
        if row.flags & flag::REMOVED == 0 {
            Found::Option(self.site(row))
        } else {
            Found::Removed(self.table.help(row))
        }
    }
}

impl Found {
    #[cold]
    fn merge(&mut self, other: Self) {
        *self = match (*self, other) {
            (Self::Nothing, only) | (Self::Removed(_), only) | (only @ Self::Option(_), Self::Removed(_)) => only,
            (Self::Option(first), Self::Option(second)) if first.id == second.id => other,
            _ => Self::Ambiguous,
        };
    }
}
