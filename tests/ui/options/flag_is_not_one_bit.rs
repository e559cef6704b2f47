use options_core::{CompilerOptions, FlagSet, OptionValue};

#[derive(OptionValue)]
enum Flag {
    Enabled = 1,
    Both = 3,
}

#[derive(CompilerOptions)]
struct Options {
    flags: FlagSet<Flag>,
}

fn main() {}
