//! The typed values of `bare`, presets and `implies`, which the table refers to by number.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, Lit};

use super::accessors::select;
use super::types::LONGEST_MATCH;
use crate::options::attr::FieldPath;
use crate::options::literal;
use crate::tokens::{blame, ungroup};

#[derive(Default)]
pub(super) struct Assignments {
    code: Vec<TokenStream>,
    /// The number of each field and literal. Presets repeat each other, and each assignment costs build time.
    known: HashMap<(String, Lit), u32>,
}

impl Assignments {
    pub(super) fn add(&mut self, path @ FieldPath(fields): &FieldPath, value: &Expr) -> u32 {
        let next = self.code.len() as u32;
        let number = match ungroup(value) {
            Expr::Lit(literal) => *self.known.entry((path.dotted(), literal.lit.clone())).or_insert(next),
            _ => next,
        };
        if number == next {
            let field = quote!(&mut self.#fields);
            let typed = literal::typed(value);
            self.code.push(if literal::is_converted(value) {
                quote!(*__private::Target::place(#field) = #typed)
            } else {
                quote_spanned!(blame(value.span())=> __private::assign(#field, #typed))
            });
        }
        number
    }

    /// In an enum, an assignment makes an entry.
    pub(super) fn add_entry(&mut self, variant: &Ident, value: &Expr) -> u32 {
        let typed = literal::typed(value);
        self.code.push(quote!(Self::#variant(#typed)));
        self.code.len() as u32 - 1
    }

    pub(super) fn into_match(self) -> TokenStream {
        if self.code.is_empty() {
            quote!(__private::unreachable())
        } else {
            select(quote!(__number), self.code.into_iter())
        }
    }

    /// The method of `Fields`, and inherent ones that it calls.
    pub(super) fn into_methods(self) -> (TokenStream, TokenStream) {
        let signature = quote!((&mut self, __number: ::core::primitive::u32));
        if self.code.len() <= LONGEST_MATCH {
            let body = (!self.code.is_empty()).then(|| self.into_match());
            return (body.map(|body| quote!(fn __assign #signature { #body })).unwrap_or_default(), TokenStream::new());
        }
        let (mut arms, mut helpers) = (TokenStream::new(), TokenStream::new());
        for (first, code) in (0_u32..).step_by(LONGEST_MATCH).zip(self.code.chunks(LONGEST_MATCH)) {
            let (helper, end) = (format_ident!("__assign_{first}"), first + code.len() as u32);
            let numbers = first..end;
            helpers.extend(quote!(fn #helper #signature { match __number { #(#numbers => #code,)* _ => {} } }));
            arms.extend(quote!(#first..#end => self.#helper(__number),));
        }
        (quote!(fn __assign #signature { match __number { #arms _ => {} } }), helpers)
    }
}
