//! What a schema says, in Rust and in JSON.

use options_core::{Audience, CompilerOptions, Role, Value, render};

use crate::fixtures::{Cc, Inliner};
use crate::support::parsed;

#[test]
fn descriptors_are_in_declaration_order() {
    let names: Vec<&str> = Cc::descriptors().iter().map(|option| option.name()).collect();
    assert_eq!(names[5..12], ["log", "dump", "dump.folder", "dump.compact", "dump.final", "dump.arch", "lto"]);
    assert_eq!(names[names.len() - 4..], ["inline-max-depth", "inline-ratio", "inputs", "program_args"]);
}

#[test]
fn a_descriptor_has_graals_six_parts() {
    let option = Cc::descriptor("inline-max-depth").unwrap();
    assert_eq!(option.name(), "inline-max-depth");
    assert_eq!(option.value_type().to_string(), "u32");
    assert_eq!(option.help(), "Calls inside calls.");
    assert_eq!((option.declaring_type(), option.field_name()), ("it::fixtures::Inliner", "max_depth"));
    assert_eq!(option.value_in(&parsed::<Cc>("--inline-max-depth=9")), Some(Value::from(9)));
    assert_eq!(option.value_in(&Cc::default()), Some(Value::from(5)));
    assert_eq!(option.value_in(&Inliner::default()), None);
}

#[test]
fn lookup_takes_aliases_and_positionals() {
    assert_eq!(Cc::descriptor("unroll").unwrap().name(), "unroll-factor");
    assert_eq!(Cc::descriptor("inputs").unwrap().role(), Role::Positional);
    assert!(Cc::descriptor("fast").is_none() && Cc::descriptor("no-licm").is_none());
}

#[test]
fn a_raw_identifier_loses_its_prefix_everywhere() {
    let option = Cc::descriptor("dump.final").unwrap();
    assert_eq!(
        (option.field_name(), option.variable(), option.parent()),
        ("final", Some("CC_DUMP_FINAL"), Some("dump"))
    );
}

#[test]
fn each_struct_keeps_its_own_text() {
    let sections: Vec<_> = Cc::schema().sections().iter().map(|section| section.summary()).collect();
    assert_eq!(sections, ["An optimizing compiler.", "Inlining."]);
    assert_eq!(Cc::schema().about(), "An optimizing compiler.\n\nIt has one of nearly everything.");
}

#[test]
fn children_inherit_all_but_tags() {
    #[derive(CompilerOptions)]
    struct Options {
        #[option(
            sub_options,
            tags(perf),
            untracked,
            per_function,
            experimental,
            audience = "debug",
            deprecated = "old"
        )]
        inline: options_core::Compound<Inliner>,
    }
    let child = Options::descriptor("inline.ratio").unwrap();
    assert!(!child.is_tracked() && child.is_per_function() && child.is_experimental() && child.tags().is_empty());
    assert_eq!((child.audience(), child.deprecated()), (Audience::Debug, Some("old")));
}

#[test]
fn help_comes_from_any_kind_of_doc_comment() {
    const HELP: &str = "From a constant.";
    #[derive(CompilerOptions)]
    struct Options {
        /// Two
        /// lines.
        ///
        ///   Indented.
        lines: bool,
        /**
         * A block,
         * starred.
         */
        block: bool,
        #[doc = concat!("From a ", "macro.")]
        /// And more.
        expanded: bool,
        /// Replaced.
        #[option(help = HELP)]
        constant: bool,
        none: bool,
    }
    let help: Vec<&str> = Options::descriptors().iter().map(|option| option.help()).collect();
    assert_eq!(help, ["Two\nlines.\n\n  Indented.", "A block,\nstarred.", "From a macro.\n And more.", HELP, ""]);
    assert_eq!(Options::descriptors()[0].summary(), "Two lines.");
    assert_eq!(Options::descriptors()[2].summary(), "From a macro. And more.");
}

fn json(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> (String, serde_json::Value) {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    (String::from_utf8(bytes.clone()).unwrap(), serde_json::from_slice(&bytes).unwrap())
}

#[test]
fn descriptors_as_json() {
    let (text, document) = json(|out| render::descriptors_json(Cc::schema(), out));
    assert_eq!(document["options"][2]["range"], serde_json::json!([1, 64]));
    insta::assert_snapshot!(text);
}

#[test]
fn values_as_json() {
    let options = Cc::from_args(["-O0", "--dump:folder=a\"b", "-DA=\n", "--override=f => no-licm", "x.c"]).unwrap();
    let (text, document) = json(|out| render::values_json(&options, out));
    assert_eq!(
        document["options"]["licm"],
        serde_json::json!({"value": false, "origin": "implied", "source": "opt-level=0"})
    );
    assert_eq!(document["options"]["define"]["value"]["A"], "\n");
    insta::assert_snapshot!(text);
}

#[test]
fn json_keeps_every_digit_and_owns_up_to_what_it_cannot_hold() {
    #[derive(CompilerOptions)]
    struct Options {
        #[option(default = u128::MAX)]
        huge: u128,
        #[option(default = 0.1)]
        single: f32,
        #[option(default = f64::INFINITY)]
        endless: f64,
    }
    let (text, document) = json(|out| render::values_json(&parsed::<Options>(""), out));
    assert!(text.contains(&u128::MAX.to_string()) && text.contains("\"value\": 0.1,"), "{text}");
    assert_eq!(document["options"]["endless"]["lossy"], true);
}
