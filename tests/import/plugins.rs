//! The rules for merging plug-in files.

use options_tool::import::{Diagnostic, Importer, Module, Source};

use crate::{notes_of, with_option};

fn merge(module: &str, plugin: &str) -> Result<Module, Diagnostic> {
    Importer::new(Source::text("a.yaml", module)).plugin(Source::text("b.yaml", plugin)).import()
}

#[test]
fn type_description_and_default_must_agree() {
    let module = with_option("type: int, default: 16, description: Text");
    for (key, value) in [("type", "bool"), ("description", "Other"), ("default", "17")] {
        let error = merge(&module, &with_option(&format!("{key}: {value}"))).unwrap_err();
        let expected =
            format!("b.yaml:2: the `{key}` of `x` is not the one at a.yaml:2; a plug-in must agree with its module");
        assert_eq!(error.to_string(), expected);
    }
    let respelled = merge(&module, &with_option("type: int, default: 0x10, description: 'Text'"));
    assert_eq!(respelled, crate::import(&module));
}

#[test]
fn other_keys_come_from_the_first_file() {
    let module = with_option("type: int, default: 1, range: 0-2, tags: [a]");
    let merged = merge(&module, &with_option("type: int, range: 0-9, tags: [a]")).unwrap();
    assert_eq!(merged.code(), crate::import(&module).unwrap().code());
    assert_eq!(notes_of(&merged), ["b.yaml:2: the `range` of `x` is not the one at a.yaml:2, and is ignored"]);
}

#[test]
fn a_default_may_be_a_choice_that_only_the_plugin_has() {
    let module = with_option("type: std::string, default: b, possible_values: [a]");
    assert!(merge(&module, &with_option("possible_values: [b]")).unwrap().code().contains("default = X::B"));
}

#[test]
fn choices_added_to_one_alias_do_not_reach_the_other() {
    let module = "options:\n\
                  - { name: x, type: arg_list_t, possible_values: &Shared [a] }\n\
                  - { name: y, type: arg_list_t, possible_values: *Shared }\n";
    let merged = merge(module, &with_option("possible_values: [b]")).unwrap();
    for expected in ["pub x: Vec<X>", "pub y: Vec<Shared>", "enum X {\n    A,\n    B,\n}", "enum Shared {\n    A,\n}"] {
        assert!(merged.code().contains(expected), "{expected}");
    }
}

#[test]
fn events_and_tags_are_added() {
    let merged = merge("events: [name: a]\ntags: { s: One }", "events: [name: b]\ntags: { s: Other, t: Two }").unwrap();
    for expected in ["    A,\n", "    B,\n", r#"tags(s = "One", t = "Two")"#] {
        assert!(merged.code().contains(expected), "{expected}");
    }
    assert_eq!(notes_of(&merged), ["b.yaml:2: the tag `s` keeps the description of an earlier file"]);
}
