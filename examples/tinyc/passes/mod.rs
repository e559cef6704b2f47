//! The registry of passes, and how the library's driver reaches the IR.

pub mod dce;
pub mod fold;
pub mod inline;
pub mod unroll;
mod verify;

use std::io::{self, Write};

use options_core::passes::{Compiler, Driver, PassRegistry, Pipeline};
use options_core::{CompilerOptions, OptionValue, Resolved};

use crate::Outcome;
use crate::ir::Module;
use crate::options::Options;
use crate::report::Report;

#[derive(PassRegistry)]
#[passes(levels("module", "function"), level = "function")]
pub enum Pass {
    /// Propagates and folds constants.
    Fold,
    /// Replaces calls by their callees.
    Inline,
    /// Replaces short loops by copies of their body.
    Unroll(unroll::Parameters),
    /// Removes what nothing reads.
    Dce,
    /// Removes the functions that `main` never reaches.
    #[pass(level = "module")]
    Prune,
    /// A standard pipeline.
    #[pass(level = "module", alias)]
    Default(Standard),
}

#[derive(CompilerOptions)]
pub struct Standard {
    #[option(bare_word, default = Level::O2)]
    level: Level,
}

#[derive(OptionValue)]
#[options(rename_all = "verbatim")]
enum Level {
    O0,
    O1,
    O2,
    O3,
}

fn standard_pipeline(alias: &Pass) -> Option<String> {
    let Pass::Default(Standard { level }) = alias else { return None };
    let text = match level {
        Level::O0 => "",
        Level::O1 => "function(fold,dce),prune",
        Level::O2 => "function(inline,fold,unroll,fold,dce),prune",
        Level::O3 => "function(inline,fold,unroll,fold,unroll,fold,dce),prune",
    };
    Some(text.to_owned())
}

pub fn optimize(module: Module, options: &Resolved<Options>) -> Outcome<Module> {
    // Below `-O2` the presets turn passes off one by one, so that a flag or an override can turn one back on.
    let standard: Pipeline<Pass> = format!("default<O{}>", options.opt_level.max(2)).parse()?;
    let pipeline = options.passes.as_ref().unwrap_or(&standard).expand(standard_pipeline)?;
    let mut driver = Driver::new(&pipeline, &options.driver)?;

    let report = Report { counters: options.statistics.counters(), events: options.events.open()? };
    let mut optimizer = Optimizer { module, options, report };
    driver.run(&mut optimizer, &Unit::Module, &mut io::stderr())?;
    optimizer.report.events.finish()?;
    options.statistics.write(&optimizer.report.counters.report())?;
    Ok(optimizer.module)
}

struct Optimizer<'a> {
    module: Module,
    options: &'a Resolved<Options>,
    report: Report,
}

enum Unit {
    Module,
    Function(usize),
}

impl Compiler for Optimizer<'_> {
    type Pass = Pass;
    type Unit = Unit;
    type Error = Box<dyn std::error::Error>;

    fn units(&mut self, _level: &str, _outer: &Unit) -> Vec<Unit> {
        (0..self.module.len()).map(Unit::Function).collect()
    }

    fn run(&mut self, pass: &Pass, unit: &Unit) -> Outcome<()> {
        let report = &mut self.report;
        let &Unit::Function(index) = unit else {
            report.counters.leave_function();
            dce::prune(&mut self.module, &self.options.dce, report);
            return Ok(());
        };
        let (callees, rest) = self.module.split_at_mut(index);
        let function = &mut rest[0];
        let options = self.options.for_function(&function.name)?;
        report.counters.enter_function(&function.name);
        match pass {
            Pass::Fold => fold::run(function, &options.fold, report),
            Pass::Inline => inline::run(function, callees, &options.inline, report),
            Pass::Unroll(parameters) => unroll::run(function, parameters, &options.unroll, report),
            Pass::Dce => dce::run(function, &options.dce, report),
            Pass::Prune | Pass::Default(_) => unreachable!("a pass runs only on units of its level"),
        }
        Ok(())
    }

    fn name(&self, unit: &Unit) -> String {
        match *unit {
            Unit::Module => "the module".to_owned(),
            Unit::Function(index) => self.module[index].name.clone(),
        }
    }

    fn print(&self, unit: &Unit, out: &mut dyn Write) -> io::Result<()> {
        match *unit {
            Unit::Module => self.module.iter().try_for_each(|function| write!(out, "{function}")),
            Unit::Function(index) => write!(out, "{}", self.module[index]),
        }
    }

    fn verify_unit(&mut self, unit: &Unit) -> Outcome<()> {
        let indices = match *unit {
            Unit::Module => 0..self.module.len(),
            Unit::Function(index) => index..index + 1,
        };
        for index in indices {
            let (callees, rest) = self.module.split_at_mut(index);
            verify::function(&mut rest[0], callees)?;
        }
        Ok(())
    }

    fn comment_mark(&self) -> &str {
        "#"
    }
}
