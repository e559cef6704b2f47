//! What compiles, and what must not.

use options_core::{CompilerOptions, OptionValue};

use crate::support::{parsed, say_skipped};

/// The release whose messages the `.stderr` files hold.
const RUSTC: &str = "rustc 1.95.";

#[test]
fn mistakes_in_a_declaration_do_not_compile() {
    let version = std::process::Command::new("rustc").arg("--version").output().unwrap().stdout;
    if version.starts_with(RUSTC.as_bytes()) {
        trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
    } else {
        say_skipped(&format!("the compile-fail cases, whose messages are those of {RUSTC}x"));
    }
}

#[test]
fn thousands_of_options_build_with_default_limits() {
    let fields = |numbers: std::ops::Range<usize>| -> String {
        let field = |number: usize| match number % 10 {
            0 => format!("/// Help.\n#[option(default = 1, range = 1..={})] option_{number}: u32,\n", number + 1),
            1 => format!("#[option(default = \"x\", alias = \"old-{number}\")] option_{number}: String,\n"),
            2 => format!("#[option(implies(option_{} = true))] option_{number}: bool,\n", number + 1),
            _ => format!("option_{number}: bool,\n"),
        };
        numbers.map(field).collect()
    };
    let declare = |name: &str, fields: String| {
        format!("#[derive(CompilerOptions)] #[options(env_prefix = \"CC_\")] struct {name} {{ {fields} }}\n")
    };
    let parts: String =
        (0..10).map(|part| declare(&format!("Part{part}"), fields(part * 500..part * 500 + 500))).collect();
    let flattened = (0..10).map(|part| format!("#[option(flatten)] part{part}: Part{part},")).collect();
    let main = r#"
        fn main() {
            let args = ["--option-4990=77", "--old-2501=y", "--option-4992"];
            let (one, ten) = (One::from_args(args).unwrap(), Ten::from_args(args).unwrap());
            assert_eq!((one.option_4990, &*one.option_2501, one.option_4993), (77, "y", true));
            assert_eq!((ten.part9.option_4990, &*ten.part5.option_2501, ten.part9.option_4993), (77, "y", true));
            assert_eq!((One::descriptors().len(), Ten::descriptors().len()), (5000, 5000));
        }"#;
    let source = [
        "use options_core::CompilerOptions;\n",
        &declare("One", fields(0..5000)),
        &parts,
        &declare("Ten", flattened),
        main,
    ];
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("thousands_of_options.rs");
    std::fs::write(&path, source.concat()).unwrap();
    trybuild::TestCases::new().pass(path);
}

#[test]
fn one_struct_may_be_flattened_twice_with_prefixes() {
    #[derive(CompilerOptions)]
    struct Budget {
        #[option(alias = "cap")]
        limit: u32,
    }
    #[derive(CompilerOptions)]
    #[options(prefix = "opt-")]
    struct Passes {
        #[option(flatten, prefix = "inline-")]
        inline: Budget,
        #[option(flatten, prefix = "unroll-")]
        unroll: Budget,
    }
    #[derive(CompilerOptions)]
    struct Options {
        #[option(flatten)]
        passes: Passes,
        #[option(flatten)]
        own: Budget,
    }
    let options = parsed::<Options>("--opt-inline-limit=1 --OPT_unroll-cap=2 --limit=3");
    assert_eq!((options.passes.inline.limit, options.passes.unroll.limit, options.own.limit), (1, 2, 3));
}

#[test]
fn a_default_is_a_value_and_never_text_parsed_again() {
    #[derive(Debug, PartialEq, OptionValue)]
    enum Level {
        VeryHigh,
    }
    impl std::fmt::Display for Level {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("as high as it goes")
        }
    }
    #[derive(CompilerOptions)]
    struct Options {
        #[option(default = Level::VeryHigh)]
        level: Level,
        #[option(default = "disasm.txt")]
        file: std::ffi::OsString,
        #[option(default = [("a", 1)])]
        weights: std::collections::BTreeMap<String, u8>,
        #[option(default = Self::JOBS, short = 'j')]
        jobs: i8,
        #[option(default = Some("a"), bare = Some("b"))]
        name: Option<String>,
    }
    impl Options {
        const JOBS: i8 = -1;
    }
    let options = parsed::<Options>("");
    assert_eq!(
        (&options.level, options.file.to_str(), options.weights["a"], options.jobs),
        (&Level::VeryHigh, Some("disasm.txt"), 1, -1)
    );
    assert_eq!((options.name.as_deref(), parsed::<Options>("--name").name.as_deref()), (Some("a"), Some("b")));
    assert_eq!(Options::descriptors()[0].default_value().to_string(), "very-high");
}

#[test]
fn a_no_name_may_stand_beside_what_is_no_boolean() {
    #[derive(CompilerOptions)]
    struct Options {
        inline: Vec<String>,
        no_inline: Vec<String>,
    }
    let options = parsed::<Options>("--inline=a --no-inline=b");
    assert_eq!((&*options.inline[0], &*options.no_inline[0]), ("a", "b"));
}
