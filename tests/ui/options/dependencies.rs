use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Cycle {
    #[option(depends_on(b))]
    a: bool,
    #[option(depends_on(a))]
    b: bool,
}

#[derive(CompilerOptions)]
struct Default {
    sse: bool,
    #[option(default = true, depends_on(sse))]
    avx: bool,
}

#[derive(CompilerOptions)]
struct NoBoolean {
    level: u8,
    #[option(depends_on(level))]
    avx: bool,
}

#[derive(CompilerOptions)]
struct Machine {
    sse: bool,
    #[option(depends_on(sse))]
    avx: bool,
    #[option(depends_on(avx))]
    avx2: bool,
}

#[derive(CompilerOptions)]
#[options(preset(big = true => machine.avx2 = true, machine.sse = false))]
#[options(shorthand("-odd" => machine.avx = false, machine.avx2 = true))]
struct Preset {
    big: bool,
    #[option(family)]
    machine: Machine,
}

fn main() {}
