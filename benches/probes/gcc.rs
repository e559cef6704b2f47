//! The options of gcc's driver. The suite adds the families and the presets.

#![allow(non_camel_case_types, non_snake_case, reason = "the names are gcc's")]

use std::borrow::Cow;
use std::path::PathBuf;

use options_core::{CompilerOptions, Error, OptionValue, OrderedOptions, Resolved};

#[derive(CompilerOptions)]
#[options(syntax = "gcc")]
#[options(shorthand("-pedantic" => warnings.x_pedantic = true), shorthand("-ansi" => standard = "c90"))]
// Presets.
pub struct Gcc {
    #[option(short = 'O', default = Level::O0, bare = Level::O1)]
    level: Level,
    #[option(short = 'g', spelling = "-ggdb", default = 0, bare = 2, range = 0..=3)]
    debug: u8,
    #[option(spelling = "-gdwarf-", default = 5, range = 2..=5)]
    dwarf_version: u8,
    #[option(spelling = "-gsplit-dwarf")]
    split_dwarf: bool,
    #[option(spelling = "-std=")]
    standard: Option<String>,
    #[option(short = 'c')]
    compile: bool,
    #[option(short = 'S')]
    assemble: bool,
    #[option(short = 'E')]
    preprocess: bool,
    #[option(short = 'P')]
    no_line_commands: bool,
    #[option(short = 'v')]
    verbose: bool,
    #[option(short = 'w')]
    no_warnings: bool,
    #[option(short = 's')]
    strip: bool,
    #[option(short = 'o')]
    output: Option<PathBuf>,
    #[option(short = 'B')]
    prefix: Vec<PathBuf>,
    #[option(short = 'L')]
    library_directory: Vec<PathBuf>,
    #[option(short = 'I')]
    include_directory: Vec<PathBuf>,
    #[option(spelling = "-isystem")]
    system_directory: Vec<PathBuf>,
    #[option(spelling = "-iquote")]
    quote_directory: Vec<PathBuf>,
    #[option(spelling = "-idirafter")]
    include_directory_after: Vec<PathBuf>,
    #[option(spelling = "-include")]
    include: Vec<PathBuf>,
    sysroot: Option<PathBuf>,
    #[option(spelling = "-MD")]
    write_dependencies: bool,
    #[option(spelling = "-MMD")]
    write_user_dependencies: bool,
    #[option(spelling = "-MP")]
    phony_targets: bool,
    #[option(spelling = "-MF")]
    dependency_file: Option<PathBuf>,
    #[option(spelling = "-MT")]
    dependency_target: Vec<String>,
    #[option(spelling = "-MQ")]
    quoted_dependency_target: Vec<String>,
    #[option(spelling = "-pipe")]
    pipe: bool,
    #[option(spelling = "-pthread")]
    pthread: bool,
    #[option(spelling = "-pie")]
    pie: bool,
    #[option(spelling = "-shared")]
    shared: bool,
    #[option(spelling = "-static")]
    link_statically: bool,
    #[option(spelling = "-rdynamic")]
    export_dynamic: bool,
    #[option(spelling = "-nostdinc")]
    no_standard_includes: bool,
    #[option(spelling = "-nostdlib")]
    no_standard_libraries: bool,
    #[option(spelling = "-nodefaultlibs")]
    no_default_libraries: bool,
    #[option(spelling = "-undef")]
    no_predefined_macros: bool,
    coverage: bool,
    #[option(spelling = "-Werror=")]
    errors: Vec<String>,
    #[option(spelling = "-Wno-error=")]
    not_errors: Vec<String>,
    #[option(family, short = 'f')]
    flags: Flags,
    #[option(family, short = 'W')]
    warnings: Warnings,
    #[option(family, short = 'm')]
    machine: Machine,
    #[option(family)]
    param: Param,
    #[option(ordered)]
    macros: Vec<Macro>,
    #[option(ordered)]
    inputs: Vec<Input>,
}

#[derive(OrderedOptions)]
pub enum Macro {
    #[option(short = 'D')]
    Define(String),
    #[option(short = 'U')]
    Undefine(String),
}

#[derive(OrderedOptions)]
pub enum Input {
    #[option(positional)]
    File(PathBuf),
    #[option(short = 'x')]
    Language(String),
    #[option(short = 'l')]
    Library(String),
    #[option(short = 'u')]
    Undefined(String),
    #[option(spelling = "-Wl,", delimiter = ',')]
    Linker(String),
    #[option(spelling = "-Xlinker")]
    LinkerWord(String),
    #[option(spelling = "-Wa,", delimiter = ',')]
    Assembler(String),
    #[option(spelling = "-Wp,", delimiter = ',')]
    Preprocessor(String),
}

pub fn parse(args: &[&str]) -> Result<Resolved<Gcc>, Error> {
    Gcc::from_args(args)
}

/// The input files, which both parsers find only if they agree on which options take the next word.
pub fn values(gcc: &Gcc) -> String {
    let file =
        |input: &Input| if let Input::File(file) = input { format!("{};", file.display()) } else { String::new() };
    gcc.inputs.iter().map(file).collect()
}
