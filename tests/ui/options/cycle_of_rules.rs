use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Inner {
    #[option(implies(finite = true))]
    fast_math: bool,
    finite: bool,
}

#[derive(CompilerOptions)]
#[options(preset(inner.finite = true => level = 3), preset(level = 3 => inner.fast_math = true))]
struct Options {
    level: u8,
    #[option(flatten)]
    inner: Inner,
}

fn main() {}
