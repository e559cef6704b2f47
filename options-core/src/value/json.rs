//! The one writer of values as JSON.

use std::fmt::{self, Display};

use super::Value;

/// A string in quotes.
pub(crate) struct Text<'t>(pub(crate) &'t str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.bytes().all(|byte| byte >= b' ' && !matches!(byte, b'"' | b'\\')) {
            write!(f, "\"{}\"", self.0)
        } else {
            f.write_str(&serde_json::to_string(self.0).map_err(|_| fmt::Error)?)
        }
    }
}

/// Unlike `serde_json::Value`, it can write an integer of 128 bits. NaN and the infinities are null.
pub(crate) struct Json<'v>(pub(crate) &'v Value<'v>);

impl Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { ", " };
        match self.0 {
            Value::Bool(on) => on.fmt(f),
            Value::Number(number) if number.as_f64().is_finite() => number.fmt(f),
            Value::None | Value::Number(_) => f.write_str("null"),
            Value::Text(text) => Text(text).fmt(f),
            Value::OsText(text) => Text(&text.to_string_lossy()).fmt(f),
            Value::List(items) => {
                f.write_str("[")?;
                items.iter().enumerate().try_for_each(|(index, item)| write!(f, "{}{}", comma(index), Json(item)))?;
                f.write_str("]")
            }
            Value::Map(entries) => {
                f.write_str("{")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}{}: {}", comma(index), Text(key), Json(value))?;
                }
                f.write_str("}")
            }
        }
    }
}
