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

const PARTS: usize = 150;
const CASES: usize = 200;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let names: Vec<String> = (0..PARTS).map(|number| format!("p{number}")).collect();
    let mut passes = Passes::new(Language::LLVM);
    passes
        .add_described(names.iter().map(|name| PassDescriptor::new(PassKind::Pass, "module", name.clone())), |n| n)?;
    let pipeline = passes.parse(&names.join(","))?;

    println!(
        "| Culprits among {PARTS} | `reduce`, mean | most | ddmin, mean | most | Ratio |\n|---|---|---|---|---|---|"
    );
    let mut random = fastrand::Rng::with_seed(1);
    let mut totals = (Vec::new(), Vec::new());
    for count in 1..=4 {
        let cases: Vec<BTreeSet<usize>> =
            (0..CASES).map(|_| random.choose_multiple(0..PARTS, count).into_iter().collect()).collect();
        let ours = cases.iter().map(|culprits| our_runs(&pipeline, culprits)).collect::<Outcome<Vec<usize>>>()?;
        let theirs = ddmin_runs(&cases)?;
        print_row(&count.to_string(), &ours, &theirs);
        totals.0.extend(ours);
        totals.1.extend(theirs);
    }
    print_row("1 to 4", &totals.0, &totals.1);
    Ok(())
}

fn our_runs(pipeline: &Pipeline<usize>, culprits: &BTreeSet<usize>) -> Outcome<usize> {
    let numbers =
        |pipeline: &Pipeline<usize>| pipeline.elements().filter_map(|element| element.pass().copied()).collect();
    let mut runs = 0;
    let result = pipeline.reduce(|candidate| {
        runs += 1;
        culprits.is_subset(&numbers(candidate))
    })?;
    if numbers(&result) == *culprits { Ok(runs) } else { Err(format!("found {result} for {culprits:?}").into()) }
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

fn print_row(label: &str, ours: &[usize], theirs: &[usize]) {
    let mean = |runs: &[usize]| runs.iter().sum::<usize>() as f64 / runs.len() as f64;
    let cells = |runs: &[usize]| format!("{:.1} | {}", mean(runs), runs.iter().max().unwrap_or(&0));
    println!("| {label} | {} | {} | {:.2} |", cells(ours), cells(theirs), mean(ours) / mean(theirs));
}
