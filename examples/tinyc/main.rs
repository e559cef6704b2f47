//! A small optimizing compiler that uses most of the library.
//!
//! ```text
//! cargo run --example tinyc -- examples/tinyc/demo.tiny
//! cargo run --example tinyc -- --help
//! ```

mod ir;
mod options;
mod parse;
mod passes;
mod report;
mod run;
mod warnings;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use options_core::{CompilerOptions, Resolved};

use crate::options::Options;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let Err(error) = compile(&Options::parse()) else { return ExitCode::SUCCESS };
    if let Some(mistakes) = error.downcast_ref::<options_core::Error>() {
        mistakes.exit();
    }
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error}");
    ExitCode::from(2)
}

fn compile(options: &Resolved<Options>) -> Outcome<()> {
    let path = options.input.display();
    let source = std::fs::read_to_string(&options.input).map_err(|error| format!("cannot read {path}: {error}"))?;
    let mut module = parse::module(&source).map_err(|error| format!("{path}:{error}"))?;
    say("parsed", &module, options.verbose)?;
    warnings::check(&mut module, &options.warn, &mut io::stderr())?;
    let module = passes::optimize(module, options)?;
    say("optimized", &module, options.verbose)?;

    let mut out = BufWriter::new(io::stdout().lock());
    let dump = &options.dump;
    for function in module.iter().filter(|_| dump.is_enabled()) {
        if dump.only.as_ref().map_or(Ok(true), |only| only.is_match(&function.name))? {
            let size =
                if dump.sizes { format!("# {} instructions\n", ir::size(&function.body)) } else { String::new() };
            writeln!(out, "{size}{function}")?;
        }
    }
    if options.run {
        let result = run::call(&module, "main", Vec::new(), &mut out)?;
        writeln!(out, "main returned {result}")?;
    }
    Ok(out.flush()?)
}

fn say(step: &str, module: &ir::Module, verbosity: u8) -> io::Result<()> {
    if verbosity >= 1 {
        writeln!(io::stderr(), "functions {step}: {}", module.len())?;
    }
    for function in module.iter().filter(|_| verbosity >= 2) {
        writeln!(io::stderr(), "  {}: {} instructions", function.name, ir::size(&function.body))?;
    }
    Ok(())
}
