//! `Language`, and the method that reads the options for one.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::enums;
use crate::import::model::{Field, Language, Type};

pub(super) fn language_enum(languages: &[Language]) -> TokenStream {
    let variants = Vec::from_iter(languages.iter().map(|language| &language.variant));
    enums::choices(&format_ident!("Language"), "The languages that have twins of some options.", &variants)
}

pub(super) fn for_language(languages: &[Language], fields: &[Field]) -> TokenStream {
    let arms = languages.iter().map(|Language { variant, twins }| {
        let variant = &variant.ident;
        let replacements = twins.iter().map(|twin| replace_if_set(&fields[twin.common], &fields[twin.own]));
        quote!(Language::#variant => { #(#replacements)* })
    });
    quote! {
        impl Options {
            /// A copy in which each twin that was set for the language has replaced its common option.
            #[allow(dead_code)]
            #[must_use]
            pub fn for_language(&self, language: Language) -> Self {
                let mut options = self.clone();
                match language { #(#arms)* }
                options
            }
        }
    }
}

fn replace_if_set(field: &Field, twin: &Field) -> TokenStream {
    let (common, twin) = (&field.ident, &twin.ident);
    if matches!(field.ty, Type::Compound(_)) {
        quote!(if self.#twin.is_enabled() { options.#common.clone_from(&self.#twin); })
    } else if field.is_optional {
        quote!(if self.#twin.is_some() { options.#common = self.#twin; })
    } else if field.is_list || matches!(field.ty, Type::Text) {
        quote!(if let Some(value) = &self.#twin { options.#common.clone_from(value); })
    } else {
        quote!(if let Some(value) = self.#twin { options.#common = value; })
    }
}
