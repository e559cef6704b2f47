//! The distinct types of a struct's options. Code is emitted for each type, not for each field.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use crate::options::model::{Field, Model, Role};
use crate::tokens::blame;

/// Several of rustc's passes are quadratic in the size of a function, so a type with more fields is listed again.
pub(super) const LONGEST_MATCH: usize = 256;

/// The type of a family, whose field holds no value of its own.
const NO_FIELD: u16 = u16::MAX;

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
            if field.role == Role::Family {
                types.places.push((NO_FIELD, 0));
                continue;
            }
            let index = indices.entry((field.ty, field.is_group())).or_insert(types.fields.len());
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

    /// The `ValueType` of the type with this number.
    pub(super) fn describe(&self, index: u16) -> TokenStream {
        if index == NO_FIELD {
            quote!(__private::ValueType::__FAMILY)
        } else {
            role_item(self.fields[usize::from(index)][0], quote!(TYPE))
        }
    }
}

/// The trait that a field's role asks of its type.
pub(super) fn role_trait(field: &Field<'_>) -> TokenStream {
    let span = blame(field.ty.span());
    match field.role {
        Role::Ordered => quote_spanned!(span=> __private::OrderedList),
        Role::Flattened | Role::Family => quote_spanned!(span=> __private::Declared),
        Role::Compound => quote_spanned!(span=> __private::SubOptions),
        _ => quote_spanned!(span=> __private::OptionValue),
    }
}

/// An item of that trait. Every use is spelled alike, so that rustc reports a missing impl once.
pub(super) fn role_item(field: &Field<'_>, item: impl ToTokens) -> TokenStream {
    let (ty, role_trait) = (field.ty, role_trait(field));
    quote_spanned!(blame(ty.span())=> <#ty as #role_trait>::#item)
}
