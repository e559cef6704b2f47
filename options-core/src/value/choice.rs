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

pub const fn choice(
    name: &'static str,
    [aliases, renamed_from]: [&'static [&'static str]; 2],
    docs: &'static str,
    is_experimental: bool,
    deprecated: Option<&'static str>,
) -> Choice {
    Choice { name, aliases, docs, renamed_from, is_experimental, deprecated }
}

pub const fn choice_type(name: &'static str, choices: &'static [Choice]) -> ValueType {
    let (mut may_warn, mut rest) = (false, choices);
    while let [choice, others @ ..] = rest {
        may_warn |= choice.is_experimental || choice.deprecated.is_some() || !choice.renamed_from.is_empty();
        rest = others;
    }
    ValueType { choices, may_warn, ..ValueType::new(name, ValueKind::Choice) }
}

#[inline]
pub fn parse_choice<T: Choices>(text: &[u8]) -> Result<T, ValueError> {
    position(T::TYPE.choices, text).map(T::__from_index).ok_or_else(|| Refusal::NotAChoice.into())
}

#[inline]
pub fn choice_value<T: Choices>(variant: &T) -> Value<'static> {
    T::TYPE.choices[variant.__index()].name.into()
}

pub(crate) fn position(choices: &[Choice], text: &[u8]) -> Option<usize> {
    let spellings =
        choices.iter().zip(0..).flat_map(|(choice, index)| choice.spellings().map(move |text| (text, index)));
    let own_name = choices.iter().position(|choice| choice.name.as_bytes() == text);
    own_name.or_else(|| name::pick(text.trim_ascii(), spellings))
}
