//! Large input works, and input past a limit is refused by name.

use crate::{error, import, with_option};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn an_alias_bomb_is_refused() {
    let levels = lines(20, |level| format!("k{}: &a{0} [{}]", level + 1, format!("*a{level},").repeat(9)));
    assert!(error(&format!("k0: &a0 [x]\n{levels}options: []")).ends_with("over the limit of 32 MiB"));
}

#[test]
fn references_and_twins_that_multiply_are_refused() {
    let numbers = format!("- {{ name: n, type: int, possible_values: [{}] }}\n", lines(5000, |n| format!("  {n},")));
    let references = lines(1000, |index| format!("- {{ name: o{index}, type: int, possible_values: $n }}"));
    assert!(error(&format!("options:\n{numbers}{references}")).ends_with("over the limit of 32 MiB"));

    let twins = format!("type: bool, tags: [{}], lang: [{}]", "t".repeat(100_000), lines(1000, |n| format!("  l{n},")));
    assert!(error(&with_option(&twins)).ends_with("over the limit of 32 MiB"));
}

#[test]
fn each_line_of_a_description_counts_as_a_value() {
    let described = |lines: usize| with_option(&format!("type: bool, description: \"{}a\"", r"a\n".repeat(lines)));
    assert_eq!(import(&described(1000)).unwrap().code().matches("/// a\n").count(), 1001);
    assert!(error(&described(700_000)).ends_with("over the limit of 32 MiB"));
}

#[test]
fn deep_nesting_is_refused() {
    let through_aliases = lines(100, |level| format!("k{}: &a{0} [*a{level}]", level + 1));
    for yaml in ["- ".repeat(100_000), "[".repeat(100) + &"]".repeat(100), format!("k0: &a0 x\n{through_aliases}")] {
        assert!(error(&yaml).ends_with("nested past the limit of 32 levels"));
    }
    assert!(error(&"[".repeat(100_000)).contains("limit"));
}

#[test]
fn a_huge_file_is_refused() {
    assert_eq!(error(&"#".repeat((16 << 20) + 1)), "a.yaml: the file is over the limit of 16 MiB");
}

#[test]
fn a_name_fits_the_derive() {
    let named = |length| format!("options:\n- {{ name: {}, type: bool }}", "n".repeat(length));
    assert!(import(&named(255)).is_ok());
    assert!(error(&named(256)).ends_with("is over the limit of 255 bytes"));
}

#[test]
fn a_module_has_as_many_options_as_the_derive_takes() {
    let options = |count| format!("options:\n{}", lines(count, |index| format!("- {{ name: o{index}, type: bool }}")));
    assert_eq!(import(&options(32_768)).unwrap().code().matches(": bool,").count(), 32_768);
    assert_eq!(
        error(&options(32_769)),
        "a.yaml:32770: with its twins, the module is over the limit of 32768 options; split it"
    );
}
