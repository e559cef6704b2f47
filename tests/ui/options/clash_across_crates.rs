use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Options {
    time_passes: bool,
    #[option(flatten)]
    driver: options_core::passes::DriverOptions,
}

fn main() {}
