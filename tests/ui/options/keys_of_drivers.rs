use options_core::{CompilerOptions, OrderedOptions};

#[derive(OrderedOptions)]
enum Variants {
    Pair(u8, u8),
    #[option(default = 1)]
    Number(u8),
    #[option(positional)]
    Nothing,
    Many(Vec<u8>),
}

#[derive(OrderedOptions)]
struct NoEnum;

#[derive(CompilerOptions)]
#[options(preset(name = 1..=2 => loud = true))]
struct Fields {
    name: String,
    #[option(count)]
    loud: bool,
    #[option(trailing)]
    rest: Vec<String>,
    #[option(unknown)]
    other: String,
}

#[derive(CompilerOptions)]
struct NoVariants {
    #[option(ordered)]
    inputs: Vec<String>,
}

fn main() {}
