use options_core::CompilerOptions;

#[derive(CompilerOptions)]
#[options(preset(level = 0 => licm = 0))]
struct Options {
    level: u8,
    #[option(implies(depth = "3"))]
    licm: bool,
    depth: u8,
}

fn main() {}
