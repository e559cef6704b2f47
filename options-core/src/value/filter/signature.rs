//! A function's name, taken apart at most once for all the patterns that it meets.

use std::cell::OnceCell;
use std::iter;

use super::path::{Function, Path};
use super::suffix;

/// A pattern that names a clone is tried with this many suffixes taken off in turn.
const MOST_SUFFIXES: usize = 8;

pub(crate) struct Signature<'t> {
    pub(super) name: &'t str,
    /// Most patterns are ruled out without them.
    readings: OnceCell<Readings<'t>>,
}

/// The functions that a name stands for.
pub(super) struct Readings<'t> {
    /// The name without any suffix.
    pub(super) original: &'t str,
    pub(super) function: Function<'t>,
    /// The function that it is a closure of.
    pub(super) owner: Option<Function<'t>>,
    /// The other reading of a name such as `Foo.cold`: the method `cold` of the class `Foo`.
    pub(super) as_method: Option<Function<'t>>,
}

impl<'t> Signature<'t> {
    #[inline]
    pub(crate) fn new(name: &'t str) -> Self {
        Self { name, readings: OnceCell::new() }
    }

    pub(super) fn readings(&self) -> &Readings<'t> {
        self.readings.get_or_init(|| {
            let original = self.with_ever_fewer_suffixes().last().unwrap_or(self.name);
            let Path { function, owner, .. } = Path::of(original);
            let method = self.name[original.len()..].strip_prefix('.').filter(|method| !method.contains('.'));
            let as_method = method.filter(|_| !original.contains([':', '('])).map(|method| Function {
                class: Some(original),
                method,
                instance: method,
                ..Function::default()
            });
            Readings { original, function, owner, as_method }
        })
    }

    /// The name, and each name that it is a clone of, except for the original.
    pub(super) fn clones(&self) -> impl Iterator<Item = &'t str> {
        let original = self.readings().original;
        self.with_ever_fewer_suffixes().take(MOST_SUFFIXES).take_while(|name| name.len() > original.len())
    }

    fn with_ever_fewer_suffixes(&self) -> impl Iterator<Item = &'t str> {
        iter::successors(Some(self.name), |name| suffix::strip(name))
    }
}
