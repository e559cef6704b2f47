use options_core::CompilerOptions;

mod inliner {
    #[derive(options_core::CompilerOptions)]
    pub struct Options {
        pub max_depth: u32,
        secret: u32,
        #[option(skip)]
        pub cache: u32,
    }
}

#[derive(CompilerOptions)]
#[options(preset(lto = true => inliner.max_dept = 0))]
struct Options {
    #[option(conflicts_with(emit_ir))]
    lto: bool,
    #[option(requires(inliner.secret, inliner.cache, inliner))]
    emit_asm: bool,
    #[option(flatten)]
    inliner: inliner::Options,
}

fn main() {}
