//! Options for the cases that must not compile beside those of another crate.

use options_core::CompilerOptions;

#[derive(CompilerOptions)]
#[options(shorthand("-static" => is_static = true))]
pub struct Linking {
    pub is_static: bool,
    #[option(spelling = "-Xlinker")]
    pub linker_args: Vec<String>,
}
