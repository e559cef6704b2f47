//! ArkCompiler's option files. What is imported must be Rust.

#![no_main]

use options_fuzz::check_message;
use options_tool::import::{Importer, Source};

libfuzzer_sys::fuzz_target!(|text: &str| match Importer::new(Source::text("fuzz.yaml", text)).import() {
    Ok(module) => drop(syn::parse_file(module.code()).unwrap()),
    Err(error) => check_message(&error.to_string()),
});
