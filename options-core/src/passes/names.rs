//! From a name to the passes that have it.

use std::borrow::Cow;
use std::collections::HashMap;

use options_table::index::{hash, rows_with_hash};

/// The hash table of an enum's names, which the derive packs.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct NameTable {
    pub buckets: &'static [[u8; 4]],
    /// The bytes in the longest name.
    pub longest: usize,
}

impl NameTable {
    pub const EMPTY: Self = Self { buckets: &[], longest: 0 };
}

/// A name can be on several levels, and be both a pass and an analysis.
#[derive(Clone)]
pub(super) struct Names {
    declared: &'static [[u8; 4]],
    /// These may come from a file, so they can be too many for a packed table, or be made to collide in one.
    added: HashMap<Cow<'static, str>, Vec<usize>>,
    longest: usize,
}

impl Names {
    pub(super) fn new(table: NameTable) -> Self {
        Self { declared: table.buckets, added: HashMap::new(), longest: table.longest }
    }

    pub(super) fn add(&mut self, name: Cow<'static, str>, id: usize) {
        self.longest = self.longest.max(name.len());
        self.added.entry(name).or_default().push(id);
    }

    /// The first id that fits, among those of the passes that may have this name.
    #[inline]
    pub(super) fn find(&self, name: &str, fits: impl Fn(usize) -> bool) -> Option<usize> {
        if name.len() > self.longest {
            return None;
        }
        let declared = rows_with_hash(self.declared, hash(name.as_bytes())).find(|&id| fits(id));
        declared.or_else(|| self.added.get(name)?.iter().copied().find(|&id| fits(id)))
    }

    pub(super) fn longest(&self) -> usize {
        self.longest
    }
}
