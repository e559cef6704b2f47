//! How long the passes took: a table, and a trace of each run.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::options::DriverOptions;
use crate::output;
use crate::value::json::Text;

/// The table of `--time-passes`, from [`Driver::times`](super::Driver::times). `Display` writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PassTimes(Vec<PassTime>);

/// A row of [`PassTimes`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassTime {
    /// The name of a pass, or `require<analysis>` or `invalidate<analysis>`.
    pub name: String,
    /// The wall-clock time of all its runs, on all threads.
    pub time: Duration,
    /// How often it ran, counting a run that failed.
    pub runs: u64,
}

impl PassTimes {
    /// The rows, slowest first.
    pub fn rows(&self) -> &[PassTime] {
        &self.0
    }
}

impl fmt::Display for PassTimes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = PassTime {
            name: "total".to_owned(),
            time: self.0.iter().map(|row| row.time).sum(),
            runs: self.0.iter().map(|row| row.runs).sum(),
        };
        writeln!(f, "{:>12} {:>6} {:>8}  pass", "ms", "%", "runs")?;
        for PassTime { name, time, runs } in self.0.iter().chain([&total]) {
            let share = if total.time.is_zero() { 0.0 } else { 100.0 * time.div_duration_f64(total.time) };
            writeln!(f, "{:12.3} {share:6.1} {runs:8}  {name}", time.as_secs_f64() * 1e3)?;
        }
        Ok(())
    }
}

/// Collects the times of every thread.
pub(super) struct Recorder {
    prints_table: bool,
    trace_path: Option<PathBuf>,
    started: Instant,
    records: Mutex<Records>,
}

#[derive(Default)]
struct Records {
    /// By name, the time taken and the number of runs.
    totals: BTreeMap<String, (Duration, u64)>,
    /// The trace's events as JSON, between commas.
    events: String,
    thread_numbers: HashMap<ThreadId, usize>,
    is_unreported: bool,
}

impl Recorder {
    /// There is none unless a flag asks for times, since some targets have no clock.
    pub(super) fn new(options: &DriverOptions) -> Option<Self> {
        (options.time_passes || options.time_trace.is_some()).then(|| Self {
            prints_table: options.time_passes,
            trace_path: options.time_trace.clone(),
            started: Instant::now(),
            records: Mutex::default(),
        })
    }

    /// Adds a run that has just ended.
    pub(super) fn record(&self, name: &str, unit: &str, start: Instant) {
        let time = start.elapsed();
        let mut records = self.records();
        records.is_unreported = true;
        let (total, runs) = records.totals.entry(name.to_owned()).or_default();
        (*total, *runs) = (*total + time, *runs + 1);
        if self.trace_path.is_some() {
            let next_number = records.thread_numbers.len() + 1;
            let thread = *records.thread_numbers.entry(thread::current().id()).or_insert(next_number);
            let [start, time] = [start - self.started, time].map(|time| time.as_nanos() as f64 / 1e3);
            let (name, unit) = (Text(name), Text(unit));
            let event = format!(
                r#"{{"args":{{"detail":{unit}}},"dur":{time:?},"name":{name},"ph":"X","pid":1,"tid":{thread},"ts":{start:?}}}"#
            );
            let separator = if records.events.is_empty() { "" } else { ",\n" };
            records.events.extend([separator, &event]);
        }
    }

    pub(super) fn times(&self) -> PassTimes {
        let row = |(name, &(time, runs)): (&String, _)| PassTime { name: name.clone(), time, runs };
        let mut rows: Vec<PassTime> = self.records().totals.iter().map(row).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.time));
        PassTimes(rows)
    }

    /// Writes the table and the trace. A failure of one does not cost the other.
    pub(super) fn report(&self, out: &mut dyn Write) -> io::Result<()> {
        self.records().is_unreported = false;
        let table = if self.prints_table { out.write_all(self.times().to_string().as_bytes()) } else { Ok(()) };
        let Some(path) = &self.trace_path else { return table };
        let trace = format!("{{\"traceEvents\":[\n{}\n]}}\n", self.records().events);
        output::replace(path, "the time trace", trace.as_bytes())
            .map_err(|error| io::Error::other(error.mistakes()[0].message()))
            .and(table)
    }

    fn records(&self) -> MutexGuard<'_, Records> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Times that were asked for are not lost when `?` or a panic skips [`Driver::finish`](super::Driver::finish).
impl Drop for Recorder {
    fn drop(&mut self) {
        let is_unreported = self.records().is_unreported;
        if is_unreported && let Err(error) = self.report(&mut io::stderr()) {
            let _ = writeln!(io::stderr(), "error: {error}");
        }
    }
}
