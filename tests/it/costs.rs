//! Large declarations build, and large input is read or refused within the limits.

use options_core::CompilerOptions;
use options_core::MistakeKind::*;

use crate::files::toml;
use crate::fixtures::Cc;
use crate::support::{Folder, kinds};

#[test]
fn toml_is_refused_before_it_could_overflow_the_stack() {
    let nested = |tables: usize, parts: usize| {
        let key = vec!["a"; parts].join(".");
        format!("{}{key} = 1{}", format!("{key} = {{").repeat(tables), "}".repeat(tables))
    };
    let headers: String = (1..=31).map(|parts| format!("[[{}]]\n", vec!["a"; parts].join("."))).collect();
    let cases = [
        (nested(78, 79), Limit),
        (nested(78, 30).replace('{', "{ ],"), Limit),
        (format!("\n\u{feff}\"a '''\" = 1\n{}", nested(78, 79)), Limit),
        (nested(33, 1), Limit),
        (nested(0, 34), Limit),
        (nested(32, 1), UnknownOption),
        (nested(0, 33), UnknownOption),
        (headers + &nested(32, 1), UnknownOption),
    ];
    let read = move || cases.map(|(text, kind)| assert_eq!(kinds(&toml(&text).unwrap_err()), [kind], "{text}"));
    std::thread::Builder::new().stack_size(2 << 20).spawn(read).unwrap().join().unwrap();
}

#[test]
fn what_stands_side_by_side_or_in_a_string_is_not_nested() {
    let define = Vec::from_iter((0..100).map(|n| format!("k{n} = '{}'", "[{.".repeat(40)))).join(", ");
    assert_eq!(toml(format!("# {}\ndefine = {{ {define} }}", "[".repeat(40))).unwrap().define.len(), 100);
    assert_eq!(toml(String::from_iter((0..100).map(|n| format!("define.k{n} = ''\n")))).unwrap().define.len(), 100);
}

#[test]
fn the_tokens_of_all_toml_files_are_counted_before_they_are_parsed() {
    let error = toml(String::from_iter((0..60_000).map(|n| format!("k{n}.a.a.a.a.a.a.a.a=1\n")))).unwrap_err();
    assert!(kinds(&error) == [Limit] && error.to_string().contains("at most 1000000 tokens"), "{error}");

    let folder = Folder::new();
    let path = folder.write("a.toml", "\n".repeat(500_000));
    let read = |copies| (0..copies).fold(Cc::parser(), |parser, _| parser.file(&path)).resolve();
    assert!(read(2).is_ok());
    assert_eq!(kinds(&read(4).unwrap_err()), [Limit]);
}

#[test]
fn a_thousand_rules_and_large_presets_build_with_default_limits() {
    // Each even option implies the next.
    let fields = |numbers: std::ops::Range<usize>| -> String {
        let pair = |n: usize| format!("#[option(implies(o{1} = true))] o{0}: bool, o{1}: bool,\n", 2 * n, 2 * n + 1);
        numbers.map(pair).collect()
    };
    let presets = |path: &dyn Fn(usize) -> String| -> String {
        let settings = |level: usize| {
            Vec::from_iter((0..100).map(|n: usize| path((n * 10 + level) % 1000) + " = true")).join(", ")
        };
        (1..=20).map(|level| format!("preset(level = {level} => {}),\n", settings(level))).collect()
    };
    let declare = |name: &str, keys: String, fields: String| {
        format!("#[derive(CompilerOptions)] #[options(env_prefix = \"CC_\", {keys})] struct {name} {{ {fields} }}\n")
    };
    let mut source = String::from("use options_core::CompilerOptions;\n");
    source += &declare("Flat", presets(&|n| format!("o{}", 2 * n)), fields(0..1000) + "level: u8");
    source.extend((0..20).map(|n| declare(&format!("Part{n}"), String::new(), fields(n * 50..n * 50 + 50))));
    let parts: String = (0..20).map(|n| format!("#[option(flatten)] part{n}: Part{n},")).collect();
    source += &declare("Flattened", presets(&|n| format!("part{}.o{}", n / 50, 2 * n)), parts + "level: u8");
    source += r#"
        fn main() {
            let (flat, flattened) = (Flat::from_args(["--level=9"]).unwrap(), Flattened::from_args(["--level=9"]).unwrap());
            assert_eq!([flat.o1997, flat.o1999, flattened.part19.o1997, flattened.part19.o1999], [false, true, false, true]);
        }"#;
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("a_thousand_rules.rs");
    std::fs::write(&path, source).unwrap();
    trybuild::TestCases::new().pass(path);
}
