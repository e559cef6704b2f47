//! The `options-tool` command.

mod diff_command;
mod import_command;
mod pipeline_command;
mod reduce_command;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use options_core::{CompilerOptions, OptionValue};

/// Imports ArkCompiler's option files as Rust, compares versions of a program's options, and checks and reduces LLVM pass pipelines.
///
/// `options-tool COMMAND --help` describes a command's own arguments.
#[derive(CompilerOptions)]
#[options(version = env!("CARGO_PKG_VERSION"))]
struct Options {
    /// What to do.
    #[option(positional)]
    command: Option<Command>,
}

#[derive(Clone, Copy, OptionValue)]
enum Command {
    /// Print a Rust module that declares the options of a YAML file.
    Import,
    /// List what changed between two versions of a program's options.
    Diff,
    /// Check a pass pipeline and print its canonical text.
    Pipeline,
    /// Cut a pass pipeline down to what makes a command fail.
    Reduce,
}

fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    let first: Option<OsString> = args.next();
    match Options::parser().program_name("options-tool").args(first).parse().command {
        Some(Command::Import) => import_command::run(args.collect()),
        Some(Command::Diff) => diff_command::run(args.collect()),
        Some(Command::Pipeline) => pipeline_command::run(args.collect()),
        Some(Command::Reduce) => reduce_command::run(args.collect()),
        None => terminal::refuse(
            "a command is missing; write `import`, `diff`, `pipeline` or `reduce`, or see `options-tool --help`",
        ),
    }
}
