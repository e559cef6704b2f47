use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Inner {
    #[option(default = 0, range = 1..=64)]
    factor: u32,
    #[option(default = ["none", "al"], possible_values("none", "all"))]
    log: Vec<String>,
}

#[derive(CompilerOptions)]
#[options(preset(level = 4 => inner.factor = 65))]
struct Options {
    #[option(default = 2, range = 0..=3)]
    level: u8,
    #[option(flatten)]
    inner: Inner,
}

fn main() {}
