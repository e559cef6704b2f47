//! The trait through which the driver reaches a compiler's IR.

use std::io::{self, Write};

use crate::passes::element::Element;

/// What a [`Driver`](super::Driver) needs of a compiler: the units of each level, and a way to run a pass on one.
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
    /// Any error ends the pipeline, and is what [`Driver::run`](super::Driver::run) returns.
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

    /// [`should_run`](Self::should_run), for a decision that can fail. The driver calls this one.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    fn try_should_run(&mut self, pass: &Self::Pass, unit: &Self::Unit) -> Result<bool, Self::Error> {
        Ok(self.should_run(pass, unit))
    }

    /// Called before each pass that is not skipped. Its time is not the pass's.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    fn before_pass(&mut self, _pass: &Self::Pass, _unit: &Self::Unit) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Called after each pass that succeeds. Its time is not the pass's.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    fn after_pass(&mut self, _pass: &Self::Pass, _unit: &Self::Unit) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Checks the unit's IR for `--verify-each`. The pass that just ran may have deleted the unit.
    ///
    /// # Errors
    ///
    /// If the IR is broken. The default always fails, so that the flag never seems to have checked what it has not.
    fn verify_unit(&mut self, _unit: &Self::Unit) -> Result<(), Self::Error> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this compiler has no verifier for `--verify-each`").into())
    }

    /// What starts a comment in the IR, such as LLVM's `;`. It goes before each `*** IR Dump`, so that a dump reads back.
    fn comment_mark(&self) -> &str {
        ""
    }

    /// The level whose units `--filter-print-funcs` chooses by name.
    ///
    /// If the language has no such level, each unit is chosen by its own name.
    fn function_level(&self) -> &str {
        "function"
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
