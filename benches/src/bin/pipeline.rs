//! Parses the printed `default<O2>`, as `probes/pass_builder.cpp` does.

#[path = "features/llvm.rs"]
#[expect(dead_code, reason = "parameters are parsed, never read")]
#[expect(clippy::enum_variant_names, reason = "the names are LLVM's")]
mod llvm;
#[path = "../probe.rs"]
mod probe;

use std::hint::black_box;

use options_core::passes::Pipeline;

use crate::llvm::{O2, Pass};

fn main() {
    let parse = || black_box(O2).parse::<Pipeline<Pass>>().unwrap();
    let probe = probe::Probe::from_args();
    probe.case("first", || parse);
    probe.case("warm", || {
        (0..3).for_each(|_| drop(parse()));
        parse
    });
    probe.case("text", || {
        eprintln!("{O2}");
        || ()
    });
}
