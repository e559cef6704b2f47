//! A field with its type erased. One vtable serves all the options of a type.

use std::any::Any;

use super::limits::Limits;
use super::{OptionValue, Value, ValueError};
use crate::error::Mistake;

/// The type of a field that is an option: an [`OptionValue`] or a [`Compound`](crate::Compound).
#[diagnostic::on_unimplemented(message = "a field of type `{Self}` is no option")]
pub trait OptionField: Slot {}

#[diagnostic::do_not_recommend]
impl<T: Slot> OptionField for T {}

#[diagnostic::on_unimplemented(message = "a field of type `{Self}` is no option")]
pub trait Slot: Any {
    /// Replaces a single value, or adds an item to a collection.
    fn add(&mut self, text: &[u8], limits: Option<&Limits>) -> Result<(), ValueError>;

    /// Turns a boolean on or off.
    fn switch(&mut self, on: bool) -> Result<(), ValueError>;

    /// Empties a collection.
    fn clear(&mut self);

    /// Makes an `Option` `None`, or else empties a collection.
    fn negate(&mut self);

    fn value(&self) -> Value<'_>;

    fn warnings(&self) -> &[Mistake] {
        &[]
    }

    /// Exchanges values with the same field of another struct.
    fn swap(&mut self, other: &mut dyn Slot);
}

#[diagnostic::do_not_recommend]
impl<T: OptionValue> Slot for T {
    fn add(&mut self, text: &[u8], limits: Option<&Limits>) -> Result<(), ValueError> {
        self.__add(text, limits)
    }

    fn switch(&mut self, on: bool) -> Result<(), ValueError> {
        match (self as &mut dyn Any).downcast_mut::<bool>() {
            Some(plain) => *plain = on,
            None => self.__add(if on { b"true" } else { b"false" }, None)?,
        }
        Ok(())
    }

    fn clear(&mut self) {
        if let Some(empty) = T::__empty() {
            *self = empty;
        }
    }

    fn negate(&mut self) {
        if let Some(absent) = T::__absent() {
            *self = absent;
        }
    }

    fn value(&self) -> Value<'_> {
        self.to_value()
    }

    fn warnings(&self) -> &[Mistake] {
        self.__warnings()
    }

    fn swap(&mut self, other: &mut dyn Slot) {
        if let Some(other) = (other as &mut dyn Any).downcast_mut() {
            std::mem::swap(self, other);
        }
    }
}

/// A field that a rule can name.
#[diagnostic::on_unimplemented(
    message = "a rule names an option, and a field of type `{Self}` is none",
    note = "to reach into a flattened struct, name one of its fields"
)]
pub trait Target {
    type Value;

    fn place(field: &mut Self) -> &mut Self::Value;
}

#[diagnostic::do_not_recommend]
impl<T: OptionValue> Target for T {
    type Value = T;

    fn place(field: &mut T) -> &mut T {
        field
    }
}
