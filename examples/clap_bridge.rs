//! A program that keeps clap for its subcommands, and declares its compiler's options as one struct.
//!
//! ```text
//! cargo run --example clap_bridge -- build -O0 -C unroll=8,no-inline main.c
//! cargo run --example clap_bridge -- build -C help
//! ```

use std::path::PathBuf;

use clap::Parser;
use options_core::CompilerOptions;
use options_core::clap::Embedded;
use options_core::render::Values;

/// A compiler with subcommands.
#[derive(Parser)]
#[command(name = "clap_bridge")]
enum Driver {
    /// Compile files.
    Build {
        #[command(flatten)]
        options: Embedded<Options>,

        /// The source files.
        #[arg(required = true)]
        inputs: Vec<PathBuf>,
    },
    /// Print the cache key of some options.
    Key(Embedded<Options>),
}

#[derive(CompilerOptions)]
#[options(env_prefix = "BRIDGE_", preset(opt_level = 0 => codegen.licm = false))]
struct Options {
    /// Optimization level.
    #[option(short = 'O', default = 2, range = 0..=3)]
    opt_level: u8,

    /// Set code generation options.
    #[option(family, short = 'C', delimiter = ',')]
    codegen: Codegen,
}

#[derive(CompilerOptions)]
struct Codegen {
    /// Hoist loop-invariant code.
    #[option(default = true)]
    licm: bool,

    /// Inline small functions.
    #[option(default = true)]
    inline: bool,

    /// Copies of a loop body when unrolling.
    #[option(default = 4, range = 1..=64, per_function, renamed_from = "unroll-count")]
    unroll: u32,
}

fn main() {
    match Driver::parse() {
        Driver::Build { options, inputs } => print!("compiling {inputs:?} with\n{}", Values::new(&options).all(true)),
        Driver::Key(options) => println!("{}", options.fingerprint()),
    }
}
