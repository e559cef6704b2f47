//! What both derives do with an enum's variants.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Variant};

use crate::key::Errors;

/// The variants, or none and an error if the input is no enum.
pub(super) fn of<'a>(input: &'a DeriveInput, derive: &str, errors: &mut Errors) -> Vec<&'a Variant> {
    let Data::Enum(data) = &input.data else {
        errors.at(input.ident.span(), format!("only an enum can derive `{derive}`; write a variant for each kind"));
        return Vec::new();
    };
    data.variants.iter().collect()
}

/// A `match` on `*self` with an arm for each variant, or a stand-in if the input is no enum.
///
/// Arms name the enum, because `Self::Static` could be a variant or the trait's type.
pub(super) fn match_self(input: &DeriveInput, arms: impl Iterator<Item = TokenStream>) -> TokenStream {
    match input.data {
        Data::Enum(_) => quote!(match *self { #(#arms,)* }),
        _ => quote!(__private::unreachable()),
    }
}

/// The method that gives a variant's place in its enum.
pub(super) fn position_method<'a>(input: &DeriveInput, variants: impl Iterator<Item = &'a Variant>) -> TokenStream {
    let owner = &input.ident;
    let arms = variants.enumerate().map(|(position, Variant { ident, .. })| quote!(#owner::#ident { .. } => #position));
    let body = match_self(input, arms);
    quote! {
        #[inline]
        fn __position(&self) -> ::core::primitive::usize {
            #body
        }
    }
}
