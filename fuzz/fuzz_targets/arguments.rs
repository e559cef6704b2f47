//! Command lines in each syntax. A line of the input is a word.

#![no_main]

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use options_core::CompilerOptions;
use options_fuzz::check;
use options_fuzz::fixtures::Cc;

macro_rules! check_in {
    ($words:expr, $($syntax:literal)*) => {$({
        #[derive(Clone, CompilerOptions)]
        #[options(syntax = $syntax)]
        struct Options {
            #[option(flatten)]
            cc: Cc,
        }
        check(Options::from_args($words));
    })*};
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check_in!(input.split(|&byte| byte == b'\n').map(OsStr::from_bytes), "gnu" "ark" "graal" "llvm");
});
