use options_core::CompilerOptions;

#[derive(CompilerOptions)]
#[options(sintax = "ark", rename_all = "camel")]
struct Options {
    #[option(defualt = 1)]
    jobs: u32,
    #[option(default = 1, default = 2)]
    depth: u32,
    #[options(short = 'v')]
    verbose: bool,
    #[option(audience = "nobody", range = 5)]
    level: u8,
}

fn main() {}
