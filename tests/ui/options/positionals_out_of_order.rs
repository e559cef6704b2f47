use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Options {
    #[option(positional)]
    entry: Option<String>,
    #[option(positional)]
    file: String,
    #[option(positional)]
    rest: Vec<String>,
    #[option(positional)]
    last: Option<String>,
}

fn main() {}
