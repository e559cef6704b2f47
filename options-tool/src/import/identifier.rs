//! Rust identifiers for names. They hold only ASCII letters, digits and `_`, so no name can become code.

use std::collections::HashMap;

use heck::{ToPascalCase, ToSnakeCase};

/// Longer names are cut, as each use of a type or a variant repeats it.
const LONGEST: usize = 100;

/// Those of every edition.
const KEYWORDS: [&str; 51] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do", "dyn", "else",
    "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod",
    "move", "mut", "override", "priv", "pub", "ref", "return", "self", "static", "struct", "super", "trait", "true",
    "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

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
    pub(super) fn claim(&mut self, name: &str) -> String {
        let plain = self.spell(name);
        let mut identifier = plain.clone();
        while self.taken.contains_key(&identifier) {
            let number = self.taken.entry(plain.clone()).or_default();
            *number += 1;
            identifier.clone_from(&plain);
            self.case.append(&mut identifier, &number.to_string());
        }
        self.taken.insert(identifier.clone(), 1);
        match &*identifier {
            // These have no raw form. No other identifier ends with `_`.
            "crate" | "self" | "Self" | "super" => identifier + "_",
            keyword if KEYWORDS.contains(&keyword) => format!("r#{keyword}"),
            _ => identifier,
        }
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

/// Whether the text can be written as it is where an identifier goes.
pub(super) fn is_plain(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !KEYWORDS.contains(&text)
}

pub(super) fn unraw(identifier: &str) -> &str {
    identifier.strip_prefix("r#").unwrap_or(identifier)
}
