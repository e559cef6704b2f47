//! From options and values to words: the inverse of reading.
//!
//! Replay, help, errors, completions and the parameters of passes all spell through this.

use options_table::name::NEGATION;

use crate::items;
use crate::schema::OptionDescriptor;
use crate::schema::built_in::BuiltIn;
use crate::syntax::{Sign, Syntax};
use crate::table::Role;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Writer<'s> {
    /// Arguments as the program's users write them: `-G:+Inline`.
    Native(&'s Syntax),
    /// Arguments that every syntax takes, and that leave nothing to the next word: `--inline=true`.
    Portable,
    /// Names without dashes, as in a file or a pass's parameters: `no-inline`.
    Items,
}

impl Writer<'_> {
    /// A name, ready for `=value`.
    pub(crate) fn name(self, name: &str) -> String {
        let lead = match self {
            Self::Native(syntax) => syntax.lead(),
            Self::Portable => Syntax::GNU.lead(),
            Self::Items => "",
        };
        [lead, name].concat()
    }

    /// The word that turns a boolean or a compound on or off.
    pub(crate) fn switch(self, name: &str, on: bool) -> String {
        let prefixes = if let Self::Native(syntax) = self { syntax.prefixes } else { &[] };
        match prefixes.iter().find(|(_, sign)| *sign == if on { Sign::On } else { Sign::Off }) {
            Some((prefix, _)) => [prefix, name].concat(),
            None if on => self.name(name),
            None => self.name(&[NEGATION, name].concat()),
        }
    }

    /// A built-in flag has two dashes in every syntax.
    pub(crate) fn built_in(self, flag: BuiltIn) -> String {
        if self == Self::Items { self } else { Self::Portable }.name(flag.name())
    }

    /// What messages call an option.
    pub(crate) fn option(self, option: &OptionDescriptor) -> String {
        if option.role() == Role::Named { self } else { Self::Items }.name(option.name())
    }

    /// The word that turns an option off, empties it or makes it `None`.
    pub(crate) fn negation(self, option: &OptionDescriptor) -> String {
        if option.value_type().is_switch() {
            self.switch(option.name(), false)
        } else {
            self.name(&[NEGATION, option.name()].concat())
        }
    }

    /// The words that give an option this value, if nothing has set it before them.
    pub(crate) fn words(self, option: &OptionDescriptor, value: &Value<'_>) -> Vec<Vec<u8>> {
        let (name, items) = (self.name(option.name()), value.item_spellings());
        let assignment = |text: &[u8]| [name.as_bytes(), b"=", text].concat();
        let is_portable = self == Self::Portable;
        match (value, option.option.delimiters()) {
            _ if option.role() != Role::Named => items.into_iter().map(Vec::from).collect(),
            (Value::Bool(true), _) if !is_portable && option.bare().is_none() => {
                vec![self.switch(option.name(), true).into()]
            }
            (Value::Bool(false), _) if !is_portable => vec![self.negation(option).into()],
            (Value::List(_) | Value::Map(_), Some(_)) if is_portable && items.is_empty() => vec![assignment(b"")],
            _ if items.is_empty() => vec![self.negation(option).into()],
            _ if self == Self::Items && option.is_bare_word() => items.into_iter().map(Vec::from).collect(),
            // Among items, a delimiter may be what ends the item.
            (_, Some(delimiters)) if self == Self::Items => {
                items.iter().map(|item| assignment(&items::join([item], delimiters))).collect()
            }
            (_, Some(delimiters)) => vec![assignment(&items::join(items, delimiters))],
            (_, None) => items.iter().map(|item| assignment(item)).collect(),
        }
    }
}

impl Syntax {
    /// An option's name as it is typed, ready for `=value`.
    pub fn spell(&self, name: &str) -> String {
        Writer::Native(self).name(name)
    }

    /// The argument that turns a boolean or a compound on or off.
    pub fn spell_switch(&self, name: &str, on: bool) -> String {
        Writer::Native(self).switch(name, on)
    }
}

/// The line of a TOML file that gives this value, if TOML can hold it.
#[cfg(feature = "files")]
pub(crate) fn toml_line(name: &str, value: &Value<'_>) -> Option<String> {
    use toml_writer::ToTomlKey;
    match value {
        Value::None => toml_line(&[NEGATION, name].concat(), &Value::Bool(true)),
        _ => Some(format!("{} = {}\n", name.to_toml_key(), toml_value(value)?)),
    }
}

#[cfg(feature = "files")]
fn toml_value(value: &Value<'_>) -> Option<String> {
    use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};
    Some(match value {
        Value::None | Value::OsText(_) => return None,
        // TOML's integers have 64 bits, and any value may be a string.
        Value::Number(number)
            if number.is_integer() && number.as_i128().is_none_or(|integer| i64::try_from(integer).is_err()) =>
        {
            number.to_string().to_toml_value()
        }
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::Text(text) => TomlStringBuilder::new(text).as_basic().to_toml_value(),
        Value::List(items) => format!("[{}]", items.iter().map(toml_value).collect::<Option<Vec<_>>>()?.join(", ")),
        Value::Entry(name, value) if **value == Value::None => format!("[{}]", name.to_toml_value()),
        Value::Entry(name, value) => format!("[{}, {}]", name.to_toml_value(), toml_value(value)?),
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, it)| Some(format!(" {} = {}", key.to_toml_key(), toml_value(it)?)));
            format!("{{{} }}", entries.collect::<Option<Vec<_>>>()?.join(","))
        }
    })
}
