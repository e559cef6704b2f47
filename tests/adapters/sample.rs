//! One struct with every kind of option that clap can spell, and random command lines for it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use options_core::{CompilerOptions, Compound, FlagSet, OptionValue, OrderedOptions};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
#[options(env_prefix = "SAMPLE_", shorthand("--fast" => level = 3, licm = true))]
#[options(preset(level = 0 => licm = false, jobs = 1, checks = [Check::Null], wasm.simd = false))]
#[options(preset(level = 3 => lto = true, define = ["NDEBUG"], jobs = 8))]
#[options(removed(name = "gone", note = "use `--lto`"), removed(name = "idle", note = "it did nothing", ignored))]
pub struct Sample {
    /// Optimization level.
    #[option(short = 'O', default = 2, range = 0..=3, per_function)]
    pub level: u8,
    #[option(default = true, short = 'x', per_function, spelling = "--hoist")]
    pub licm: bool,
    #[option(alias = "link-time", renamed_from = "whole-program")]
    pub lto: bool,
    #[option(default = 0, range = 0..=64)]
    pub jobs: u32,
    #[option(count, short = 'v', untracked)]
    pub verbose: u8,
    pub bias: Option<f64>,
    #[option(bare = 2, audience = "expert")]
    pub debug: u8,
    #[option(short = 'D')]
    pub define: Vec<String>,
    #[option(hyphen_values)]
    pub link_arg: Vec<String>,
    pub limits: BTreeMap<String, u32>,
    #[option(per_function)]
    pub checks: FlagSet<Check>,
    #[option(experimental)]
    pub pgo: bool,
    #[option(sub_options)]
    pub dump: Compound<Dump>,
    /// WebAssembly features.
    #[option(family, short = 'W', delimiter = ',', renamed_from = "features")]
    pub wasm: Wasm,
    #[option(ordered)]
    pub inputs: Vec<Input>,
    #[option(remainder)]
    pub rest: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
pub enum Check {
    Null,
    Bounds,
}

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
pub struct Dump {
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
pub struct Wasm {
    /// Shared memories.
    pub threads: Option<bool>,
    pub fuel: Option<u64>,
    #[option(default = true)]
    pub simd: bool,
    #[option(depends_on(simd))]
    pub relaxed: bool,
    #[option(unknown)]
    pub others: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, OrderedOptions)]
pub enum Input {
    #[option(positional)]
    File(PathBuf),
    #[option(short = 'l')]
    Library(String),
    AsNeeded(bool),
    PushState,
}

/// Pieces of a command line, between `|`, that clap takes wherever our own parser does.
pub const USUAL: &str = "-O0|-O3|-O 1|-O=2|--level=0|--level 3|--fast|--hoist|-x|-xv|-vxO1|-x=off|--no-licm|--lto|\
    --lto=false|--no-lto|--link-time|--no-link-time|--whole-program|--jobs 4|-v|-vvv|--verbose=2|--bias -1.5|--bias=-0|\
    --no-bias|--debug|--debug=1|-DA|-D B=1|--define=|--no-define|--link-arg --lto|--limits a=1|--checks=+bounds|\
    --checks=-null|--checks null,bounds|--no-checks=null|--no-checks|--pgo --unlock-experimental|--dump|--no-dump|\
    --dump.folder out|-W threads,fuel=10|-Wno-simd|-W +relaxed|-W=-threads|--wasm other=1|--wasm.fuel=3|--no-wasm.fuel|\
    --features relaxed|--features.fuel 1|a.o|b.o|-|-lm|-l c|--as-needed|--no-as-needed|--push-state|--inputs=library=z|\
    --idle|--override=hot=>level=0|--override f*=>no-licm,checks=+null|--unset-option=level|--keep-default=licm";

/// Mistakes, and forms that only our own parser knows.
pub const AWKWARD: &str = "--|--gone|--pgo|-O|-O9|-D|-W|--jobs|--LTO|--link_time|--dump:folder=x|-v2|-5|-q|\u{2013}lto|\
    --no-lto=1|--no-jobs|--fast=1|--hoist=no|true|=|-D==|-W=|--link-arg|-- -x y|--push-state=no|@file|--idle=1|-x=|--=";

pub fn lines(pieces: &'static [&'static str]) -> impl Strategy<Value = Vec<&'static str>> {
    let pieces: Vec<_> = pieces.iter().flat_map(|pieces| pieces.split('|')).collect();
    prop::collection::vec(select(pieces), 0..7).prop_map(|line| line.iter().flat_map(|it| it.split(' ')).collect())
}

pub fn seeded(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}
