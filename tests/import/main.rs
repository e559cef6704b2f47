//! The importer: the modules that it writes are compiled into these tests and run.

#![deny(warnings)]

mod awkward;
mod bad_input;
mod encodings;
mod events;
mod fixtures;
mod limits;
mod marks;
mod notes;
mod plugins;
mod programs;
mod random;
mod scalars;

use options_tool::import::{Diagnostic, Importer, Module, Source};

// Private here, and public under `include!` in `fixtures`: the two set off different lints.
#[rustfmt::skip]
#[path = "fixtures/awkward.rs"]
#[allow(unreachable_pub)]
mod awkward_as_a_file;

pub use fixtures::public;

fn import(yaml: &str) -> Result<Module, Diagnostic> {
    Importer::new(Source::text("a.yaml", yaml)).import()
}

/// A file whose second line is an option `x` with these keys.
fn with_option(keys: &str) -> String {
    format!("options:\n- {{ name: x, {keys} }}\n")
}

#[track_caller]
fn error(yaml: &str) -> String {
    import(yaml).expect_err("the file should be refused").to_string()
}

fn notes_of(module: &Module) -> Vec<String> {
    module.notes().iter().map(ToString::to_string).collect()
}
