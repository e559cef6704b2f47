//! Ranges and possible values. The same functions check literals at compile time and input at run time.

use std::fmt;

use super::{Number, Refusal, Value, ValueError, ValueKind};
use crate::name;

/// The numbers that an option allows or recommends.
///
/// `Display` writes it as Rust does: `1..=64`, `0.0..1.0`, `1..`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub(crate) start: Option<Number>,
    pub(crate) end: Option<Number>,
    pub(crate) excludes_end: bool,
}

#[doc(hidden)]
pub const fn range(start: Option<Number>, end: Option<Number>, excludes_end: bool) -> Range {
    Range { start, end, excludes_end }
}

impl Range {
    /// The least number, unless that end is open.
    pub const fn start(&self) -> Option<Number> {
        self.start
    }

    /// The upper end, unless it is open.
    pub const fn end(&self) -> Option<Number> {
        self.end
    }

    /// Whether [`end`](Self::end) itself is outside. Only ever so for floats: `0..8` is given as `0..=7`.
    pub const fn excludes_end(&self) -> bool {
        self.excludes_end
    }

    /// Whether the number is within.
    pub const fn contains(&self, number: Number) -> bool {
        let is_above = match self.start {
            Some(start) => start.at_most(number),
            None => true,
        };
        is_above
            && match self.end {
                Some(end) => number.at_most(end) && !(self.excludes_end && end.at_most(number)),
                None => true,
            }
    }

    /// As users of an option of this kind are told of it.
    pub(crate) const fn for_kind(mut self, kind: ValueKind) -> Self {
        if let (ValueKind::Integer, true, Some(end)) = (kind, self.excludes_end, self.end)
            && let Some(last) = end.predecessor()
        {
            self.end = Some(last);
            self.excludes_end = false;
        }
        self
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start.map_or(Ok(()), |start| write!(f, "{start}"))?;
        f.write_str("..")?;
        self.end.map_or(Ok(()), |end| write!(f, "{}{end}", if self.excludes_end { "" } else { "=" }))
    }
}

/// A literal in a declaration.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Constant<'a> {
    Number(Number),
    Text(&'a str),
}

impl<'a> Constant<'a> {
    pub(crate) fn to_value(self) -> Value<'a> {
        match self {
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => text.into(),
        }
    }

    const fn equals(self, other: Constant<'_>) -> bool {
        match (self, other) {
            (Self::Number(a), Constant::Number(b)) => a.equals(b),
            (Self::Text(a), Constant::Text(b)) => name::same(a.as_bytes(), b.as_bytes()),
            _ => false,
        }
    }
}

/// What an option allows, beyond its type. On a collection it holds for each item.
#[derive(Debug)]
#[doc(hidden)]
pub struct Limits {
    pub range: Option<&'static Range>,
    pub possible: &'static [Constant<'static>],
}

impl Limits {
    pub(crate) const NONE: Self = Self { range: None, possible: &[] };

    pub(crate) const fn is_in_range(&self, constant: Constant<'_>) -> bool {
        match (self.range, constant) {
            (Some(range), Constant::Number(number)) => range.contains(number),
            _ => true,
        }
    }

    pub(crate) const fn is_possible(&self, constant: Constant<'_>) -> bool {
        let mut rest = self.possible;
        while let [first, others @ ..] = rest {
            if first.equals(constant) {
                return true;
            }
            rest = others;
        }
        self.possible.is_empty()
    }

    /// The declared spelling of the possible value that the text stands for, or else the text.
    pub(crate) fn respell<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        let names = self.possible.iter().filter_map(|constant| match *constant {
            Constant::Text(name) => Some((name, name)),
            Constant::Number(_) => None,
        });
        name::pick(text, names.clone()).or_else(|| name::pick(text.trim_ascii(), names)).map_or(text, str::as_bytes)
    }

    pub(crate) fn check(&self, value: &Value<'_>) -> Result<(), ValueError> {
        let constant = match value {
            Value::None | Value::Bool(_) | Value::Entry(..) => return Ok(()),
            Value::List(items) => return items.iter().try_for_each(|item| self.check(item)),
            Value::Map(entries) => return entries.iter().try_for_each(|(_, value)| self.check(value)),
            Value::OsText(_) if self.possible.is_empty() => return Ok(()),
            Value::OsText(_) => return Err(Refusal::NotAChoice.into()),
            Value::Number(number) => Constant::Number(*number),
            Value::Text(text) => Constant::Text(text),
        };
        if !self.is_in_range(constant) {
            Err(Refusal::OutOfRange.into())
        } else if !self.is_possible(constant) {
            Err(Refusal::NotAChoice.into())
        } else {
            Ok(())
        }
    }
}
