//! `options-tool pipeline`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use options_core::CompilerOptions;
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
    let (listing, text) = match (&options.listing, &options.passes) {
        (Some(listing), Some(text)) => (listing, text),
        (None, _) => return refuse("`--listing=FILE` is missing; it takes the output of `opt --print-passes`"),
        (_, None) => return refuse("`--passes=TEXT` is missing; it takes the pipeline to check"),
    };
    let pipeline = match read_listing(listing) {
        Ok(passes) => passes.parse(text).unwrap_or_else(|error| error.exit()),
        Err(error) => return refuse(error),
    };
    finish_with(&if options.tree { format!("{pipeline:#}\n") } else { format!("{pipeline}\n") })
}
