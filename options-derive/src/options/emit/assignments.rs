//! The typed values of `bare`, presets and `implies`, which the table refers to by number.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident};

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

    /// In an enum, an assignment makes an entry.
    pub(super) fn add_entry(&mut self, variant: &Ident, value: &Expr) -> u32 {
        let typed = literal::typed(value);
        self.0.push(quote!(Self::#variant(#typed)));
        self.0.len() as u32 - 1
    }

    pub(super) fn into_match(self) -> TokenStream {
        if self.0.is_empty() { quote!(__private::unreachable()) } else { select(quote!(__number), self.0.into_iter()) }
    }

    pub(super) fn into_method(self) -> Option<TokenStream> {
        (!self.0.is_empty()).then(|| {
            let body = self.into_match();
            quote!(fn __assign(&mut self, __number: ::core::primitive::u32) { #body })
        })
    }
}
