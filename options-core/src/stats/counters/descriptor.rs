//! What `#[derive(Statistics)]` says about an enum.

use std::borrow::Cow;

use crate::prose::unindent;

/// An enum of counters, for [`Counters`](crate::stats::Counters). Derive it.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[statistics(group = "gvn")]` | the group of its counters; the default is the enum's name in kebab-case |
/// | `#[statistics(continues = Other)]` | numbers its counters after those of `Other`, from any crate |
/// | `#[statistics(rename_all = "verbatim")]` | how variants become names; the default is `kebab-case` |
/// | `#[statistics(crate = path)]` | a renamed dependency |
/// | `#[statistic(group = "...", name = "...")]` | the group or exact name of one counter |
/// | `#[statistic(max)]` | keeps the largest value, not the sum |
///
/// Doc comments are descriptions. A `group.name` that a chain of enums has twice does not compile.
///
/// ```
/// use options_core::stats::Statistics;
///
/// #[derive(Statistics)]
/// enum Middle {
///     Folded,
///     Hoisted,
/// }
///
/// #[derive(Statistics)]
/// #[statistics(group = "x86", continues = Middle)]
/// enum Backend {
///     /// Most registers live at once
///     #[statistic(max)]
///     Pressure,
/// }
///
/// let keys: Vec<_> = Backend::descriptors().map(|counter| counter.key()).collect();
/// assert_eq!(keys, ["middle.folded", "middle.hoisted", "x86.pressure"]);
/// assert_eq!(Backend::Pressure.descriptor().index(), 2);
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is no enum that derives `Statistics`")]
pub trait Statistics {
    /// How many counters it has, with those of the enums that it continues.
    const COUNT: usize = count(Some(Self::__TABLE));

    #[doc(hidden)]
    const __TABLE: &'static CounterTable;

    /// Every counter of the chain that ends with this enum, by index.
    fn descriptors() -> impl Iterator<Item = &'static StatisticDescriptor> {
        Self::__TABLE.descriptors()
    }

    /// This counter's descriptor.
    #[inline]
    fn descriptor(&self) -> &'static StatisticDescriptor {
        &Self::__TABLE.counters[self.__position()]
    }

    #[doc(hidden)]
    fn __position(&self) -> usize;
}

/// Holds if `Self` is `C`, or continues it through any number of enums. It follows from the derive.
///
/// With it, a pass can count in whichever chain its user has:
///
/// ```
/// use options_core::stats::{Counters, Includes, Statistics};
///
/// #[derive(Statistics)]
/// pub enum Middle {
///     Folded,
/// }
///
/// pub fn fold(counters: &mut Counters<impl Includes<Middle>>) {
///     counters.increment(Middle::Folded);
/// }
///
/// #[derive(Statistics)]
/// #[statistics(continues = Middle)]
/// enum Backend {
///     Spills,
/// }
///
/// let mut counters = Counters::<Backend>::on();
/// fold(&mut counters);
/// assert_eq!(counters.report().total(Middle::Folded), 1);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not include the counters of `{C}`",
    label = "`{Self}` is not `{C}` and does not continue it",
    note = "name the last enum of the chain in `Counters<...>`; `#[statistics(continues = ...)]` makes a chain"
)]
pub trait Includes<C: Statistics>: Statistics {}

#[diagnostic::do_not_recommend]
impl<S: Statistics + Reaches<C>, C: Statistics> Includes<C> for S {}

/// The derive's half of [`Includes`]. It is apart so that an error names the chain's last enum and not its first.
#[doc(hidden)]
pub trait Reaches<C> {}

/// A variant of an enum that derives [`Statistics`].
#[derive(Debug, PartialEq, Eq)]
pub struct StatisticDescriptor {
    index: usize,
    key: &'static str,
    group_length: usize,
    keeps_maximum: bool,
    docs: &'static str,
}

#[doc(hidden)]
pub const fn counter(
    first: usize,
    position: usize,
    key: &'static str,
    group_length: usize,
    keeps_maximum: bool,
    docs: &'static str,
) -> StatisticDescriptor {
    StatisticDescriptor { index: first + position, key, group_length, keeps_maximum, docs }
}

impl StatisticDescriptor {
    /// Its place in the chain of enums, from 0 and without gaps.
    #[inline]
    pub const fn index(&self) -> usize {
        self.index
    }

    /// `group.name`, which no other counter of the chain has.
    pub const fn key(&self) -> &'static str {
        self.key
    }

    /// The part of the compiler that it belongs to.
    pub const fn group(&self) -> &'static str {
        self.key.split_at(self.group_length).0
    }

    /// Its name within the group.
    pub const fn name(&self) -> &'static str {
        self.key.split_at(self.group_length + 1).1
    }

    /// The variant's doc comment.
    pub fn description(&self) -> Cow<'static, str> {
        unindent(self.docs)
    }

    /// Whether it keeps the largest value, not the sum.
    pub const fn keeps_maximum(&self) -> bool {
        self.keeps_maximum
    }

    /// The order of reports, which does not change when variants move.
    pub(super) fn rank(&self) -> (&'static str, &'static str) {
        (self.group(), self.name())
    }

    /// Takes one more value into a count.
    #[inline]
    pub(super) fn accumulate(&self, count: &mut u64, value: u64) {
        *count = if self.keeps_maximum { value.max(*count) } else { count.saturating_add(value) };
    }
}

/// The counters of one enum.
#[doc(hidden)]
pub struct CounterTable {
    pub declaring_type: &'static str,
    /// Those of the enum that it continues.
    pub parent: Option<&'static CounterTable>,
    /// The index of its first counter.
    pub first: usize,
    pub counters: &'static [StatisticDescriptor],
    /// The digest of each key and its position in `counters`, sorted by digest and then by key.
    pub by_digest: &'static [(u64, usize)],
}

/// How many counters the chain that ends with the table has.
#[doc(hidden)]
pub const fn count(table: Option<&CounterTable>) -> usize {
    match table {
        Some(table) => table.first + table.counters.len(),
        None => 0,
    }
}

impl CounterTable {
    pub(super) fn descriptors(&'static self) -> impl Iterator<Item = &'static StatisticDescriptor> {
        (0..count(Some(self))).map(|index| self.descriptor(index))
    }

    pub(super) fn descriptor(&self, index: usize) -> &'static StatisticDescriptor {
        match self.parent {
            Some(parent) if index < self.first => parent.descriptor(index),
            _ => &self.counters[index - self.first],
        }
    }
}
