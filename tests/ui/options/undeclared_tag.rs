use options_core::CompilerOptions;

#[derive(CompilerOptions)]
#[options(tags(perf = "Affects speed"))]
struct Options {
    #[option(tags(pref))]
    licm: bool,
}

fn main() {}
