//! From clap's matches back to words, in the order that they were typed.

use clap::ArgMatches;

use super::flags::{self, Flag, Meaning};
use crate::grammar::read::{Expected, Reader};
use crate::schema::{Role, Schema};
use crate::settings::{Location, Problem, StoredSetting};
use crate::table::OptionRef;

/// Stands for the value of a flag that had none, since clap numbers only values. No argument of a process has a NUL.
pub(super) const NO_VALUE: &str = "\0";

/// The part of one command line that is for the options. A flag and its value are one word.
#[derive(Clone)]
pub(super) struct Line(Vec<Word>);

#[derive(Clone)]
struct Word {
    text: Vec<u8>,
    /// The positional or remainder that clap gave it to.
    operand: Option<OptionRef>,
}

impl Line {
    pub(super) fn of(schema: &Schema, matches: &ArgMatches) -> Self {
        let mut words = Vec::new();
        for flag in flags::of(schema) {
            let id = flag.id();
            let Ok(Some(values)) = matches.try_get_raw(&id) else { continue };
            let numbered = matches.indices_of(&id).into_iter().flatten().zip(values);
            words.extend(numbered.map(|(index, value)| (index, Word::new(&flag, value.as_encoded_bytes()))));
        }
        words.sort_by_key(|&(index, _)| index);
        Self(words.into_iter().map(|(_, word)| word).collect())
    }

    pub(super) fn read(&self, reader: &mut Reader<'_>) {
        reader.at(Location::UnnumberedArgument);
        for Word { text, operand } in &self.0 {
            match operand {
                Some(option) => read_operand(reader, option, text),
                None => reader.word(text),
            }
        }
        reader.end_words();
    }
}

fn read_operand(reader: &mut Reader<'_>, option: &OptionRef, text: &[u8]) {
    // clap has dropped the `--` that came before such a word.
    let is_escaped = option.attributes.role == Role::Remainder || matches!(text, [b'-', _, ..]);
    if is_escaped && reader.expected() != Expected::Operand {
        reader.word(b"--");
    }
    let start = reader.settings().len();
    reader.word(text);
    // A variable or `--unset-option` can change which positional is next, and then clap has split the rest wrongly.
    let is_for_another = |setting: &StoredSetting| setting.target.option().is_some_and(|it| it.id() != option.id());
    if reader.settings().outermost(start).any(|(_, setting)| is_for_another(setting)) {
        reader.report(Problem::ExtraPositional { word: text.into(), follows_switch: false });
    }
}

impl Word {
    fn new(flag: &Flag<'_>, value: &[u8]) -> Self {
        let text = match flag.meaning {
            Meaning::Option(option) if option.role() != Role::Named => {
                return Self { text: value.into(), operand: Some(option.option) };
            }
            _ if value == NO_VALUE.as_bytes() => flag.word.clone().into_bytes(),
            // Errors quote this, and a family is nearly always typed by its letter.
            Meaning::Option(option) if option.value_type().is_family() && option.short().is_some() => {
                [String::from_iter(['-'].into_iter().chain(option.short())).as_bytes(), b"=", value].concat()
            }
            _ => [flag.word.as_bytes(), b"=", value].concat(),
        };
        Self { text, operand: None }
    }
}
