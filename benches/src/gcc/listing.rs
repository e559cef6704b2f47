//! What the installed gcc says of its options.

use std::collections::BTreeMap;
use std::process::Command;

use crate::measure::{self, Outcome};

/// The start of each family's words, and its field in `probes/gcc.rs`.
pub const FAMILIES: [(&str, &str); 4] = [("-f", "flags"), ("-W", "warnings"), ("-m", "machine"), ("--param=", "param")];
const CLASSES: [&str; 6] = ["c", "optimizers", "warnings", "target", "params", "common"];

/// The start of a member's word, and its name.
pub type Key = (&'static str, String);

/// A member of a family. gcc lists `-Wformat` and `-Wformat=` apart, and this is both.
#[derive(Default)]
pub struct Member {
    /// Whether it is on, if it can be written without a value.
    pub switch: Option<bool>,
    pub value: Option<Value>,
}

pub struct Value {
    pub choices: Vec<String>,
    /// Empty if gcc shows none.
    pub current: String,
}

/// The members, with the values that they have after these words.
pub fn members(words: &[&str]) -> Outcome<BTreeMap<Key, Member>> {
    let mut gcc = Command::new("gcc");
    // A narrow terminal would wrap the lines, and another language would translate `[enabled]`.
    gcc.env("COLUMNS", "10000").env("LC_ALL", "C").arg("-Q").args(words);
    let text = String::from_utf8(measure::run(gcc.args(CLASSES.map(|class| format!("--help={class}"))))?.stdout)?;

    let mut members = BTreeMap::<Key, Member>::new();
    for line in text.lines() {
        let mut columns = line.split_whitespace();
        let (word, state) = (columns.next().unwrap_or_default(), columns.next().unwrap_or_default());
        let Some((start, rest)) = FAMILIES.iter().find_map(|&(start, _)| Some((start, word.strip_prefix(start)?)))
        else {
            continue;
        };
        let (name, hint) = rest.split_once('=').map_or((rest, None), |(name, hint)| (name, Some(hint)));
        let (name, on) = name.strip_prefix("no-").map_or((name, "[enabled]"), |name| (name, "[disabled]"));
        // `-Werror=` has a spelling of its own, since each use of it counts.
        if !is_name(name) || word == "-Werror=" {
            continue;
        }
        let member = members.entry((start, name.to_owned())).or_default();
        match hint {
            None => *member.switch.get_or_insert_default() |= state == on,
            Some(hint) => _ = member.value.get_or_insert_with(|| value(&text, &format!("{start}{name}="), hint, state)),
        }
    }
    Ok(members)
}

/// Not a pattern such as `dump-<type>` or `builtin-`.
fn is_name(name: &str) -> bool {
    !name.is_empty()
        && !name.ends_with('-')
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_+.".contains(letter))
}

fn value(listing: &str, word: &str, hint: &str, state: &str) -> Value {
    let heading = format!("Known valid arguments for {word}");
    let choices = match hint.strip_prefix('[').and_then(|hint| hint.strip_suffix(']')) {
        Some(choices) => choices.replace('|', " "),
        None => listing.lines().skip_while(|line| !line.contains(&heading)).nth(1).unwrap_or_default().to_owned(),
    };
    // `[default]` is no value, and a word with a dash is the option that this one stands for.
    let is_shown = state.parse::<i64>().is_ok() || !state.starts_with(['[', '-']);
    let mut choices: Vec<String> = choices.split_whitespace().map(String::from).collect();
    choices.sort();
    choices.dedup();
    Value { choices, current: if is_shown { state.to_owned() } else { String::new() } }
}
