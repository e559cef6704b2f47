//! Numbers of every primitive type, and the grammar of integers.

use std::cmp::Ordering;
use std::fmt;

use super::{Refusal, ValueError};

/// Any primitive integer or float, without loss.
///
/// ```
/// use options_core::Number;
///
/// assert_eq!(Number::from(3_u8), Number::from(3_i64));
/// assert_eq!(Number::from(u128::MAX).as_i128(), None);
/// assert_eq!(Number::from(0.1_f32).to_string(), "0.1");
/// ```
#[derive(Clone, Copy)]
pub struct Number(pub(crate) Repr);

#[derive(Clone, Copy)]
pub(crate) enum Repr {
    Natural(u128),
    Negative(i128),
    Single(f32),
    Double(f64),
}

#[doc(hidden)]
pub const fn integer(negative: bool, magnitude: u128) -> Number {
    Number(if negative && magnitude != 0 {
        Repr::Negative(0_i128.saturating_sub_unsigned(magnitude))
    } else {
        Repr::Natural(magnitude)
    })
}

#[doc(hidden)]
pub const fn float(value: f64) -> Number {
    Number(Repr::Double(value))
}

/// A constant of unknown primitive type, from its three casts.
#[doc(hidden)]
pub const fn cast(as_float: f64, as_signed: i128, as_unsigned: u128) -> Number {
    if as_float < 0.0 && as_signed as f64 == as_float {
        Number(Repr::Negative(as_signed))
    } else if as_unsigned as f64 == as_float {
        Number(Repr::Natural(as_unsigned))
    } else {
        float(as_float)
    }
}

impl Number {
    /// Whether it is of an integer type.
    pub const fn is_integer(self) -> bool {
        matches!(self.0, Repr::Natural(_) | Repr::Negative(_))
    }

    /// The integer, if it is one that fits.
    pub fn as_i128(self) -> Option<i128> {
        match self.0 {
            Repr::Natural(natural) => natural.try_into().ok(),
            Repr::Negative(negative) => Some(negative),
            Repr::Single(_) | Repr::Double(_) => None,
        }
    }

    /// The nearest `f64`.
    pub const fn as_f64(self) -> f64 {
        match self.0 {
            Repr::Natural(natural) => natural as f64,
            Repr::Negative(negative) => negative as f64,
            Repr::Single(single) => single as f64,
            Repr::Double(double) => double,
        }
    }

    /// `<=`, for constants too. Beside an `f32` the other is rounded as well, so that 0.1 is within `..=0.1`.
    pub(crate) const fn at_most(self, other: Self) -> bool {
        match (self.0, other.0) {
            (Repr::Natural(a), Repr::Natural(b)) => a <= b,
            (Repr::Negative(a), Repr::Negative(b)) => a <= b,
            (Repr::Single(_), _) | (_, Repr::Single(_)) => self.as_f64() as f32 <= other.as_f64() as f32,
            _ => self.as_f64() <= other.as_f64(),
        }
    }

    pub(crate) const fn equals(self, other: Self) -> bool {
        self.at_most(other) && other.at_most(self)
    }

    /// The integer before this one. A float has none.
    pub(crate) const fn predecessor(self) -> Option<Self> {
        match self.0 {
            Repr::Natural(0) => Some(integer(true, 1)),
            Repr::Natural(natural) => Some(Self(Repr::Natural(natural - 1))),
            Repr::Negative(negative) => Some(Self(Repr::Negative(negative.saturating_sub(1)))),
            Repr::Single(_) | Repr::Double(_) => None,
        }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.equals(*other)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self.at_most(*other), other.at_most(*self)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        }
    }
}

/// The shortest text that reads back. A float always has a point or an exponent.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Natural(natural) => fmt::Display::fmt(natural, f),
            Repr::Negative(negative) => fmt::Display::fmt(negative, f),
            Repr::Single(single) => fmt::Debug::fmt(single, f),
            Repr::Double(double) => fmt::Debug::fmt(double, f),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! numbers_from {
    ($($primitive:ty),* => |$value:ident| $number:expr) => {$(
        impl From<$primitive> for Number {
            #[inline]
            fn from($value: $primitive) -> Self {
                $number
            }
        }
    )*};
}

numbers_from!(u8, u16, u32, u64, u128, usize => |value| Number(Repr::Natural(value as u128)));
numbers_from!(i8, i16, i32, i64, i128, isize => |value| integer(value < 0, i128::unsigned_abs(value as i128)));
numbers_from!(f32 => |value| Number(Repr::Single(value)));
numbers_from!(f64 => |value| float(value));

/// Reads the sign and the magnitude of an integer.
fn parse_magnitude(text: &[u8]) -> Result<(bool, u128), Refusal> {
    let (negative, text) = split_sign(text);
    let (radix, text) = match text {
        [b'0', b'x' | b'X', rest @ ..] => (16, rest),
        [b'0', b'o' | b'O', rest @ ..] => (8, rest),
        [b'0', b'b' | b'B', rest @ ..] => (2, rest),
        _ => (10, text),
    };
    let (shift, digits) = match text {
        [digits @ .., b'k' | b'K'] => (10, digits),
        [digits @ .., b'm' | b'M'] => (20, digits),
        [digits @ .., b'g' | b'G'] => (30, digits),
        [digits @ .., b't' | b'T'] => (40, digits),
        _ => (0, text),
    };
    let magnitude = parse_digits(digits, radix)?;
    Ok((negative, if shift == 0 { magnitude } else { magnitude.checked_mul(1 << shift).ok_or(Refusal::OutOfRange)? }))
}

fn parse_digits(digits: &[u8], radix: u32) -> Result<u128, Refusal> {
    let (mut magnitude, mut follows_digit, mut has_overflowed) = (0_u128, false, false);
    for &byte in digits {
        follows_digit = match char::from(byte).to_digit(radix) {
            // Narrow arithmetic is much the cheaper.
            Some(digit) if magnitude <= u32::MAX.into() => {
                magnitude = (magnitude as u64 * u64::from(radix) + u64::from(digit)).into();
                true
            }
            Some(digit) => {
                let next = magnitude.checked_mul(radix.into()).and_then(|scaled| scaled.checked_add(digit.into()));
                (magnitude, has_overflowed) = (next.unwrap_or(u128::MAX), next.is_none());
                true
            }
            None if byte == b'_' && follows_digit => false,
            None => return Err(Refusal::Malformed),
        };
    }
    match (follows_digit, has_overflowed) {
        (false, _) => Err(Refusal::Malformed),
        (true, true) => Err(Refusal::OutOfRange),
        (true, false) => Ok(magnitude),
    }
}

#[inline]
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text.trim_ascii() {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] | rest => (false, rest),
    }
}

#[inline]
pub(super) fn parse_integer<T: TryFrom<u128> + TryFrom<i128>>(text: &[u8]) -> Result<T, ValueError> {
    let fitted = match parse_magnitude(text)? {
        (true, magnitude) => 0_i128.checked_sub_unsigned(magnitude).and_then(|signed| T::try_from(signed).ok()),
        (false, magnitude) => T::try_from(magnitude).ok(),
    };
    fitted.ok_or_else(|| Refusal::OutOfRange.into())
}

/// Refuses `010`, which is ten to us and eight to LLVM.
pub(crate) fn refuse_leading_zero(text: &[u8]) -> Result<(), ValueError> {
    match split_sign(text).1 {
        [b'0', b'0'..=b'9' | b'_', ..] => {
            Err("LLVM reads a leading zero as octal; drop it for decimal, or write `0o` for octal".into())
        }
        _ => Ok(()),
    }
}
