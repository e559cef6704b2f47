//! Response files in each quoting, and TOML files.

#![no_main]

use std::sync::LazyLock;

use options_core::{CompilerOptions, Quoting};
use options_fuzz::check;
use options_fuzz::driver_fixtures::Gcc;
use options_fuzz::fixtures::Cc;
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

/// It takes the name `options-file`, and `@` is removed from the input, so that no other file is ever read.
#[derive(Clone, CompilerOptions)]
#[options(response_files)]
struct Options {
    #[option(flatten)]
    cc: Cc,
    options_file: String,
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    std::fs::write(FILE.path(), input.iter().copied().filter(|&byte| byte != b'@').collect::<Vec<u8>>()).unwrap();
    check(Options::parser().file(FILE.path()).resolve());
    check(Gcc::parser().file(FILE.path()).resolve());
    for quoting in [Quoting::Gnu, Quoting::Windows, Quoting::Lines] {
        check(Options::parser().quoting(quoting).args([format!("@{}", FILE.path().display())]).resolve());
    }
});
