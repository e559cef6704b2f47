//! Command lines in each syntax. A line of the input is a word.

#![no_main]

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use options_core::CompilerOptions;
use options_fuzz::check;
use options_fuzz::driver_fixtures::{Gcc, Gnu, Launcher, Ld, Llvm};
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
    let words = || input.split(|&byte| byte == b'\n').map(OsStr::from_bytes);
    check_in!(words(), "gnu" "ark" "graal" "llvm");
    check(Gcc::from_args(words()));
    check(Ld::from_args(words()));
    check(Gnu::from_args(words()));
    check(Llvm::from_args(words()));
    check(Launcher::from_args(words()));
});
