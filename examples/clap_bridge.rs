//! A program that already uses clap hands its `-C key=value` list to a struct of options.
//!
//! ```text
//! cargo run --example clap_bridge --features clap -- -C opt-level=0 -C unroll=8 main.c
//! ```

use std::path::PathBuf;

use clap::Parser;
use options_core::CompilerOptions;
use options_core::render::Values;

#[derive(Parser)]
struct Driver {
    /// Set a code generation option, or list them with `-C help`.
    #[arg(short = 'C', value_name = "KEY[=VALUE]")]
    codegen: Vec<String>,

    inputs: Vec<PathBuf>,
}

#[derive(CompilerOptions)]
#[options(preset(opt_level = 0 => licm = false))]
struct Codegen {
    /// Optimization level.
    #[option(default = 2, range = 0..=3)]
    opt_level: u8,

    /// Hoist loop-invariant code.
    #[option(default = true)]
    licm: bool,

    /// Copies of a loop body when unrolling.
    #[option(default = 4, range = 1..=64)]
    unroll: u32,
}

fn main() {
    let driver = Driver::parse();
    if driver.codegen.iter().any(|setting| setting == "help") {
        for option in Codegen::descriptors() {
            println!("-C {}=<{}>\n    {}", option.name(), option.value_type(), option.summary());
        }
        return;
    }
    let codegen = Codegen::parser().settings(&driver.codegen).resolve().unwrap_or_else(|error| error.exit());
    print!("compiling {:?} with\n{}", driver.inputs, Values::new(&codegen).all(true));
}
