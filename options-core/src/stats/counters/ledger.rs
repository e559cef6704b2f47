//! Counts that have been filed under their phase, function and label.

use std::cmp::{self, Reverse};
use std::collections::BTreeMap;
use std::mem;

use super::descriptor::{CounterTable, StatisticDescriptor};

/// The name of no phase, no function or no label.
pub(super) const UNNAMED: &str = "";

/// A value that one counter recorded, in one phase and function, with one label.
///
/// No two counts of a [`Report`](crate::stats::Report) overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub(super) phase: Box<str>,
    pub(super) function: Box<str>,
    pub(super) counter: &'static StatisticDescriptor,
    pub(super) label: &'static str,
    pub(super) value: u64,
}

impl Count {
    /// The snapshot that took it. Empty if none has yet.
    pub fn phase(&self) -> &str {
        &self.phase
    }

    /// The function that it was counted in. Empty outside any.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// What was counted.
    pub fn counter(&self) -> &'static StatisticDescriptor {
        self.counter
    }

    /// Its label. Empty if it has none.
    pub fn label(&self) -> &'static str {
        self.label
    }

    /// The sum or the maximum, which is never 0.
    pub fn value(&self) -> u64 {
        self.value
    }
}

/// Counts by function, and then by the counter's index and the label. Those that are 0 take no room.
type CountsByFunction = BTreeMap<Box<str>, BTreeMap<(usize, &'static str), u64>>;

/// Where a phase comes in a report.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The position of the first phase of the ledger that took the snapshot. A fork starts after its parent's phases.
    start: usize,
    pub(super) position: usize,
}

impl Place {
    /// The place of a phase that two ledgers have, whichever of them is merged into the other.
    ///
    /// A phase stays where it was before a fork. Among forks the latest wins, as it has the most phases before it.
    pub(super) fn merged(self, other: Self) -> Self {
        cmp::min_by_key(self, other, |place| (place.start, Reverse(place.position)))
    }
}

#[derive(Clone)]
struct Phase {
    place: Place,
    counts: CountsByFunction,
}

#[derive(Clone)]
pub(super) struct Ledger {
    table: &'static CounterTable,
    phases: BTreeMap<Box<str>, Phase>,
    /// For the next snapshot with a new name.
    next_place: Place,
    /// What was filed since the last snapshot.
    open: CountsByFunction,
}

impl Ledger {
    pub(super) fn new(table: &'static CounterTable) -> Self {
        Self { table, phases: BTreeMap::new(), next_place: Place { start: 0, position: 0 }, open: BTreeMap::new() }
    }

    /// A ledger with no counts, whose new phases come after this one's.
    pub(super) fn fork(&self) -> Self {
        let position = self.next_place.position;
        Self { next_place: Place { start: position, position }, ..Self::new(self.table) }
    }

    pub(super) fn file(&mut self, function: &str, counts: impl Iterator<Item = (usize, &'static str, u64)>) {
        file(self.table, &mut self.open, function, counts);
    }

    pub(super) fn snapshot(&mut self, name: &str) {
        if name != UNNAMED {
            let place = self.phases.get(name).map_or(self.next_place, |phase| phase.place);
            let counts = mem::take(&mut self.open);
            self.add_phase(name.into(), Phase { place, counts });
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.phases.into_iter().for_each(|(name, phase)| self.add_phase(name, phase));
        self.next_place.position = self.next_place.position.max(other.next_place.position);
        merge(self.table, &mut self.open, other.open);
    }

    fn add_phase(&mut self, name: Box<str>, added: Phase) {
        let phase = self.phases.entry(name).or_insert(Phase { place: added.place, counts: BTreeMap::new() });
        phase.place = phase.place.merged(added.place);
        self.next_place.position = self.next_place.position.max(added.place.position + 1);
        merge(self.table, &mut phase.counts, added.counts);
    }

    /// By phase, in the order of the snapshots, and then by function, group, name and label.
    pub(super) fn into_counts(self) -> Vec<Count> {
        let mut phases: Vec<_> = self.phases.into_iter().collect();
        phases.sort_by_key(|(_, phase)| phase.place.position);
        let phases = phases.into_iter().map(|(name, phase)| (name, phase.counts));
        let mut counts = Vec::new();
        for (phase, by_function) in phases.chain([(UNNAMED.into(), self.open)]) {
            for (function, values) in by_function {
                let start = counts.len();
                counts.extend(values.into_iter().map(|((index, label), value)| {
                    let counter = self.table.descriptor(index);
                    Count { phase: phase.clone(), function: function.clone(), counter, label, value }
                }));
                counts[start..].sort_by_key(|count| (count.counter.rank(), count.label));
            }
        }
        counts
    }
}

fn merge(table: &CounterTable, by_function: &mut CountsByFunction, other: CountsByFunction) {
    if by_function.is_empty() {
        *by_function = other;
        return;
    }
    for (function, values) in other {
        file(table, by_function, &function, values.into_iter().map(|((index, label), value)| (index, label, value)));
    }
}

fn file(
    table: &CounterTable,
    by_function: &mut CountsByFunction,
    function: &str,
    counts: impl Iterator<Item = (usize, &'static str, u64)>,
) {
    let mut counts = counts.filter(|&(.., value)| value != 0).peekable();
    if counts.peek().is_none() {
        return;
    }
    // `entry` would copy the name even when it is known.
    let values = match by_function.get_mut(function) {
        Some(values) => values,
        None => by_function.entry(function.into()).or_default(),
    };
    counts.for_each(|(index, label, value)| {
        table.descriptor(index).accumulate(values.entry((index, label)).or_default(), value);
    });
}
