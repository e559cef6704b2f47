//! The driver of a C compiler, which reads gcc's command line and prints the steps that it would take.
//!
//! ```text
//! cargo run --example c_driver -- -O2 -fno-inline -mavx2 -DNDEBUG main.c -lm util.o -o app
//! cargo run --example c_driver -- -fhelp
//! ```

use std::path::PathBuf;

use options_core::{CompilerOptions, OrderedOptions};

/// Compiles and links C.
#[derive(CompilerOptions)]
#[options(syntax = "gcc", response_files)]
#[options(shorthand("-Ofast" => opt_level = 3, flags.math_errno = false))]
#[options(preset(opt_level = 2..=3 => flags.inline = true))]
struct Options {
    /// Optimization level.
    #[option(short = 'O', default = 0, bare = 1, range = 0..=3, value_name = "level")]
    opt_level: u8,
    /// Compile, but do not link.
    #[option(short = 'c')]
    compile_only: bool,
    /// Where the result goes.
    #[option(short = 'o', default = "a.out", output)]
    output: PathBuf,
    /// Define a macro.
    #[option(short = 'D', value_name = "macro")]
    define: Vec<String>,
    /// Search here for system headers.
    #[option(spelling = "-isystem")]
    system_dir: Vec<PathBuf>,
    /// Code generation.
    #[option(family, short = 'f')]
    flags: Flags,
    /// The processor's features.
    #[option(family, short = 'm')]
    machine: Machine,
    /// What to link.
    #[option(ordered)]
    inputs: Vec<Input>,
}

#[derive(Debug, CompilerOptions)]
struct Flags {
    /// Replace calls by their callees.
    inline: bool,
    /// Set `errno` in mathematical functions.
    #[option(default = true)]
    math_errno: bool,
}

#[derive(Debug, CompilerOptions)]
struct Machine {
    /// 256-bit vectors of floats.
    avx: bool,
    /// 256-bit vectors of integers.
    #[option(depends_on(avx))]
    avx2: bool,
}

#[derive(OrderedOptions)]
enum Input {
    /// A source or object file.
    #[option(positional)]
    File(PathBuf),
    /// Link with a library.
    #[option(short = 'l', value_name = "name")]
    Library(String),
    /// Pass arguments to the linker.
    #[option(spelling = "-Wl,", delimiter = ',', value_name = "argument")]
    Linker(String),
}

fn steps(options: &Options) -> Vec<String> {
    let Options { flags, machine, define, system_dir, .. } = options;
    let (mut steps, mut link) = (Vec::new(), format!("link {}:", options.output.display()));
    for input in &options.inputs {
        link += &match input {
            Input::File(source) if source.extension().is_some_and(|extension| extension == "c") => {
                steps.push(format!("compile {}: {flags:?} {machine:?} {define:?} {system_dir:?}", source.display()));
                format!(" {}", source.with_extension("o").display())
            }
            Input::File(object) => format!(" {}", object.display()),
            Input::Library(name) => format!(" -l{name}"),
            Input::Linker(argument) => format!(" {argument}"),
        };
    }
    steps.extend((!options.compile_only).then_some(link));
    steps
}

fn main() {
    println!("{}", steps(&Options::parse()).join("\n"));
}

#[test]
fn a_line_for_gcc_keeps_its_meaning() {
    let line = "-fno-inline -Ofast -mavx2 -DNDEBUG -isystem/opt main.c -Wl,-z,now -lm util.o -o app";
    let flags = "Flags { inline: false, math_errno: false } Machine { avx: true, avx2: true }";
    assert_eq!(
        steps(&Options::from_args(line.split(' ')).unwrap()),
        [&format!(r#"compile main.c: {flags} ["NDEBUG"] ["/opt"]"#), "link app: main.o -z now -lm util.o"]
    );
}
