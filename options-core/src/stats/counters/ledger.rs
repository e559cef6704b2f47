//! Counts that have been filed under their phase, function and label.

use std::collections::BTreeMap;
use std::mem;

use super::descriptor::{StatisticDescriptor, Table};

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
type Tally = BTreeMap<Box<str>, BTreeMap<(usize, &'static str), u64>>;

#[derive(Clone, Default)]
struct Phase {
    /// The latest place that any merged ledger gave it, so that the order of merging does not show.
    place: usize,
    tally: Tally,
}

#[derive(Clone)]
pub(super) struct Ledger {
    table: &'static Table,
    phases: BTreeMap<Box<str>, Phase>,
    next_place: usize,
    /// What was filed since the last snapshot.
    open: Tally,
}

impl Ledger {
    pub(super) fn new(table: &'static Table) -> Self {
        Self { table, phases: BTreeMap::new(), next_place: 0, open: Tally::new() }
    }

    /// A ledger with no counts, whose new phases come after this one's.
    pub(super) fn fork(&self) -> Self {
        let phases = self.phases.iter().map(|(name, phase)| (name.clone(), Phase { tally: Tally::new(), ..*phase }));
        Self { phases: phases.collect(), open: Tally::new(), ..*self }
    }

    pub(super) fn file(&mut self, function: &str, counts: impl Iterator<Item = (usize, &'static str, u64)>) {
        file(self.table, &mut self.open, function, counts);
    }

    pub(super) fn snapshot(&mut self, name: &str) {
        let place = self.phases.get(name).map_or(self.next_place, |phase| phase.place);
        let tally = mem::take(&mut self.open);
        self.add_phase(name.into(), Phase { place, tally });
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.phases.into_iter().for_each(|(name, phase)| self.add_phase(name, phase));
        merge(self.table, &mut self.open, other.open);
    }

    fn add_phase(&mut self, name: Box<str>, added: Phase) {
        if &*name == UNNAMED {
            return merge(self.table, &mut self.open, added.tally);
        }
        let phase = self.phases.entry(name).or_default();
        phase.place = phase.place.max(added.place);
        self.next_place = self.next_place.max(phase.place + 1);
        merge(self.table, &mut phase.tally, added.tally);
    }

    /// By phase, in the order of the snapshots, and then by function, group, name and label.
    pub(super) fn into_counts(self) -> Vec<Count> {
        let mut phases: Vec<_> = self.phases.into_iter().collect();
        phases.sort_by_key(|(_, phase)| phase.place);
        let tallies = phases.into_iter().map(|(name, phase)| (name, phase.tally));
        let mut counts = Vec::new();
        for (phase, tally) in tallies.chain([(UNNAMED.into(), self.open)]) {
            for (function, values) in tally {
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

fn merge(table: &Table, tally: &mut Tally, other: Tally) {
    if tally.is_empty() {
        *tally = other;
        return;
    }
    for (function, values) in other {
        file(table, tally, &function, values.into_iter().map(|((index, label), value)| (index, label, value)));
    }
}

fn file(table: &Table, tally: &mut Tally, function: &str, counts: impl Iterator<Item = (usize, &'static str, u64)>) {
    let mut counts = counts.filter(|&(.., value)| value != 0).peekable();
    if counts.peek().is_none() {
        return;
    }
    // `entry` would copy the name even when it is known.
    let values = match tally.get_mut(function) {
        Some(values) => values,
        None => tally.entry(function.into()).or_default(),
    };
    counts.for_each(|(index, label, value)| {
        table.descriptor(index).accumulate(values.entry((index, label)).or_default(), value);
    });
}
