//! The provided types that hold one value.

use std::borrow::Cow;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use super::limits::range;
use super::number::{integer, parse_integer};
use super::{OptionValue, Refusal, Value, ValueError, ValueKind, ValueType};
use crate::text::os_str;

pub(crate) fn parse_bool(text: &[u8]) -> Option<bool> {
    let meaning = |word: &[u8]| match word {
        b"true" | b"on" | b"yes" | b"y" | b"1" => Some(true),
        b"false" | b"off" | b"no" | b"n" | b"0" => Some(false),
        _ => None,
    };
    meaning(text).or_else(|| {
        let (text, mut lowered) = (text.trim_ascii(), [0; "false".len()]);
        let lowered = lowered.get_mut(..text.len())?;
        lowered.copy_from_slice(text);
        lowered.make_ascii_lowercase();
        meaning(lowered)
    })
}

/// Implements the trait for a type that is read from bytes, with no detour through UTF-8.
macro_rules! from_bytes {
    ($type:ty, $value_type:expr, |$text:ident| $read:expr, |$this:ident| $value:expr) => {
        impl OptionValue for $type {
            const TYPE: ValueType = $value_type;

            fn parse(text: &str) -> Result<Self, ValueError> {
                Self::__from_bytes(text.as_bytes())
            }

            fn to_value(&self) -> Value<'_> {
                let $this = self;
                Value::from($value)
            }

            #[inline]
            fn __from_bytes($text: &[u8]) -> Result<Self, ValueError> {
                $read
            }
        }
    };
}

from_bytes!(
    bool,
    ValueType::new("bool", ValueKind::Boolean),
    |text| parse_bool(text).ok_or_else(|| Refusal::Malformed.into()),
    |on| *on
);
from_bytes!(
    PathBuf,
    ValueType::new("PathBuf", ValueKind::Path),
    |text| OsString::__from_bytes(text).map(Self::from),
    |path| path.as_os_str()
);
from_bytes!(
    OsString,
    ValueType::new("OsString", ValueKind::Text),
    |text| os_str(text).map(Self::from).ok_or_else(|| Refusal::NotUnicode.into()),
    |text| text.as_os_str()
);

const fn integer_type(name: &'static str, bounds: &'static super::Range, excludes_zero: bool) -> ValueType {
    ValueType { bounds: Some(bounds), excludes_zero, ..ValueType::new(name, ValueKind::Integer) }
}

const fn bounds(least: i128, greatest: u128) -> super::Range {
    range(Some(integer(least < 0, least.unsigned_abs())), Some(integer(false, greatest)), false)
}

macro_rules! integers {
    ($($primitive:ident $non_zero:literal)*) => {$(
        from_bytes!(
            $primitive,
            integer_type(stringify!($primitive), &const { bounds(Self::MIN as i128, Self::MAX as u128) }, false),
            |text| parse_integer(text),
            |number| *number
        );
        from_bytes!(
            NonZero<$primitive>,
            integer_type($non_zero, &const { bounds(Self::MIN.get() as i128, Self::MAX.get() as u128) }, true),
            |text| Self::new(parse_integer(text)?).ok_or_else(|| Refusal::OutOfRange.into()),
            |number| number.get()
        );
    )*};
}

integers! {
    u8 "NonZeroU8" u16 "NonZeroU16" u32 "NonZeroU32" u64 "NonZeroU64" u128 "NonZeroU128" usize "NonZeroUsize"
    i8 "NonZeroI8" i16 "NonZeroI16" i32 "NonZeroI32" i64 "NonZeroI64" i128 "NonZeroI128" isize "NonZeroIsize"
}

macro_rules! floats {
    ($($primitive:ident)*) => {$(
        impl OptionValue for $primitive {
            const TYPE: ValueType = ValueType::new(stringify!($primitive), ValueKind::Float);

            fn parse(text: &str) -> Result<Self, ValueError> {
                match text.trim_ascii().parse::<Self>() {
                    Ok(float) if float.is_finite() => Ok(float),
                    Ok(_) => Err(format!("it is no finite `{}`", stringify!($primitive)).into()),
                    Err(_) => Err(Refusal::Malformed.into()),
                }
            }

            fn to_value(&self) -> Value<'_> {
                Value::from(*self)
            }
        }
    )*};
}

floats!(f32 f64);

impl OptionValue for char {
    const TYPE: ValueType = ValueType::new("char", ValueKind::Text);

    fn parse(text: &str) -> Result<Self, ValueError> {
        text.parse().map_err(|_| "it is not exactly one character".into())
    }

    fn to_value(&self) -> Value<'_> {
        self.to_string().into()
    }
}

impl OptionValue for String {
    const TYPE: ValueType = ValueType::new("String", ValueKind::Text);

    fn parse(text: &str) -> Result<Self, ValueError> {
        Ok(text.to_owned())
    }

    fn to_value(&self) -> Value<'_> {
        self.as_str().into()
    }
}

impl OptionValue for Cow<'static, str> {
    const TYPE: ValueType = ValueType::new("Cow<str>", ValueKind::Text);

    fn parse(text: &str) -> Result<Self, ValueError> {
        Ok(text.to_owned().into())
    }

    fn to_value(&self) -> Value<'_> {
        Value::from(&**self)
    }
}
