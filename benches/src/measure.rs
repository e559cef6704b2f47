//! Times, instructions and allocations of other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const CALLGRIND: [&str; 2] = ["--tool=callgrind", "--callgrind-out-file=/dev/null"];
const ROUNDS: usize = 15;
const ROUND_NANOSECONDS: f64 = 20e6;

pub fn run(command: &mut Command) -> Outcome<Output> {
    let output = command.output().map_err(|error| format!("cannot run {:?}: {error}", command.get_program()))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(output)
}

/// The CPU seconds of all children that have ended.
pub fn child_seconds() -> Outcome<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

/// A case of a program that uses `probe`.
pub struct Case {
    program: PathBuf,
    pub name: String,
    input: Option<String>,
}

impl Case {
    pub fn new(program: &Path, name: &str) -> Self {
        Self { program: program.to_owned(), name: name.to_owned(), input: None }
    }

    pub fn reading(self, input: &Path) -> Self {
        Self { input: Some(input.display().to_string()), ..self }
    }

    fn arguments(&self, count: u64) -> Vec<String> {
        // The same number of digits, so that reading it costs the same.
        [self.name.clone(), format!("{count:06}")].into_iter().chain(self.input.clone()).collect()
    }

    /// What the case says while it prepares.
    pub fn report(&self) -> Outcome<String> {
        Ok(String::from_utf8(run(Command::new(&self.program).args(self.arguments(0)))?.stderr)?)
    }

    fn nanoseconds(&self, count: u64) -> Outcome<f64> {
        let output = run(Command::new(&self.program).args(self.arguments(count)))?;
        Ok(String::from_utf8(output.stdout)?.trim().parse::<f64>()? / count as f64)
    }

    /// The difference between a run of some repeats and a run of none, for each repeat.
    fn per_repeat(&self, count: u64, measure: fn(&Path, &[String]) -> Outcome<f64>) -> Outcome<f64> {
        let total = |count: u64| measure(&self.program, &self.arguments(count));
        Ok((total(count)? - total(0)?) / count as f64)
    }

    fn instructions(&self, nanoseconds: f64) -> Outcome<f64> {
        self.per_repeat((2e6 / nanoseconds).clamp(1.0, 100_000.0) as u64, instructions)
    }

    /// Of the first call in a process, which builds whatever is built once. The program must have its symbols.
    pub fn first_instructions(&self) -> Outcome<f64> {
        let tool = [&CALLGRIND[..], &["--toggle-collect=*first_call*"]].concat();
        valgrind(&tool, "Collected :", &self.program, &self.arguments(0))
    }

    pub fn allocations(&self) -> Outcome<f64> {
        self.per_repeat(1, |program, args| {
            valgrind(&["--tool=memcheck", "--undef-value-errors=no"], "total heap usage:", program, args)
        })
    }
}

/// The best time of each case. They take turns, so that a busy spell of the machine slows all alike.
fn best_nanoseconds(cases: &[Case]) -> Outcome<Vec<f64>> {
    let mut best = cases.iter().map(|case| case.nanoseconds(1)).collect::<Outcome<Vec<f64>>>()?;
    for round in 0..ROUNDS {
        for (case, best) in cases.iter().zip(&mut best).filter(|(_, best)| round < 3 || **best < ROUND_NANOSECONDS) {
            *best = best.min(case.nanoseconds((ROUND_NANOSECONDS / *best).max(1.0) as u64)?);
        }
    }
    Ok(best)
}

pub fn times_and_instructions(cases: &[Case]) -> Outcome<Vec<[f64; 2]>> {
    let times = best_nanoseconds(cases)?;
    cases.iter().zip(times).map(|(case, time)| Ok([time, case.instructions(time)?])).collect()
}

/// Of a whole process, from the loader on.
pub fn instructions(program: &Path, args: &[String]) -> Outcome<f64> {
    valgrind(&CALLGRIND, "Collected :", program, args)
}

fn valgrind(tool: &[&str], label: &str, program: &Path, args: &[String]) -> Outcome<f64> {
    let mut valgrind = Command::new("valgrind");
    // Rust programs bind their symbols as they load. The first call of a peer in C++ must not pay for that either.
    valgrind.env("LD_BIND_NOW", "1");
    let output = valgrind.args(tool).arg(program).args(args).stdout(Stdio::null()).output();
    let log = String::from_utf8(output.map_err(|error| format!("cannot run valgrind: {error}"))?.stderr)?;
    let number = log.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(number.ok_or_else(|| format!("valgrind said:\n{log}"))?.replace(',', "").parse()?)
}
