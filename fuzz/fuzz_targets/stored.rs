//! What a program wrote for another to read: LLVM's list of passes, a description of options and a snapshot.

#![no_main]

use std::sync::LazyLock;

use options_core::Resolved;
use options_fuzz::fixtures::Cc;
use options_fuzz::{check, check_message};
use options_tool::{diff, pipeline};
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Err(error) = pipeline::parse_listing(input) {
        check_message(&error.to_string());
    }
    std::fs::write(FILE.path(), input).unwrap();
    match diff::compare(FILE.path(), FILE.path()) {
        Ok(changes) => changes.iter().for_each(|change| check_message(&change.to_string())),
        Err(error) => check_message(&error.to_string()),
    }
    if let Ok(options) = serde_json::from_slice::<Resolved<Cc>>(input) {
        check(Ok(options));
    }
});
