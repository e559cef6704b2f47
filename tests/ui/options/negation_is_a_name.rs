use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Own {
    inline: bool,
    no_inline: bool,
}

#[derive(CompilerOptions)]
struct Inner {
    cache: Option<bool>,
}

#[derive(CompilerOptions)]
struct Options {
    #[option(name = "No_Cache")]
    no_cache: u8,
    #[option(flatten)]
    inner: Inner,
}

fn main() {}
