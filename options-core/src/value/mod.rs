//! The types that options have, and the one grammar of their values.

#[expect(missing_docs, reason = "only generated code sees its items")]
pub(crate) mod choice;
mod collection;
mod data;
mod error;
pub(crate) mod filter;
pub(crate) mod flag_set;
#[cfg(any(feature = "json", feature = "passes", feature = "stats"))]
pub(crate) mod json;
pub(crate) mod limits;
#[expect(missing_docs, reason = "only generated code sees its items")]
pub(crate) mod literal;
pub(crate) mod number;
#[cfg(feature = "regex")]
mod regex;
pub(crate) mod scalar;
#[expect(missing_docs, reason = "only generated code sees its items")]
pub(crate) mod slot;
pub(crate) mod value_type;

pub use self::data::Value;
pub(crate) use self::error::Refusal;
pub use self::error::ValueError;
pub use self::filter::MethodFilter;
pub use self::flag_set::FlagSet;
use self::limits::Limits;
pub use self::limits::Range;
pub use self::number::Number;
#[cfg(feature = "regex")]
pub use self::regex::Regex;
use self::slot::Slot;
pub use self::value_type::{Choice, Container, ValueKind, ValueType};
pub(crate) use self::value_type::{Language, Pieces, Shape};

/// A type that an option can have.
///
/// Parsing, printing, help and checks all follow from this trait, never from how a type is
/// spelled. Derive it for a fieldless enum, or implement it:
///
/// ```
/// use options_core::{CompilerOptions, OptionValue, Value, ValueError, ValueKind, ValueType};
///
/// #[derive(Debug, PartialEq)]
/// struct Alignment(u32);
///
/// impl OptionValue for Alignment {
///     const TYPE: ValueType = ValueType::new("Alignment", ValueKind::Integer);
///
///     fn parse(text: &str) -> Result<Self, ValueError> {
///         let bytes = u32::parse(text)?;
///         if bytes.is_power_of_two() { Ok(Self(bytes)) } else { Err("it is no power of two".into()) }
///     }
///
///     fn to_value(&self) -> Value<'_> {
///         self.0.to_value()
///     }
/// }
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     #[option(default = Alignment(16), range = 1..=4096)]
///     align: Alignment,
/// }
///
/// assert_eq!(Options::from_args(["--align=1k"])?.align, Alignment(1024));
/// assert!(Options::from_args(["--align=8k"]).is_err());
/// # Ok::<(), options_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the type of an option",
    label = "this type does not implement `OptionValue`",
    note = "derive `OptionValue` for a fieldless enum, or implement it",
    note = "an options struct needs `#[option(flatten)]`, a `Compound` needs `#[option(sub_options)]`, \
            and a field that is no option needs `#[option(skip)]`"
)]
pub trait OptionValue: Sized + 'static {
    /// The type's name, and the kind of value that [`to_value`](Self::to_value) gives.
    const TYPE: ValueType;

    /// Reads one value. A type of the boolean kind is given `true` for `--x` and `false` for `--no-x`.
    ///
    /// # Errors
    ///
    /// If the text is no value of this type. The message that users see adds the option and the text.
    fn parse(text: &str) -> Result<Self, ValueError>;

    /// The value as data, for help, JSON, replay and the fingerprint.
    ///
    /// [`parse`](Self::parse) must read its text back to an equal value.
    fn to_value(&self) -> Value<'_>;

    /// As `parse`, for text that may not be UTF-8.
    #[doc(hidden)]
    fn __from_bytes(text: &[u8]) -> Result<Self, ValueError> {
        Self::parse(utf8(text)?)
    }

    /// Takes one mention, or one item of a collection.
    #[doc(hidden)]
    #[inline]
    fn __add(&mut self, text: &[u8], limits: Option<&Limits>) -> Result<(), ValueError> {
        const {
            assert!(
                !Self::TYPE.is_optional() && !Self::TYPE.is_collection(),
                "a type of your own holds one value; build its `TYPE` with `ValueType::new`"
            );
        }
        *self = parse_within(text, limits)?;
        Ok(())
    }

    /// The collection with no items.
    #[doc(hidden)]
    fn __empty() -> Option<Self> {
        None
    }

    /// What `--no-x` gives, for anything but a boolean.
    #[doc(hidden)]
    fn __absent() -> Option<Self> {
        Self::__empty()
    }

    /// What is doubtful in the value, or in the last item of a list.
    #[doc(hidden)]
    fn __warnings(&self) -> &[crate::Mistake] {
        &[]
    }

    #[doc(hidden)]
    #[inline]
    fn __as_slot(this: &Self) -> &dyn Slot {
        this
    }

    #[doc(hidden)]
    #[inline]
    fn __as_slot_mut(this: &mut Self) -> &mut dyn Slot {
        this
    }
}

#[inline]
fn utf8(text: &[u8]) -> Result<&str, ValueError> {
    str::from_utf8(text).map_err(|_| Refusal::NotUnicode.into())
}

#[doc(hidden)]
#[inline]
pub fn parse_within<T: OptionValue>(text: &[u8], limits: Option<&Limits>) -> Result<T, ValueError> {
    let value = T::__from_bytes(limits.map_or(text, |limits| limits.respell(text)))?;
    if let Some(limits) = limits {
        limits.check(&value.to_value())?;
    }
    Ok(value)
}
