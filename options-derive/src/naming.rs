//! From Rust identifiers to the names that users type.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use darling::FromMeta;
use heck::{ToKebabCase, ToLowerCamelCase, ToPascalCase, ToShoutyKebabCase, ToShoutySnakeCase, ToSnakeCase};
use proc_macro2::Span;
use syn::{Ident, LitStr};

use crate::key::Errors;

/// The value of `rename_all`.
#[derive(Clone, Copy)]
pub(crate) struct Case(fn(&str) -> String);

const CASES: [(&str, Case); 9] = [
    ("kebab-case", Case(str::to_kebab_case)),
    ("snake_case", Case(str::to_snake_case)),
    ("camelCase", Case(str::to_lower_camel_case)),
    ("PascalCase", Case(str::to_pascal_case)),
    ("lowercase", Case(str::to_lowercase)),
    ("UPPERCASE", Case(str::to_uppercase)),
    ("SCREAMING_SNAKE_CASE", Case(str::to_shouty_snake_case)),
    ("SCREAMING-KEBAB-CASE", Case(str::to_shouty_kebab_case)),
    ("verbatim", Case(str::to_owned)),
];

impl Case {
    pub(crate) fn apply(self, identifier: &str) -> String {
        self.0(identifier)
    }
}

impl Default for Case {
    fn default() -> Self {
        CASES[0].1
    }
}

impl FromMeta for Case {
    fn from_string(text: &str) -> darling::Result<Self> {
        one_of(&CASES, text)
    }
}

/// Reads a string that must be one of a few.
pub(crate) fn one_of<T: Copy>(known: &[(&str, T)], text: &str) -> darling::Result<T> {
    known.iter().find(|(name, _)| *name == text).map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<String> = known.iter().map(|(name, _)| format!("{name:?}")).collect();
        darling::Error::custom(format!("unknown value {text:?}; write one of {}", names.join(", ")))
    })
}

/// An identifier's text, less any `r#`.
pub(crate) fn unraw(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}

/// A "did you mean" clause for the end of a message, or nothing.
pub(crate) fn hint<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let distances = known.into_iter().map(|name| (strsim::osa_distance(typed, name), name));
    match distances.min() {
        Some((distance, name)) if distance <= typed.len().div_ceil(2) => format!("; did you mean `{name}`?"),
        _ => String::new(),
    }
}

/// A name, and the tokens to blame for it.
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

impl Name {
    pub(crate) fn written(literal: &LitStr) -> Self {
        Self { text: literal.value(), span: literal.span() }
    }

    /// The name that `name = "..."` gives, or else the identifier's.
    pub(crate) fn choose(written: Option<&LitStr>, ident: &Ident, case: Case) -> Self {
        written.map_or_else(|| Self { text: case.apply(&unraw(ident)), span: ident.span() }, Self::written)
    }

    /// Refuses a name that a command line could not hold.
    pub(crate) fn check_typable(&self, errors: &mut Errors) {
        if let Err(reason) = options_table::name::check(&self.text) {
            errors.at(self.span, reason);
        }
    }
}

/// Finds what is claimed twice.
pub(crate) struct Claims<'a> {
    what: &'static str,
    owners: HashMap<&'a str, &'a str>,
}

impl<'a> Claims<'a> {
    pub(crate) fn of(what: &'static str) -> Self {
        Self { what, owners: HashMap::new() }
    }

    pub(crate) fn claim(&mut self, name: &'a Name, owner: &'a str, errors: &mut Errors) {
        match self.owners.entry(&name.text) {
            Entry::Vacant(free) => drop(free.insert(owner)),
            Entry::Occupied(taken) => {
                let (what, text, first) = (self.what, &name.text, taken.get());
                errors.at(name.span, format!("the {what} `{text}` is already used by `{first}`; choose another"));
            }
        }
    }
}
