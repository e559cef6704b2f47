use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Options {
    #[option(range = 64..=1)]
    backwards: Option<u32>,
    #[option(recommended = 1.0..1.0)]
    empty: f64,
    #[option(range = 0..=256)]
    too_wide: Option<u8>,
}

fn main() {}
