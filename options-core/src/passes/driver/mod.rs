//! Runs a pipeline over a compiler's own IR.

mod compiler;
mod dump;
mod options;
mod run;
mod selection;
mod times;

use std::fmt;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};

pub use self::compiler::Compiler;
pub use self::options::{DriverOptions, PrintChanged};
use self::run::Run;
use self::selection::Selection;
use self::times::Recorder;
pub use self::times::{PassTime, PassTimes};
use super::pipeline::Pipeline;
use crate::error::Error;

/// Runs a pipeline through a [`Compiler`], and does what the [`DriverOptions`] ask.
///
/// ```
/// use std::io::{self, Write};
///
/// use options_core::CompilerOptions;
/// use options_core::passes::{Compiler, Driver, DriverOptions, PassRegistry};
///
/// #[derive(PassRegistry)]
/// #[passes(levels("text", "line"), level = "line")]
/// enum Pass {
///     Shout,
/// }
///
/// struct Lines(Vec<String>);
///
/// impl Compiler for Lines {
///     type Pass = Pass;
///     type Unit = std::ops::Range<usize>;
///     type Error = io::Error;
///
///     fn units(&mut self, _level: &str, outer: &Self::Unit) -> Vec<Self::Unit> {
///         outer.clone().map(|line| line..line + 1).collect()
///     }
///
///     fn run(&mut self, Pass::Shout: &Pass, unit: &Self::Unit) -> io::Result<()> {
///         self.0[unit.start].make_ascii_uppercase();
///         Ok(())
///     }
///
///     fn name(&self, unit: &Self::Unit) -> String {
///         format!("line {}", unit.end)
///     }
///
///     fn print(&self, unit: &Self::Unit, out: &mut dyn Write) -> io::Result<()> {
///         writeln!(out, "{}", self.0[unit.clone()].join("\n"))
///     }
/// }
///
/// let options = DriverOptions::from_args(["--opt-bisect-limit=1"])?;
/// let (mut lines, mut log) = (Lines(vec!["a".into(), "b".into()]), Vec::new());
/// Driver::new(&"shout".parse()?, &options)?.run(&mut lines, &(0..2), &mut log)?;
/// assert_eq!(lines.0, ["A", "b"]);
/// assert!(log.ends_with(b"BISECT: NOT running pass (2) shout on line 2\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Driver<P> {
    pipeline: Pipeline<P>,
    selection: Selection,
    has_printed_pipeline: AtomicBool,
    shared: Arc<Shared>,
}

/// What a driver has in common with those that [`Driver::with_pipeline`] makes of it.
struct Shared {
    options: DriverOptions,
    optional_runs: AtomicUsize,
    recorder: Option<Recorder>,
}

impl<P> Driver<P> {
    /// Checks the options against the registry that the pipeline came from.
    ///
    /// # Errors
    ///
    /// If a flag names no pass or alias, `--disable-pass` names a required pass, or the pipeline still has an alias to
    /// [`expand`](Pipeline::expand).
    pub fn new(pipeline: &Pipeline<P>, options: &DriverOptions) -> Result<Self, Error> {
        let shared =
            Shared { options: options.clone(), optional_runs: AtomicUsize::new(0), recorder: Recorder::new(options) };
        Self::sharing(pipeline, Arc::new(shared))
    }

    /// A driver for another pipeline, such as a JIT's next tier. The two share their options, bisection's count and
    /// the times.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn with_pipeline(&self, pipeline: &Pipeline<P>) -> Result<Self, Error> {
        Self::sharing(pipeline, self.shared.clone())
    }

    fn sharing(pipeline: &Pipeline<P>, shared: Arc<Shared>) -> Result<Self, Error> {
        let selection = Selection::new(pipeline, &shared.options)?;
        Ok(Self { pipeline: pipeline.clone(), selection, has_printed_pipeline: AtomicBool::new(false), shared })
    }

    /// Runs the pipeline on a unit of the outermost level, and then reports the times, even after a failure.
    ///
    /// Whatever the flags print goes to `out`. So does a line that names the pass and the unit, if one fails or panics.
    ///
    /// # Errors
    ///
    /// The first error of the compiler, of the writer or of saving the trace.
    pub fn run<C>(&mut self, compiler: &mut C, unit: &C::Unit, out: &mut dyn Write) -> Result<(), C::Error>
    where
        C: Compiler<Pass = P>,
    {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.run_shared(compiler, unit, out)));
        let reported = self.finish(out);
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))?;
        Ok(reported?)
    }

    /// As [`run`](Self::run), for one of many runs, on any thread. It leaves the times to [`finish`](Self::finish).
    ///
    /// # Errors
    ///
    /// The first error of the compiler or of the writer.
    pub fn run_shared<C>(&self, compiler: &mut C, unit: &C::Unit, out: &mut dyn Write) -> Result<(), C::Error>
    where
        C: Compiler<Pass = P>,
    {
        Run::new(self, compiler, out).pipeline(unit)
    }

    /// Writes the table of `--time-passes` to `out` and saves `--time-trace`, both for all runs so far.
    ///
    /// Runs that are still unreported when the last driver that shares them is dropped are reported then, with the
    /// table on standard error.
    ///
    /// # Errors
    ///
    /// Those of the writer, or of saving the trace.
    pub fn finish(&self, out: &mut dyn Write) -> io::Result<()> {
        self.shared.recorder.as_ref().map_or(Ok(()), |recorder| recorder.report(out))
    }

    /// The times of all runs so far. They are taken only under `--time-passes` or `--time-trace`.
    pub fn times(&self) -> PassTimes {
        self.shared.recorder.as_ref().map(Recorder::times).unwrap_or_default()
    }
}

impl<P> fmt::Debug for Driver<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver")
            .field("pipeline", &self.pipeline)
            .field("options", &self.shared.options)
            .finish_non_exhaustive()
    }
}
