//! The value that a compiler counts in.

use std::marker::PhantomData;
use std::{fmt, mem};

use super::descriptor::{CounterTable, Includes, StatisticDescriptor, Statistics};
use super::labels::Labels;
use super::ledger::{Ledger, UNNAMED};
use super::report::Report;

/// The counts of `S` and of the enums that it continues.
///
/// Counting takes `&mut self`, so it needs no atomic and no lock: each thread counts in a
/// [`fork`](Self::fork), and the results [`merge`](Self::merge). A sum stops at `u64::MAX`.
/// The default is off.
///
/// ```
/// use options_core::stats::{Counters, Statistics};
///
/// #[derive(Statistics)]
/// enum Stat {
///     Folded,
///     #[statistic(max)]
///     LoopDepth,
/// }
///
/// let mut counters = Counters::<Stat>::on();
/// for (function, depth) in [("main", 3), ("helper", 1)] {
///     counters.enter_function(function);
///     counters.record_labelled(Stat::Folded, "add", 2);
///     counters.record(Stat::LoopDepth, depth);
/// }
///
/// let report = counters.report();
/// assert_eq!((report.total(Stat::Folded), report.total(Stat::LoopDepth)), (4, 3));
/// assert_eq!(report.in_function("helper").total(Stat::LoopDepth), 1);
/// ```
pub struct Counters<S> {
    collector: Collector,
    statistics: PhantomData<fn() -> S>,
}

impl<S: Statistics> Counters<S> {
    /// Counters that count, from 0.
    pub fn on() -> Self {
        Self::from_collector(Collector::on(S::__TABLE, Ledger::new(S::__TABLE)))
    }

    /// Counters that ignore everything. They allocate nothing.
    pub fn off() -> Self {
        Self::from_collector(Collector::default())
    }

    fn from_collector(collector: Collector) -> Self {
        Self { collector, statistics: PhantomData }
    }

    /// Whether they count. Ask before working out a costly value.
    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.collector.breakdown.is_some()
    }

    /// Records 1.
    #[inline]
    pub fn increment<C: Statistics>(&mut self, counter: C)
    where
        S: Includes<C>,
    {
        self.record(counter, 1);
    }

    /// Adds the value or, if the counter is declared `max`, keeps it if it is the largest.
    #[inline]
    pub fn record<C: Statistics>(&mut self, counter: C, value: u64)
    where
        S: Includes<C>,
    {
        // When off there are no counts, so the bounds check is the only branch.
        if let Some(count) = self.collector.recent.get_mut(C::__TABLE.first + counter.__position()) {
            counter.descriptor().accumulate(count, value);
        }
    }

    /// As [`record`](Self::record), under a label such as an opcode. It counts toward the counter's total too.
    #[inline]
    pub fn record_labelled<C: Statistics>(&mut self, counter: C, label: &'static str, value: u64)
    where
        S: Includes<C>,
    {
        if let Some(breakdown) = &mut self.collector.breakdown {
            let counter = counter.descriptor();
            match breakdown.labels.peek(counter, label) {
                Some(count) => counter.accumulate(count, value),
                None => breakdown.record_labelled(counter, label, value),
            }
        }
    }

    /// Counts what follows for this function, and leaves the current one. A function can be entered again.
    #[inline]
    pub fn enter_function(&mut self, name: &str) {
        if self.is_enabled() {
            self.collector.enter(name);
        }
    }

    /// Counts what follows for no function.
    #[inline]
    pub fn leave_function(&mut self) {
        self.enter_function(UNNAMED);
    }

    /// Ends a phase: what was counted since the last snapshot goes under this name.
    ///
    /// A name that was used before adds to that phase, so a pass can be a phase of every function.
    #[inline]
    pub fn snapshot(&mut self, phase: &str) {
        if let Some(breakdown) = self.collector.file_recent() {
            breakdown.ledger.snapshot(phase);
        }
    }

    /// Counters for another thread: on if these are, at 0, and in no function.
    ///
    /// ```
    /// # use options_core::stats::{Counters, Statistics};
    /// # #[derive(Statistics)]
    /// # enum Stat { Folded }
    /// let mut counters = Counters::<Stat>::on();
    /// let mut fork = counters.fork();
    /// let worker = std::thread::spawn(move || {
    ///     fork.increment(Stat::Folded);
    ///     fork
    /// });
    /// counters.increment(Stat::Folded);
    /// counters.merge(worker.join().unwrap());
    /// assert_eq!(counters.report().total(Stat::Folded), 2);
    /// ```
    #[must_use]
    pub fn fork(&self) -> Self {
        let breakdown = self.collector.breakdown.as_ref();
        breakdown.map_or_else(Self::off, |breakdown| {
            Self::from_collector(Collector::on(S::__TABLE, breakdown.ledger.fork()))
        })
    }

    /// Takes in the counts of another, matching phases, functions and labels by name.
    ///
    /// The order of merging does not change a report. Counters that are off come on if the others are.
    pub fn merge(&mut self, mut other: Self) {
        other.leave_function();
        match (&mut self.collector.breakdown, other.collector.breakdown.take()) {
            (Some(breakdown), Some(others)) => breakdown.ledger.merge(others.ledger),
            (None, Some(others)) => self.collector = Collector::on(S::__TABLE, others.ledger),
            (_, None) => {}
        }
    }

    /// A copy of everything counted so far.
    pub fn report(&self) -> Report<S> {
        let mut collector = self.collector.clone();
        collector.file_recent();
        Report::new(collector.breakdown.map_or_else(Vec::new, |breakdown| breakdown.ledger.into_counts()))
    }
}

impl<S: Statistics> Default for Counters<S> {
    fn default() -> Self {
        Self::off()
    }
}

impl<S: Statistics> fmt::Debug for Counters<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counters").field("is_enabled", &self.is_enabled()).finish_non_exhaustive()
    }
}

/// [`Counters`] without its type. Counting touches one number, which is filed in the ledger, under its function and
/// phase, only when one of those ends.
#[derive(Clone, Default)]
struct Collector {
    /// The unlabelled counts that are not filed yet, by index.
    recent: Box<[u64]>,
    /// `None` while counting is off.
    breakdown: Option<Box<Breakdown>>,
}

/// What tells counts apart by function, label and phase.
#[derive(Clone)]
struct Breakdown {
    /// The function that is being counted in.
    function: String,
    labels: Labels,
    ledger: Ledger,
}

impl Collector {
    fn on(table: &'static CounterTable, ledger: Ledger) -> Self {
        let breakdown = Breakdown { function: UNNAMED.to_owned(), labels: Labels::new(), ledger };
        Self { recent: table.descriptors().map(|_| 0).collect(), breakdown: Some(Box::new(breakdown)) }
    }

    fn enter(&mut self, function: &str) {
        if let Some(breakdown) = self.file_recent() {
            function.clone_into(&mut breakdown.function);
        }
    }

    /// Moves the recent counts to the ledger.
    #[inline]
    fn file_recent(&mut self) -> Option<&mut Breakdown> {
        let breakdown = self.breakdown.as_deref_mut()?;
        breakdown.file(&mut self.recent);
        Some(breakdown)
    }
}

impl Breakdown {
    #[cold]
    fn record_labelled(&mut self, counter: &StatisticDescriptor, label: &'static str, value: u64) {
        if self.labels.is_crowded() {
            self.ledger.file(&self.function, self.labels.drain());
        }
        counter.accumulate(self.labels.entry(counter, label), value);
    }

    fn file(&mut self, recent: &mut [u64]) {
        let fired = recent.iter_mut().enumerate().filter(|(_, count)| **count != 0);
        let unlabelled = fired.map(|(index, count)| (index, UNNAMED, mem::take(count)));
        self.ledger.file(&self.function, unlabelled.chain(self.labels.drain()));
    }
}
