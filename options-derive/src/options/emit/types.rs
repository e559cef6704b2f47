//! The distinct types of a struct's options. Code is emitted for each type, not for each field.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use crate::options::model::{Field, Model, Role};
use crate::tokens::blame;

/// Several of rustc's passes are quadratic in the size of a function, so a type with more fields is listed again.
pub(super) const LONGEST_MATCH: usize = 256;

pub(super) struct Types<'m> {
    /// The options of each type.
    pub(super) fields: Vec<Vec<&'m Field<'m>>>,
    /// For each option, its type and its place among that type's fields.
    pub(super) places: Vec<(u16, u16)>,
}

impl<'m> Types<'m> {
    pub(super) fn of(model: &'m Model<'m>) -> Self {
        let mut indices: HashMap<(&Type, bool), usize> = HashMap::new();
        let mut types = Self { fields: Vec::new(), places: Vec::new() };
        for field in model.options() {
            let index = indices.entry((field.ty, field.role == Role::Compound)).or_insert(types.fields.len());
            if types.fields.get(*index).is_none_or(|fields| fields.len() == LONGEST_MATCH) {
                *index = types.fields.len();
                types.fields.push(Vec::new());
            }
            let index = *index;
            types.places.push((index as u16, types.fields[index].len() as u16));
            types.fields[index].push(field);
        }
        types
    }
}

/// The trait that a field's role asks of its type.
pub(super) fn role_trait(field: &Field<'_>) -> TokenStream {
    let span = blame(field.ty.span());
    match field.role {
        Role::Flattened => quote_spanned!(span=> __private::Declared),
        Role::Compound => quote_spanned!(span=> __private::SubOptions),
        _ => quote_spanned!(span=> __private::OptionValue),
    }
}

/// An item of that trait. Every use is spelled alike, so that rustc reports a missing impl once.
pub(super) fn role_item(field: &Field<'_>, item: impl ToTokens) -> TokenStream {
    let (ty, role_trait) = (field.ty, role_trait(field));
    quote_spanned!(blame(ty.span())=> <#ty as #role_trait>::#item)
}
