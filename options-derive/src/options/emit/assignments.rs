//! The typed values of `bare`, presets and `implies`, which the table refers to by number.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::accessors::select;
use crate::options::attr::FieldPath;
use crate::options::literal;
use crate::tokens::blame;

#[derive(Default)]
pub(super) struct Assignments(Vec<TokenStream>);

impl Assignments {
    pub(super) fn add(&mut self, FieldPath(path): &FieldPath, value: &Expr) -> u32 {
        let place = quote!(__private::Target::place(&mut self.#path));
        let typed = literal::typed(value);
        self.0.push(if literal::is_converted(value) {
            quote!(*#place = #typed)
        } else {
            quote_spanned!(blame(value.span())=> __private::assign(#place, #typed))
        });
        self.0.len() as u32 - 1
    }

    pub(super) fn into_method(self) -> Option<TokenStream> {
        (!self.0.is_empty()).then(|| {
            let body = select(quote!(__number), self.0.into_iter());
            quote!(fn __assign(&mut self, __number: ::core::primitive::u32) { #body })
        })
    }
}
