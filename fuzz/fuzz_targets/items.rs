//! Everything that is split into items, and variables.

#![no_main]

use options_core::CompilerOptions;
use options_fuzz::check;
use options_fuzz::fixtures::Cc;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for start in ["--include=", "--log=", "--features=", "--dump:", "--override=", "--override=* =>"] {
        check(Cc::from_args([format!("{start}{text}")]));
    }
    // Any split list can be written.
    if let Ok(options) = Cc::from_args([format!("--include={text}")]) {
        options.to_args().unwrap();
    }
    // These would name files.
    if !text.contains(['@', 'p', 'P']) {
        check(Cc::parser().env_from([("CCFLAGS", text)]).resolve());
        let variables = text.lines().filter_map(|line| line.split_once('='));
        check(Cc::parser().env_from(variables.map(|(name, value)| (format!("CC_{name}"), value))).resolve());
    }
});
