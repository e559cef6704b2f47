use options_core::OptionValue;

#[derive(OptionValue)]
enum Arch {
    #[option(alias = "arm")]
    Arm64,
    Arm,
    Other(String),
}

#[derive(OptionValue)]
struct Triple;

fn main() {}
