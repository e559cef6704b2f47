//! What the expressions in attributes may be, besides a value of exactly the field's type.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use super::FlagSet;
use super::choice::Choices;
use super::slot::Target;

#[diagnostic::on_unimplemented(
    message = "a string is no value of type `{Self}`",
    label = "write a Rust expression of type `{Self}`",
    note = "a value in an attribute is typed, and never parsed from text"
)]
pub trait FromText {
    fn from_text(text: &'static str) -> Self;
}

macro_rules! from_text {
    ($($type:ty),*) => {$(
        impl FromText for $type {
            #[inline]
            fn from_text(text: &'static str) -> Self {
                text.into()
            }
        }
    )*};
}

from_text!(&'static str, String, Cow<'static, str>, PathBuf, OsString);

impl<T: FromText> FromText for Option<T> {
    #[inline]
    fn from_text(text: &'static str) -> Self {
        Some(T::from_text(text))
    }
}

#[diagnostic::on_unimplemented(
    message = "an array is no value of type `{Self}`",
    label = "write a Rust expression of type `{Self}`"
)]
pub trait FromItems {
    type Item;

    fn from_items<const N: usize>(items: [Self::Item; N]) -> Self;
}

impl<T> FromItems for Vec<T> {
    type Item = T;

    #[inline]
    fn from_items<const N: usize>(items: [T; N]) -> Self {
        items.into()
    }
}

impl<T> FromItems for BTreeMap<String, T> {
    type Item = (String, T);

    fn from_items<const N: usize>(items: [(String, T); N]) -> Self {
        items.into()
    }
}

impl<E: Choices> FromItems for FlagSet<E> {
    type Item = E;

    fn from_items<const N: usize>(items: [E; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: FromItems> FromItems for Option<T> {
    type Item = T::Item;

    fn from_items<const N: usize>(items: [T::Item; N]) -> Self {
        Some(T::from_items(items))
    }
}

/// In `bare` and in rules, an `Option` can be given its contents, as it would be on a command line.
#[diagnostic::on_unimplemented(message = "expected a value of type `{T}`, found `{Self}`")]
pub trait Fits<T> {
    fn fit(self) -> T;
}

#[diagnostic::do_not_recommend]
impl<T> Fits<T> for T {
    fn fit(self) -> T {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T> Fits<Option<T>> for T {
    fn fit(self) -> Option<T> {
        Some(self)
    }
}

pub fn assign<F: Target>(field: &mut F, value: impl Fits<F::Value>) {
    *F::place(field) = value.fit();
}
