//! What a schema holds besides options.

use std::borrow::Cow;

use crate::prose;
use crate::value::Value;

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

/// Weak settings that hold while an option has some value.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub(super) option: String,
    pub(super) value: Value<'static>,
    pub(super) settings: Vec<(String, Value<'static>)>,
}

impl Preset {
    /// The full name of the option that it depends on.
    pub fn option(&self) -> &str {
        &self.option
    }

    /// The value at which it holds.
    pub fn value(&self) -> &Value<'static> {
        &self.value
    }

    /// The options that it sets, by full name.
    pub fn settings(&self) -> &[(String, Value<'static>)] {
        &self.settings
    }
}
