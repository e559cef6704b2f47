//! `Options`, and the structs of sub-options.

use heck::ToKebabCase;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;

use super::docs;
use super::output::{Output, attribute};
use crate::import::identifier;
use crate::import::model::{Field, Number, Struct, Type, Value};

pub(super) fn options(out: &mut Output, options: &Struct) {
    let (tags, descriptions) = (options.tags.iter().map(|(name, _)| tag(name)), options.tags.iter().map(|tag| &tag.1));
    let tags = (!options.tags.is_empty()).then(|| quote!(tags(#(#tags = #descriptions),*)));
    declare(out, options, attribute("options", [quote!(syntax = "ark")].into_iter().chain(tags)));
}

pub(super) fn compound(out: &mut Output, compound: &Struct) {
    declare(out, compound, None);
}

fn declare(out: &mut Output, Struct { ident, description, fields, .. }: &Struct, keys: Option<TokenStream>) {
    let comment = docs::comment(description);
    let lints = [
        // A file of events alone has `Options` too, which nothing uses.
        (fields.is_empty() && ident == "Options").then(|| quote!(dead_code)),
        fields.iter().any(|field| field.help.is_empty()).then(|| quote!(missing_docs)),
        fields.iter().any(may_resemble_a_constant).then(|| quote!(clippy::approx_constant)),
    ];
    let allow = attribute("allow", lints.into_iter().flatten());
    let head = quote! {
        #comment
        #[derive(Clone, Debug, options_core::CompilerOptions)]
        #allow
        #keys
        pub struct #ident
    };
    out.structure(head, fields.iter().map(field));
}

fn field(field: &Field) -> TokenStream {
    let (comment, keys) = (docs::comment(&field.help), attribute("option", keys_of(field)));
    let (ident, ty) = (&field.ident, type_of(field));
    quote!(#comment #keys pub #ident: #ty)
}

/// Clippy takes `3.14` for pi. Every constant that it knows is below 7, and it needs two decimals to see one.
fn may_resemble_a_constant(field: &Field) -> bool {
    let defaults = field.default.iter().filter_map(|value| if let Value::Number(n) = value { Some(n) } else { None });
    let bounds = field.range.iter().chain(&field.recommended).flatten();
    defaults.chain(bounds).chain(&field.possible_numbers).any(|&number| match number {
        Number::Float(float) => float.abs() < 7.0 && float.abs().to_string().len() >= "3.14".len(),
        Number::Integer(_) => false,
    })
}

fn keys_of(field: &Field) -> impl Iterator<Item = TokenStream> {
    let (name, numbers, tags) = (&field.name.text, &field.possible_numbers, field.tags.iter().map(|name| tag(name)));
    let keys = [
        (field.ident.unraw().to_string().to_kebab_case() != *name).then(|| quote!(name = #name)),
        matches!(field.ty, Type::Compound(_)).then(|| quote!(sub_options)),
        default(field),
        field.range.map(|[low, high]| quote!(range = #low..=#high)),
        (!numbers.is_empty()).then(|| quote!(possible_values(#(#numbers),*))),
        field.recommended.map(|[low, high]| quote!(recommended = #low..=#high)),
        field.delimiter.map(|delimiter| quote!(delimiter = #delimiter)),
        field.has_hyphen_values.then(|| quote!(hyphen_values)),
        field.is_per_function.then(|| quote!(per_function)),
        field.is_untracked.then(|| quote!(untracked)),
        (!field.tags.is_empty()).then(|| quote!(tags(#(#tags),*))),
        docs::help_key(&field.help),
    ];
    keys.into_iter().flatten()
}

/// Left out where it is the type's own default.
fn default(field: &Field) -> Option<TokenStream> {
    match &*field.default {
        [] => None,
        items if field.is_list => Some(quote!(default = [#(#items),*])),
        [Value::Bool(false)] => None,
        [Value::Text(text)] if text.is_empty() => None,
        [value, ..] => Some(quote!(default = #value)),
    }
}

fn type_of(field: &Field) -> TokenStream {
    let item = match &field.ty {
        Type::Bool => quote!(bool),
        Type::Number(number) => format_ident!("{}", number.rust).into_token_stream(),
        Type::Text => quote!(String),
        Type::Choice(choices) => choices.ident.to_token_stream(),
        Type::Compound(compound) => {
            let ident = &compound.ident;
            quote!(options_core::Compound<#ident>)
        }
    };
    let value = if field.is_list { quote!(Vec<#item>) } else { item };
    if field.is_optional { quote!(Option<#value>) } else { value }
}

/// The derive takes a tag as an identifier or as a string.
fn tag(name: &str) -> TokenStream {
    identifier::verbatim(name).map_or_else(|| name.to_token_stream(), ToTokens::into_token_stream)
}
