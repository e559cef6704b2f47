//! Declarations that several tests share.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use options_core::{CompilerOptions, Compound, FlagSet, MethodFilter, OptionValue};

/// An optimizing compiler.
///
/// It has one of nearly everything.
#[derive(Clone, Debug, PartialEq, CompilerOptions)]
#[options(env_prefix = "CC_", flags_env = "CCFLAGS", response_files = "gnu", version = "1.2.3")]
#[options(tags(perf = "Affects speed or code size", debug = "Dumps and checks"))]
#[options(preset(opt_level = 0 => licm = false, inliner.max_depth = 0), preset(opt_level = 3 => unroll_factor = 16))]
#[options(removed(name = "fast", note = "use `-O3`"))]
pub struct Cc {
    /// Optimization level.
    #[option(short = 'O', default = 2, range = 0..=3, per_function)]
    pub opt_level: u8,

    /// Hoist loop-invariant code.
    #[option(default = true, tags(perf), per_function)]
    pub licm: bool,

    /// Copies of a loop body when unrolling.
    ///
    /// A factor of one turns unrolling off. Larger factors:
    /// - remove more branches;
    /// - make more code.
    #[option(default = 6, range = 1..=64, recommended = 2..=10, tags(perf), alias = "unroll", per_function)]
    pub unroll_factor: u32,

    /// Target architecture.
    #[option(default = Arch::Arm64)]
    pub arch: Arch,

    /// Target features.
    #[option(default = [Feature::Simd], per_function)]
    pub features: FlagSet<Feature>,

    /// Components to log.
    #[option(default = ["none"], possible_values("none", "all", "inlining"), tags(debug), untracked, per_function)]
    pub log: Vec<String>,

    /// Dump the IR.
    #[option(sub_options, untracked, per_function)]
    pub dump: Compound<Dump>,

    /// Optimize at link time.
    #[option(bare = Lto::Full, conflicts_with(incremental))]
    pub lto: Option<Lto>,

    /// Reuse earlier results.
    pub incremental: bool,

    /// Let arithmetic be inexact.
    #[option(implies(finite = true), per_function)]
    pub fast_math: bool,

    /// Assume that no value is infinite.
    #[option(audience = "expert")]
    pub finite: bool,

    /// Where to write the result.
    #[option(short = 'o', env = "OUTPUT", untracked)]
    pub output: Option<PathBuf>,

    /// Define a macro.
    #[option(short = 'D')]
    pub define: BTreeMap<String, String>,

    /// Folders to search.
    #[option(delimiter = ':', value_name = "FOLDER")]
    pub include: Vec<PathBuf>,

    /// Pass an argument to the linker.
    #[option(hyphen_values)]
    pub link_arg: Vec<String>,

    /// Added to every cost.
    #[option(audience = "debug")]
    pub bias: i32,

    /// Say more.
    #[option(short = 'v', untracked)]
    pub verbose: bool,

    /// Say less.
    #[option(short = 'q', untracked, deprecated = "it is the default")]
    pub quiet: bool,

    /// Compile only these functions.
    #[option(experimental, per_function)]
    pub only: MethodFilter,

    #[option(flatten, prefix = "inline-", per_function)]
    pub inliner: Inliner,

    /// Source files.
    #[option(positional)]
    pub inputs: Vec<PathBuf>,

    /// Arguments for the compiled program.
    #[option(remainder)]
    pub program_args: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
pub enum Arch {
    /// 64-bit Arm.
    Arm64,
    /// 64-bit x86.
    #[option(name = "x86_64", alias = "amd64")]
    X86_64,
    RiscV,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
pub enum Feature {
    Simd,
    Atomics,
    Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
pub enum Lto {
    Thin,
    Full,
}

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
pub struct Dump {
    /// Where the files go.
    #[option(default = "ir")]
    pub folder: PathBuf,
    /// Leave out blank lines.
    pub compact: bool,
    /// Dump after the last pass.
    #[option(default = true)]
    pub r#final: bool,
    /// Which IR.
    pub arch: Option<Arch>,
}

/// Inlining.
#[derive(Clone, Debug, PartialEq, CompilerOptions)]
pub struct Inliner {
    /// Calls inside calls.
    #[option(default = 5, range = ..=20)]
    pub max_depth: u32,
    /// Growth allowed.
    #[option(default = 0.5, range = 0.0..1.0)]
    pub ratio: f64,
}

/// Help "with" `every` $(kind) of <b>markup</b> | 'text'.
///
/// .SH not a heading
///
/// 1. no list \fB or *emphasis* \[link\](x) &amp; 日本語
#[derive(Clone, CompilerOptions)]
#[options(tags("a'b" = "$(touch pwned)"))]
pub struct Awkward {
    /// `touch pwned` $(touch pwned) (touch pwned) 'a' "b" \c: 100%% ]
    #[option(default = "``x` $(touch pwned)", tags("a'b"))]
    pub text: String,
    #[option(help = ".TH\n'br\n\n    # code | <i>\n\u{1b}[31m red\ttab")]
    pub control: bool,
    /// # Not a heading
    pub choice: Option<AwkwardChoice>,
    #[option(name = "$(touch${IFS}pwned)*")]
    pub name: bool,
}

#[derive(Clone, OptionValue)]
pub enum AwkwardChoice {
    /// It's `odd`: $HOME.
    #[option(name = "$(touch pwned)")]
    Substitution,
    #[option(name = "it's")]
    Quote,
    Plain,
}
