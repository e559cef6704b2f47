use options_core::passes::PassRegistry;

#[derive(PassRegistry)]
enum Pass {
    Nowhere,
    #[pass(level = "funtion")]
    Misspelt,
    #[pass(level = "function", needs = "loop-mssa")]
    TooFarOut,
}

#[derive(PassRegistry)]
#[passes(levels("module"), language = options_core::passes::Language::LLVM)]
enum TwoLanguages {}

fn main() {}
