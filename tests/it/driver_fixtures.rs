//! A declaration with every key that drivers need. The fuzz targets use it too.

#![allow(dead_code, reason = "each user reads only some fields")]

use std::path::PathBuf;

use options_core::{CompilerOptions, FlagSet, OptionValue, OrderedOptions};

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
#[options(shorthand("-ffast-math" => flags.errno = false, flags.finite = true), shorthand("-posix" => libraries = ["rt", "c"]))]
#[options(preset(level = 2..=3, small = false => flags.tree_vrp = true), preset(level = 1 | 3 => flags.finite = true))]
#[options(preset(machine.arch = Arch::Big => machine.avx2 = true), preset(machine.arch = Arch::Tiny => machine.sse = false))]
pub struct Driver {
    #[option(short = 'O', default = 0, bare = 1, range = 0..=3, per_function)]
    pub level: u8,
    #[option(per_function)]
    pub small: bool,
    #[option(short = 'c')]
    pub compile: bool,
    #[option(short = 'v', count, per_function)]
    pub verbose: u8,
    #[option(short = 'o')]
    pub output: Option<String>,
    #[option(short = 'u')]
    pub undefined: Vec<String>,
    #[option(spelling = "-undef")]
    pub undef: bool,
    #[option(spelling = "-isystem", spelling = "/external:")]
    pub system_dirs: Vec<String>,
    #[option(spelling = "-std=", possible_values("c11", "c17"))]
    pub standard: Option<String>,
    #[option(spelling = "-gdwarf", bare = 5)]
    pub dwarf: Option<u8>,
    pub libraries: Vec<String>,
    #[option(family, short = 'f', per_function)]
    pub flags: Flags,
    #[option(family, short = 'm', delimiter = ',')]
    pub machine: Machine,
    #[option(ordered, per_function)]
    pub macros: Vec<Macro>,
    #[option(ordered)]
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
pub struct Flags {
    pub tree_vrp: bool,
    #[option(default = true)]
    pub errno: bool,
    pub finite: bool,
    pub sanitize: FlagSet<Sanitizer>,
    #[option(family, delimiter = ';')]
    pub plugin: Plugin,
}

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
pub struct Plugin {
    #[option(range = 1..=9)]
    pub threads: Option<u8>,
    #[option(unknown)]
    pub other: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
pub enum Sanitizer {
    Address,
    Leak,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
pub enum Arch {
    Tiny,
    Usual,
    Big,
}

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
pub struct Machine {
    #[option(default = Arch::Usual)]
    pub arch: Arch,
    #[option(default = true)]
    pub sse: bool,
    #[option(default = true, depends_on(sse))]
    pub aes: bool,
    #[option(depends_on(sse), per_function)]
    pub avx: bool,
    #[option(depends_on(avx), per_function)]
    pub avx2: bool,
    #[option(depends_on(avx), per_function)]
    pub fma: bool,
}

#[derive(Clone, Debug, PartialEq, OrderedOptions)]
pub enum Macro {
    #[option(short = 'D')]
    Define(String),
    #[option(short = 'U')]
    Undefine(String),
}

#[derive(Clone, Debug, PartialEq, OrderedOptions)]
pub enum Input {
    #[option(positional)]
    File(PathBuf),
    #[option(short = 'l', validate = has_a_name)]
    Library(String),
    #[option(spelling = "-Wl,", delimiter = ',')]
    Linker(String),
    AsNeeded(bool),
    #[option(spelling = "-(")]
    StartGroup,
    #[option(range = 1..=4, bare = 2, deprecated = "it does nothing")]
    Align(u8),
}

fn has_a_name(library: &str) -> Result<(), &'static str> {
    if library.is_empty() { Err("it is empty") } else { Ok(()) }
}

/// The driver in one syntax.
macro_rules! driver_in {
    ($name:ident, $syntax:literal) => {
        #[derive(Clone, Debug, PartialEq, options_core::CompilerOptions)]
        #[options(syntax = $syntax, env_prefix = "D_", response_files = "gnu")]
        pub struct $name {
            #[option(flatten)]
            pub all: Driver,
        }
    };
}

driver_in!(Gcc, "gcc");
driver_in!(Ld, "ld");
driver_in!(Gnu, "gnu");
driver_in!(Llvm, "llvm");

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
#[options(response_files = "gnu")]
pub struct Launcher {
    #[option(short = 'q')]
    pub quiet: bool,
    pub folder: Vec<String>,
    #[option(unknown)]
    pub passed_on: Vec<String>,
    #[option(positional, trailing)]
    pub guest: Vec<String>,
}
