//! Large declarations build, and large input is read or refused within the limits.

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
