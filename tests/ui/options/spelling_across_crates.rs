use options_core::CompilerOptions;

#[derive(CompilerOptions)]
#[options(shorthand("-Xlinker" => links = true))]
struct Options {
    #[option(spelling = "-static")]
    links: bool,
    #[option(flatten)]
    linking: other_crate::Linking,
}

fn main() {}
