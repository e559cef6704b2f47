use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Options {
    #[option(name = "--jobs")]
    jobs: u32,
    #[option(alias = "a=b")]
    depth: u32,
    #[option(short = '-')]
    verbose: bool,
}

fn main() {}
