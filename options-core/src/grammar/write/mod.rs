//! From options and values to words: the inverse of reading.
//!
//! Replay, help, errors, completions and the parameters of passes all spell through this.

pub(crate) mod forms;

use options_table::name::NEGATION;

use self::forms::{Form, forms, usual};
use crate::items;
use crate::schema::built_in::BuiltIn;
use crate::schema::{OptionDescriptor, Schema};
use crate::syntax::{Sign, Syntax};
use crate::table::{Role, Uses};
use crate::value::{Shape, Value};

/// The forms that only some programs have.
pub(crate) struct Optional {
    other_forms: Option<fn(&Schema, &OptionDescriptor) -> Vec<Form>>,
    member: Option<FormOfMember>,
}

type FormOfMember = fn(&Schema, &str, bool) -> Option<Form>;

impl Optional {
    pub(crate) const fn of(uses: Uses) -> Self {
        Self { other_forms: uses.link(Uses::FORMS, forms::other_forms), member: uses.link(Uses::FORMS, Form::member) }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Writer<'s> {
    /// Arguments as the program's users write them: `-G:+Inline`, `-fno-inline`, `-C opt-level=3`.
    Native(&'s Schema),
    /// Arguments that every syntax takes, and that leave nothing to the next word: `--inline=true`.
    Portable,
    /// Names without dashes, as in a file or a pass's parameters: `no-inline`.
    Items,
}

impl Writer<'_> {
    pub(crate) fn is_items(self) -> bool {
        matches!(self, Self::Items)
    }

    fn by_name(schema: &Schema, name: &str, is_switch: bool) -> Form {
        let member = schema.linked::<Optional>().member.and_then(|member| member(schema, name, is_switch));
        member.unwrap_or_else(|| Form::name(schema.syntax(), name, is_switch))
    }

    /// A full name, ready for `=value`.
    pub(crate) fn name(self, name: &str) -> String {
        match self {
            Self::Native(schema) => Self::by_name(schema, name, false).stem,
            Self::Portable => Syntax::GNU.spell(name),
            Self::Items => name.to_owned(),
        }
    }

    /// What turns the boolean or compound with this full name on or off.
    pub(crate) fn switch(self, name: &str, on: bool) -> String {
        match self {
            Self::Native(schema) if on => Self::by_name(schema, name, true).alone,
            Self::Native(schema) => Self::by_name(schema, name, true).negation.unwrap_or_default(),
            _ if on => self.name(name),
            _ => self.name(&[NEGATION, name].concat()),
        }
    }

    /// A built-in flag has two dashes in every syntax.
    pub(crate) fn built_in(self, flag: BuiltIn) -> String {
        if self.is_items() { self } else { Self::Portable }.name(flag.name())
    }

    /// What messages call an option.
    pub(crate) fn option(self, option: &OptionDescriptor) -> String {
        match self {
            _ if option.role() != Role::Named => option.name().to_owned(),
            Self::Native(schema) => usual(schema, option).stem,
            _ => self.name(option.name()),
        }
    }

    /// An option with no value, which turns it on if it is a switch.
    pub(crate) fn alone(self, option: &OptionDescriptor) -> String {
        match self {
            Self::Native(schema) if option.role() == Role::Named => usual(schema, option).alone,
            _ => self.option(option),
        }
    }

    /// What turns an option off, empties it or makes it `None`.
    pub(crate) fn negation(self, option: &OptionDescriptor) -> String {
        let Self::Native(schema) = self else { return self.switch(option.name(), false) };
        let negation = |form: &Form| form.negation.clone().filter(|it| !form.is_misread(schema, it.as_bytes()));
        forms(schema, option).iter().find_map(negation).unwrap_or_default()
    }

    /// The words that give an option this value, if nothing has set it before them.
    pub(crate) fn words(self, option: &OptionDescriptor, value: &Value<'_>) -> Vec<Vec<u8>> {
        let items = value.item_spellings();
        let assignment = |text: &[u8]| self.assignment(option, text);
        let is_portable = matches!(self, Self::Portable);
        match (value, option.option.delimiters()) {
            _ if option.role() != Role::Named => items.into_iter().map(Vec::from).collect(),
            (Value::List(entries), _) if option.value_type().is_ordered() && !entries.is_empty() => {
                entries.iter().flat_map(|entry| self.entry(option, entry)).collect()
            }
            _ if option.value_type().shape == Shape::Unit => forms::words(&self.alone(option), b""),
            (Value::Bool(true), _) if !is_portable && option.bare().is_none() => forms::words(&self.alone(option), b""),
            (Value::Bool(false), _) if !is_portable => forms::words(&self.negation(option), b""),
            (Value::List(_) | Value::Map(_), Some(_)) if is_portable && items.is_empty() => assignment(b""),
            _ if items.is_empty() => forms::words(&self.negation(option), b""),
            _ if self.is_items() && option.is_bare_word() => items.into_iter().map(Vec::from).collect(),
            // Among items, a delimiter may be what ends the item.
            (_, Some(delimiters)) if self.is_items() => {
                items.iter().flat_map(|item| assignment(&items::join([item], delimiters))).collect()
            }
            (_, Some(delimiters)) => assignment(&items::join(items, delimiters)),
            (_, None) => items.iter().flat_map(|item| assignment(item)).collect(),
        }
    }

    fn assignment(self, option: &OptionDescriptor, text: &[u8]) -> Vec<Vec<u8>> {
        match self {
            Self::Native(schema) => {
                forms(schema, option).iter().find_map(|form| form.with(schema, option, text)).unwrap_or_default()
            }
            _ => vec![[self.name(option.name()).as_bytes(), b"=", text].concat()],
        }
    }

    /// An entry of an ordered list. Users write its variant, unless a positional would look like an option.
    fn entry(self, list: &OptionDescriptor, entry: &Value<'_>) -> Vec<Vec<u8>> {
        if let (Self::Native(schema), Value::Entry(name, value)) = (self, entry)
            && let Some(variant) = schema.root().inside(list.option.id()).and_then(|it| it.variant(name.as_bytes()))
            && (variant.is_named() || !matches!(*value.spelling(), [b'-' | b'@', ..]))
        {
            return self.words(schema.describe(variant.id()), value);
        }
        self.assignment(list, &entry.spelling())
    }
}

impl Syntax {
    /// An option's name as it is typed, ready for `=value`.
    pub fn spell(&self, name: &str) -> String {
        [self.lead(), name].concat()
    }

    /// The argument that turns a boolean or a compound on or off.
    pub fn spell_switch(&self, name: &str, on: bool) -> String {
        match self.prefixes.iter().find(|(_, sign)| *sign == if on { Sign::On } else { Sign::Off }) {
            Some((prefix, _)) => [prefix, name].concat(),
            None if on => self.spell(name),
            None => self.spell(&[NEGATION, name].concat()),
        }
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
