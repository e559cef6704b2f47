//! The output for an enum that derives `OrderedOptions`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::types::role_item;
use super::{assertions, assignments, bounds, table, types};
use crate::naming::unraw;
use crate::options::model::{Field, Kind, Model};
use crate::tokens::{blame, in_private_scope};

pub(in crate::options) fn all(model: &Model<'_>) -> TokenStream {
    let (ident, generics) = (&model.input.ident, bounds::with_field_bounds(model));
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let mut assignments = assignments::Assignments::default();
    let table = table::emit(model, &types::Types::of(model), &mut assignments);
    let (bare, type_name) = (assignments.into_match(), unraw(ident));
    let entries = (0_u16..).zip(model.options()).map(|(row, field)| {
        let entry = entry(field);
        quote!(#row => #entry,)
    });
    let parts = (0_u16..).zip(model.options()).map(|(row, field @ Field { ident, .. })| match field.kind {
        Kind::UnitVariant => quote!(Self::#ident => (#row, __private::Value::None),),
        _ => {
            let to_value = role_item(field, quote!(to_value));
            quote!(Self::#ident(__value) => (#row, #to_value(__value)),)
        }
    });
    let assertions = assertions::emit(model);
    let (outer_assertions, inner_assertions) = match generics.params.is_empty() {
        true => (quote!(#(const _: () = #assertions;)*), None),
        false => (TokenStream::new(), Some(quote!(#(const { #assertions };)*))),
    };
    let items = quote! {
        #[automatically_derived]
        #[allow(unreachable_code, unreachable_patterns)]
        impl #impl_generics __private::OrderedOptions for #ident #type_generics #where_clause {
            const TABLE: &'static __private::Table = &#table;

            fn __entry(
                __variant: ::core::primitive::u16,
                __text: &[::core::primitive::u8],
                __limits: __private::Option<&__private::Limits>,
            ) -> __private::Result<Self, __private::ValueError> {
                #inner_assertions
                __private::Ok(match __variant { #(#entries)* _ => __private::unreachable() })
            }

            fn __bare(__number: ::core::primitive::u32) -> Self {
                #bare
            }

            fn __parts(&self) -> (::core::primitive::u16, __private::Value<'_>) {
                match self { #(#parts)* _ => __private::unreachable() }
            }
        }

        #[automatically_derived]
        impl #impl_generics __private::OptionValue for #ident #type_generics #where_clause {
            const TYPE: __private::ValueType = __private::entry_type(#type_name);

            fn parse(__text: &::core::primitive::str) -> __private::Result<Self, __private::ValueError> {
                __private::parse_entry(__text.as_bytes())
            }

            fn __from_bytes(__text: &[::core::primitive::u8]) -> __private::Result<Self, __private::ValueError> {
                __private::parse_entry(__text)
            }

            fn to_value(&self) -> __private::Value<'_> {
                __private::entry_value(self)
            }
        }

        #outer_assertions
    };
    in_private_scope(model.input, model.attrs.runtime.as_ref(), items)
}

/// Makes the variant from `__text`.
fn entry(field @ Field { ident, ty, .. }: &Field<'_>) -> TokenStream {
    let value = quote_spanned!(blame(ty.span())=> __private::parse_within::<#ty>(__text, __limits)?);
    let check = field.attrs.validate.as_ref().map(|key| &key.value);
    let check = check.map(|path| quote_spanned!(blame(path.span())=> __private::verdict(#path(&__value))?;));
    let field = (field.kind == Kind::Variant).then(|| quote!((__value)));
    quote!({ let __value = #value; #check Self::#ident #field })
}
