//! The driver's options. Each pass declares its own, and they are flattened here.

use std::path::PathBuf;

use options_core::passes::{DriverOptions, Pipeline};
use options_core::stats::{EventOptions, StatisticsOptions};
use options_core::{CompilerOptions, Compound, Regex};

use crate::passes::{Pass, dce, fold, inline, unroll};
use crate::report::Event;
use crate::warnings;

/// Optimizes a program, prints its IR and runs it.
#[derive(Clone, CompilerOptions)]
#[options(version = "0.1.0", env_prefix = "TINYC_", flags_env = "TINYCFLAGS", response_files)]
#[options(tags(size = "Trades code size for speed"))]
#[options(preset(opt_level = 0 => fold.fold = false, inline.inline = false, unroll.unroll = false, dce.dce = false))]
#[options(preset(opt_level = 1 => inline.inline = false, unroll.unroll = false))]
#[options(preset(opt_level = 3 => inline.inline_max_size = 60, unroll.unroll_max_trips = 16))]
pub struct Options {
    /// The source file.
    #[option(positional)]
    pub input: PathBuf,

    /// Optimization level.
    #[option(short = 'O', default = 2, range = 0..=3, per_function)]
    pub opt_level: u8,

    /// Print the optimized IR.
    #[option(sub_options, default = true, untracked)]
    pub dump: Compound<Dump>,

    /// Run the program.
    #[option(default = true, untracked)]
    pub run: bool,

    /// Say each step on standard error. Twice, also each function's size.
    #[option(short = 'v', count, untracked)]
    pub verbose: u8,

    /// Warnings.
    #[option(family, spelling = "-W", untracked)]
    pub warn: warnings::Options,

    #[option(flatten, per_function)]
    pub fold: fold::Options,
    #[option(flatten, per_function)]
    pub inline: inline::Options,
    #[option(flatten, per_function)]
    pub unroll: unroll::Options,
    #[option(flatten, per_function)]
    pub dce: dce::Options,

    /// The passes to run, such as `function(inline,unroll<max-trips=2>),prune` or `default<O1>`.
    ///
    /// A pass still leaves alone the functions for which its own option is off.
    #[option(audience = "expert")]
    pub passes: Option<Pipeline<Pass>>,

    #[option(flatten, audience = "debug")]
    pub driver: DriverOptions,
    #[option(flatten, audience = "expert")]
    pub statistics: StatisticsOptions,
    #[option(flatten, audience = "expert")]
    pub events: EventOptions<Event<'static>>,
}

#[derive(Clone, CompilerOptions)]
pub struct Dump {
    /// Only the functions whose name matches.
    pub only: Option<Regex>,
    /// With the size of each.
    pub sizes: bool,
}
