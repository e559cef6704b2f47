//! `#[derive(Events)]`.

use darling::FromAttributes;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, Fields, GenericParam, Ident, LitStr, Path, Type, Variant};

use super::variants;
use crate::docs::Docs;
use crate::key::{Errors, refuse_attribute};
use crate::naming::{Case, Claims, Name, unraw};
use crate::tokens::{blame, in_private_scope};

#[derive(Default, FromAttributes)]
#[darling(attributes(events), default)]
struct EnumAttrs {
    rename_all: Case,
    #[darling(rename = "crate")]
    runtime: Option<Path>,
}

#[derive(Default, FromAttributes)]
#[darling(attributes(event), default)]
struct MemberAttrs {
    name: Option<LitStr>,
}

/// What a variant and a field have in common.
struct Member {
    identifier: String,
    name: Name,
    docs: Docs,
}

struct Event<'a> {
    variant: &'a Variant,
    member: Member,
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    ident: &'a Ident,
    ty: &'a Type,
    member: Member,
}

pub(crate) fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let attrs = errors.keep(EnumAttrs::from_attributes(&input.attrs)).unwrap_or_default();
    refuse_attribute(&input.attrs, "event", "an enum takes `#[events(...)]`", &mut errors);
    let variants = variants::of(input, "Events", &mut errors);
    let mut events: Vec<_> =
        variants.into_iter().map(|variant| Event::read(variant, attrs.rename_all, &mut errors)).collect();

    check_names("event", events.iter().map(|event| &event.member), &mut errors);
    for event in &events {
        check_names("field", event.fields.iter().map(|field| &field.member), &mut errors);
    }
    for parameter in non_lifetimes(input) {
        errors.at(parameter.span(), "an enum of events can be generic only over lifetimes; name the type");
        // Their types may lack the trait, which would be a second error for the same mistake.
        events.iter_mut().for_each(|event| event.fields.clear());
    }

    let mut output = errors.into_tokens();
    output.extend(in_private_scope(input, attrs.runtime.as_ref(), emit(input, &events)));
    output
}

impl Member {
    fn read(ident: &Ident, attrs: &[Attribute], default_name: String, errors: &mut Errors) -> Self {
        let MemberAttrs { name } = errors.keep(MemberAttrs::from_attributes(attrs)).unwrap_or_default();
        refuse_attribute(attrs, "events", "a variant or field takes `#[event(...)]`", errors);
        Self {
            identifier: unraw(ident),
            name: name.as_ref().map_or(Name { text: default_name, span: ident.span() }, Name::written),
            docs: Docs::read(None, attrs),
        }
    }
}

impl<'a> Event<'a> {
    fn read(variant: &'a Variant, case: Case, errors: &mut Errors) -> Self {
        let member = Member::read(&variant.ident, &variant.attrs, case.apply(&unraw(&variant.ident)), errors);
        if let Fields::Unnamed(fields) = &variant.fields {
            errors.at(fields.span(), "the fields of an event need names; write `{ name: Type }`");
        }
        let fields = variant.fields.iter().filter_map(|field| {
            let ident = field.ident.as_ref()?;
            Some(Field { ident, ty: &field.ty, member: Member::read(ident, &field.attrs, unraw(ident), errors) })
        });
        Self { variant, member, fields: fields.collect() }
    }
}

fn check_names<'a>(what: &'static str, members: impl Iterator<Item = &'a Member>, errors: &mut Errors) {
    let mut claims = Claims::of(what);
    for Member { name, identifier, .. } in members {
        name.check_typable(errors);
        claims.claim(name, identifier, errors);
    }
}

fn non_lifetimes(input: &DeriveInput) -> impl Iterator<Item = &GenericParam> {
    input.generics.params.iter().filter(|parameter| !matches!(parameter, GenericParam::Lifetime(_)))
}

fn emit(input: &DeriveInput, events: &[Event<'_>]) -> TokenStream {
    let ident = &input.ident;
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    let lifetimes = input.generics.lifetimes().map(|_| quote!('static));
    let static_type =
        if non_lifetimes(input).next().is_none() { quote!(#ident<#(#lifetimes),*>) } else { quote!(Self) };
    let descriptors = events.iter().map(descriptor);
    let names = events.iter().map(|Event { member: Member { name: Name { text, .. }, docs, .. }, .. }| {
        quote!(__private::choice(#text, [&[], &[]], #docs, false, __private::None))
    });
    let position = variants::position_method(input, events.iter().map(|event| event.variant));
    let visit = variants::match_self(input, events.iter().map(|event| visiting_arm(ident, event)));
    quote! {
        #[automatically_derived]
        impl #impl_generics __private::stats::Events for #ident #type_generics #where_clause {
            type Static = #static_type;

            const __DESCRIPTORS: &'static [__private::stats::EventDescriptor] = &[#(#descriptors),*];
            const __NAMES: &'static [__private::stats::Choice] = &[#(#names),*];

            #position

            fn __with_values(&self, __visit: __private::stats::Visitor<'_>) {
                #visit
            }
        }
    }
}

fn descriptor(event: &Event<'_>) -> TokenStream {
    let fields = event.fields.iter().map(|Field { ty, member: Member { name, docs, .. }, .. }| {
        let name = &name.text;
        quote!(__private::stats::field(#name, #docs, <#ty as __private::stats::EventField>::KIND))
    });
    let (name, docs) = (&event.member.name.text, &event.member.docs);
    quote!(__private::stats::event(#name, #docs, const { &[#(#fields),*] }))
}

fn visiting_arm(owner: &Ident, event: &Event<'_>) -> TokenStream {
    let variant = &event.variant.ident;
    let idents = event.fields.iter().map(|field| field.ident);
    let bindings: Vec<Ident> = (0..event.fields.len()).map(|index| format_ident!("__field{index}")).collect();
    let values = event.fields.iter().zip(&bindings).map(|(Field { ty, .. }, binding)| {
        quote_spanned!(blame(ty.span())=> <#ty as __private::stats::EventField>::to_field(#binding))
    });
    quote!(#owner::#variant { #(#idents: ref #bindings,)* .. } => __visit(&[#(#values),*]))
}
