//! One run of a pipeline over one unit.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::Driver;
use super::compiler::Compiler;
use super::dump::{self, FunctionFilter, Shown};
use super::options::{DriverOptions, PrintChanged};
use crate::passes::element::{Element, Elements};
use crate::passes::index::OUTERMOST;
use crate::passes::tree::ElementKind;
use crate::text::Escaped;

pub(super) struct Run<'a, C: Compiler> {
    driver: &'a Driver<C::Pass>,
    options: &'a DriverOptions,
    filter: FunctionFilter<'a>,
    compiler: &'a mut C,
    out: &'a mut dyn Write,
}

/// A pass or an analysis on a unit.
struct Step<'a, P> {
    element: &'a Element<'a, P>,
    unit_name: String,
}

impl<'a, P> Step<'a, P> {
    fn new<C: Compiler>(element: &'a Element<'a, P>, compiler: &C, unit: &C::Unit) -> Self {
        Self { element, unit_name: compiler.name(unit) }
    }
}

impl<P> Display for Step<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.element.label(), Escaped(self.unit_name.as_bytes()))
    }
}

impl<'a, C: Compiler> Run<'a, C> {
    pub(super) fn new(driver: &'a Driver<C::Pass>, compiler: &'a mut C, out: &'a mut dyn Write) -> Self {
        let options = &driver.shared.options;
        let filter = FunctionFilter { index: &driver.pipeline.passes().index, functions: &options.filter_print_funcs };
        Self { driver, options, filter, compiler, out }
    }

    pub(super) fn pipeline(&mut self, unit: &C::Unit) -> Result<(), C::Error> {
        let pipeline = &self.driver.pipeline;
        if self.options.print_pipeline_passes && !self.driver.has_printed_pipeline.swap(true, Ordering::Relaxed) {
            self.line(pipeline.canonical())?;
        }
        let shown = self.filter.shown(self.compiler, unit, OUTERMOST, None);
        if self.options.print_changed.is_some_and(|style| !style.is_quiet()) {
            self.dump("At Start", unit, shown)?;
        }
        if self.options.verify_each {
            let activity =
                |compiler: &C| format!("verifying {}, before any pass", Escaped(compiler.name(unit).as_bytes()));
            self.attempt(activity, |run| run.compiler.verify_unit(unit))?;
        }
        self.list(pipeline.elements(), unit, shown)
    }

    fn list(&mut self, elements: Elements<'_, C::Pass>, unit: &C::Unit, shown: Shown) -> Result<(), C::Error> {
        for element in elements {
            match (element.kind(), element.pass()) {
                (ElementKind::Pass, Some(pass)) => self.pass(&element, pass, unit, shown)?,
                (_, Some(analysis)) => self.analysis(&element, analysis, unit)?,
                (_, None) if element.container().changes_level() => {
                    let level = self.filter.index.containers[element.id()].inner;
                    for inner in self.compiler.units(element.level(), unit) {
                        let shown = self.filter.shown(self.compiler, &inner, level, Some(shown));
                        self.enter(&element, &inner, shown)?;
                    }
                }
                (_, None) => self.enter(&element, unit, shown)?,
            }
        }
        Ok(())
    }

    fn enter(&mut self, container: &Element<'_, C::Pass>, unit: &C::Unit, shown: Shown) -> Result<(), C::Error> {
        let mut runs = 0;
        while self.compiler.should_enter(container, unit, runs) {
            self.list(container.children(), unit, shown)?;
            runs += 1;
        }
        Ok(())
    }

    fn analysis(&mut self, element: &Element<'_, C::Pass>, analysis: &C::Pass, unit: &C::Unit) -> Result<(), C::Error> {
        let unit_name = if self.options.time_trace.is_some() { self.compiler.name(unit) } else { String::new() };
        let activity = |compiler: &C| format!("running {}", Step::new(element, compiler, unit));
        self.attempt(activity, |run| {
            run.timed(element.label(), &unit_name, |compiler| {
                if element.kind() == ElementKind::Require {
                    return compiler.require(analysis, unit);
                }
                compiler.invalidate(analysis, unit);
                Ok(())
            })
        })
    }

    fn pass(
        &mut self,
        element: &Element<'_, C::Pass>,
        pass: &C::Pass,
        unit: &C::Unit,
        shown: Shown,
    ) -> Result<(), C::Error> {
        let (options, selection, id) = (self.options, &self.driver.selection, element.id());
        let is_optional = element.descriptor().is_some_and(|descriptor| !descriptor.is_required);
        if is_optional && selection.disabled.contains(&id) {
            return Ok(());
        }
        let activity = |compiler: &C| format!("deciding whether to run {}", Step::new(element, compiler, unit));
        if !self.attempt(activity, |run| run.compiler.try_should_run(pass, unit))? {
            return Ok(());
        }
        // The unit is named now, since the pass can rename or delete it, and a panic can leave it in pieces.
        let step = Step::new(element, self.compiler, unit);
        if is_optional && !self.bisect(&step)? {
            return Ok(());
        }
        self.attempt(|_| format!("running pass {step}"), |run| run.observed(&step, pass, unit, shown))?;
        if options.verify_each {
            self.attempt(|_| format!("verifying the result of pass {step}"), |run| run.compiler.verify_unit(unit))?;
        }
        Ok(())
    }

    /// Runs a pass between its hooks and dumps.
    fn observed(
        &mut self,
        step: &Step<'_, C::Pass>,
        pass: &C::Pass,
        unit: &C::Unit,
        shown: Shown,
    ) -> Result<(), C::Error> {
        let (options, selection, id) = (self.options, &self.driver.selection, step.element.id());
        self.compiler.before_pass(pass, unit)?;
        if options.print_before_all || selection.print_before.contains(&id) {
            self.dump(format_args!("Before {step}"), unit, shown)?;
        }
        let before = if options.print_changed.is_some() { self.filter.ir(self.compiler, unit, shown)? } else { None };
        self.timed(step.element.label(), &step.unit_name, |compiler| compiler.run(pass, unit))?;
        if options.print_after_all || selection.print_after.contains(&id) {
            self.dump(format_args!("After {step}"), unit, shown)?;
        }
        if let Some(style) = options.print_changed {
            let after = self.filter.ir(self.compiler, unit, shown)?;
            self.dump_change(step, style, before, after)?;
        }
        self.compiler.after_pass(pass, unit)
    }

    /// Counts a run, and returns whether it is within the limit.
    fn bisect(&mut self, step: &Step<'_, C::Pass>) -> io::Result<bool> {
        let Some(limit) = self.options.opt_bisect_limit else { return Ok(true) };
        let number = self.driver.shared.optional_runs.fetch_add(1, Ordering::Relaxed) + 1;
        let is_within = limit < 0 || i64::try_from(number).is_ok_and(|number| number <= limit);
        let verb = if is_within { "running" } else { "NOT running" };
        self.line(format_args!("BISECT: {verb} pass ({number}) {step}"))?;
        Ok(is_within)
    }

    /// Says what was going on if `work` fails or panics. The compiler's error has no room for that.
    fn attempt<T>(
        &mut self,
        activity: impl FnOnce(&C) -> String,
        work: impl FnOnce(&mut Self) -> Result<T, C::Error>,
    ) -> Result<T, C::Error> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(self)));
        // The failure matters more than one to write about it.
        let _ = match outcome {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(_)) => self.line(format_args!("note: failed while {}", activity(self.compiler))),
            Err(_) => self.line(format_args!("note: panicked while {}", activity(self.compiler))),
        };
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    /// Records the time of `work`, however it ends.
    fn timed<T>(&mut self, name: &str, unit_name: &str, work: impl FnOnce(&mut C) -> T) -> T {
        let Some(recorder) = &self.driver.shared.recorder else { return work(self.compiler) };
        let start = Instant::now();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(self.compiler)));
        recorder.record(name, unit_name, start);
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    fn dump(&mut self, title: impl Display, unit: &C::Unit, shown: Shown) -> io::Result<()> {
        let Some(ir) = self.filter.ir(self.compiler, unit, shown)? else { return Ok(()) };
        dump::write(self.out, self.compiler.comment_mark(), title, &ir)
    }

    fn dump_change(
        &mut self,
        step: &Step<'_, C::Pass>,
        style: PrintChanged,
        before: Option<Vec<u8>>,
        after: Option<Vec<u8>>,
    ) -> io::Result<()> {
        let (remark, text) = match (before, after) {
            (None, None) => return Ok(()),
            (before, after) if before == after && style.is_quiet() => return Ok(()),
            (before, after) if before == after => (" omitted because no change", Vec::new()),
            (before, after) if style.is_diff() => {
                ("", dump::diff(&before.unwrap_or_default(), &after.unwrap_or_default()))
            }
            (_, after) => ("", after.unwrap_or_default()),
        };
        dump::write(self.out, self.compiler.comment_mark(), format_args!("After {step}{remark}"), &text)
    }

    /// It is one write, so that the lines of threads stay whole.
    fn line(&mut self, text: impl Display) -> io::Result<()> {
        self.out.write_all(format!("{text}\n").as_bytes())
    }
}
