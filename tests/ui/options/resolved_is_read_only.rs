use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Options {
    jobs: u32,
}

fn main() {
    let options = Options::parse();
    options.jobs = 2;
}
