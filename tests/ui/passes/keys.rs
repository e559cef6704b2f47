use options_core::CompilerOptions;
use options_core::passes::PassRegistry;

#[derive(CompilerOptions)]
struct Parameters {}

#[derive(PassRegistry)]
#[passes(level = "function")]
#[pass(required)]
enum Pass {
    #[pass(requird)]
    Unknown,
    #[pass(alias, analysis, required)]
    Mixed,
    #[pass(default)]
    NoAliasAnalysis,
    #[pass(analysis, needs = "function")]
    Analysis(Parameters),
    #[pass(alias = "mixed")]
    Fixed(Parameters),
    Named {
        count: u32,
    },
}

fn main() {}
