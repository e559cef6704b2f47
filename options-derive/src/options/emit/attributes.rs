//! A field's keys, as the runtime's `Attributes`.

use std::collections::HashMap;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, Ident};

use super::assignments::Assignments;
use super::types::Types;
use crate::docs::Docs;
use crate::options::attr::FieldAttrs;
use crate::options::literal::{self, Literal};
use crate::options::model::{Field, Kind, Role};
use crate::tokens::{optional, ungroup};

/// The distinct types and attributes of a struct's options. Those that have the same share an entry, and most do.
#[derive(Default)]
pub(super) struct Distinct {
    pub(super) listed: Vec<TokenStream>,
    indices: HashMap<(u16, String), u16>,
}

impl Distinct {
    pub(super) fn index_of(
        &mut self,
        Attributes { members, .. }: Attributes,
        types: &Types<'_>,
        type_index: u16,
    ) -> u16 {
        let Members(members) = members;
        let text = if members.is_empty() { String::new() } else { members.to_string() };
        *self.indices.entry((type_index, text)).or_insert_with(|| {
            let value_type = types.describe(type_index);
            self.listed.push(
                quote!(__private::Attributes { #members ..__private::Attributes::of(&#value_type, #type_index) }),
            );
            self.listed.len() as u16 - 1
        })
    }
}

pub(super) struct Attributes {
    members: Members,
    /// Whether a parse must know of the option even if no argument has its name.
    pub(super) is_planned: bool,
}

impl Attributes {
    pub(super) fn of(field: &Field<'_>, assignments: &mut Assignments) -> Self {
        // No `..`: a new key must be handed to the runtime here, or be listed with those that go elsewhere.
        #[rustfmt::skip]
        let FieldAttrs {
            short, value_name, default, range, recommended, possible_values, delimiter, bare, tags, env, validate,
            output, hyphen_values, bare_word, omit_false, deprecated, spelling, trailing, unknown, count, replaces, relative_to_file,
            // In the rows.
            name: _, alias: _, renamed_from: _, help: _,
            // In `inherited`.
            audience: _, experimental: _, untracked: _, per_function: _,
            // In the rules.
            implies: _, requires: _, conflicts_with: _, depends_on: _,
            // In the role.
            prefix: _, sub_options: _, flatten: _, positional: _, remainder: _, family: _, ordered: _, skip: _,
        } = &*field.attrs;
        let is_limited = field.is_limited();
        let is_computed = is_limited && default.as_ref().is_some_and(|key| Literal::read_all(&key.value.0).is_none());
        let range_of = |range| {
            let range = literal::range(range);
            quote!(&const { #range })
        };

        let mut members = Members::default();
        members.set("role", (field.role == Role::Positional).then(|| quote!(__private::Role::Positional)));
        members.set("role", (field.role == Role::Remainder).then(|| quote!(__private::Role::Remainder)));
        members.some("short", short.as_ref().map(|key| &key.value));
        members.some("value_name", value_name.as_ref().map(|key| &key.value));
        members.some("deprecated", deprecated.as_ref().map(|key| &key.value));
        members.some("variable", env.as_ref().map(|key| &key.value));
        members.some("delimiter", delimiter.as_ref().map(|key| key.value.value() as u8));
        members.some("recommended", recommended.as_ref().map(|key| range_of(&key.value.0)));
        members.some(
            "bare",
            bare.as_ref().map(|key| match field.kind {
                Kind::Field => assignments.add(&field.ident.into(), &key.value.0),
                Kind::Variant | Kind::UnitVariant => assignments.add_entry(field.ident, &key.value.0),
            }),
        );
        let spellings = spelling.iter().map(|key| &key.value);
        members.set("spellings", (!spelling.is_empty()).then(|| quote!(&[#(#spellings),*])));
        members.some("help", if let Docs::Code(help) = &field.docs { Some(help) } else { None });
        members.some(
            "limits",
            is_limited.then(|| {
                let range = optional(range.as_ref().map(|key| range_of(&key.value.0)));
                let possible = possible_values.iter().flat_map(|key| &key.value.0).filter_map(Literal::read);
                quote!(__private::Limits { range: #range, possible: const { &[#(#possible),*] } })
            }),
        );
        members.set(
            "tags",
            tags.as_ref().map(|key| {
                let names = key.value.0.iter().map(|tag| &tag.name);
                quote!(&[#(#names),*])
            }),
        );
        // Only these two ask, and options share more entries the less they say.
        members.flag("has_default", default.is_some() && (is_limited || field.is_unnamed()));
        members.flag("has_computed_default", is_computed);
        members.flag("is_validated", validate.is_some());
        members.flag("is_output", output.is_some());
        members.flag("takes_hyphen_values", hyphen_values.is_present());
        members.flag("is_bare_word", bare_word.is_present());
        members.flag("omits_false", omit_false.is_present());
        members.flag("replaces", replaces.is_present());
        members.flag("is_relative_to_file", relative_to_file.is_present());
        members.flag("is_count", count.is_present());
        members.flag("is_trailing", trailing.is_present());
        members.flag("takes_unknown", unknown.is_present());
        members.set(
            "starts_on",
            default.as_ref().and_then(|key| match (literal::boolean(&key.value.0), ungroup(&key.value.0)) {
                (Some(true), _) => Some(optional(Some(true))),
                (_, Expr::Lit(_)) => None,
                _ => Some(optional(None::<bool>)),
            }),
        );
        members.set("inherited", inherited(field));

        let is_checked = is_computed || validate.is_some() || output.is_some();
        let has_other_spelling = field.is_unnamed()
            || short.is_some()
            || env.is_some()
            || bare_word.is_present()
            || !spelling.is_empty()
            || unknown.is_present();
        Self { members, is_planned: is_checked || has_other_spelling }
    }
}

/// The keys that reach every option inside a flattened struct, if the field has any.
pub(super) fn inherited(Field { attrs, kind, .. }: &Field<'_>) -> Option<TokenStream> {
    let bits = [
        (*kind != Kind::Field).then_some("VARIANT"),
        attrs.untracked.is_present().then_some("UNTRACKED"),
        attrs.per_function.is_present().then_some("PER_FUNCTION"),
        attrs.experimental.is_present().then_some("EXPERIMENTAL"),
        attrs.deprecated.is_some().then_some("DEPRECATED"),
        attrs.audience.as_ref().map(|key| key.value.0),
    ];
    let bits = bits.into_iter().flatten().map(|bit| Ident::new(bit, Span::call_site()));
    bits.map(|bit| quote!(__private::Inherited::#bit)).reduce(|all, bit| quote!(#all.and(#bit)))
}

/// The members of a struct expression that differ from its base.
#[derive(Default)]
struct Members(TokenStream);

impl Members {
    fn set(&mut self, name: &str, value: Option<impl ToTokens>) {
        if let Some(value) = value {
            let name = Ident::new(name, Span::call_site());
            self.0.extend(quote!(#name: #value,));
        }
    }

    fn some(&mut self, name: &str, value: Option<impl ToTokens>) {
        self.set(name, value.map(|value| optional(Some(value))));
    }

    fn flag(&mut self, name: &str, is_set: bool) {
        self.set(name, is_set.then_some(true));
    }
}
