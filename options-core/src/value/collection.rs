//! The provided types that wrap others: `Option`, `Vec` and `BTreeMap`.

use std::collections::BTreeMap;

use super::limits::Limits;
use super::{Container, OptionValue, Value, ValueError, ValueType, parse_within, utf8};
use crate::error::Mistake;
use crate::items::split_once;

impl<T: OptionValue> OptionValue for Option<T> {
    const TYPE: ValueType = T::TYPE.optional();

    fn parse(text: &str) -> Result<Self, ValueError> {
        T::parse(text).map(Some)
    }

    fn to_value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn __add(&mut self, text: &[u8], limits: Option<&Limits>) -> Result<(), ValueError> {
        if self.is_none() {
            *self = T::__empty();
        }
        match self {
            Some(inner) => inner.__add(text, limits)?,
            None => *self = Some(parse_within(text, limits)?),
        }
        Ok(())
    }

    fn __empty() -> Option<Self> {
        T::__empty().map(Some)
    }

    fn __absent() -> Option<Self> {
        Some(None)
    }

    fn __warnings(&self) -> &[Mistake] {
        self.as_ref().map_or(&[], T::__warnings)
    }
}

/// [`parse`](OptionValue::parse) reads one item; splitting belongs to the option.
impl<T: OptionValue> OptionValue for Vec<T> {
    const TYPE: ValueType = T::TYPE.collected(Container::List);

    fn parse(text: &str) -> Result<Self, ValueError> {
        Ok(vec![T::parse(text)?])
    }

    fn to_value(&self) -> Value<'_> {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn __add(&mut self, text: &[u8], limits: Option<&Limits>) -> Result<(), ValueError> {
        self.push(parse_within(text, limits)?);
        Ok(())
    }

    fn __warnings(&self) -> &[Mistake] {
        self.last().map_or(&[], T::__warnings)
    }

    fn __empty() -> Option<Self> {
        Some(Self::new())
    }
}

/// [`parse`](OptionValue::parse) reads one `key=value`; splitting belongs to the option.
impl<T: OptionValue> OptionValue for BTreeMap<String, T> {
    const TYPE: ValueType = T::TYPE.collected(Container::Map);

    fn parse(text: &str) -> Result<Self, ValueError> {
        let mut map = Self::new();
        map.__add(text.as_bytes(), None).map(|()| map)
    }

    fn to_value(&self) -> Value<'_> {
        Value::Map(self.iter().map(|(key, value)| (key.into(), value.to_value())).collect())
    }

    fn __add(&mut self, text: &[u8], limits: Option<&Limits>) -> Result<(), ValueError> {
        let (key, value) = split_once(text, b'=').ok_or("it has no `=` between key and value")?;
        self.insert(utf8(key)?.to_owned(), parse_within(value, limits)?);
        Ok(())
    }

    fn __empty() -> Option<Self> {
        Some(Self::new())
    }
}
