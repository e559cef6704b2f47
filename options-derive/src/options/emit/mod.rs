//! The output: a table, defaults, accessors and assertions. This stage cannot fail.

mod accessors;
mod assertions;
mod assignments;
mod attributes;
mod bounds;
pub(super) mod ordered;
mod packed;
mod table;
mod types;
mod uses;

use proc_macro2::TokenStream;
use quote::quote;

use super::model::Model;
use crate::tokens::in_private_scope;

pub(super) fn all(model: &Model<'_>) -> TokenStream {
    let ident = &model.input.ident;
    let generics = bounds::with_field_bounds(model);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let head = |name: TokenStream| quote!(#[automatically_derived] impl #impl_generics __private::#name for #ident #type_generics #where_clause);
    let (fields, declared) = (head(quote!(Fields)), head(quote!(Declared)));
    let (compiler_options, default) = (head(quote!(CompilerOptions)), head(quote!(Default)));

    let types = types::Types::of(model);
    let mut assignments = assignments::Assignments::default();
    let table = table::emit(model, &types, &mut assignments);
    let (accessors, mut helpers) = accessors::emit(model, &types);
    let (assign, assign_helpers) = assignments.into_methods();
    helpers.extend(assign_helpers);
    let helpers =
        (!helpers.is_empty()).then(|| quote!(impl #impl_generics #ident #type_generics #where_clause { #helpers }));
    let defaults = accessors::defaults(model);
    let assertions = assertions::emit(model);

    // A generic function has one static for all its instances, and a free constant cannot name their types.
    let (schema, outer_assertions, inner_assertions) = if generics.params.is_empty() {
        let table = quote!(<#ident as __private::Declared>::TABLE);
        let schema = quote! {
            static SCHEMA: __private::Schema = __private::schema(#table, const { &__private::link(#table) });
            &SCHEMA
        };
        (schema, quote!(#(const _: () = #assertions;)*), None)
    } else {
        let schema = quote! {
            static SCHEMAS: __private::SchemaByType = __private::SchemaByType::new();
            SCHEMAS.get::<Self>()
        };
        // These go with the defaults, because a struct that is only flattened is never asked for its schema.
        (schema, TokenStream::new(), Some(quote!(#(const { #assertions };)*)))
    };

    let items = quote! {
        #fields {
            #accessors
            #assign
        }

        #helpers

        #declared {
            const TABLE: &'static __private::Table = &#table;

            #[inline(never)]
            fn __defaults() -> Self {
                #inner_assertions
                #defaults
            }
        }

        #compiler_options {
            fn schema() -> &'static __private::Schema {
                #schema
            }
        }

        #default {
            #[inline]
            fn default() -> Self {
                __private::defaults_with_rules()
            }
        }

        #outer_assertions
    };
    in_private_scope(model.input, model.attrs.runtime.as_ref(), items)
}
