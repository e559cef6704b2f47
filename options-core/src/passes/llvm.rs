//! LLVM's levels and containers.

use options_derive::CompilerOptions;

use super::language::{Container, Language, Level};

impl Language {
    /// The levels `module`, `cgscc`, `function`, `loop` (with `loop-nest`) and `machine-function`, and their containers.
    ///
    /// `function<...>` has the parameters `eager-inv` and, inside `cgscc`, `no-rerun`. `devirt<N>` has `repeats`.
    pub const LLVM: Self = Self::new(
        &[
            Level::new("module"),
            Level::new("cgscc"),
            Level::new("function"),
            Level::new("loop").with_flavour("loop-nest"),
            Level::new("machine-function").strict(),
        ],
        &[
            Container::new("cgscc", "module", "cgscc")
                .with_help("Runs on each strongly connected component of the call graph."),
            Container::new("function", "module", "function")
                .with_parameters::<FunctionsOfModule>()
                .with_help("Runs on each function."),
            Container::new("coro-cond", "module", "module").with_help("Runs only if the module has coroutines."),
            Container::new("function", "cgscc", "function")
                .with_parameters::<FunctionsOfComponent>()
                .with_help("Runs on each function of the component."),
            Container::new("devirt", "cgscc", "cgscc")
                .with_parameters::<Devirt>()
                .with_help("Runs again for as long as that makes indirect calls direct."),
            Container::new("loop", "function", "loop").with_help("Runs on each loop."),
            Container::new("loop-mssa", "function", "loop").with_help("Runs on each loop, with MemorySSA at hand."),
            Container::new("machine-function", "function", "machine-function")
                .with_help("Runs on the function's machine code."),
        ],
    );
}

#[derive(CompilerOptions)]
struct FunctionsOfModule {
    /// Drop a function's analyses once its passes have run.
    #[option(omit_false)]
    eager_inv: bool,
}

#[derive(CompilerOptions)]
struct FunctionsOfComponent {
    #[option(flatten)]
    shared: FunctionsOfModule,
    /// Skip a function that has not changed since it was simplified.
    #[option(omit_false)]
    no_rerun: bool,
}

#[derive(CompilerOptions)]
struct Devirt {
    /// The most runs after the first.
    #[option(positional, range = 0..)]
    repeats: i32,
}
