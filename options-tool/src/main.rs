//! The `options-tool` command.

mod pipeline_command;

fn main() -> std::process::ExitCode {
    pipeline_command::run(std::env::args_os().skip(2).collect())
}
