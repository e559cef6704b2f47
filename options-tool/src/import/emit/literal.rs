//! Values as Rust expressions.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::LitInt;

use crate::import::model::{Number, ORIGIN, Value};

/// Shorter integers read well without separators.
const LONGEST_UNGROUPED: usize = 5;

impl ToTokens for Number {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match *self {
            Self::Float(float) => {
                // `Debug` writes `1e300` where `Literal::f64_unsuffixed` would write every zero.
                format!("{float:?}").parse::<Literal>().expect("a finite float is a literal").to_tokens(tokens);
            }
            Self::Integer(integer) => {
                tokens.extend((integer < 0).then(|| quote!(-)));
                LitInt::new(&grouped(integer.unsigned_abs()), Span::call_site()).to_tokens(tokens);
            }
        }
    }
}

impl ToTokens for Value {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Bool(on) => on.to_tokens(tokens),
            Self::Number(number) => number.to_tokens(tokens),
            Self::Text(text) if text.contains(ORIGIN) => tokens.extend(quote!(expand_origin(#text))),
            Self::Text(text) => text.to_tokens(tokens),
            Self::Choice { ty, variant } => tokens.extend(quote!(#ty::#variant)),
        }
    }
}

fn grouped(integer: u128) -> String {
    let mut digits = integer.to_string();
    if digits.len() > LONGEST_UNGROUPED {
        for position in (1..=digits.len() - 3).rev().step_by(3) {
            digits.insert(position, '_');
        }
    }
    digits
}
