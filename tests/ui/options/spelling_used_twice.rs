use options_core::{CompilerOptions, OrderedOptions};

#[derive(CompilerOptions)]
#[options(shorthand("-g" => debug = 2), shorthand("-g" => debug = 1), shorthand("-MD" => debug = 0))]
struct Own {
    debug: u8,
    #[option(spelling = "-MD", spelling = "-", spelling = "-I")]
    dependencies: bool,
    #[option(short = 'I')]
    include: Vec<String>,
}

#[derive(OrderedOptions)]
enum Input {
    #[option(spelling = "-Xlinker")]
    Linker(String),
}

#[derive(CompilerOptions)]
#[options(shorthand("-static" => is_static = true))]
struct Linking {
    is_static: bool,
    #[option(ordered)]
    inputs: Vec<Input>,
}

#[derive(CompilerOptions)]
struct Outer {
    #[option(spelling = "-Xlinker", spelling = "-static")]
    linker_args: Vec<String>,
    #[option(flatten)]
    linking: Linking,
}

fn main() {}
