//! Running the user's command on one pipeline.

use std::ffi::OsString;
use std::fmt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use options_core::__private::Escaped;
use signal_hook::consts::{SIGINT, SIGTERM};

const PLACEHOLDER: &str = "{}";

/// How a run ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
}

impl Ending {
    pub(super) fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(status) => status.fmt(f),
            Self::TimedOut => f.write_str("out of time"),
        }
    }
}

/// Why a reduction cannot go on.
pub(super) enum Stop {
    Interrupted,
    Broken(String),
}

impl From<options_core::Error> for Stop {
    fn from(error: options_core::Error) -> Self {
        Self::Broken(error.mistakes()[0].message().to_owned())
    }
}

pub(super) struct TestCommand {
    program: OsString,
    arguments: Vec<OsString>,
    is_interrupted: Arc<AtomicBool>,
}

impl TestCommand {
    /// From now on, a signal to end the tool ends the current run instead.
    pub(super) fn new(words: &[OsString]) -> Result<Self, String> {
        let [program, arguments @ ..] = words else {
            return Err("a command is missing; write it after `--`, with `{}` where the pipeline goes".to_owned());
        };
        if !arguments.iter().filter_map(|word| word.to_str()).any(|word| word.contains(PLACEHOLDER)) {
            return Err("no argument of the command has `{}`, which stands for the pipeline to try".to_owned());
        }
        let is_interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, is_interrupted.clone())
                .map_err(|cause| format!("cannot watch for an interruption: {cause}"))?;
        }
        Ok(Self { program: program.clone(), arguments: arguments.to_vec(), is_interrupted })
    }

    pub(super) fn run(&self, pipeline: &str, time_limit: Option<Duration>) -> Result<Ending, Stop> {
        let fill = |word: &OsString| {
            word.to_str().map_or_else(|| word.clone(), |text| text.replace(PLACEHOLDER, pipeline).into())
        };
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(fill)).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, a script can be stopped together with the compiler that it started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let broken =
            |cause| Stop::Broken(format!("cannot run `{}`: {cause}", Escaped(self.program.as_encoded_bytes())));
        let (mut child, start) = (command.spawn().map_err(broken)?, Instant::now());
        loop {
            let status = child.try_wait().map_err(broken)?;
            // This comes first, since the same Ctrl-C may be what ended the command.
            let ending = if self.is_interrupted.load(Ordering::Relaxed) {
                Err(Stop::Interrupted)
            } else if let Some(status) = status {
                Ok(Ending::Exited(status))
            } else if time_limit.is_some_and(|limit| start.elapsed() > limit) {
                Ok(Ending::TimedOut)
            } else {
                std::thread::sleep((start.elapsed() / 20).clamp(Duration::from_millis(1), Duration::from_millis(50)));
                continue;
            };
            if status.is_none() {
                kill(&mut child);
            }
            return ending;
        }
    }
}

/// Errors are ignored: they mean that the command has just ended by itself.
fn kill(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
}
