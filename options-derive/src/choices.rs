//! `#[derive(OptionValue)]`.

use darling::FromAttributes;
use darling::util::Flag;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Fields, LitStr, Path, Variant};

use crate::docs::Docs;
use crate::key::{Code, Errors, refuse_attribute};
use crate::naming::{Case, Claims, Name, unraw};
use crate::tokens::{in_private_scope, optional};

#[derive(Default, FromAttributes)]
#[darling(attributes(options), default)]
struct EnumAttrs {
    rename_all: Case,
    #[darling(rename = "crate")]
    runtime: Option<Path>,
}

#[derive(Default, FromAttributes)]
#[darling(attributes(option), default)]
struct VariantAttrs {
    name: Option<LitStr>,
    #[darling(multiple)]
    alias: Vec<LitStr>,
    #[darling(multiple)]
    renamed_from: Vec<LitStr>,
    help: Option<Code>,
    experimental: Flag,
    deprecated: Option<LitStr>,
}

struct Choice<'a> {
    variant: &'a Variant,
    identifier: String,
    name: Name,
    aliases: Vec<Name>,
    old_names: Vec<Name>,
    help: Docs,
    is_experimental: bool,
    deprecated: Option<LitStr>,
}

pub(crate) fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let attrs = errors.keep(EnumAttrs::from_attributes(&input.attrs)).unwrap_or_default();
    refuse_attribute(&input.attrs, "option", "an enum takes `#[options(...)]`", &mut errors);
    let choices = read(input, attrs.rename_all, &mut errors);
    check_names(&choices, &mut errors);
    let mut output = in_private_scope(input, attrs.runtime.as_ref(), emit(input, &choices, errors.count() == 0));
    output.extend(errors.into_tokens());
    output
}

fn read<'a>(input: &'a DeriveInput, case: Case, errors: &mut Errors) -> Vec<Choice<'a>> {
    let Data::Enum(data) = &input.data else {
        errors.at(input.ident.span(), "only an enum can derive `OptionValue`; implement the trait by hand");
        return Vec::new();
    };
    if data.variants.is_empty() {
        errors.at(input.ident.span(), "an option needs at least one choice; add a variant");
    }
    let mut choices = Vec::new();
    for variant in &data.variants {
        let attrs = errors.keep(VariantAttrs::from_attributes(&variant.attrs)).unwrap_or_default();
        refuse_attribute(&variant.attrs, "options", "a variant takes `#[option(...)]`", errors);
        if !matches!(variant.fields, Fields::Unit) {
            errors.at(variant.ident.span(), "a choice cannot have fields; implement `OptionValue` by hand");
            continue;
        }
        choices.push(Choice {
            variant,
            identifier: unraw(&variant.ident),
            name: Name::choose(attrs.name.as_ref(), &variant.ident, case),
            aliases: attrs.alias.iter().map(Name::written).collect(),
            help: Docs::read(attrs.help.as_ref().map(|help| &help.0), &variant.attrs),
            old_names: attrs.renamed_from.iter().map(Name::written).collect(),
            is_experimental: attrs.experimental.is_present(),
            deprecated: attrs.deprecated,
        });
    }
    choices
}

fn check_names(choices: &[Choice<'_>], errors: &mut Errors) {
    let mut claims = Claims::of("choice");
    for choice in choices {
        for name in [&choice.name].into_iter().chain(&choice.aliases).chain(&choice.old_names) {
            if name.text.trim() != name.text {
                errors.at(name.span, format!("spaces around a choice are ignored; write {:?}", name.text.trim()));
            }
            claims.claim(name, &choice.identifier, errors);
        }
    }
}

fn emit(input: &DeriveInput, choices: &[Choice<'_>], is_valid: bool) -> TokenStream {
    let ident = &input.ident;
    let type_name = unraw(ident);
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    let described = choices.iter().map(|Choice { name, aliases, old_names, help, is_experimental, deprecated, .. }| {
        let [aliases, old_names] = [aliases, old_names].map(|names| names.iter().map(|name| &name.text));
        let (name, deprecated) = (&name.text, optional(deprecated.as_ref()));
        quote!(__private::choice(#name, [&[#(#aliases),*], &[#(#old_names),*]], #help, #is_experimental, #deprecated))
    });
    let discriminants = choices.iter().map(|Choice { variant, .. }| {
        let ident = &variant.ident;
        optional(variant.discriminant.as_ref().map(|_| quote!(Self::#ident as ::core::primitive::i128)))
    });
    let variants: Vec<_> = choices.iter().map(|choice| &choice.variant.ident).collect();
    let indices: Vec<usize> = (0..variants.len()).collect();
    let left_out = (!is_valid).then(|| quote!(_ => __private::unreachable(),));
    quote! {
        #[automatically_derived]
        impl #impl_generics __private::Choices for #ident #type_generics #where_clause {
            const DISCRIMINANTS: &'static [__private::Option<::core::primitive::i128>] = &[#(#discriminants),*];

            fn __from_index(__index: ::core::primitive::usize) -> Self {
                match __index {
                    #(#indices => Self::#variants,)*
                    _ => __private::unreachable(),
                }
            }

            fn __index(&self) -> ::core::primitive::usize {
                match *self {
                    #(Self::#variants => #indices,)*
                    #left_out
                }
            }
        }

        #[automatically_derived]
        impl #impl_generics __private::OptionValue for #ident #type_generics #where_clause {
            const TYPE: __private::ValueType = __private::choice_type(#type_name, const { &[#(#described),*] });

            fn parse(__text: &::core::primitive::str) -> __private::Result<Self, __private::ValueError> {
                __private::parse_choice(__text.as_bytes())
            }

            fn __from_bytes(__text: &[::core::primitive::u8]) -> __private::Result<Self, __private::ValueError> {
                __private::parse_choice(__text)
            }

            fn to_value(&self) -> __private::Value<'_> {
                __private::choice_value(self)
            }
        }
    }
}
