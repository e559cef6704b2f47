//! The behaviour behind `#[derive(OptionValue)]`.

use super::{Choice, OptionValue, Refusal, Value, ValueError, ValueKind, ValueType};
use crate::name;

/// An enum that derives [`OptionValue`](macro@crate::OptionValue), and so can be in a [`FlagSet`](crate::FlagSet).
#[diagnostic::on_unimplemented(message = "`{Self}` is no enum that derives `OptionValue`")]
pub trait Choices: OptionValue {
    /// Those that are written out.
    #[doc(hidden)]
    const DISCRIMINANTS: &'static [Option<i128>];

    #[doc(hidden)]
    fn __from_index(index: usize) -> Self;

    #[doc(hidden)]
    fn __index(&self) -> usize;
}

pub const fn choice(name: &'static str, aliases: &'static [&'static str], docs: &'static str) -> Choice {
    Choice { name, aliases, docs }
}

pub const fn choice_type(name: &'static str, choices: &'static [Choice]) -> ValueType {
    ValueType { choices, ..ValueType::new(name, ValueKind::Choice) }
}

#[inline]
pub fn parse_choice<T: Choices>(text: &[u8]) -> Result<T, ValueError> {
    Ok(T::__from_index(position(T::TYPE.choices, text).ok_or(Refusal::NotAChoice)?))
}

#[inline]
pub fn choice_value<T: Choices>(variant: &T) -> Value<'static> {
    T::TYPE.choices[variant.__index()].name.into()
}

pub(crate) fn position(choices: &[Choice], text: &[u8]) -> Option<usize> {
    let spellings = choices.iter().zip(0..).flat_map(|(choice, index)| {
        [&choice.name].into_iter().chain(choice.aliases).map(move |&spelling| (spelling, index))
    });
    name::pick(text.trim_ascii(), spellings)
}
