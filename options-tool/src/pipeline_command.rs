//! `options-tool pipeline`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use options_core::CompilerOptions;
use options_core::passes::Pipeline;
use options_tool::pipeline::read_listing;

use crate::terminal::{finish_with, refuse};

/// Checks a pipeline of LLVM passes, and prints its canonical text.
///
/// A listing has no types, so parameters and aliases are printed as they were written.
#[derive(CompilerOptions)]
struct Options {
    /// The saved output of `opt --print-passes`. Required.
    #[option(value_name = "FILE")]
    listing: Option<PathBuf>,

    /// The pipeline, as `opt -passes` takes it. Required.
    #[option(value_name = "TEXT")]
    passes: Option<String>,

    /// Print an indented tree, which reads back too.
    tree: bool,
}

/// `args` are the words after the command's name.
pub(crate) fn run(args: Vec<OsString>) -> ExitCode {
    let options = Options::parser().program_name("options-tool pipeline").args(args).parse();
    let pipeline = match read_pipeline(options.listing.as_deref(), options.passes.as_deref(), "check") {
        Ok(pipeline) => pipeline,
        Err(status) => return status,
    };
    finish_with(&if options.tree { format!("{pipeline:#}\n") } else { format!("{pipeline}\n") })
}

/// The pipeline of `--passes`, read by `--listing`. `verb` says what the command does to it. A mistake is printed.
pub(crate) fn read_pipeline(listing: Option<&Path>, text: Option<&str>, verb: &str) -> Result<Pipeline<()>, ExitCode> {
    let listing =
        listing.ok_or_else(|| refuse("`--listing=FILE` is missing; it takes the output of `opt --print-passes`"))?;
    let text = text.ok_or_else(|| refuse(format!("`--passes=TEXT` is missing; it takes the pipeline to {verb}")))?;
    Ok(read_listing(listing).map_err(refuse)?.parse(text).unwrap_or_else(|error| error.exit()))
}
