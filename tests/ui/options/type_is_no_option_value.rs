use options_core::{CompilerOptions, Compound};

#[derive(CompilerOptions)]
struct Inner {}

#[derive(CompilerOptions)]
struct Options {
    timeout: std::time::Duration,
    dump: Compound<Inner>,
    #[option(flatten)]
    number: u32,
    #[option(sub_options)]
    inner: Inner,
}

fn main() {}
