//! Ten of LLVM's passes, with typed parameters. One struct gives a pass its parser, printer and help.
//!
//! ```text
//! cargo run --example llvm_passes -- --passes='loop-unroll<O3;no-partial>,licm'
//! cargo run --example llvm_passes -- --print-passes
//! ```

use std::io::{self, Write};

use options_core::passes::{PassRegistry, Pipeline};
use options_core::{CompilerOptions, OptionValue};

/// Prints the canonical form of a pipeline.
#[derive(CompilerOptions)]
struct Options {
    /// The pipeline.
    passes: Pipeline<Pass>,
    /// Print it as an indented tree.
    tree: bool,
    /// List the passes and their parameters.
    print_passes: bool,
}

#[derive(PassRegistry)]
#[passes(level = "function")]
#[expect(dead_code, reason = "a compiler would read the parameters when it runs the passes")]
enum Pass {
    /// Simplifies and removes global variables.
    #[pass(level = "module")]
    Globalopt,
    /// Removes instructions whose results are unused.
    Dce,
    /// Merges and removes basic blocks.
    Simplifycfg(SimplifyCfg),
    /// Copies the bodies of loops.
    LoopUnroll(LoopUnroll),
    /// Removes redundant computations and loads.
    Gvn(Gvn),
    /// Folds instructions into simpler ones.
    Instcombine(InstCombine),
    /// Splits aggregates on the stack into scalars.
    Sroa(Sroa),
    /// Removes plainly repeated expressions.
    EarlyCse(EarlyCse),
    /// Moves invariant code out of loops.
    #[pass(level = "loop", needs = "loop-mssa")]
    Licm(Licm),
    /// Moves invariant branches out of loops.
    #[pass(level = "loop")]
    SimpleLoopUnswitch(Unswitch),
}

#[derive(CompilerOptions)]
struct SimplifyCfg {
    /// Extra instructions that folding a branch may copy.
    #[option(default = 1, range = 0..)]
    bonus_inst_threshold: i32,
    /// Use a switch's condition in place of the constants that equal it.
    forward_switch_cond: bool,
    /// Turn a switch over one range into a comparison.
    switch_range_to_icmp: bool,
    /// Turn a switch into a table.
    switch_to_lookup: bool,
    /// Leave loops in their canonical shape.
    #[option(default = true)]
    keep_loops: bool,
    /// Move what both arms start with above the branch.
    hoist_common_insts: bool,
    /// Move what both arms end with below the join.
    sink_common_insts: bool,
    /// Run cheap blocks unconditionally.
    #[option(default = true)]
    speculate_blocks: bool,
    /// Simplify conditional branches.
    #[option(default = true)]
    simplify_cond_branch: bool,
    /// Speculate more where a branch is marked unpredictable.
    speculate_unpredictables: bool,
}

#[derive(CompilerOptions)]
struct LoopUnroll {
    /// Unroll loops that are too long to unroll fully.
    partial: Option<bool>,
    /// Peel off the first iterations.
    peeling: Option<bool>,
    /// Unroll loops whose count is known only at run time.
    runtime: Option<bool>,
    /// Unroll by an upper bound on the count.
    upperbound: Option<bool>,
    /// Peel as the profile suggests.
    profile_peeling: Option<bool>,
    /// The most iterations to unroll fully.
    full_unroll_max: Option<i32>,
    /// How hard to try.
    #[option(bare_word, default = OptLevel::O2)]
    level: OptLevel,
}

#[derive(OptionValue)]
#[options(rename_all = "verbatim")]
enum OptLevel {
    O0,
    O1,
    O2,
    O3,
}

#[derive(CompilerOptions)]
struct Gvn {
    /// Remove partial redundancies.
    pre: Option<bool>,
    /// Remove partly redundant loads.
    load_pre: Option<bool>,
    /// Split a loop's back edge to remove a load.
    split_backedge_load_pre: Option<bool>,
    /// Use the analysis of memory dependences.
    memdep: Option<bool>,
}

#[derive(CompilerOptions)]
struct InstCombine {
    /// The most sweeps over a function.
    #[option(default = 1)]
    max_iterations: u32,
    /// Take loops into account.
    use_loop_info: bool,
    /// Fail if another sweep would still change something.
    #[option(default = true)]
    verify_fixpoint: bool,
}

#[derive(CompilerOptions)]
struct Sroa {
    /// Whether it may change control flow.
    #[option(bare_word, default = Cfg::ModifyCfg)]
    cfg: Cfg,
}

#[derive(OptionValue)]
enum Cfg {
    ModifyCfg,
    PreserveCfg,
}

#[derive(CompilerOptions)]
struct EarlyCse {
    /// Look through memory with MemorySSA.
    #[option(omit_false)]
    memssa: bool,
}

#[derive(CompilerOptions)]
struct Licm {
    /// Hoist instructions that might not have run.
    #[option(default = true)]
    allowspeculation: bool,
}

#[derive(CompilerOptions)]
struct Unswitch {
    /// Unswitch even if that copies the loop.
    nontrivial: bool,
    /// Unswitch where nothing is copied.
    #[option(default = true)]
    trivial: bool,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    let written = if options.print_passes {
        write!(io::stdout(), "{}", Pass::passes())
    } else if options.tree {
        writeln!(io::stdout(), "{:#}", options.passes)
    } else {
        writeln!(io::stdout(), "{}", options.passes)
    };
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
