//! Attribute values that remember where their key was written.

use darling::FromMeta;
use proc_macro2::Span;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Meta, Token};

/// A forbidden combination points at the key; a bad value points at the value.
pub(crate) struct Key<T> {
    pub(crate) span: Span,
    pub(crate) value: T,
}

impl<T: FromMeta> FromMeta for Key<T> {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        Ok(Self { span: meta.path().span(), value: T::from_meta(meta)? })
    }
}

/// `key = EXPR`. Unlike darling's `Expr`, a string literal stays a string.
pub(crate) struct Code(pub(crate) Expr);

impl FromMeta for Code {
    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        Ok(Self(expr.clone()))
    }
}

/// `key(...)`, where the contents have a grammar of their own.
pub(crate) struct Parsed<T>(pub(crate) T);

impl<T: Parse> FromMeta for Parsed<T> {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        Ok(Self(meta.require_list()?.parse_args()?))
    }
}

/// One or more `T`, between commas.
pub(crate) struct List<T>(pub(crate) Vec<T>);

impl<T: Parse> Parse for List<T> {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.is_empty() {
            return Err(input.error("the list is empty; add an item or remove the key"));
        }
        Ok(Self(Punctuated::<T, Token![,]>::parse_terminated(input)?.into_iter().collect()))
    }
}

impl<T: Parse> FromMeta for List<T> {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        Parsed::from_meta(meta).map(|Parsed(list)| list)
    }
}

/// Every mistake in a declaration, so that one build reports them all.
#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    pub(crate) fn at(&mut self, span: Span, message: impl std::fmt::Display) {
        self.0.push(syn::Error::new(span, message));
    }

    pub(crate) fn keep<T>(&mut self, result: Result<T, impl Into<syn::Error>>) -> Option<T> {
        result.map_err(|error| self.0.push(error.into())).ok()
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn into_tokens(self) -> proc_macro2::TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).collect()
    }
}

/// Refuses `#[option]` where `#[options]` belongs, and the reverse, which would otherwise be ignored.
pub(crate) fn refuse_attribute(attrs: &[Attribute], name: &str, advice: &str, errors: &mut Errors) {
    for attr in attrs.iter().filter(|attr| attr.path().is_ident(name)) {
        errors.at(attr.path().span(), advice);
    }
}
