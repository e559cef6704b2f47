//! What is printed is true, exact and safe on a terminal.

use std::process::Command;

use options_core::{CompilerOptions, Registry, render};
use serde_json::json;

use crate::support::{parsed, refused};
use crate::tinyc::{outcome, tinyc};

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn document(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> serde_json::Value {
    serde_json::from_str(&written(write)).unwrap()
}

#[derive(CompilerOptions)]
#[options(preset(offset = -9007199254740993 => seed = 9007199254740995))]
struct Large {
    #[option(default = 9007199254740993, range = 1..=18446744073709551615, bare = 7)]
    seed: u64,
    offset: i64,
    sizes: Vec<u128>,
    ratio: f64,
    #[option(implies(offset = 9007199254740997))]
    far: bool,
    name: String,
}

#[test]
fn a_value_that_javascript_would_misread_has_its_exact_text() {
    let marks = |argument: &str, name: &str| {
        let entry = &document(|out| render::values_json(&parsed::<Large>(argument), out))["options"][name];
        json!([entry["lossy"], entry["text"]])
    };
    assert_eq!(marks("--offset=9007199254740992", "offset"), json!([null, null]));
    assert_eq!(marks("--offset=-9007199254740992", "offset"), json!([null, null]));
    assert_eq!(marks("--offset=-9007199254740993", "offset"), json!([true, "-9007199254740993"]));
    assert_eq!(marks("", "seed"), json!([true, "9007199254740993"]));
    let sizes = format!("--sizes=1 --sizes={}", u128::MAX);
    assert_eq!(marks(&sizes, "sizes"), json!([true, ["1", u128::MAX.to_string()]]));
    assert_eq!(marks("--ratio=1e300", "ratio"), json!([null, null]));
}

#[test]
fn so_has_every_number_of_a_descriptor() {
    let document = document(|out| render::descriptors_json(Large::schema(), out));
    let (options, preset) = (&document["options"], &document["presets"][0]);
    assert_eq!(options[0]["default"], 9007199254740993_u64);
    assert_eq!(options[0]["text"], json!({"default": "9007199254740993", "range": ["1", "18446744073709551615"]}));
    assert_eq!(options[4]["text"], json!({"implies": {"offset": "9007199254740997"}}));
    assert_eq!(preset["text"], json!({"value": "-9007199254740993", "sets": {"seed": "9007199254740995"}}));
    let marks = [&options[0], &options[1], &options[4], preset].map(|entry| &entry["lossy"]);
    assert_eq!(json!(marks), json!([true, null, true, true]));
}

#[test]
fn unprintable_characters_are_escaped_in_json_and_in_messages() {
    let name = String::from_iter(('\0'..='\u{2070}').chain(['\u{feff}', '😀']));
    let text = written(|out| render::values_json(&Large::from_args([format!("--name={name}")]).unwrap(), out));
    assert!(!text.contains(['\u{1b}', '\u{7f}', '\u{9b}', '\u{200b}', '\u{2028}', '\u{202e}', '\u{feff}']));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["options"]["name"]["value"], name);

    assert!(refused::<Large>("--fa\u{200b}r").to_string().contains(r"`--fa\u{200b}r`"));
    assert!(Large::from_args(["--seed=1\u{2028}2"]).err().unwrap().to_string().contains(r"`1\u{2028}2`"));
}

#[derive(Clone, CompilerOptions)]
struct Jobs {
    #[option(default = 1)]
    jobs: u32,
    #[option(bare = "here")]
    cache: Option<String>,
}

fn use_this_machine(options: &mut Jobs) {
    (options.jobs, options.cache) = (8, Some("warm".to_owned()));
}

/// `parse` exits, so the test runs again in a process of its own.
#[test]
fn every_format_shows_run_time_defaults() {
    if let Ok(flag) = std::env::var("PRINTED_FLAG") {
        Jobs::parser().defaults(use_this_machine).args(["--jobs=3", &flag]).parse();
    }
    for (flag, expected) in [
        ("--help", ["[default: 8]", "[default: warm]"]),
        ("--help=e", ["[default: warm]", "[alone: here]"]),
        ("--describe-options=man", ["[default: 8]", "[default: warm]"]),
        ("--describe-options=markdown", ["Default: `8`", "Default: `warm`"]),
        ("--describe-options=json", [r#""default": 8,"#, r#""default": "warm","#]),
    ] {
        let mut this_test = Command::new(std::env::current_exe().unwrap());
        this_test.args(["--exact", "printed::every_format_shows_run_time_defaults"]).env("PRINTED_FLAG", flag);
        let text = String::from_utf8(this_test.output().unwrap().stdout).unwrap();
        assert!(expected.iter().all(|part| text.contains(part)), "{flag} gave:\n{text}");
    }
}

#[test]
fn a_parser_gives_its_defaults_to_any_renderer() {
    let mut registry = Registry::new();
    let parser = registry.add::<Jobs>().unwrap().parser().defaults(|sets| use_this_machine(sets.of_mut().unwrap()));
    let schema = parser.schema();
    assert!(render::Help::new(&schema, "cc").to_string().contains("[default: 8]"));
    assert!(render::Help::new(registry.schema(), "cc").to_string().contains("[default: 1]"));
    assert_eq!(schema.descriptors()[0].value_in(&parser.args(["--jobs=3"]).resolve().unwrap()), Some(3.into()));
}

#[test]
fn a_malformed_build_date_is_an_error() {
    let man = |date: &str| outcome(tinyc(&["--describe-options=man"]).env("SOURCE_DATE_EPOCH", date));
    for date in ["yesterday", "2027-01-04", "-1", "1.5", "1 ", "253402300800"] {
        let (status, page, error) = man(date);
        assert_eq!((status, &*page), (2, ""), "{date}");
        assert!(error.contains(&format!("`{date}` for `SOURCE_DATE_EPOCH`")), "{error}");
    }
    assert!(man("4294967296").1.contains("2106-02-07") && man("253402300799").1.contains("9999-12-31"));
    assert_eq!(man("").0, 0);
}
