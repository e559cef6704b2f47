//! No text makes the importer panic, and none reaches a terminal or the code unescaped.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::import;

const FILES: &[&str] =
    &[include_str!("fixtures/awkward.yaml"), include_str!("fixtures/jit.yaml"), include_str!("fixtures/vm.yaml")];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "[", "]", "{", "}", ",", ":", "-", "?", "|", ">", "#", "\"", "'", "\n", "\n  ", "\r", "\t", "~", "[]", "{}",
    "&a", "*a", "*Check", "<<:", "!!str", "---", "$collector", "$ORIGIN", "-0", "0x", "1e999", "9-1", "é", "\u{202e}",
    "bool", "int", "double", "arg_list_t", "std::string", "name:", "type:", "default:", "range:", "lang:",
    "possible_values:", "sub_options:", "deprecated:",
];

fn check(yaml: &str) -> Result<(), TestCaseError> {
    let is_raw = |c: char| c.is_control() || c == '\u{202e}';
    match import(yaml) {
        Ok(module) => {
            prop_assert!(!module.code().contains(|c| c != '\n' && is_raw(c)));
            prop_assert!(module.notes().iter().all(|note| !note.to_string().contains(is_raw)));
            prop_assert_eq!(import(yaml), Ok(module));
        }
        Err(error) => prop_assert!(!error.to_string().contains(is_raw)),
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text(text in any::<String>()) {
        check(&text)?;
    }

    #[test]
    fn pieces_of_yaml(pieces in prop::collection::vec(select(PIECES), 0..20)) {
        check(&format!("options:\n- name: x\n  {}", pieces.join(" ")))?;
    }

    #[test]
    fn damaged_files(file in select(FILES), edits in prop::collection::vec((any::<Index>(), select(PIECES)), 1..3)) {
        let mut words: Vec<&str> = file.split(' ').collect();
        for (index, piece) in edits {
            *index.get_mut(&mut words) = piece;
        }
        check(&words.join(" "))?;
    }

    #[test]
    fn any_text_as_a_name_choice_or_description(name in "[^-+=:,;\"\\s\\pC]{1,9}", text in any::<String>()) {
        let [name, text] = [&name, text.trim()].map(|text| text.chars().map(|c| format!("\\U{:08x}", c as u32)).collect::<String>());
        let yaml = format!(
            "options:\n- {{ name: \"{name}\", type: std::string, description: \"{text}\", tags: [\"{text}\"], \
             default: \"{text}\", possible_values: [\"{name}\", \"{text}\"], lang: [\"{name}\"] }}"
        );
        prop_assert!(import(&yaml).is_ok());
        check(&yaml)?;
    }
}
