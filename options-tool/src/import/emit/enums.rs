//! The enums of choices, and `Event`.

use heck::{ToKebabCase, ToSnakeCase};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;

use super::docs;
use super::layout::{attribute, empty_line};
use crate::import::model::{Event, EventField, EventType, Variant};

/// With more, a variant can be large enough for `clippy::large_enum_variant`.
const MOST_FIELDS_OF_A_SMALL_VARIANT: usize = 12;

/// Where the list of a group's members wraps in its doc comment.
const WIDEST_MEMBERS: usize = 70;

/// A value of `rename_all`, and how the derive then names a variant.
type Case = (&'static str, fn(&str) -> String);

/// The first is the derive's default.
const CASES: [Case; 3] =
    [("kebab-case", str::to_kebab_case), ("snake_case", str::to_snake_case), ("verbatim", str::to_owned)];

pub(super) fn choices(ident: &Ident, description: &str, variants: &[&Variant]) -> TokenStream {
    let comment = docs::comment(description);
    // A variant's doc comment is its help, and the files have none to give.
    let lints = [quote!(missing_docs)].into_iter();
    let allow = attribute("allow", lints.chain(naming_lints(ident, variants.iter().map(|variant| &variant.ident))));

    // The case that leaves the fewest variants in need of a `name` key.
    let misnamed = |(_, rename): &Case| {
        variants.iter().filter(|variant| rename(&variant.ident.to_string()) != variant.name).count()
    };
    let (case, rename) = CASES.into_iter().min_by_key(misnamed).unwrap_or(CASES[0]);
    let rename_all = attribute("options", (case != CASES[0].0).then(|| quote!(rename_all = #case)));

    let variants = variants.iter().map(|Variant { ident, name, members }| {
        let help = describe_group(members);
        let keys = name_key(&rename(&ident.to_string()), name).into_iter().chain(docs::help_key(&help));
        let (comment, keys) = (docs::comment(&help), attribute("option", keys));
        quote!(#comment #keys #ident)
    });
    quote! {
        #comment
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, options_core::OptionValue)]
        #allow
        #rename_all
        pub enum #ident { #(#variants,)* }
    }
}

fn describe_group(members: &[String]) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for member in members {
        width += member.len() + "``, ".len();
        if text.is_empty() {
            text.push_str("The group of ");
        } else if width <= WIDEST_MEMBERS {
            text.push_str(", ");
        } else {
            text.push_str(",\n");
            width = member.len();
        }
        text.extend(["`", member, "`"]);
    }
    text
}

pub(super) fn events(events: &[Event]) -> TokenStream {
    let ident = format_ident!("Event");
    let is_large = events.iter().any(|event| event.fields.len() > MOST_FIELDS_OF_A_SMALL_VARIANT);
    let lints = [quote!(dead_code), quote!(missing_docs)]
        .into_iter()
        .chain(is_large.then(|| quote!(clippy::large_enum_variant)))
        .chain(naming_lints(&ident, events.iter().map(|event| &event.ident)));
    let allow = attribute("allow", lints);
    let borrows = events.iter().flat_map(|event| &event.fields).any(|field| matches!(field.ty, EventType::Text));
    let lifetime = borrows.then(|| quote!(<'a>));
    let variants = events.iter().enumerate().map(|(index, each)| {
        let (empty_line, variant) = ((index > 0).then(empty_line), event(each));
        quote!(#empty_line #variant)
    });
    quote! {
        /// The events that the module reports.
        #[derive(Clone, Debug, options_core::stats::Events)]
        #allow
        pub enum #ident #lifetime { #(#variants,)* }
    }
}

fn event(Event { ident, name, description, fields }: &Event) -> TokenStream {
    let comment =
        docs::comment(&if description.is_empty() { format!("The `{name}` event.") } else { description.clone() });
    let keys = attribute("event", name_key(&ident.to_string().to_kebab_case(), name));
    let fields = (!fields.is_empty()).then(|| {
        let fields = fields.iter().map(event_field);
        quote!({ #(#fields),* })
    });
    quote!(#comment #keys #ident #fields)
}

fn event_field(EventField { ident, name, ty }: &EventField) -> TokenStream {
    let keys = attribute("event", name_key(&ident.unraw().to_string(), name));
    let ty = match ty {
        EventType::Primitive(name) => format_ident!("{name}").into_token_stream(),
        EventType::Text => quote!(&'a str),
    };
    quote!(#keys #ident: #ty)
}

/// The `name` key, unless the derive arrives at the name by itself.
fn name_key(derived: &str, name: &str) -> Option<TokenStream> {
    (derived != name).then(|| quote!(name = #name))
}

/// Clippy's lints on names that this enum could set off. They are allowed, because the names are the file's.
fn naming_lints<'a>(ident: &Ident, variants: impl Iterator<Item = &'a Ident>) -> impl Iterator<Item = TokenStream> {
    let (ident, variants) = (ident.to_string(), Vec::from_iter(variants.map(Ident::to_string)));
    let all_share = |word: fn(&str) -> &str| variants.iter().all(|variant| word(variant) == word(&variants[0]));
    let repeats_a_word = variants.iter().any(|variant| variant.starts_with(&ident) || variant.ends_with(&ident))
        || all_share(first_word)
        || all_share(last_word);
    let is_acronym = |name: &String| name.len() > 2 && name.chars().all(char::is_uppercase);
    let lints = [
        (variants.len() > 2 && repeats_a_word).then(|| quote!(clippy::enum_variant_names)),
        variants.iter().chain([&ident]).any(is_acronym).then(|| quote!(clippy::upper_case_acronyms)),
    ];
    lints.into_iter().flatten()
}

fn first_word(variant: &str) -> &str {
    variant[1..].find(|c: char| !c.is_lowercase()).map_or(variant, |end| &variant[..=end])
}

fn last_word(variant: &str) -> &str {
    &variant[variant.rfind(char::is_uppercase).unwrap_or(0)..]
}
