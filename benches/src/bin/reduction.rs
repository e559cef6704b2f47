//! Counts the test runs that reduction takes, beside those of picire's ddmin, and prints a Markdown table.
//!
//! ```text
//! pip install picire
//! cargo run --release --manifest-path benches/Cargo.toml --features features --bin reduction
//! ```

use std::collections::BTreeSet;
use std::error::Error;
use std::process::Command;

use options_core::passes::{Language, PassDescriptor, PassKind, Passes, Pipeline};
use options_core::{CompilerOptions, Resolved, Value};

const PARTS: usize = 150;
const CASES: usize = 200;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, CompilerOptions)]
struct Five {
    a: bool,
    b: bool,
    c: bool,
    d: bool,
    e: bool,
}

macro_rules! options {
    ($($group:ident $prefix:literal)*) => {
        #[derive(Clone, CompilerOptions)]
        #[options(preset(opt_level = 3 =>
            $($group.a = true, $group.b = true, $group.c = true, $group.d = true, $group.e = true),*
        ))]
        struct Options {
            #[option(short = 'O')]
            opt_level: u8,
            $(#[option(flatten, prefix = $prefix)] $group: Five,)*
        }
    };
}

options! {
    g0 "g0-" g1 "g1-" g2 "g2-" g3 "g3-" g4 "g4-" g5 "g5-" g6 "g6-" g7 "g7-" g8 "g8-" g9 "g9-"
    g10 "g10-" g11 "g11-" g12 "g12-" g13 "g13-" g14 "g14-" g15 "g15-" g16 "g16-" g17 "g17-" g18 "g18-" g19 "g19-"
    g20 "g20-" g21 "g21-" g22 "g22-" g23 "g23-" g24 "g24-" g25 "g25-" g26 "g26-" g27 "g27-" g28 "g28-" g29 "g29-"
}

fn main() -> Outcome<()> {
    let names: Vec<String> = (0..PARTS).map(|number| format!("p{number}")).collect();
    let mut passes = Passes::new(Language::LLVM);
    passes
        .add_described(names.iter().map(|name| PassDescriptor::new(PassKind::Pass, "module", name.clone())), |n| n)?;
    let pipeline = passes.parse(&names.join(","))?;
    let settings = Options::from_args(Options::descriptors()[1..].iter().map(|it| format!("--{}", it.name())))?;
    let preset = Options::from_args(["-O3"])?;

    println!("| Culprits among {PARTS} | ddmin | Passes | Ratio | Settings | Ratio | Inside `-O3` | Ratio |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut random = fastrand::Rng::with_seed(1);
    let mut totals: [Vec<usize>; 4] = Default::default();
    for count in 1..=4 {
        let cases: Vec<BTreeSet<usize>> =
            (0..CASES).map(|_| random.choose_multiple(0..PARTS, count).into_iter().collect()).collect();
        let columns = [
            ddmin_runs(&cases)?,
            cases.iter().map(|culprits| pipeline_runs(&pipeline, culprits)).collect::<Outcome<_>>()?,
            cases.iter().map(|culprits| option_runs(&settings, culprits)).collect::<Outcome<_>>()?,
            cases.iter().map(|culprits| option_runs(&preset, culprits)).collect::<Outcome<_>>()?,
        ];
        print_row(&count.to_string(), &columns);
        totals.iter_mut().zip(columns).for_each(|(total, runs)| total.extend(runs));
    }
    print_row("1 to 4", &totals);
    Ok(())
}

fn pipeline_runs(pipeline: &Pipeline<usize>, culprits: &BTreeSet<usize>) -> Outcome<usize> {
    let numbers =
        |pipeline: &Pipeline<usize>| pipeline.elements().filter_map(|element| element.pass().copied()).collect();
    count_runs(culprits, numbers, |fails| pipeline.reduce(fails))
}

fn option_runs(options: &Resolved<Options>, culprits: &BTreeSet<usize>) -> Outcome<usize> {
    // The level is no culprit, and has a number of its own so that a result which keeps it is refused.
    let numbers = |options: &Resolved<Options>| {
        let switches = Options::descriptors()[1..].iter().zip(0..);
        let on = switches.filter(|(switch, _)| switch.value_in(options) == Some(Value::Bool(true)));
        on.map(|(_, number)| number).chain((options.opt_level != 0).then_some(PARTS)).collect()
    };
    count_runs(culprits, numbers, |fails| options.reduce(fails))
}

/// `numbers` gives the parts of a candidate.
fn count_runs<C>(
    culprits: &BTreeSet<usize>,
    numbers: impl Fn(&C) -> BTreeSet<usize>,
    reduce: impl FnOnce(&mut dyn FnMut(&C) -> bool) -> Result<C, options_core::Error>,
) -> Outcome<usize> {
    let mut runs = 0;
    let found = numbers(&reduce(&mut |candidate| {
        runs += 1;
        culprits.is_subset(&numbers(candidate))
    })?);
    if found == *culprits { Ok(runs) } else { Err(format!("found {found:?} for {culprits:?}").into()) }
}

fn ddmin_runs(cases: &[BTreeSet<usize>]) -> Outcome<Vec<usize>> {
    let list = |culprits: &BTreeSet<usize>| culprits.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
    let mut command = Command::new("python3");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/ddmin.py")).arg(PARTS.to_string()).args(cases.iter().map(list));
    let output = command.output().map_err(|error| format!("cannot run python3: {error}"))?;
    if !output.status.success() {
        return Err(format!("ddmin.py failed:\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?.lines().map(str::parse).collect::<Result<_, _>>()?)
}

fn print_row(label: &str, [theirs, ours @ ..]: &[Vec<usize>; 4]) {
    let mean = |runs: &[usize]| runs.iter().sum::<usize>() as f64 / runs.len() as f64;
    let cell = |runs: &[usize]| format!("{:.1} ({})", mean(runs), runs.iter().max().unwrap_or(&0));
    let cells = ours.each_ref().map(|runs| format!("{} | {:.2}", cell(runs), mean(runs) / mean(theirs)));
    println!("| {label} | {} | {} |", cell(theirs), cells.join(" | "));
}
