//! The types that an event's fields have.

use std::borrow::Cow;

use crate::value::{OptionValue, Value, ValueKind};

/// A type that a field of an event can have.
///
/// It is provided for `bool`, all integers, `f32`, `f64`, `str`, `String` and `Cow<str>`, and for
/// references to and `Option`s of such types. Implement it for your own:
///
/// ```
/// use options_core::stats::{EventField, Events};
/// use options_core::{Value, ValueKind};
///
/// struct BlockId(u32);
///
/// impl EventField for BlockId {
///     const KIND: ValueKind = ValueKind::Integer;
///
///     fn to_field(&self) -> Value<'_> {
///         self.0.into()
///     }
/// }
///
/// #[derive(Events)]
/// enum Event {
///     Unreachable { block: BlockId },
/// }
///
/// assert_eq!(Event::descriptors()[0].fields()[0].kind(), ValueKind::Integer);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the type of an event's field",
    label = "this type does not implement `EventField`",
    note = "use an integer, a float, `bool` or a string, or implement `EventField`"
)]
pub trait EventField {
    /// The kind of value that [`to_field`](Self::to_field) gives.
    const KIND: ValueKind;

    /// The value as data. It is asked for only if the event is written. A list or map is written as its text.
    fn to_field(&self) -> Value<'_>;
}

macro_rules! as_option_values {
    ($($ty:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl EventField for $ty {
            const KIND: ValueKind = Self::TYPE.kind();

            #[inline]
            fn to_field(&self) -> Value<'_> {
                self.to_value()
            }
        }
    )*};
}

as_option_values!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 String);

#[diagnostic::do_not_recommend]
impl EventField for str {
    const KIND: ValueKind = ValueKind::Text;

    #[inline]
    fn to_field(&self) -> Value<'_> {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl<T: EventField + ToOwned + ?Sized> EventField for Cow<'_, T> {
    const KIND: ValueKind = T::KIND;

    fn to_field(&self) -> Value<'_> {
        T::to_field(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T: EventField + ?Sized> EventField for &T {
    const KIND: ValueKind = T::KIND;

    fn to_field(&self) -> Value<'_> {
        T::to_field(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T: EventField> EventField for Option<T> {
    const KIND: ValueKind = T::KIND;

    fn to_field(&self) -> Value<'_> {
        self.as_ref().map_or(Value::None, T::to_field)
    }
}
