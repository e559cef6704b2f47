use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Options {
    #[option(range = 1..=2)]
    name: Option<String>,
    #[option(delimiter = ',')]
    jobs: u32,
    #[option(possible_values("8", "16"))]
    bits: Option<u8>,
    #[option(implies(jobs = 1))]
    level: u8,
    #[option(remainder)]
    rest: String,
    #[option(range = 1..)]
    no_default: u32,
}

fn main() {}
