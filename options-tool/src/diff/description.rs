//! The output of `--describe-options=json`.
//!
//! Early versions wrote fewer keys. A key has a default if they lacked the feature, and is an `Option` if they only did
//! not describe it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use serde_json::error::Category;

use crate::diagnostic::{Diagnostic, Result};
use crate::file::{self, MEBIBYTE};

const LARGEST_FILE: usize = 128 * MEBIBYTE;
const FORMAT: u64 = 1;

/// Values by the full names of their options.
pub(super) type Settings = BTreeMap<String, Value>;

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Header {
    format: u64,
}

#[derive(Deserialize)]
pub(super) struct Description {
    pub(super) syntax: String,
    options: Vec<Declaration>,
    #[serde(default)]
    families: Vec<Declaration>,
    #[serde(default)]
    variants: Vec<Declaration>,
    #[serde(default)]
    pub(super) shorthands: Vec<Shorthand>,
    pub(super) presets: Vec<Preset>,
    pub(super) removed: BTreeMap<String, String>,
    #[serde(default)]
    pub(super) ignored: Vec<String>,
}

/// An option, a family or a variant.
#[derive(Deserialize)]
#[serde(expecting = "an option")]
pub(super) struct Declaration {
    pub(super) name: String,
    #[serde(rename = "type")]
    pub(super) type_name: String,
    pub(super) default: Value,
    pub(super) possible_values: Vec<Value>,
    pub(super) range: Option<[Option<serde_json::Number>; 2]>,
    pub(super) range_excludes_end: bool,
    pub(super) delimiter: Option<char>,
    pub(super) role: Role,
    pub(super) short: Option<char>,
    pub(super) aliases: Vec<String>,
    pub(super) bare: Value,
    pub(super) env: Option<String>,
    pub(super) experimental: bool,
    pub(super) deprecated: Option<String>,
    pub(super) tracked: bool,
    pub(super) per_function: bool,
    pub(super) implies: Settings,
    pub(super) requires: Vec<String>,
    pub(super) conflicts_with: Vec<String>,

    pub(super) required: Option<bool>,
    pub(super) validated: Option<bool>,
    pub(super) hyphen_values: Option<bool>,
    pub(super) bare_word: Option<bool>,
    pub(super) family: Option<String>,
    pub(super) list: Option<String>,
    #[serde(default)]
    pub(super) choices: Vec<Choice>,
    #[serde(default)]
    pub(super) spellings: Vec<String>,
    #[serde(default)]
    pub(super) renamed_from: Vec<String>,
    #[serde(default)]
    pub(super) depends_on: Vec<String>,
    #[serde(default)]
    pub(super) output: bool,
    #[serde(default)]
    pub(super) ordered: bool,
    #[serde(default)]
    pub(super) count: bool,
    #[serde(default)]
    pub(super) trailing: bool,
    #[serde(default)]
    pub(super) unknown: bool,
    #[serde(default)]
    pub(super) replaces: bool,
    #[serde(default)]
    pub(super) relative_to_file: bool,
    /// The exact digits of the keys above whose numbers a reader may round.
    #[serde(default)]
    pub(super) text: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Named,
    Positional,
    Remainder,
}

#[derive(Deserialize)]
pub(super) struct Choice {
    pub(super) name: String,
    aliases: Vec<String>,
    renamed_from: Vec<String>,
    pub(super) experimental: bool,
    pub(super) deprecated: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Shorthand {
    pub(super) word: String,
    pub(super) sets: Settings,
}

#[derive(Deserialize)]
pub(super) struct Preset {
    option: String,
    value: Value,
    pub(super) sets: Settings,
    #[serde(default)]
    pub(super) conditions: Vec<Condition>,
}

#[derive(Deserialize)]
pub(super) struct Condition {
    pub(super) option: String,
    pub(super) values: Vec<Value>,
    pub(super) range: Option<[Option<serde_json::Number>; 2]>,
    pub(super) range_excludes_end: bool,
}

impl Description {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = file::read(path, LARGEST_FILE)?;
        let refuse = |error: serde_json::Error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause = options_core::__private::clipped_to(cause.as_bytes(), 120);
            let what = if error.classify() == Category::Data { "output of `--describe-options=json`" } else { "JSON" };
            Diagnostic::at_line(path, error.line().max(1), format!("this is no {what}: {cause}"))
        };
        let Header { format } = serde_json::from_str(&text).map_err(refuse)?;
        if format != FORMAT {
            return Err(Diagnostic::of_file(
                path,
                format!("its `format` is {format}, and this tool reads only {FORMAT}"),
            ));
        }
        let mut description: Self = serde_json::from_str(&text).map_err(refuse)?;
        for Preset { option, value, conditions, .. } in &mut description.presets {
            if conditions.is_empty() {
                let (option, values) = (option.clone(), vec![value.clone()]);
                conditions.push(Condition { option, values, range: None, range_excludes_end: false });
            }
        }
        Ok(description)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Declaration> {
        self.options.iter().chain(&self.families).chain(&self.variants)
    }

    /// Whether names and choices match only letter for letter.
    pub(super) fn is_exact(&self) -> bool {
        matches!(&*self.syntax, "gcc" | "ld")
    }
}

impl Declaration {
    /// Its name, its aliases and its old names.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.aliases).chain(&self.renamed_from).map(String::as_str)
    }

    /// Its short flag and its spellings.
    pub(super) fn words(&self) -> impl Iterator<Item = String> {
        self.short.map(|short| format!("-{short}")).into_iter().chain(self.spellings.iter().cloned())
    }
}

impl Choice {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.aliases).chain(&self.renamed_from).map(String::as_str)
    }
}
