//! This program as Cargo's wrapper of rustc, which it becomes when one of these variables is set.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode, ExitStatus};

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::Signal;

use crate::measure::{self, Outcome};

/// Names a file to which rustc's arguments are appended.
pub const LINES_FILE: &str = "OPTIONS_BENCHES_LINES";
/// Names a file for rustc's CPU seconds.
pub const TIMING_FILE: &str = "OPTIONS_BENCHES_TIMING";
/// When this is set too, rustc is stopped after that many seconds of CPU time, and the file holds [`STOPPED`].
pub const TIME_LIMIT: &str = "OPTIONS_BENCHES_LIMIT";
pub const STOPPED: &str = "stopped";

pub fn run_if_asked() -> Option<Outcome<ExitCode>> {
    let status = match env::var_os(TIMING_FILE) {
        Some(file) => time(&file),
        None => record(&env::var_os(LINES_FILE)?),
    };
    Some(status.and_then(|status| match status.code() {
        Some(0) => Ok(ExitCode::SUCCESS),
        Some(_) => Ok(ExitCode::FAILURE),
        // It has had no chance to say why, as when the system runs out of memory.
        None => Err(format!("rustc ended with {status}").into()),
    }))
}

fn time(file: &OsStr) -> Outcome<ExitStatus> {
    if let Ok(limit) = env::var(TIME_LIMIT) {
        // The seconds cannot tell that the limit was reached: the kernel enforces it by ticks, which drift from the
        // reported usage on a busy machine. A soft limit has a signal of its own, where a hard one sends SIGKILL.
        setrlimit(Resource::RLIMIT_CPU, limit.parse()?, getrlimit(Resource::RLIMIT_CPU)?.1)?;
        setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    }
    let status = rustc()?;
    let was_stopped = status.signal() == Some(Signal::SIGXCPU as i32);
    fs::write(file, if was_stopped { STOPPED.to_owned() } else { measure::child_seconds()?.to_string() })?;
    Ok(status)
}

fn record(file: &OsStr) -> Outcome<ExitStatus> {
    let line = env::args().skip(2).collect::<Vec<_>>().join("\t") + "\n";
    // One write, since Cargo runs several at once.
    File::options().create(true).append(true).open(file)?.write_all(line.as_bytes())?;
    rustc()
}

fn rustc() -> Outcome<ExitStatus> {
    let mut args = env::args_os().skip(1);
    Ok(Command::new(args.next().ok_or("no rustc to run")?).args(args).status()?)
}
