//! What the commands print, and the status that they end with.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

const BAD_INPUT: u8 = 2;

/// A reader that has gone, as `head` does, is no failure.
pub(crate) fn finish_with(output: &str) -> ExitCode {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(output.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            report(format_args!("error: cannot write to standard output: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

pub(crate) fn refuse(cause: impl Display) -> ExitCode {
    report(format_args!("error: {cause}"));
    ExitCode::from(BAD_INPUT)
}

pub(crate) fn report(message: impl Display) {
    // There is nowhere left to report a failure of standard error.
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
