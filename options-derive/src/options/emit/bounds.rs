//! The `where` clause of a generic struct.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Generics, Ident, parse_quote};

use super::types::role_trait;
use crate::options::model::{Model, Role};

/// Bounds the fields' types, not the parameters, so that `Option<T>` asks no `Default` of `T`.
pub(super) fn with_field_bounds(model: &Model<'_>) -> Generics {
    let mut generics = model.input.generics.clone();
    if generics.params.is_empty() {
        return generics;
    }
    let declared = &model.input.generics;
    let types = declared.type_params().map(|param| &param.ident);
    let parameters: Vec<&Ident> = types.chain(declared.const_params().map(|param| &param.ident)).collect();
    let predicates = &mut generics.make_where_clause().predicates;
    predicates.push(parse_quote!(Self: 'static));
    for field in model.fields().iter().filter(|field| mentions(field.ty.to_token_stream(), &parameters)) {
        let ty = field.ty;
        let implicit_default =
            !model.is_enum && field.attrs.default.is_none() && !field.is_group() && field.role != Role::Faulty;
        let bounds = [
            (field.is_option() || field.is_group()).then(|| role_trait(field)),
            implicit_default.then(|| quote!(__private::Default)),
        ];
        for bound in bounds.into_iter().flatten() {
            predicates.push(parse_quote!(#ty: #bound));
        }
    }
    generics
}

fn mentions(tokens: TokenStream, parameters: &[&Ident]) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => parameters.contains(&&ident),
        TokenTree::Group(group) => mentions(group.stream(), parameters),
        _ => false,
    })
}
