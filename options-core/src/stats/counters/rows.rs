//! Counts as text for people.

use std::collections::BTreeMap;
use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::descriptor::{CounterTable, StatisticDescriptor};
use super::ledger::{Count, UNNAMED};
use crate::prose::summary;
use crate::text::Escaped;

/// A report as LLVM's rows of `VALUE GROUP - DESCRIPTION`, sorted by group and name. `Display` writes it.
///
/// The totals come first, and any sections for phases and functions after them.
///
/// ```
/// # use options_core::stats::{Counters, Statistics};
/// #[derive(Statistics)]
/// enum Peephole {
///     /// Constants folded
///     Folded,
/// }
///
/// let mut counters = Counters::<Peephole>::on();
/// counters.record_labelled(Peephole::Folded, "add", 9);
/// counters.record_labelled(Peephole::Folded, "mul", 3);
/// assert_eq!(
///     counters.report().rows().per_label(true).to_string(),
///     "12 peephole - Constants folded\n \
///       9 peephole - Constants folded [add]\n \
///       3 peephole - Constants folded [mul]\n",
/// );
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Rows<'r> {
    table: &'static CounterTable,
    counts: &'r [Count],
    shows_phases: bool,
    shows_functions: bool,
    shows_labels: bool,
    shows_unfired: bool,
}

/// The value of one counter, in all or under one label.
pub(super) struct Total {
    pub(super) counter: &'static StatisticDescriptor,
    label: &'static str,
    pub(super) value: u64,
}

impl<'r> Rows<'r> {
    pub(super) fn new(table: &'static CounterTable, counts: &'r [Count]) -> Self {
        Self { table, counts, shows_phases: false, shows_functions: false, shows_labels: false, shows_unfired: false }
    }

    /// Whether to add a section for each phase.
    pub fn per_phase(self, shows_phases: bool) -> Self {
        Self { shows_phases, ..self }
    }

    /// Whether to add a section for each function: in all, and in each phase that is shown.
    pub fn per_function(self, shows_functions: bool) -> Self {
        Self { shows_functions, ..self }
    }

    /// Whether to add a row for each label, under its counter's total.
    pub fn per_label(self, shows_labels: bool) -> Self {
        Self { shows_labels, ..self }
    }

    /// Whether the totals list the counters that are 0 too.
    pub fn unfired(self, shows_unfired: bool) -> Self {
        Self { shows_unfired, ..self }
    }

    pub(super) fn totals(&self) -> Vec<Total> {
        self.combine(self.table.descriptors().filter(|_| self.shows_unfired), self.counts)
    }

    fn combine<'c>(
        &self,
        listed: impl Iterator<Item = &'static StatisticDescriptor>,
        counts: impl IntoIterator<Item = &'c Count>,
    ) -> Vec<Total> {
        let mut rows = BTreeMap::new();
        let mut add = |counter: &'static StatisticDescriptor, label, value| {
            let row = rows.entry((counter.rank(), label)).or_insert(Total { counter, label, value: 0 });
            counter.accumulate(&mut row.value, value);
        };
        listed.for_each(|counter| add(counter, UNNAMED, 0));
        for count in counts {
            add(count.counter, UNNAMED, count.value);
            if self.shows_labels && count.label != UNNAMED {
                add(count.counter, count.label, count.value);
            }
        }
        rows.into_values().collect()
    }

    /// `scope` is the start of each heading.
    fn write_functions(&self, f: &mut fmt::Formatter<'_>, scope: &str, counts: &[Count]) -> fmt::Result {
        let mut functions: BTreeMap<&str, Vec<&Count>> = BTreeMap::new();
        for count in counts.iter().filter(|count| self.shows_functions && count.function() != UNNAMED) {
            functions.entry(count.function()).or_default().push(count);
        }
        functions.into_iter().try_for_each(|(function, counts)| {
            writeln!(f, "\n{scope}function {}:", Escaped(function.as_bytes()))?;
            write_rows(f, &self.combine(std::iter::empty(), counts))
        })
    }
}

impl fmt::Display for Rows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, &self.totals())?;
        self.write_functions(f, "", self.counts)?;
        for counts in self.counts.chunk_by(|a, b| a.phase == b.phase).filter(|_| self.shows_phases) {
            let scope = match counts[0].phase() {
                UNNAMED => "in no phase".to_owned(),
                phase => format!("phase {}", Escaped(phase.as_bytes())),
            };
            writeln!(f, "\n{scope}:")?;
            write_rows(f, &self.combine(std::iter::empty(), counts))?;
            self.write_functions(f, &format!("{scope}, "), counts)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn write_rows(f: &mut fmt::Formatter<'_>, rows: &[Total]) -> fmt::Result {
    let value_width = rows.iter().map(|row| row.value).max().unwrap_or(0).to_string().len();
    let group_width = rows.iter().map(|row| row.counter.group().width()).max().unwrap_or(0);
    for Total { counter, label, value } in rows {
        let (group, description) = (counter.group(), counter.description());
        let description = if description.is_empty() { counter.name().into() } else { summary(&description) };
        write!(f, "{value:value_width$} {group}{:1$} - {description}", "", group_width - group.width())?;
        if *label != UNNAMED {
            write!(f, " [{}]", Escaped(label.as_bytes()))?;
        }
        writeln!(f)?;
    }
    Ok(())
}
