//! Ready-made options for statistics.

use std::path::{Path, PathBuf};

use options_derive::{CompilerOptions, OptionValue};

use super::collector::Counters;
use super::descriptor::Statistics;
use super::report::Report;
use crate::error::{Error, Mistakes};
use crate::output::{self, Output, STANDARD_ERROR};
use crate::value::FlagSet;

/// A flag of `--statistics`. Each turns counting on.
///
/// `Enabled` and `CsvOutput` have libFirm's bits, and the others avoid the rest of libFirm's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, OptionValue)]
#[non_exhaustive]
pub enum StatisticsFlag {
    /// Print the totals.
    Enabled = 0x1,
    /// Print a section for each phase.
    PerPhase = 0x100,
    /// Print a section for each function.
    PerFunction = 0x200,
    /// Print a row for each label.
    PerLabel = 0x400,
    /// Print the counters that are 0 too.
    Unfired = 0x800,
    /// Write every count to `statistics.csv`.
    CsvOutput = 0x1000_0000,
    /// Write the totals to `statistics.json`.
    JsonOutput = 0x2000_0000,
}

/// Optimization statistics.
#[derive(Clone, Debug, PartialEq, Eq, CompilerOptions)]
#[non_exhaustive]
pub struct StatisticsOptions {
    /// Count what the optimizations do, and report it.
    #[option(untracked, value_name = "FLAGS", bare = [StatisticsFlag::Enabled])]
    pub statistics: FlagSet<StatisticsFlag>,

    /// Append the rows to this file, not to standard error. `-` is standard output.
    #[option(untracked, output)]
    pub statistics_file: Option<PathBuf>,

    /// Write every count as CSV to this file. `-` is standard output.
    #[option(untracked, output = Self::csv_path)]
    pub statistics_csv_file: Option<PathBuf>,

    /// Write the totals as JSON to this file. `-` is standard output.
    #[option(untracked, output = Self::json_path)]
    pub statistics_json_file: Option<PathBuf>,
}

impl StatisticsOptions {
    /// Counters that are on if any flag or path asks for a report.
    pub fn counters<S: Statistics>(&self) -> Counters<S> {
        if self.paths().iter().any(Option::is_some) { Counters::on() } else { Counters::off() }
    }

    /// Writes the reports that the options ask for. Rows are appended, and CSV and JSON replace their files atomically.
    ///
    /// ```
    /// use options_core::CompilerOptions;
    /// use options_core::stats::{Statistics, StatisticsOptions};
    ///
    /// #[derive(Statistics)]
    /// enum Licm {
    ///     /// Instructions hoisted
    ///     Hoisted,
    /// }
    ///
    /// #[derive(CompilerOptions)]
    /// struct Options {
    ///     #[option(flatten)]
    ///     stats: StatisticsOptions,
    /// }
    ///
    /// let options = Options::from_args(["--statistics=per-function"])?;
    /// let mut counters = options.stats.counters::<Licm>();
    /// counters.increment(Licm::Hoisted);
    /// options.stats.write(&counters.report())?; // 1 licm - Instructions hoisted
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With a mistake for each report that cannot be written. The others are written all the same.
    pub fn write<S>(&self, report: &Report<S>) -> Result<(), Error> {
        let has = |flag| self.statistics.contains(flag);
        let rows = report
            .rows()
            .per_phase(has(StatisticsFlag::PerPhase))
            .per_function(has(StatisticsFlag::PerFunction))
            .per_label(has(StatisticsFlag::PerLabel))
            .unfired(has(StatisticsFlag::Unfired));
        let [rows_path, csv_path, json_path] = self.paths();
        let append_rows = |path| Output::append(path, "statistics")?.write_lines(rows.to_string().as_bytes());
        let outcomes = [
            rows_path.map_or(Ok(()), append_rows),
            csv_path.map_or(Ok(()), |path| output::replace(path, "statistics", report.to_csv().as_bytes())),
            json_path.map_or(Ok(()), |path| output::replace(path, "statistics", report.to_json().as_bytes())),
        ];
        let mut mistakes = Mistakes::default();
        outcomes.into_iter().filter_map(Result::err).for_each(|error| mistakes.append(error.into_mistakes()));
        mistakes.into_result()
    }

    /// Where the rows, the CSV and the JSON go, if they are asked for.
    fn paths(&self) -> [Option<&Path>; 3] {
        let flags_for_rows = self.statistics - StatisticsFlag::CsvOutput - StatisticsFlag::JsonOutput;
        let rows = self.statistics_file.as_deref().or((!flags_for_rows.is_empty()).then(|| Path::new(STANDARD_ERROR)));
        [rows, self.csv_path(), self.json_path()]
    }

    fn csv_path(&self) -> Option<&Path> {
        self.statistics_csv_file.as_deref().or(self.usual_path(StatisticsFlag::CsvOutput, "statistics.csv"))
    }

    fn json_path(&self) -> Option<&Path> {
        self.statistics_json_file.as_deref().or(self.usual_path(StatisticsFlag::JsonOutput, "statistics.json"))
    }

    fn usual_path(&self, flag: StatisticsFlag, name: &'static str) -> Option<&Path> {
        self.statistics.contains(flag).then(|| Path::new(name))
    }
}
