//! `options-tool diff`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use options_core::CompilerOptions;
use options_tool::diff::{Change, compare};

use crate::terminal::{finish_with, refuse};

/// Lists what changed between two outputs of `--describe-options=json`.
///
/// The status is 1 if an old command line could fail or change its meaning, 0 if not, and 2 for bad input.
#[derive(CompilerOptions)]
struct Options {
    /// The description of the earlier version.
    #[option(positional)]
    old: PathBuf,

    /// The description of the later version.
    #[option(positional)]
    new: PathBuf,
}

/// `args` are the words after the command's name.
pub(crate) fn run(args: Vec<OsString>) -> ExitCode {
    let options = Options::parser().program_name("options-tool diff").args(args).parse();
    let changes = match compare(&options.old, &options.new) {
        Ok(changes) => changes,
        Err(error) => return refuse(error),
    };
    let line =
        |change: &Change| format!("{}: {change}\n", if change.is_breaking() { "breaking" } else { "compatible" });
    let status = finish_with(&changes.iter().map(line).collect::<String>());
    if changes.iter().any(Change::is_breaking) { ExitCode::FAILURE } else { status }
}
