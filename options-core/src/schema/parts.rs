//! What a schema holds besides options.

use std::borrow::Cow;
use std::fmt;

use super::plan::Accepted;
use crate::prose;
use crate::value::{Range, Value};

/// The options of one struct, where it is flattened.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub(super) help: Cow<'static, str>,
    pub(super) declaring_type: &'static str,
    pub(super) field_name: Option<&'static str>,
}

impl Section {
    /// The doc comment of the `flatten` field or, without one, of the struct.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The first paragraph of the help, on one line.
    pub fn summary(&self) -> Cow<'_, str> {
        prose::summary(&self.help)
    }

    /// The struct's module path and name.
    pub fn declaring_type(&self) -> &'static str {
        self.declaring_type
    }

    /// The `flatten` field. The outermost struct and the sets of a registry have none.
    pub fn field_name(&self) -> Option<&'static str> {
        self.field_name
    }
}

/// A label for filtering options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
}

impl Tag {
    /// The tag.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What a struct's `tags(...)` says of it, or nothing.
    pub fn description(&self) -> &'static str {
        self.description
    }
}

/// Weak settings that hold while some options have some values.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub(super) conditions: Vec<PresetCondition>,
    pub(super) settings: Vec<(String, Value<'static>)>,
}

impl Preset {
    /// The full name of the option of its first condition.
    pub fn option(&self) -> &str {
        self.conditions[0].option()
    }

    /// The first value at which its first condition holds, or [`Value::None`] if that is a range.
    pub fn value(&self) -> &Value<'static> {
        self.conditions[0].values().first().unwrap_or(&Value::None)
    }

    /// What must all hold. There is at least one.
    pub fn conditions(&self) -> &[PresetCondition] {
        &self.conditions
    }

    /// The options that it sets, by full name.
    pub fn settings(&self) -> &[(String, Value<'static>)] {
        &self.settings
    }
}

/// What a [`Preset`] asks of one option. `Display` writes it as `opt-level=2..=3` or `opt-level=s|z`.
#[derive(Clone, Debug, PartialEq)]
pub struct PresetCondition {
    pub(super) option: String,
    pub(super) accepted: Accepted,
}

impl PresetCondition {
    /// The full name of the option.
    pub fn option(&self) -> &str {
        &self.option
    }

    /// The values at which it holds, unless it is a range.
    pub fn values(&self) -> &[Value<'static>] {
        if let Accepted::OneOf(values) = &self.accepted { values } else { &[] }
    }

    /// The numbers at which it holds, if it is a range.
    pub fn range(&self) -> Option<Range> {
        if let Accepted::Within(range) = self.accepted { Some(range) } else { None }
    }
}

impl fmt::Display for PresetCondition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.option, self.accepted)
    }
}

/// A word that stands for explicit settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Shorthand {
    pub(super) word: &'static str,
    pub(super) settings: Vec<(String, Value<'static>)>,
}

impl Shorthand {
    /// The word, as it is typed.
    pub fn word(&self) -> &'static str {
        self.word
    }

    /// The options that it sets, by full name.
    pub fn settings(&self) -> &[(String, Value<'static>)] {
        &self.settings
    }
}
