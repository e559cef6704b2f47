//! Rust identifiers for names. They hold only ASCII letters, digits and `_`, so no name can become code.

use std::collections::HashMap;

use heck::{ToPascalCase, ToSnakeCase};
use proc_macro2::Ident;
use quote::format_ident;

/// Longer names are cut, as each use of a type or a variant repeats it.
const LONGEST: usize = 100;

/// The identifiers in one scope, such as a struct's fields.
pub(super) struct Scope {
    /// For each one taken, the last number that was put after it.
    taken: HashMap<String, usize>,
    case: Case,
    /// Goes before a name that does not start with a letter.
    filler: &'static str,
}

#[derive(Clone, Copy)]
enum Case {
    Snake,
    Pascal,
}

impl Scope {
    pub(super) fn of_fields() -> Self {
        Self { taken: HashMap::new(), case: Case::Snake, filler: "field" }
    }

    pub(super) fn of_variants() -> Self {
        Self { taken: HashMap::new(), case: Case::Pascal, filler: "value" }
    }

    pub(super) fn of_types(reserved: &[&str]) -> Self {
        Self { taken: reserved.iter().map(|&name| (name.to_owned(), 1)).collect(), case: Case::Pascal, filler: "type" }
    }

    pub(super) fn is_free(&self, name: &str) -> bool {
        !self.taken.contains_key(&self.spell(name))
    }

    /// A new identifier that is as like the name as it can be.
    pub(super) fn claim(&mut self, name: &str) -> Ident {
        let plain = self.spell(name);
        let mut identifier = plain.clone();
        while self.taken.contains_key(&identifier) {
            let number = self.taken.entry(plain.clone()).or_default();
            *number += 1;
            identifier.clone_from(&plain);
            self.case.append(&mut identifier, &number.to_string());
        }
        self.taken.insert(identifier.clone(), 1);
        // `self` and its like have no raw form. No other identifier ends with `_`.
        unless_keyword(&identifier)
            .or_else(|| unless_keyword(&format!("r#{identifier}")))
            .unwrap_or_else(|| format_ident!("{identifier}_"))
    }

    fn spell(&self, name: &str) -> String {
        let ascii: String = name.chars().take(LONGEST).map(|c| if c.is_ascii() { c } else { '-' }).collect();
        let words = ascii.to_snake_case();
        let filler = (!words.starts_with(char::is_alphabetic)).then_some(self.filler);
        let mut identifier = String::new();
        for word in filler.into_iter().chain(words.split_terminator('_')) {
            self.case.append(&mut identifier, word);
        }
        identifier
    }
}

impl Case {
    fn append(self, identifier: &mut String, word: &str) {
        let is_separated = match self {
            Self::Snake => !identifier.is_empty(),
            // `X86_64`, not `X8664`.
            Self::Pascal => identifier.ends_with(char::is_numeric) && word.starts_with(char::is_numeric),
        };
        if is_separated {
            identifier.push('_');
        }
        match self {
            Self::Snake => identifier.push_str(word),
            Self::Pascal => identifier.push_str(&word.to_pascal_case()),
        }
    }
}

/// The text as an identifier, if it is one in lower case as it stands.
pub(super) fn verbatim(text: &str) -> Option<Ident> {
    let is_one_word = text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_one_word.then(|| unless_keyword(text)).flatten()
}

fn unless_keyword(word: &str) -> Option<Ident> {
    // syn reads every edition alike, so it does not know that 2024 reserves `gen`.
    syn::parse_str(word).ok().filter(|_| word != "gen")
}
