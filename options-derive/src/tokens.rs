//! What every derive needs to read and write tokens.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, Expr, ExprLit, Lit, Path};

/// Looks through parentheses, and the invisible groups that `macro_rules!` leaves.
pub(crate) fn ungroup(mut expr: &Expr) -> &Expr {
    loop {
        expr = match expr {
            Expr::Group(group) => &group.expr,
            Expr::Paren(paren) => &paren.expr,
            _ => return expr,
        };
    }
}

pub(crate) fn string_literal(expr: &Expr) -> Option<String> {
    match ungroup(expr) {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

/// A span that errors show at the user's tokens, but that names and lints treat as ours.
pub(crate) fn blame(span: Span) -> Span {
    Span::call_site().located_at(span)
}

pub(crate) fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(__private::None), |value| quote!(__private::Some(#value)))
}

/// Wraps generated items in an anonymous constant, in which `__private` is the runtime's hidden module.
pub(crate) fn in_private_scope(input: &DeriveInput, runtime: Option<&Path>, items: TokenStream) -> TokenStream {
    let runtime = runtime.map_or_else(|| quote!(::options_core), Path::to_token_stream);
    // An allowance breaks whoever forbids the lint, so it is made only when needed.
    let allowance = has_deprecated_part(input).then(|| quote!(#[allow(deprecated)]));
    // The items repeat the user's expressions, so what the user allows holds for them too.
    let allowed = input.attrs.iter().filter(|attr| attr.path().is_ident("allow"));
    quote! {
        #allowance
        #(#allowed)*
        const _: () = {
            use #runtime::__private;
            #items
        };
    }
}

fn has_deprecated_part(input: &DeriveInput) -> bool {
    let deprecated = |attrs: &[Attribute]| attrs.iter().any(|attr| attr.path().is_ident("deprecated"));
    deprecated(&input.attrs)
        || match &input.data {
            Data::Struct(data) => data.fields.iter().any(|field| deprecated(&field.attrs)),
            Data::Enum(data) => data.variants.iter().any(|variant| {
                deprecated(&variant.attrs) || variant.fields.iter().any(|field| deprecated(&field.attrs))
            }),
            Data::Union(_) => false,
        }
}
