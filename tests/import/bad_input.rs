//! Each fault is an error with its file, line and cause.

use insta::assert_snapshot;
use options_tool::import::Importer;

use crate::{error, with_option};

fn errors(files: impl IntoIterator<Item = String>) -> String {
    files.into_iter().map(|yaml| format!("{yaml:?}\n    {}\n", error(&yaml))).collect()
}

#[test]
fn broken_files() {
    let files = [
        "",
        "# only a comment\n",
        "- a list\n",
        "module: { name: m }\n",
        "options: 3\n",
        "options:\u{a0}[]\n",
        "options:\n- text\n",
        "options:\n- type: bool\n",
        "options:\n- name: x\n\ttype: bool\n",
        "options:\n- name: \"x\n",
        "options:\n- name: x\n  description: a: b\n",
        "options: *nowhere\n",
        "options: &loop [*loop]\n",
        "options: []\n---\noptions: []\n",
        "options: []\noptions: []\n",
        "options:\n- name: x\n  type: bool\n  name: y\n",
        "options:\n- !ruby/object { name: x }\n",
        "options:\n- { <<: text }\n",
        "options:\n- { [a]: b }\n",
        "options: []\n\0options: []\n",
    ];
    assert_snapshot!(errors(files.map(String::from)));
}

#[test]
fn faulty_options() {
    let keys = [
        "default: 1",
        "type: float",
        "type: [bool]",
        "type: bool, default: maybe",
        "type: int, default: 2147483648",
        "type: uint32_t, default: -1",
        "type: uint64_t, default: 1e30",
        "type: int, default: 0.5",
        "type: int, default: many",
        "type: double, default: .inf",
        "type: int, default: [1]",
        "type: arg_list_t, default: a",
        "type: int, default: 3, range: 0-2",
        "type: int, range: 2-0",
        "type: int, range: few",
        "type: int, range: 1.5",
        "type: int, range: 1..2..3",
        "type: int, default: '1:30'",
        "type: uint32_t, range: -1-1",
        "type: int, default: 3, possible_values: [1, 2]",
        "type: int, possible_values: [one]",
        "type: std::string, default: c, possible_values: [a, b]",
        "type: arg_list_t, default: [a, c], possible_values: [a, b]",
        "type: std::string, possible_values: [' a']",
        "type: std::string, possible_values: { group: a }",
        "type: std::string, possible_values: y",
        "type: std::string, possible_values: $y",
        "type: std::string, possible_values: $x",
        "type: arg_list_t, delimiter: '::'",
        "type: int, default_target_specific: { arm32: 1 }",
        "type: uint32_t, default_target_specific: { arm32: -1, default: 1 }",
        "type: bool, tags: perf",
        "type: bool, lang: [a b]",
        "type: int, sub_options: []",
        "sub_options: [{ name: y, sub_options: [] }]",
    ];
    assert_snapshot!(errors(keys.map(with_option)));
}

#[test]
fn faulty_names() {
    let files = [
        "options:\n- { name: '', type: bool }\n",
        "options:\n- { name: --x, type: bool }\n",
        "options:\n- { name: a=b, type: bool }\n",
        "options:\n- { name: x, type: bool }\n- { name: x, type: int }\n",
        "options:\n- { name: x, type: bool }\n- { name: no-x, type: bool }\n",
        "options:\n- { name: x, type: bool, lang: [a] }\n- { name: a.x, type: int }\n",
        "options:\n- { name: a, sub_options: [{ name: x, type: int }] }\n- { name: a.x, type: int }\n",
        "options:\n- name: a\n  sub_options:\n  - { name: no-x, type: int }\n  - { name: x, type: bool }\n",
        "events:\n- name: e\n- name: e\n",
        "events:\n- name: e\n  fields:\n  - { name: f, type: bool }\n  - { name: f, type: bool }\n",
        "events:\n- name: e\n  fields:\n  - { name: f, type: Inst* }\n",
        "events:\n- name: e\n  fields:\n  - { name: f, type: enum }\n",
        "events:\n- name: e\n  fields:\n  - { name: f, type: enum, enum: [] }\n",
    ];
    assert_snapshot!(errors(files.map(String::from)));
}

#[test]
fn a_message_escapes_and_cuts_what_it_quotes() {
    let message = error(&with_option(&format!("type: \"\\e[2J{}\"", "ä".repeat(5000))));
    assert!(message.contains(r"`\u{1b}[2Jää"), "{message}");
    assert!(message.matches('ä').count() < 200 && !message.contains(char::is_control));
}

#[test]
fn a_missing_file_is_named() {
    let error = Importer::new("no/such.yaml").import().unwrap_err();
    assert_eq!((error.file().to_str(), error.line()), (Some("no/such.yaml"), None));
    assert!(error.message().starts_with("cannot read the file: "));
}

#[test]
fn hyphen_values_need_an_option_that_takes_a_value() {
    for name in ["jit-inlining", "jit-misspelt"] {
        let error = Importer::new(crate::fixtures::path("jit.yaml")).hyphen_values(name).import().unwrap_err();
        assert_eq!(error.message(), format!("`{name}` cannot have hyphen values: no such option takes a value"));
    }
}
