use options_core::CompilerOptions;

#[derive(CompilerOptions)]
#[options(removed(name = "fast", note = "gone"))]
struct Options {
    #[option(short = 'j', alias = "threads")]
    jobs: u32,
    #[option(short = 'j')]
    threads: u32,
    fast: bool,
}

fn main() {}
