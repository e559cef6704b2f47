//! Pipelines of LLVM's passes.

#![no_main]

#[path = "../../benches/src/bin/features/llvm.rs"]
#[expect(dead_code, reason = "only the registry is needed")]
#[expect(clippy::enum_variant_names, reason = "the names are LLVM's")]
mod llvm;

use options_core::passes::Pipeline;
use options_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<Pipeline<llvm::Pass>>() {
    Ok(pipeline) => {
        for printed in [format!("{pipeline}"), format!("{pipeline:#}")] {
            assert_eq!(printed.parse::<Pipeline<llvm::Pass>>().unwrap().to_string(), pipeline.to_string());
        }
    }
    Err(error) => check_message(&error.to_string()),
});
