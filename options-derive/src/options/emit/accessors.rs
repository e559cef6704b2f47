//! The little code that the runtime cannot have: making the struct, and reaching its fields.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::types::{LONGEST_MATCH, Types, role_item};
use crate::options::literal;
use crate::options::model::{Field, Model, Role};
use crate::tokens::blame;

pub(super) fn defaults(model: &Model<'_>) -> TokenStream {
    let Some(fields) = &model.fields else { return quote!(__private::unreachable()) };
    let (idents, values) = (fields.iter().map(|field| field.ident), fields.iter().map(default));
    quote!(Self { #(#idents: #values,)* })
}

fn default(field: &Field<'_>) -> TokenStream {
    let written = field.attrs.default.as_ref().map(|key| &key.value.0);
    match (field.role, written) {
        (Role::Faulty, _) => quote!(__private::unreachable()),
        (Role::Flattened | Role::Family, _) => role_item(field, quote!(__defaults())),
        (Role::Compound, Some(enabled)) => role_item(field, quote!(__new(#enabled))),
        (Role::Compound, None) => role_item(field, quote!(__new(false))),
        (_, Some(value)) => literal::typed(value),
        (_, None) => quote_spanned!(blame(field.ty.span())=> __private::Default::default()),
    }
}

/// The methods of `Fields`, and inherent ones that they call.
pub(super) fn emit(model: &Model<'_>, types: &Types<'_>) -> (TokenStream, TokenStream) {
    let (mut methods, mut helpers) = (validators(model), TokenStream::new());
    methods.extend(outputs(model));
    for (suffix, borrow) in [("", quote!(&)), ("_mut", quote!(&mut))] {
        let [slot, group, as_slot, as_fields] =
            ["slot", "group", "as_slot", "as_fields"].map(|method| format_ident!("__{method}{suffix}"));
        let mut by_type = Vec::new();
        for (index, fields) in types.fields.iter().enumerate() {
            // The type is erased once, not in each arm.
            let places = fields.iter().map(|Field { ident, .. }| quote!(#borrow self.#ident));
            let (erase, place) = (role_item(fields[0], &as_slot), select(quote!(__slot), places));
            if types.places.len() <= LONGEST_MATCH {
                by_type.push(quote!(#erase(#place)));
                continue;
            }
            let helper = format_ident!("{slot}_{index}");
            by_type.push(quote!(self.#helper(__slot)));
            helpers.extend(quote! {
                #[inline(never)]
                fn #helper(#borrow self, __slot: ::core::primitive::u16) -> #borrow dyn __private::Slot { #erase(#place) }
            });
        }
        if !by_type.is_empty() {
            let body = select(quote!(__type), by_type.into_iter());
            methods.extend(quote! {
                fn #slot(#borrow self, __type: ::core::primitive::u16, __slot: ::core::primitive::u16)
                    -> #borrow dyn __private::Slot { #body }
            });
        }
        let groups: Vec<TokenStream> = model
            .groups()
            .map(|field| {
                let (erase, ident) = (role_item(field, &as_fields), field.ident);
                quote!(#erase(#borrow self.#ident))
            })
            .collect();
        if !groups.is_empty() {
            let body = select(quote!(__group), groups.into_iter());
            methods.extend(quote! {
                fn #group(#borrow self, __group: ::core::primitive::usize) -> #borrow dyn __private::Fields { #body }
            });
        }
    }
    (methods, helpers)
}

/// A match from 0, 1, ... to the arms, whose last arm takes the rest.
pub(super) fn select(index: TokenStream, mut arms: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
    let last = arms.next_back();
    let numbers = (0..).map(Literal::usize_unsuffixed);
    let arms = arms.zip(numbers).map(|(arm, number)| quote!(#number => #arm,));
    quote!(match #index { #(#arms)* _ => #last })
}

fn validators(model: &Model<'_>) -> TokenStream {
    let call =
        |path: &syn::Path, value: TokenStream| quote_spanned!(blame(path.span())=> __private::verdict(#path(#value)));
    let verdict = quote!(__private::Result<(), __private::String>);
    let mut methods = TokenStream::new();
    let arms: Vec<TokenStream> = (0_u16..)
        .zip(model.options())
        .filter_map(|(row, Field { ident, attrs, .. })| {
            let call = call(&attrs.validate.as_ref()?.value, quote!(&self.#ident));
            Some(quote!(#row => #call,))
        })
        .collect();
    if !arms.is_empty() {
        methods.extend(quote! {
            fn __validate_field(&self, __row: ::core::primitive::u16) -> #verdict {
                match __row { #(#arms)* _ => __private::Ok(()) }
            }
        });
    }
    if let Some(path) = &model.attrs.validate {
        let call = call(path, quote!(self));
        methods.extend(quote!(fn __validate(&self) -> #verdict { #call }));
    }
    methods
}

fn outputs(model: &Model<'_>) -> Option<TokenStream> {
    let arm = |(row, field): (u16, &Field<'_>)| {
        let path = field.attrs.output.as_ref()?.value.as_ref().explicit()?;
        Some(
            quote_spanned!(blame(path.span())=> #row => __private::Option::map(#path(self), __private::PathBuf::from),),
        )
    };
    let arms: Vec<TokenStream> = (0..).zip(model.options()).filter_map(arm).collect();
    (!arms.is_empty()).then(|| {
        quote! {
            fn __output(&self, __row: ::core::primitive::u16) -> __private::Option<__private::PathBuf> {
                match __row { #(#arms)* _ => __private::None }
            }
        }
    })
}
