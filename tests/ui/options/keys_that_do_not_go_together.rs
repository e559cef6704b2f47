use options_core::{CompilerOptions, Compound};

#[derive(CompilerOptions)]
struct Inner {}

#[derive(CompilerOptions)]
struct Options {
    #[option(flatten, short = 'i')]
    inner: Inner,
    #[option(positional, delimiter = ',')]
    files: Vec<String>,
    #[option(prefix = "x-")]
    jobs: u32,
    #[option(sub_options, positional)]
    dump: Compound<Inner>,
    #[option(bare = 1, hyphen_values)]
    level: u8,
}

fn main() {}
