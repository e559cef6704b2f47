use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Guest {
    #[option(positional, trailing)]
    module: Vec<String>,
    #[option(remainder)]
    rest: Vec<String>,
}

#[derive(CompilerOptions)]
struct Inner {
    #[option(unknown)]
    other: Vec<String>,
}

#[derive(CompilerOptions)]
struct Outer {
    #[option(unknown)]
    passed_on: Vec<String>,
    // A family has unknown options of its own, and a flattened struct does not.
    #[option(family)]
    family: Inner,
    #[option(flatten)]
    flattened: Inner,
}

fn main() {}
