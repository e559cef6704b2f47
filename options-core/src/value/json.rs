//! The one writer of strings and values as JSON. It never allocates for a number or for text.

#![cfg_attr(
    not(any(feature = "json", feature = "stats")),
    allow(dead_code, reason = "the pass driver needs only strings")
)]

use std::fmt::{self, Display};

use super::Value;
use crate::text::is_unprintable;

/// JavaScript, and any reader that keeps numbers as doubles, rounds the integers beyond this.
const LARGEST_EXACT: u128 = 1 << 53;

/// A string in quotes. It also escapes the unprintable characters that JSON allows, to be safe on a terminal.
pub(crate) struct Text<'t>(pub(crate) &'t str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.0;
        f.write_str("\"")?;
        while let Some((at, c)) = rest.char_indices().find(|&(_, c)| matches!(c, '"' | '\\') || is_unprintable(c)) {
            f.write_str(&rest[..at])?;
            match c {
                '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().fmt(f)?,
                _ => c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(f, "\\u{unit:04x}"))?,
            }
            rest = &rest[at + c.len_utf8()..];
        }
        write!(f, "{rest}\"")
    }
}

/// A value, with every digit of its integers. NaN and the infinities are null.
pub(crate) struct Json<'v>(pub(crate) &'v Value<'v>);

impl Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_value(self.0, false, f)
    }
}

/// As [`Json`], with each number as a string, which no reader rounds.
pub(crate) struct Exact<'v>(pub(crate) &'v Value<'v>);

impl Display for Exact<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_value(self.0, true, f)
    }
}

fn write_value(value: &Value<'_>, quotes_numbers: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let comma = |index: usize| if index == 0 { "" } else { ", " };
    match value {
        Value::Bool(on) => on.fmt(f),
        Value::Number(number) if quotes_numbers => write!(f, "\"{number}\""),
        Value::Number(number) if number.as_f64().is_finite() => number.fmt(f),
        Value::None | Value::Number(_) => f.write_str("null"),
        Value::Text(text) => Text(text).fmt(f),
        Value::OsText(text) => Text(&text.to_string_lossy()).fmt(f),
        Value::List(items) => {
            f.write_str("[")?;
            for (index, item) in items.iter().enumerate() {
                f.write_str(comma(index))?;
                write_value(item, quotes_numbers, f)?;
            }
            f.write_str("]")
        }
        Value::Entry(name, value) => {
            write!(f, "[{}, ", Text(name))?;
            write_value(value, quotes_numbers, f)?;
            f.write_str("]")
        }
        Value::Map(entries) => {
            f.write_str("{")?;
            for (index, (key, value)) in entries.iter().enumerate() {
                write!(f, "{}{}: ", comma(index), Text(key))?;
                write_value(value, quotes_numbers, f)?;
            }
            f.write_str("}")
        }
    }
}

/// Whether the value, or any item inside it, passes the test.
pub(crate) fn has_any(value: &Value<'_>, test: fn(&Value<'_>) -> bool) -> bool {
    match value {
        Value::List(items) => items.iter().any(|item| has_any(item, test)),
        Value::Map(entries) => entries.iter().any(|(_, value)| has_any(value, test)),
        Value::Entry(_, value) => has_any(value, test),
        single => test(single),
    }
}

/// Whether it is an integer that some readers round.
pub(crate) fn is_large_integer(value: &Value<'_>) -> bool {
    let is_exact = |integer: i128| integer.unsigned_abs() <= LARGEST_EXACT;
    matches!(value, Value::Number(number) if number.is_integer() && !number.as_i128().is_some_and(is_exact))
}

/// Whether it is NaN or an infinity, for which JSON has no number.
pub(crate) fn is_not_finite(value: &Value<'_>) -> bool {
    matches!(value, Value::Number(number) if !number.as_f64().is_finite())
}
