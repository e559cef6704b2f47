//! A set of an enum's variants, as bits.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::choice::Choices;
use super::limits::Limits;
use super::{Choice, Container, OptionValue, Value, ValueError, ValueType, parse_within};
use crate::items::{self, Delimiters};

/// A set of the variants of an enum that derives [`OptionValue`](macro@crate::OptionValue).
///
/// As an option it splits at `,` and `|`. `+x` adds and `-x` removes, and a mention that starts
/// with either edits the value that the set would otherwise have, implied or default.
///
/// A variant's bit is its explicit discriminant, which must then be one bit that no other variant
/// has. Without one it is `1 << position`. There are 64 bits.
///
/// ```
/// use options_core::{CompilerOptions, FlagSet, OptionValue};
///
/// #[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
/// enum Feature {
///     Simd = 0x1,
///     Atomics = 0x2,
///     Threads = 0x100,
/// }
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     #[option(default = [Feature::Simd, Feature::Atomics])]
///     features: FlagSet<Feature>,
/// }
///
/// let features = Options::from_args(["--features=+threads,-simd"])?.features;
/// assert_eq!(features, FlagSet::from(Feature::Atomics) | Feature::Threads);
/// assert!(features.contains(Feature::Threads));
/// assert_eq!(features.bits(), 0x102);
/// # Ok::<(), options_core::Error>(())
/// ```
pub struct FlagSet<E> {
    bits: u64,
    flags: PhantomData<fn() -> E>,
}

impl<E> FlagSet<E> {
    /// The empty set.
    pub const fn new() -> Self {
        Self::from_bits(0)
    }

    const fn from_bits(bits: u64) -> Self {
        Self { bits, flags: PhantomData }
    }

    /// The bits of its flags, or'ed.
    pub const fn bits(self) -> u64 {
        self.bits
    }

    /// Whether it has no flag.
    pub const fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// Whether it has the flag, or all flags of the set.
    pub fn contains(self, flags: impl Into<Self>) -> bool {
        (flags.into() - self).is_empty()
    }

    /// Adds a flag or a set.
    pub fn insert(&mut self, flags: impl Into<Self>) {
        self.bits |= flags.into().bits;
    }

    /// Takes out a flag or a set.
    pub fn remove(&mut self, flags: impl Into<Self>) {
        *self = *self - flags;
    }
}

impl<E: Choices> FlagSet<E> {
    const BITS: [u64; 64] = bits_of(E::DISCRIMINANTS);

    /// Its flags, in declaration order.
    pub fn iter(self) -> impl Iterator<Item = E> {
        self.indices().map(E::__from_index)
    }

    fn indices(self) -> impl Iterator<Item = usize> {
        (0..E::DISCRIMINANTS.len()).filter(move |&index| self.bits & Self::BITS[index] != 0)
    }
}

#[track_caller]
const fn bits_of(discriminants: &[Option<i128>]) -> [u64; 64] {
    assert!(discriminants.len() <= 64, "a `FlagSet` holds at most 64 flags; use a `Vec`");
    let (mut bits, mut taken, mut index) = ([0; 64], 0, 0);
    while index < discriminants.len() {
        bits[index] = match discriminants[index] {
            Some(bit) => {
                assert!(
                    bit > 0 && bit <= 1 << 63 && bit.count_ones() == 1,
                    "in a `FlagSet`, a discriminant must be one bit: 1, 2, 4, ..."
                );
                bit as u64
            }
            None => 1 << index,
        };
        assert!(
            taken & bits[index] == 0,
            "two flags of this `FlagSet` have the same bit; give each its own discriminant"
        );
        taken |= bits[index];
        index += 1;
    }
    bits
}

impl<E: Choices> OptionValue for FlagSet<E> {
    const TYPE: ValueType = {
        let _checked = Self::BITS;
        E::TYPE.collected(Container::Set)
    };

    fn parse(text: &str) -> Result<Self, ValueError> {
        let mut set = Self::new();
        for item in items::split(text.as_bytes(), Delimiters(b',', b'|')) {
            set.__add(&item.text.map_err(|error| error.to_string())?, None)?;
        }
        Ok(set)
    }

    fn to_value(&self) -> Value<'_> {
        Value::List(self.indices().map(|index| E::TYPE.choices[index].name.into()).collect())
    }

    fn __add(&mut self, text: &[u8], limits: Option<&Limits>) -> Result<(), ValueError> {
        match split_sign(text) {
            (Some(false), name) => self.remove(parse_within::<E>(name, limits)?),
            (_, name) => self.insert(parse_within::<E>(name, limits)?),
        }
        Ok(())
    }

    fn __empty() -> Option<Self> {
        Some(Self::new())
    }
}

/// Whether an item says to add or to remove, if it says either; and the flag that it names.
pub(crate) fn split_sign(item: &[u8]) -> (Option<bool>, &[u8]) {
    match item.trim_ascii() {
        [sign @ (b'+' | b'-'), name @ ..] => (Some(*sign == b'+'), name),
        name => (None, name),
    }
}

/// The items that add and remove these choices. Each bit is the place of one.
pub(crate) fn edit_spellings(choices: &[Choice], added: u64, removed: u64) -> impl Iterator<Item = String> {
    let edited = choices.iter().zip(0..64).filter(move |(_, place)| (added | removed) >> place & 1 == 1);
    edited.map(move |(choice, place)| [if added >> place & 1 == 1 { "+" } else { "-" }, choice.name].concat())
}

impl<E: Choices> From<E> for FlagSet<E> {
    #[inline]
    fn from(flag: E) -> Self {
        Self::from_bits(Self::BITS[flag.__index()])
    }
}

impl<E: Choices> FromIterator<E> for FlagSet<E> {
    fn from_iter<I: IntoIterator<Item = E>>(flags: I) -> Self {
        flags.into_iter().fold(Self::new(), BitOr::bitor)
    }
}

impl<E, R: Into<Self>> BitOr<R> for FlagSet<E> {
    type Output = Self;

    fn bitor(self, other: R) -> Self {
        Self::from_bits(self.bits | other.into().bits)
    }
}

impl<E, R: Into<Self>> BitOrAssign<R> for FlagSet<E> {
    fn bitor_assign(&mut self, other: R) {
        self.insert(other);
    }
}

impl<E, R: Into<Self>> BitAnd<R> for FlagSet<E> {
    type Output = Self;

    fn bitand(self, other: R) -> Self {
        Self::from_bits(self.bits & other.into().bits)
    }
}

impl<E, R: Into<Self>> Sub<R> for FlagSet<E> {
    type Output = Self;

    fn sub(self, other: R) -> Self {
        Self::from_bits(self.bits & !other.into().bits)
    }
}

// Deriving these would ask them of `E` too.

impl<E> Clone for FlagSet<E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for FlagSet<E> {}

impl<E> Default for FlagSet<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E> PartialEq for FlagSet<E> {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits
    }
}

impl<E> Eq for FlagSet<E> {}

impl<E> Hash for FlagSet<E> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits.hash(state);
    }
}

impl<E: Choices> fmt::Debug for FlagSet<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.indices().map(|index| E::TYPE.choices[index].name)).finish()
    }
}
