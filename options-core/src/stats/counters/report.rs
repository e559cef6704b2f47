//! Counts to ask about and to write.

use std::fmt;
use std::marker::PhantomData;

use super::descriptor::{Includes, Statistics};
use super::ledger::Count;
use super::rows::{Rows, Total};
use crate::stats::cells::Cells;
use crate::stats::json;

/// What [`Counters`](crate::stats::Counters) held at one moment. Equal counts give equal text in every format.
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
pub struct Report<S> {
    counts: Vec<Count>,
    statistics: PhantomData<fn() -> S>,
}

impl<S: Statistics> Report<S> {
    pub(super) fn new(counts: Vec<Count>) -> Self {
        Self { counts, statistics: PhantomData }
    }

    /// Every count: by phase, in the order of the snapshots, and then by function, group, name and label.
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }

    /// A counter's sum or maximum over the whole report.
    pub fn total<C: Statistics>(&self, counter: C) -> u64
    where
        S: Includes<C>,
    {
        let (counter, mut total) = (counter.descriptor(), 0);
        let counts = self.counts.iter().filter(|count| count.counter.index() == counter.index());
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
        Self::new(self.counts.iter().filter(|count| is_kept(count)).cloned().collect())
    }

    /// LLVM's text: a row for each counter that fired. More can be asked of the result.
    pub fn rows(&self) -> Rows<'_> {
        Rows::new(S::__TABLE, &self.counts)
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
        out.extend_from_slice(if position == 0 { b"\t" } else { b",\n\t" });
        json::write_string(&mut out, total.counter.key());
        out.extend_from_slice(format!(": {}", total.value).as_bytes());
    }
    let large = totals.iter().filter(|total| total.value > json::LARGEST_EXACT);
    json::write_lossy(&mut out, "\n\t", large.map(|total| (total.counter.key(), total.value)));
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

impl<S: Statistics> Clone for Report<S> {
    fn clone(&self) -> Self {
        Self::new(self.counts.clone())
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
