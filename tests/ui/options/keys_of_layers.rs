use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Options {
    #[option(replaces)]
    jobs: u32,
    #[option(relative_to_file, output)]
    name: String,
    #[option(renamed_from = "jobs")]
    threads: u32,
}

fn main() {}
