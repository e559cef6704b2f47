use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Options {
    #[option(default = true)]
    jobs: u32,
    #[option(default = "6")]
    depth: u32,
    #[option(default = [1])]
    name: String,
}

fn main() {}
