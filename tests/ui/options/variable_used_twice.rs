use options_core::{CompilerOptions, Compound};

#[derive(CompilerOptions)]
struct Dump {
    folder: String,
}

#[derive(CompilerOptions)]
#[options(env_prefix = "CC_", flags_env = "CC_FLAGS")]
struct Options {
    #[option(sub_options)]
    dump: Compound<Dump>,
    dump_folder: String,
    jobs: u32,
    #[option(env = "CC_JOBS")]
    threads: u32,
    flags: bool,
}

fn main() {}
