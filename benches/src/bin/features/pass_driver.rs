//! Running `default<O2>` through passes that do nothing, which leaves the driver's own work.

use std::hint::black_box;
use std::io::{self, Write};

use options_core::CompilerOptions;
use options_core::passes::{Compiler, Driver, DriverOptions, Pipeline};

use crate::llvm::{O2, Pass};
use crate::probe::Probe;

/// Each function is a component of its own, and has one loop.
struct Module {
    functions: usize,
}

impl Compiler for Module {
    type Pass = Pass;
    /// The number of a function, or `None` for the module.
    type Unit = Option<usize>;
    type Error = io::Error;

    fn units(&mut self, _level: &str, outer: &Self::Unit) -> Vec<Self::Unit> {
        if outer.is_some() { vec![*outer] } else { (0..self.functions).map(Some).collect() }
    }

    fn run(&mut self, pass: &Pass, _unit: &Self::Unit) -> io::Result<()> {
        black_box(pass);
        Ok(())
    }

    fn name(&self, unit: &Self::Unit) -> String {
        unit.map_or("module".to_owned(), |function| format!("f{function}"))
    }

    fn print(&self, unit: &Self::Unit, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.name(unit))
    }
}

pub fn cases(probe: &Probe) {
    for (feature, args) in [("run `default<O2>`", &[][..]), ("run it with `--time-passes`", &["--time-passes"])] {
        for functions in [10, 100] {
            probe.case(&format!("{feature}/{functions} functions"), || {
                let (pipeline, options) =
                    (O2.parse::<Pipeline<Pass>>().unwrap(), DriverOptions::from_args(args).unwrap());
                move || {
                    let mut driver = Driver::new(&pipeline, &options).unwrap();
                    driver.run(&mut Module { functions }, &None, &mut io::sink()).unwrap()
                }
            });
        }
    }
}
