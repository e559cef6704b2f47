//! A registry on LLVM's levels, shared by the tests.

use options_core::passes::{PassRegistry, Pipeline};
use options_core::{CompilerOptions, Error, OptionValue};

#[derive(Debug, PartialEq, PassRegistry)]
#[passes(level = "function")]
pub enum Pass {
    #[pass(level = "module")]
    Globalopt,
    #[pass(level = "module", name = "verify", required)]
    VerifyModule,
    #[pass(level = "cgscc")]
    Inline,
    Dce,
    Instcombine,
    #[pass(required)]
    Verify,
    #[pass(name = "print<domtree>")]
    PrintDomtree,
    Unroll(Unroll),
    #[pass(level = "loop")]
    Indvars,
    #[pass(level = "loop", needs = "loop-mssa")]
    Licm,
    #[pass(level = "loop-nest")]
    LoopFlatten,
    #[pass(level = "machine-function")]
    Regalloc,
    #[pass(analysis)]
    Domtree,
    #[pass(level = "module", alias_analysis, default)]
    GlobalsAa,
    #[pass(alias_analysis, default)]
    BasicAa,
    #[pass(alias_analysis)]
    Tbaa,
}

#[derive(Debug, PartialEq, CompilerOptions)]
pub struct Unroll {
    pub partial: Option<bool>,
    #[option(range = 1..=64)]
    pub count: Option<u32>,
    #[option(bare_word, default = OptLevel::O2)]
    pub level: OptLevel,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
#[options(rename_all = "verbatim")]
pub enum OptLevel {
    O0,
    O2,
    O3,
}

pub fn parse(text: &str) -> Result<Pipeline<Pass>, Error> {
    text.parse()
}

/// Checks the canonical text, and that it and the tree read back.
#[track_caller]
pub fn check<P: PassRegistry>(text: &str, canonical: &str) {
    let pipeline: Pipeline<P> = text.parse().unwrap();
    assert_eq!(pipeline.to_string(), canonical, "for {text:?}");
    for printed in [canonical.to_owned(), format!("{pipeline:#}")] {
        assert_eq!(printed.parse::<Pipeline<P>>().unwrap().to_string(), canonical, "for {printed:?}");
    }
}
