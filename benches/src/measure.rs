//! Times, instructions and allocations of other programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output, Stdio};

use nix::sys::resource::{Resource, UsageWho, getrusage, setrlimit};
use nix::sys::time::TimeValLike;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// When this variable is set, the program is cargo's wrapper of rustc, and it names a file for the seconds.
pub const TIMING_FILE: &str = "OPTIONS_BENCHES_TIMING";
/// When this one is set too, rustc is stopped after that many seconds of CPU time.
pub const TIME_LIMIT: &str = "OPTIONS_BENCHES_LIMIT";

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

pub fn wrap_rustc(timing_file: &OsStr) -> Outcome<ExitCode> {
    if let Ok(limit) = std::env::var(TIME_LIMIT) {
        setrlimit(Resource::RLIMIT_CPU, limit.parse()?, limit.parse()?)?;
    }
    let mut args = std::env::args_os().skip(1);
    let status = Command::new(args.next().ok_or("no rustc to run")?).args(args).status()?;
    std::fs::write(timing_file, child_seconds()?.to_string())?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A case of a program that uses `probe`.
pub struct Case {
    pub program: PathBuf,
    pub name: String,
}

impl Case {
    fn nanoseconds(&self, count: u64) -> Outcome<f64> {
        let output = run(Command::new(&self.program).arg(&self.name).arg(count.to_string()))?;
        Ok(String::from_utf8(output.stdout)?.trim().parse::<f64>()? / count as f64)
    }

    /// The difference between a run of some repeats and a run of none, for each repeat.
    fn per_repeat(&self, count: u64, measure: fn(&Path, &[String]) -> Outcome<f64>) -> Outcome<f64> {
        // The same number of digits, so that reading it costs the same.
        let total = |count: u64| measure(&self.program, &[self.name.clone(), format!("{count:06}")]);
        Ok((total(count)? - total(0)?) / count as f64)
    }

    pub fn instructions(&self, nanoseconds: f64) -> Outcome<f64> {
        self.per_repeat((2e6 / nanoseconds).clamp(1.0, 100_000.0) as u64, instructions)
    }

    pub fn allocations(&self) -> Outcome<f64> {
        self.per_repeat(1, |program, args| {
            valgrind(&["--tool=memcheck", "--undef-value-errors=no"], "total heap usage:", program, args)
        })
    }
}

/// The best time of each case. They take turns, so that a busy spell of the machine slows all alike.
pub fn best_nanoseconds(cases: &[Case]) -> Outcome<Vec<f64>> {
    let mut best = cases.iter().map(|case| case.nanoseconds(1)).collect::<Outcome<Vec<f64>>>()?;
    for round in 0..ROUNDS {
        for (case, best) in cases.iter().zip(&mut best).filter(|(_, best)| round < 3 || **best < ROUND_NANOSECONDS) {
            *best = best.min(case.nanoseconds((ROUND_NANOSECONDS / *best).max(1.0) as u64)?);
        }
    }
    Ok(best)
}

/// Of a whole process, from the loader on.
pub fn instructions(program: &Path, args: &[String]) -> Outcome<f64> {
    valgrind(&["--tool=callgrind", "--callgrind-out-file=/dev/null"], "Collected :", program, args)
}

fn valgrind(tool: &[&str], label: &str, program: &Path, args: &[String]) -> Outcome<f64> {
    let output = Command::new("valgrind").args(tool).arg(program).args(args).stdout(Stdio::null()).output();
    let log = String::from_utf8(output.map_err(|error| format!("cannot run valgrind: {error}"))?.stderr)?;
    let number = log.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(number.ok_or_else(|| format!("valgrind said:\n{log}"))?.replace(',', "").parse()?)
}
