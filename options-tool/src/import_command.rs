//! `options-tool import`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use options_core::CompilerOptions;
use options_tool::import::Importer;

use crate::terminal::{finish_with, refuse, report};

/// Prints a Rust module that declares the options and events of an ArkCompiler YAML file.
///
/// Notes on what was left out or changed go to standard error.
#[derive(CompilerOptions)]
struct Options {
    /// The module's YAML file.
    #[option(positional)]
    file: PathBuf,

    /// Plug-in files, merged into the module in this order.
    #[option(positional)]
    plugin_files: Vec<PathBuf>,

    /// Which entry of `default_target_specific` gives a default, where an option has that entry.
    #[option(value_name = "NAME")]
    target: Option<String>,

    /// Options that forward flags, and so take the next word as their value even if it starts with `--`.
    #[option(value_name = "NAME", delimiter = ',')]
    hyphen_values: Vec<String>,

    /// Options that `--override` may change for some functions.
    #[option(value_name = "NAME", delimiter = ',')]
    per_function: Vec<String>,

    /// The same, for every option that has one of these tags.
    #[option(value_name = "TAG", delimiter = ',')]
    per_function_tag: Vec<String>,

    /// Options to leave out of the fingerprint, because they do not change what is compiled.
    #[option(value_name = "NAME", delimiter = ',')]
    untracked: Vec<String>,

    /// The same, for every option that has one of these tags.
    #[option(value_name = "TAG", delimiter = ',')]
    untracked_tag: Vec<String>,
}

/// `args` are the words after the command's name.
pub(crate) fn run(args: Vec<OsString>) -> ExitCode {
    let Options { file, plugin_files, target, hyphen_values, per_function, per_function_tag, untracked, untracked_tag } =
        Options::parser().program_name("options-tool import").args(args).parse().into_inner();
    let importer = plugin_files.into_iter().fold(Importer::new(file), Importer::plugin);
    let importer = target.into_iter().fold(importer, Importer::target);
    let importer = hyphen_values.into_iter().fold(importer, Importer::hyphen_values);
    let importer = per_function.into_iter().fold(importer, Importer::per_function);
    let importer = per_function_tag.into_iter().fold(importer, Importer::per_function_tag);
    let importer = untracked.into_iter().fold(importer, Importer::untracked);
    let importer = untracked_tag.into_iter().fold(importer, Importer::untracked_tag);
    let module = match importer.import() {
        Ok(module) => module,
        Err(error) => return refuse(error),
    };
    for note in module.notes() {
        report(format_args!("note: {note}"));
    }
    finish_with(module.code())
}
