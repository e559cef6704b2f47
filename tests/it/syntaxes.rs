//! What `ark`, `graal` and `llvm` add.

use options_core::MistakeKind::*;
use options_core::{CompilerOptions, Compound};

use crate::fixtures::Dump;
use crate::support::{assert_refused, parsed, refused};

#[derive(Clone, CompilerOptions)]
pub struct Shared {
    /// Replace calls.
    #[option(default = true)]
    pub inline: bool,
    /// Of a callee.
    pub max_size: i32,
    #[option(sub_options)]
    pub dump: Compound<Dump>,
    #[option(short = 'o')]
    pub output: String,
    #[option(short = 'v')]
    pub verbose: bool,
    #[option(short = 'q')]
    pub quiet: bool,
    #[option(positional)]
    pub files: Vec<String>,
}

#[derive(CompilerOptions)]
#[options(syntax = "ark", prefix = "compiler-")]
pub struct Ark {
    #[option(flatten)]
    shared: Shared,
}

#[derive(CompilerOptions)]
#[options(syntax = "graal", rename_all = "PascalCase")]
pub struct Graal {
    /// Replace calls.
    #[option(default = true)]
    inline: bool,
    /// Of a callee.
    maximum_size: i32,
    #[option(name = "PEAHints")]
    pea_hints: Option<String>,
}

#[derive(CompilerOptions)]
#[options(syntax = "llvm")]
pub struct Llvm {
    #[option(flatten)]
    shared: Shared,
}

#[test]
fn ark_switches_take_a_boolean_word() {
    let options =
        parsed::<Ark>("--compiler-inline off --compiler-dump true a --compiler-verbose b --compiler-dump:compact 0")
            .into_inner()
            .shared;
    assert!(!options.inline && options.dump.is_enabled() && options.verbose && options.dump.compact);
    assert_eq!(options.files, ["a", "b", "0"]);
    assert!(parsed::<Ark>("--compiler-verbose").shared.verbose);
    assert_eq!(parsed::<Ark>("--compiler-inline=true false").shared.files, ["false"]);
}

#[test]
fn graal_prefixes() {
    for lead in ["-G:", "-XX:", "-Dgraal.", "-Djdk.graal.", "--"] {
        assert_eq!(parsed::<Graal>(&format!("{lead}MaximumSize=1k")).maximum_size, 1024);
    }
    assert_eq!(
        ["-G:-Inline", "-XX:-Inline", "-G:-Inline -XX:+inline", "--no-Inline"].map(|line| parsed::<Graal>(line).inline),
        [false, false, true, false]
    );
    assert_eq!(parsed::<Graal>("-G:PEAHints=a=b").pea_hints.as_deref(), Some("a=b"));
    assert_refused::<Graal>("-G:+MaximumSize", MissingValue);
    assert_refused::<Graal>("-G:-PEAHints", MissingValue);
    assert_refused::<Graal>("-G:+Inline=true", UnexpectedValue);
    assert_refused::<Graal>("-Dgraal.+Inline", UnknownOption);
    assert_refused::<Graal>("--PEAHints -G:+Inline", MissingValue);
    assert_refused::<Graal>("-G:", UnknownOption);
}

#[test]
fn llvm_names_have_one_dash() {
    let options = parsed::<Llvm>("-max-size 0o10 -no-inline -dump:compact -o a.out -v").into_inner().shared;
    assert_eq!((options.max_size, options.inline, options.dump.compact, &*options.output), (8, false, true, "a.out"));
    assert_eq!(parsed::<Llvm>("-output=x").shared.output, "x");
    assert_refused::<Llvm>("-vq", UnknownOption);
    assert_refused::<Llvm>("-output -inline", MissingValue);
    // Not `-o` with the value `utptu=x`.
    assert_refused::<Llvm>("-outptu=x", UnknownOption);
    assert_refused::<Llvm>("-o a.bc -opaque-pointers", UnknownOption);
}

#[test]
fn llvm_refuses_what_it_would_read_as_octal() {
    for line in ["-max-size=010", "--max-size -010", "-max-size=0_8"] {
        assert_refused::<Llvm>(line, InvalidValue);
    }
    assert_eq!(parsed::<Llvm>("-max-size=0").shared.max_size, 0);
    assert_eq!(parsed::<Ark>("--compiler-max-size=010").shared.max_size, 10);
}

#[test]
fn errors_use_the_syntax_own_spelling() {
    let text = |error: options_core::Error| error.to_string();
    assert!(text(refused::<Graal>("-G:-Inlnie")).contains("did you mean `-G:-Inline`?"));
    assert!(text(refused::<Graal>("--MaximumSize=x")).contains("for `-G:MaximumSize`"));
    assert!(text(refused::<Llvm>("-max-szie=1")).contains("did you mean `-max-size`?"));
}
