//! Runs a pipeline over a compiler's own IR.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use options_derive::CompilerOptions;

use super::descriptor::{PassDescriptor, PassKind};
use super::diagnose;
use super::element::{Element, Elements};
use super::pipeline::Pipeline;
use super::registry::Passes;
use super::tree::ElementKind;
use crate::error::{Error, Mistake, MistakeKind, Mistakes};
use crate::name;
use crate::text::quoted;

/// Debugging the passes.
#[derive(Clone, Debug, PartialEq, Eq, CompilerOptions)]
#[non_exhaustive]
pub struct DriverOptions {
    /// Print the IR before each run of these passes.
    #[option(delimiter = ',', value_name = "PASS", untracked)]
    pub print_before: Vec<String>,

    /// Print the IR after each run of these passes.
    #[option(delimiter = ',', value_name = "PASS", untracked)]
    pub print_after: Vec<String>,

    /// Print the IR before every pass.
    #[option(untracked)]
    pub print_before_all: bool,

    /// Print the IR after every pass.
    #[option(untracked)]
    pub print_after_all: bool,

    /// Report the time that each pass took.
    #[option(untracked)]
    pub time_passes: bool,

    /// Number each run of an optional pass, and skip those after this one; -1 skips none.
    #[option(range = -1.., value_name = "N")]
    pub opt_bisect_limit: Option<i64>,
}

/// What a [`Driver`] needs of a compiler: the units of each level, and a way to run a pass on one.
pub trait Compiler {
    /// The passes of the pipeline.
    type Pass;

    /// A handle to a unit of any level, such as an enum of indices.
    type Unit;

    /// Why a pass failed, or why the driver could not write.
    type Error: From<io::Error>;

    /// The units of a level that are inside `outer`, in the order to visit them.
    fn units(&mut self, level: &str, outer: &Self::Unit) -> Vec<Self::Unit>;

    /// Runs a pass on a unit of its level.
    ///
    /// # Errors
    ///
    /// Any error ends the pipeline, and is what [`Driver::run`] returns.
    fn run(&mut self, pass: &Self::Pass, unit: &Self::Unit) -> Result<(), Self::Error>;

    /// What the driver's messages call the unit.
    fn name(&self, unit: &Self::Unit) -> String;

    /// Writes the unit's IR, in whole lines. The pass that just ran may have deleted the unit.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    fn print(&self, unit: &Self::Unit, out: &mut dyn Write) -> io::Result<()>;

    /// Whether the pass applies to the unit. If not, it is neither run, counted nor printed.
    ///
    /// Decline a unit that an earlier pass deleted, a pass that is off for this function, or an
    /// inner loop for a `loop-nest` pass.
    fn should_run(&mut self, _pass: &Self::Pass, _unit: &Self::Unit) -> bool {
        true
    }

    /// Whether to run a container's contents on a unit, after `runs` runs so far. By default they run once.
    ///
    /// This gives `coro-cond`, `devirt<N>` and `function<eager-inv;no-rerun>` their meaning.
    fn should_enter(&mut self, _container: &Element<'_, Self::Pass>, _unit: &Self::Unit, runs: usize) -> bool {
        runs == 0
    }

    /// Computes an analysis for `require<analysis>`. A compiler that keeps no results has nothing to do.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    fn require(&mut self, _analysis: &Self::Pass, _unit: &Self::Unit) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Drops the result of an analysis for `invalidate<analysis>`.
    fn invalidate(&mut self, _analysis: &Self::Pass, _unit: &Self::Unit) {}
}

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
    options: DriverOptions,
    optional_runs: u64,
}

impl<P> Driver<P> {
    /// Checks the options against the registry that the pipeline came from.
    ///
    /// # Errors
    ///
    /// If `--print-before` or `--print-after` names no pass, or the pipeline still has an alias to
    /// [`expand`](Pipeline::expand).
    pub fn new(pipeline: &Pipeline<P>, options: &DriverOptions) -> Result<Self, Error> {
        let mut mistakes = Mistakes::default();
        if let Some(alias) = pipeline.first_alias() {
            mistakes.add(|| diagnose::unexpanded_alias(alias));
        }
        let passes = pipeline.passes();
        for (option, names) in [("print-before", &options.print_before), ("print-after", &options.print_after)] {
            let is_pass = |name: &str| passes.index.named(name).any(|(_, pass)| is_pass(&&pass.descriptor));
            for name in names.iter().filter(|name| !is_pass(name)) {
                mistakes.add(|| no_such_pass(passes, option, name));
            }
        }
        mistakes.into_result()?;
        Ok(Self { pipeline: pipeline.clone(), options: options.clone(), optional_runs: 0 })
    }

    /// Runs the pipeline on a unit of the outermost level. Dumps, bisection's lines and the times go to `out`.
    ///
    /// Bisection's numbers go on from one call to the next. Each call reports its own times.
    ///
    /// # Errors
    ///
    /// The first error of a pass or of the writer.
    pub fn run<C>(&mut self, compiler: &mut C, unit: &C::Unit, out: &mut dyn Write) -> Result<(), C::Error>
    where
        C: Compiler<Pass = P>,
    {
        let Self { pipeline, options, optional_runs } = self;
        let mut run = Run { compiler, options, out, optional_runs, times: BTreeMap::new() };
        run.list(pipeline.elements(), unit)?;
        if options.time_passes {
            write_times(run.times, run.out)?;
        }
        Ok(())
    }
}

impl<P> fmt::Debug for Driver<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver")
            .field("pipeline", &self.pipeline)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

fn is_pass(descriptor: &&PassDescriptor) -> bool {
    descriptor.kind == PassKind::Pass
}

fn no_such_pass<P>(passes: &Passes<P>, option: &str, typed: &str) -> Mistake {
    let suggestions = name::suggest(typed.as_bytes(), passes.descriptors().filter(is_pass).map(PassDescriptor::name));
    Mistake::new(MistakeKind::UnknownPass, format!("`--{option}` names {}, which is no pass", quoted(typed)))
        .with_option(option)
        .with_text(typed.as_bytes())
        .with_suggestions(suggestions)
}

/// By name, the time taken and the number of runs.
type Times<'a> = BTreeMap<&'a str, (Duration, u64)>;

struct Run<'a, C> {
    compiler: &'a mut C,
    options: &'a DriverOptions,
    out: &'a mut dyn Write,
    optional_runs: &'a mut u64,
    times: Times<'a>,
}

impl<'a, C: Compiler> Run<'a, C> {
    fn list(&mut self, elements: Elements<'a, C::Pass>, unit: &C::Unit) -> Result<(), C::Error> {
        for element in elements {
            match (element.kind(), element.pass().zip(element.descriptor())) {
                (ElementKind::Require, Some((analysis, _))) => self.compiler.require(analysis, unit)?,
                (ElementKind::Invalidate, Some((analysis, _))) => self.compiler.invalidate(analysis, unit),
                (_, Some((pass, descriptor))) => self.pass(pass, descriptor, unit)?,
                (_, None) if element.container().changes_level() => {
                    for inner in self.compiler.units(element.level(), unit) {
                        self.enter(&element, &inner)?;
                    }
                }
                (_, None) => self.enter(&element, unit)?,
            }
        }
        Ok(())
    }

    fn enter(&mut self, container: &Element<'a, C::Pass>, unit: &C::Unit) -> Result<(), C::Error> {
        let mut runs = 0;
        while self.compiler.should_enter(container, unit, runs) {
            self.list(container.children(), unit)?;
            runs += 1;
        }
        Ok(())
    }

    fn pass(&mut self, pass: &C::Pass, descriptor: &'a PassDescriptor, unit: &C::Unit) -> Result<(), C::Error> {
        let (options, name) = (self.options, descriptor.name());
        if !self.compiler.should_run(pass, unit) || !descriptor.is_required && !self.bisect(name, unit)? {
            return Ok(());
        }
        let is_among = |names: &[String]| names.iter().any(|listed| listed == name);
        if options.print_before_all || is_among(&options.print_before) {
            self.dump("Before", name, unit)?;
        }
        let start = options.time_passes.then(Instant::now);
        self.compiler.run(pass, unit)?;
        if let Some(elapsed) = start.map(|start| start.elapsed()) {
            let (time, runs) = self.times.entry(name).or_default();
            (*time, *runs) = (*time + elapsed, *runs + 1);
        }
        if options.print_after_all || is_among(&options.print_after) {
            self.dump("After", name, unit)?;
        }
        Ok(())
    }

    /// Counts a run, and returns whether it is within the limit.
    fn bisect(&mut self, pass: &str, unit: &C::Unit) -> io::Result<bool> {
        let Some(limit) = self.options.opt_bisect_limit else { return Ok(true) };
        *self.optional_runs += 1;
        let number = *self.optional_runs;
        let is_within = u64::try_from(limit).ok().is_none_or(|limit| number <= limit);
        let verb = if is_within { "running" } else { "NOT running" };
        writeln!(self.out, "BISECT: {verb} pass ({number}) {pass} on {}", self.compiler.name(unit))?;
        Ok(is_within)
    }

    fn dump(&mut self, moment: &str, pass: &str, unit: &C::Unit) -> io::Result<()> {
        writeln!(self.out, "*** IR Dump {moment} {pass} on {} ***", self.compiler.name(unit))?;
        self.compiler.print(unit, self.out)
    }
}

/// Slowest first.
fn write_times(times: Times<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut rows: Vec<_> = times.into_iter().collect();
    rows.sort_by_key(|&(_, (time, _))| std::cmp::Reverse(time));
    let total = rows.iter().fold((Duration::ZERO, 0), |sum, (_, (time, runs))| (sum.0 + *time, sum.1 + runs));
    writeln!(out, "{:>12} {:>6} {:>8}  pass", "ms", "%", "runs")?;
    for (name, (time, runs)) in rows.into_iter().chain([("total", total)]) {
        let share = if total.0.is_zero() { 0.0 } else { 100.0 * time.div_duration_f64(total.0) };
        writeln!(out, "{:12.3} {share:6.1} {runs:8}  {name}", time.as_secs_f64() * 1e3)?;
    }
    Ok(())
}
