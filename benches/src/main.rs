//! Generates one registry for options-core and its peers, checks that all give the same values, and measures them.
//!
//! ```text
//! cargo run --release --manifest-path benches/Cargo.toml -- [SUITE]...
//! ```
//!
//! It needs Unix and valgrind. The suites `gcc` and `pipeline` also need gcc, g++ and the libraries of LLVM and clang 19.

mod contenders;
mod gcc;
mod lines;
mod measure;
mod mixes;
mod pipeline;
mod probes;
mod registry;
mod rules;
mod rustc;
mod suites;
mod table;
mod workspace;
mod wrapper;

use std::path::PathBuf;
use std::process::ExitCode;

use options_core::{CompilerOptions, OptionValue};

use crate::contenders::{Contender, Extra, Library};
use crate::measure::Outcome;
use crate::workspace::Workspace;

/// Measures options-core beside its peers, and prints Markdown tables.
#[derive(CompilerOptions)]
struct Options {
    /// What to measure. Without any, everything.
    #[option(positional)]
    suites: Vec<Suite>,
    /// Chooses the names, defaults and arguments.
    #[option(default = 1)]
    seed: u64,
    /// Only the peers, mixes or features whose name has this text.
    only: String,
    /// More command lines for `gcc`: one on each line, with tabs between its words.
    gcc_lines: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, OptionValue)]
enum Suite {
    /// 20 arguments on 150 and 1,500 options.
    Parse,
    /// Instructions and size that a program gains from its front door.
    Process,
    /// Full help, and the error for a misspelt name.
    Help,
    /// Building the declaring crate again.
    Rebuild,
    /// Building it with its dependencies, from nothing.
    Cold,
    /// Our parse, process and rebuild at 15,000 options.
    Growth,
    /// Each of our features, at its usual size and at ten times that.
    Features,
    /// Command lines for the installed gcc, beside clang's `OptTable`.
    Gcc,
    /// The command lines that Cargo gives rustc, beside getopts.
    Rustc,
    /// 20 arguments on 150 options in several mixes, syntaxes and seeds, beside gumdrop.
    Mixes,
    /// The text of `default<O2>`, beside LLVM's `PassBuilder`.
    Pipeline,
}

fn main() -> ExitCode {
    let outcome = wrapper::run_if_asked().unwrap_or_else(|| run(&Options::parse()).map(|()| ExitCode::SUCCESS));
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run(options: &Options) -> Outcome<()> {
    use Library::{Argh, Bpaf, Clap, Gumdrop, Match, Ours, OursWithString};
    let of = |count: usize, listed: &[(Library, usize)]| -> Vec<Contender> {
        listed.iter().map(|&(library, structs)| Contender { library, options: count, structs, extra: None }).collect()
    };
    let mut small =
        of(150, &[(Ours, 1), (OursWithString, 1), (Match, 1), (Gumdrop, 1), (Argh, 1), (Bpaf, 1), (Clap, 1)]);
    small.insert(2, Contender { extra: Some(Extra::EveryKind), ..small[0] });
    // As one struct of 1,500, clap overflows the stack and bpaf crashes rustc.
    let mut large = of(1500, &[(Ours, 1), (Ours, 10), (Match, 1), (Bpaf, 10), (Clap, 10), (Argh, 1), (Gumdrop, 1)]);
    large.insert(2, Contender { extra: Some(Extra::Rules), ..large[0] });
    let huge = of(15_000, &[(Ours, 1), (Ours, 100)]);
    let workspace = Workspace::new(options.seed, &[&small[..], &large, &huge].concat())?;

    let chosen = |all: &[Contender], keeps: fn(&Contender) -> bool| -> Vec<Contender> {
        let is_wanted =
            |contender: &Contender| contender.library == Ours || contender.library.name().contains(&options.only);
        all.iter().copied().filter(is_wanted).filter(keeps).collect()
    };
    // These two take minutes to build at 1,500 options, and rules would change the values.
    let can_run: fn(&Contender) -> bool = |contender| {
        contender.extra != Some(Extra::Rules)
            && (contender.options == 150 || !matches!(contender.library, Argh | Gumdrop))
    };
    let wants = |suite: Suite| options.suites.is_empty() || options.suites.contains(&suite);
    for contenders in [&small, &large] {
        if wants(Suite::Parse) {
            suites::parse(&workspace, &chosen(contenders, can_run))?;
        }
        if wants(Suite::Process) {
            suites::process(&workspace, &chosen(contenders, can_run))?;
        }
        if wants(Suite::Help) {
            let has_help = |contender: &Contender| contender.extra.is_none() && contender.library.help().is_some();
            suites::help(&workspace, &chosen(contenders, has_help))?;
        }
        if wants(Suite::Rebuild) {
            suites::rebuild(&workspace, &chosen(contenders, |_| true))?;
        }
    }
    if wants(Suite::Growth) {
        suites::parse(&workspace, &huge)?;
        suites::process(&workspace, &huge)?;
        suites::rebuild(&workspace, &huge)?;
    }
    if wants(Suite::Cold) {
        suites::cold(
            &workspace,
            &chosen(&small, |it| it.extra.is_none() && !matches!(it.library, OursWithString | Match)),
        )?;
    }
    if wants(Suite::Features) {
        suites::features(options.seed, &options.only)?;
    }
    if wants(Suite::Gcc) {
        gcc::suite(options.seed, options.gcc_lines.as_deref())?;
    }
    if wants(Suite::Rustc) {
        rustc::suite()?;
    }
    if wants(Suite::Mixes) {
        mixes::suite(options.seed, &options.only)?;
    }
    if wants(Suite::Pipeline) {
        pipeline::suite(options.seed)?;
    }
    Ok(())
}
