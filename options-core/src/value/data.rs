//! An option's value, whatever its type.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;

use super::Number;
use crate::items::{self, Delimiters};

/// An option's value, whatever its type.
///
/// `Display` writes it as it could be typed, with commas between items and nothing for `None`.
///
/// ```
/// use options_core::{OptionValue, Value};
///
/// assert_eq!(7_u8.to_value(), Value::from(7));
/// assert_eq!(vec!["a".to_owned(), "b,c".to_owned()].to_value().to_string(), r#"a,"b,c""#);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// An `Option` that is `None`.
    None,
    /// A boolean, or whether a compound is on.
    Bool(bool),
    /// An integer or a float.
    Number(Number),
    /// Text, a path, or the name of a choice.
    Text(Cow<'a, str>),
    /// A path or `OsString` that is not Unicode. One that is, is `Text`.
    OsText(Cow<'a, OsStr>),
    /// The items of a list or set.
    List(Vec<Value<'a>>),
    /// The entries of a map, sorted by key.
    Map(Vec<(Cow<'a, str>, Value<'a>)>),
    /// An item of an ordered list: the name of its variant, and its value or `None`.
    Entry(Cow<'a, str>, Box<Value<'a>>),
}

impl Value<'_> {
    /// A value that borrows nothing.
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::None => Value::None,
            Self::Bool(on) => Value::Bool(on),
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::Text(text.into_owned().into()),
            Self::OsText(text) => Value::OsText(text.into_owned().into()),
            Self::Entry(name, value) => Value::Entry(name.into_owned().into(), Box::new(value.into_owned())),
            Self::List(items) => Value::List(items.into_iter().map(Self::into_owned).collect()),
            Self::Map(entries) => Value::Map(
                entries.into_iter().map(|(key, value)| (key.into_owned().into(), value.into_owned())).collect(),
            ),
        }
    }

    /// Whether it is `None`, or text or a collection with nothing in it.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::None => true,
            Self::Bool(_) | Self::Number(_) | Self::OsText(_) | Self::Entry(..) => false,
            Self::Text(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Map(entries) => entries.is_empty(),
        }
    }

    /// As `==`, but NaN is itself and -0.0 is not 0.0.
    pub(crate) fn is_identical(&self, other: &Value<'_>) -> bool {
        match (self, other) {
            (Self::Number(a), Value::Number(b)) if !a.is_integer() => a.as_f64().to_bits() == b.as_f64().to_bits(),
            (Self::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_identical(b)),
            (Self::Map(a), Value::Map(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && a.1.is_identical(&b.1))
            }
            (Self::Entry(a, one), Value::Entry(b, other)) => a == b && one.is_identical(other),
            _ => self == other,
        }
    }

    /// The text that parses to this value.
    pub(crate) fn spelling(&self) -> Cow<'_, [u8]> {
        match self {
            Self::None => Cow::Borrowed(b""),
            Self::Bool(on) => Cow::Borrowed(if *on { b"true" } else { b"false" }),
            Self::Number(number) => number.to_string().into_bytes().into(),
            Self::Text(text) => text.as_bytes().into(),
            Self::OsText(text) => text.as_encoded_bytes().into(),
            Self::Entry(name, value) if **value == Self::None => name.as_bytes().into(),
            Self::Entry(name, value) => [name.as_bytes(), b"=", &value.spelling()].concat().into(),
            Self::List(_) | Self::Map(_) => items::join(self.item_spellings(), Delimiters::COMMA).into(),
        }
    }

    /// The text of each item. A single value is one item.
    pub(crate) fn item_spellings(&self) -> Vec<Cow<'_, [u8]>> {
        match self {
            Self::None => Vec::new(),
            Self::List(items) => items.iter().map(Self::spelling).collect(),
            Self::Map(entries) => {
                entries.iter().map(|(key, value)| [key.as_bytes(), b"=", &value.spelling()].concat().into()).collect()
            }
            single => vec![single.spelling()],
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.spelling()))
    }
}

impl From<bool> for Value<'_> {
    fn from(on: bool) -> Self {
        Self::Bool(on)
    }
}

impl<N: Into<Number>> From<N> for Value<'_> {
    fn from(number: N) -> Self {
        Self::Number(number.into())
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a OsStr> for Value<'a> {
    fn from(text: &'a OsStr) -> Self {
        text.to_str().map_or(Self::OsText(text.into()), Self::from)
    }
}
