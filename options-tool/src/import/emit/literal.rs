//! Values as Rust expressions.

use crate::import::diagnostic::Escaped;
use crate::import::model::{Number, ORIGIN, Value};

/// Shorter integers read well without separators.
const LONGEST_UNGROUPED: usize = 5;

pub(super) fn string(text: &str) -> String {
    format!("\"{}\"", Escaped(&text.replace('\\', r"\\").replace('"', "\\\"")))
}

pub(super) fn number(number: Number) -> String {
    match number {
        Number::Float(float) => format!("{float:?}"),
        Number::Integer(integer) => {
            let mut digits = integer.unsigned_abs().to_string();
            if digits.len() > LONGEST_UNGROUPED {
                for position in (1..=digits.len() - 3).rev().step_by(3) {
                    digits.insert(position, '_');
                }
            }
            if integer < 0 { format!("-{digits}") } else { digits }
        }
    }
}

pub(super) fn range([low, high]: [Number; 2]) -> String {
    format!("{}..={}", number(low), number(high))
}

pub(super) fn value(value: &Value) -> String {
    match value {
        Value::Bool(on) => on.to_string(),
        Value::Number(value) => number(*value),
        Value::Text(text) if text.contains(ORIGIN) => format!("expand_origin({})", string(text)),
        Value::Text(text) => string(text),
        Value::Variant(path) => path.clone(),
    }
}
