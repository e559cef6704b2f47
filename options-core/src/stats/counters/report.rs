//! Counts to ask about and to write.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use super::clashes::check_merged_keys;
use super::descriptor::{CounterTable, Includes, StatisticDescriptor, Statistics};
use super::ledger::{Count, Ledger, Place};
use super::rows::{Rows, Total};
use crate::error::Error;
use crate::stats::cells::Cells;
use crate::stats::json;
use crate::value::Value;
use crate::value::json::Text;

/// What [`Counters`](crate::stats::Counters) held at one moment. Equal counts give equal text in every format.
///
/// A `Report` without a type takes the counts of any enums: see [`merge`](Report::merge).
///
/// ```
/// use options_core::stats::{Counters, Statistics};
///
/// #[derive(Statistics)]
/// enum Dce {
///     Removed,
/// }
///
/// let mut counters = Counters::<Dce>::on();
/// counters.enter_function("main");
/// counters.record_labelled(Dce::Removed, "load", 2);
/// counters.snapshot("early");
/// counters.increment(Dce::Removed);
/// counters.snapshot("late");
///
/// let report = counters.report();
/// assert_eq!(report.in_phase("late").total(Dce::Removed), 1);
/// assert_eq!(report.to_json(), "{\n\t\"dce.removed\": 3\n}\n");
/// assert_eq!(
///     report.to_csv(),
///     "phase,function,group,name,label,kind,value\n\
///      early,main,dce,removed,load,sum,2\n\
///      late,main,dce,removed,,sum,1\n",
/// );
/// ```
#[must_use]
pub struct Report<S = ()> {
    counts: Vec<Count>,
    /// Those of every enum that it is about, each once.
    tables: Vec<&'static CounterTable>,
    phases: BTreeMap<Box<str>, Place>,
    statistics: PhantomData<fn() -> S>,
}

impl<S: Statistics> Report<S> {
    pub(super) fn of(ledger: Ledger) -> Self {
        let (tables, phases) = (S::__TABLE.chain().collect(), ledger.places());
        Self { counts: ledger.into_counts(), tables, phases, statistics: PhantomData }
    }

    /// A counter's sum or maximum over the whole report.
    pub fn total<C: Statistics>(&self, counter: C) -> u64
    where
        S: Includes<C>,
    {
        self.total_of(counter.descriptor())
    }
}

impl Report {
    /// An empty report, for the counts of enums that do not know each other.
    pub fn new() -> Self {
        Self { counts: Vec::new(), tables: Vec::new(), phases: BTreeMap::new(), statistics: PhantomData }
    }

    /// Takes in the counts of any report, matching phases, functions, counters and labels by name.
    ///
    /// The order of merging does not change the result.
    ///
    /// ```
    /// use options_core::stats::{Counters, Report, Statistics};
    ///
    /// #[derive(Statistics)]
    /// enum Host {
    ///     Folded,
    /// }
    ///
    /// #[derive(Statistics)]
    /// enum PlugIn {
    ///     Tiled,
    /// }
    ///
    /// let (mut host, mut plug_in) = (Counters::<Host>::on(), Counters::<PlugIn>::on());
    /// host.record(Host::Folded, 2);
    /// plug_in.increment(PlugIn::Tiled);
    ///
    /// let mut report = Report::new();
    /// report.merge(&host.report())?;
    /// report.merge(&plug_in.report())?;
    /// assert_eq!(report.rows().to_string(), "2 host    - folded\n1 plug-in - tiled\n");
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If two different enums have a counter with the same `group.name`. The error names both, and nothing is merged.
    pub fn merge<S>(&mut self, other: &Report<S>) -> Result<(), Error> {
        let is_new = |table: &&CounterTable| {
            !self
                .tables
                .iter()
                .any(|known| (known.declaring_type, known.counters) == (table.declaring_type, table.counters))
        };
        let added: Vec<_> = other.tables.iter().copied().filter(is_new).collect();
        check_merged_keys(&self.tables, &added)?;
        self.tables.extend(added);

        for (name, &added) in &other.phases {
            self.phases.entry(name.clone()).and_modify(|place| *place = place.merged(added)).or_insert(added);
        }
        self.counts.extend_from_slice(&other.counts);
        let position = |count: &Count| self.phases.get(&count.phase).map_or(usize::MAX, |place| place.position);
        self.counts.sort_by(|a, b| position(a).cmp(&position(b)).then_with(|| subject(a).cmp(&subject(b))));
        self.counts.dedup_by(|later, kept| {
            let is_same = subject(later) == subject(kept);
            if is_same {
                kept.counter.accumulate(&mut kept.value, later.value);
            }
            is_same
        });
        Ok(())
    }

    /// A counter's sum or maximum over the whole report. It is 0 if no report of its enum was merged.
    pub fn total(&self, counter: impl Statistics) -> u64 {
        self.total_of(counter.descriptor())
    }
}

impl Default for Report {
    fn default() -> Self {
        Self::new()
    }
}

/// What a count is about. No two of a report have the same.
fn subject(count: &Count) -> (&str, &str, (&str, &str), &str) {
    (&count.phase, &count.function, count.counter.rank(), count.label)
}

impl<S> Report<S> {
    /// Every count: by phase, in the order of the snapshots, and then by function, group, name and label.
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }

    fn total_of(&self, counter: &StatisticDescriptor) -> u64 {
        let mut total = 0;
        let counts = self.counts.iter().filter(|count| count.counter == counter);
        counts.for_each(|count| counter.accumulate(&mut total, count.value));
        total
    }

    /// The part that the snapshots of this name took.
    pub fn in_phase(&self, phase: &str) -> Self {
        self.select(|count| count.phase() == phase)
    }

    /// The part that was counted in this function.
    pub fn in_function(&self, function: &str) -> Self {
        self.select(|count| count.function() == function)
    }

    /// The part that was counted under this label.
    pub fn with_label(&self, label: &str) -> Self {
        self.select(|count| count.label == label)
    }

    fn select(&self, is_kept: impl Fn(&Count) -> bool) -> Self {
        let counts: Vec<_> = self.counts.iter().filter(|count| is_kept(count)).cloned().collect();
        let phases =
            counts.chunk_by(|a, b| a.phase == b.phase).filter_map(|run| self.phases.get_key_value(&run[0].phase));
        let phases = phases.map(|(name, &place)| (name.clone(), place)).collect();
        Self { counts, tables: self.tables.clone(), phases, statistics: PhantomData }
    }

    /// LLVM's text: a row for each counter that fired. More can be asked of the result.
    pub fn rows(&self) -> Rows<'_> {
        Rows::new(&self.tables, &self.counts)
    }

    /// LLVM's JSON: one flat object from `group.name` to the total, for each counter that fired.
    ///
    /// If a total is above 2^53, the object ends with `"lossy": true` and `"text"`, which has such totals as strings.
    pub fn to_json(&self) -> String {
        json(&self.rows().totals())
    }

    /// A header, and a row for each of the [`counts`](Self::counts).
    ///
    /// Text that a spreadsheet would evaluate, or that starts with `'`, has a `'` put before it.
    pub fn to_csv(&self) -> String {
        csv(&self.counts)
    }
}

fn json(totals: &[Total]) -> String {
    let mut out = b"{\n".to_vec();
    for (position, total) in totals.iter().enumerate() {
        let comma = if position == 0 { "" } else { ",\n" };
        out.extend(format!("{comma}\t{}: {}", Text(total.counter.key()), total.value).bytes());
    }
    json::write_lossy(&mut out, "\n\t", totals.iter().map(|total| (total.counter.key(), Value::from(total.value))));
    out.extend_from_slice(b"\n}\n");
    String::from_utf8(out).expect("JSON is UTF-8")
}

fn csv(counts: &[Count]) -> String {
    let (mut cells, mut out) = (Cells::new(), b"phase,function,group,name,label,kind,value\n".to_vec());
    for count @ Count { counter, label, value, .. } in counts {
        let kind = if counter.keeps_maximum() { "max" } else { "sum" };
        for text in [count.phase(), count.function(), counter.group(), counter.name(), label, kind] {
            cells.text(text);
        }
        cells.number(value);
        cells.end_row(&mut out);
    }
    String::from_utf8(out).expect("every cell is UTF-8")
}

// Deriving these would ask them of `S` too.

impl<S> Clone for Report<S> {
    fn clone(&self) -> Self {
        Self { counts: self.counts.clone(), tables: self.tables.clone(), phases: self.phases.clone(), ..*self }
    }
}

impl<S> PartialEq for Report<S> {
    fn eq(&self, other: &Self) -> bool {
        self.counts == other.counts
    }
}

impl<S> Eq for Report<S> {}

impl<S> fmt::Debug for Report<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Report").field(&self.counts).finish()
    }
}
