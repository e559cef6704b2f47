//! `#[derive(Statistics)]`.

use darling::FromAttributes;
use darling::util::Flag;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Fields, LitStr, Path, Variant, parse_quote};

use super::variants;
use crate::docs::Docs;
use crate::key::{Errors, refuse_attribute};
use crate::naming::{Case, Claims, Name, unraw};
use crate::tokens::{blame, in_private_scope, optional};
use options_table::layout::Digest;

#[derive(Default, FromAttributes)]
#[darling(attributes(statistics), default)]
struct EnumAttrs {
    group: Option<LitStr>,
    continues: Option<Path>,
    rename_all: Case,
    #[darling(rename = "crate")]
    runtime: Option<Path>,
}

#[derive(Default, FromAttributes)]
#[darling(attributes(statistic), default)]
struct VariantAttrs {
    group: Option<LitStr>,
    name: Option<LitStr>,
    max: Flag,
}

struct Counter<'a> {
    variant: &'a Variant,
    identifier: String,
    /// `group.name`.
    key: Name,
    group_length: usize,
    keeps_maximum: bool,
    docs: Docs,
}

pub(crate) fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let mut attrs = errors.keep(EnumAttrs::from_attributes(&input.attrs)).unwrap_or_default();
    refuse_attribute(&input.attrs, "statistic", "an enum takes `#[statistics(...)]`", &mut errors);
    if let Some(parameter) = input.generics.params.first() {
        errors.at(parameter.span(), "an enum of counters cannot be generic; remove the parameters");
    }
    if let Some(itself) = attrs.continues.take_if(|path| path.is_ident("Self") || path.is_ident(&input.ident)) {
        errors.at(itself.span(), "an enum cannot continue itself; name another or remove the key");
    }
    let group = Name::choose(attrs.group.as_ref(), &input.ident, Case::default());
    group.check_typable(&mut errors);
    let variants = variants::of(input, "Statistics", &mut errors);
    let counters: Vec<_> =
        variants.into_iter().map(|variant| Counter::read(variant, &group, attrs.rename_all, &mut errors)).collect();

    let mut claims = Claims::of("counter");
    for Counter { key, identifier, .. } in &counters {
        claims.claim(key, identifier, &mut errors);
    }

    let mut output = errors.into_tokens();
    output.extend(in_private_scope(input, attrs.runtime.as_ref(), emit(input, attrs.continues.as_ref(), &counters)));
    output
}

impl<'a> Counter<'a> {
    fn read(variant: &'a Variant, default_group: &Name, case: Case, errors: &mut Errors) -> Self {
        let VariantAttrs { group, name, max } =
            errors.keep(VariantAttrs::from_attributes(&variant.attrs)).unwrap_or_default();
        refuse_attribute(&variant.attrs, "statistics", "a variant takes `#[statistic(...)]`", errors);
        if !matches!(variant.fields, Fields::Unit) {
            errors.at(variant.fields.span(), "a counter cannot have fields; to break it down, count with a label");
        }
        if let Some((_, discriminant)) = &variant.discriminant {
            let advice = "a counter's index follows its position; to start after another enum, write `continues`";
            errors.at(discriminant.span(), advice);
        }
        let own_group = group.as_ref().map(Name::written);
        let name = Name::choose(name.as_ref(), &variant.ident, case);
        own_group.iter().chain([&name]).for_each(|name| name.check_typable(errors));
        let group = &own_group.as_ref().unwrap_or(default_group).text;
        Self {
            variant,
            identifier: unraw(&variant.ident),
            key: Name { text: format!("{group}.{}", name.text), span: name.span },
            group_length: group.len(),
            keeps_maximum: max.is_present(),
            docs: Docs::read(None, &variant.attrs),
        }
    }
}

fn emit(input: &DeriveInput, continued: Option<&Path>, counters: &[Counter<'_>]) -> TokenStream {
    let ident = &input.ident;
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    let type_name = format!("::{}", unraw(ident));
    let parent = optional(continued.map(|path| quote!(<#path as __private::stats::Statistics>::__TABLE)));
    let descriptors = counters.iter().enumerate().map(|(position, counter)| {
        let Counter { key: Name { text: key, .. }, group_length, keeps_maximum, docs, .. } = counter;
        quote!(__private::stats::counter(__FIRST, #position, #key, #group_length, #keeps_maximum, #docs))
    });
    let by_digest = by_digest(counters);
    let position = variants::position_method(input, counters.iter().map(|counter| counter.variant));
    let continuation = continued.map(|path| continuation(input, path));
    quote! {
        const __PARENT: __private::Option<&__private::stats::CounterTable> = #parent;
        const __FIRST: ::core::primitive::usize = __private::stats::count(__PARENT);
        const __OWN: &__private::stats::CounterTable = &__private::stats::CounterTable {
            declaring_type: ::core::concat!(::core::module_path!(), #type_name),
            parent: __PARENT,
            first: __FIRST,
            counters: &[#(#descriptors),*],
            by_digest: &[#(#by_digest),*],
        };

        #[automatically_derived]
        impl #impl_generics __private::stats::Statistics for #ident #type_generics #where_clause {
            const __TABLE: &'static __private::stats::CounterTable = __OWN;

            #position
        }

        #[automatically_derived]
        impl #impl_generics __private::stats::Reaches<Self> for #ident #type_generics #where_clause {}

        #continuation
    }
}

/// Each key's digest and position, in the order in which the runtime looks for keys that two enums share.
fn by_digest(counters: &[Counter<'_>]) -> Vec<TokenStream> {
    let keys = counters.iter().map(|counter| counter.key.text.as_bytes()).zip(0_usize..);
    let mut sorted: Vec<_> = keys.map(|(key, position)| (Digest::EMPTY.then(key).sum, key, position)).collect();
    sorted.sort_unstable();
    sorted.into_iter().map(|(digest, _, position)| quote!((#digest, #position))).collect()
}

/// Takes on whatever the continued enum reaches, and checks that no name is used again.
fn continuation(input: &DeriveInput, continued: &Path) -> TokenStream {
    let ident = &input.ident;
    let mut generics = input.generics.clone();
    generics.params.push(parse_quote!(__Earlier));
    generics.make_where_clause().predicates.push(parse_quote!(#continued: __private::stats::Reaches<__Earlier>));
    let (impl_generics, _, where_clause) = generics.split_for_impl();
    let (_, type_generics, _) = input.generics.split_for_impl();
    let check = quote_spanned!(blame(continued.span())=> __private::stats::check_keys(__OWN));
    quote! {
        #[automatically_derived]
        impl #impl_generics __private::stats::Reaches<__Earlier> for #ident #type_generics #where_clause {}

        const _: () = #check;
    }
}
