use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Inliner {
    #[option(short = 'l')]
    limit: u32,
}

#[derive(CompilerOptions)]
struct Unroller {
    #[option(short = 'l')]
    limit: u32,
}

#[derive(CompilerOptions)]
struct Passes {
    #[option(flatten)]
    inliner: Inliner,
    #[option(flatten)]
    unroller: Unroller,
}

// The clash is not reported again.
#[derive(CompilerOptions)]
struct Options {
    #[option(flatten)]
    passes: Passes,
}

fn main() {}
