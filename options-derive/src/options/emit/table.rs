//! The struct's static table.

use std::collections::HashMap;

use darling::util::Override;
use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use syn::Ident;

use super::assignments::Assignments;
use super::packed::Packed;
use super::types::{Types, role_item};
use crate::docs::Docs;
use crate::naming::unraw;
use crate::options::attr::{Assignment, DescribedTag, FieldAttrs, StructAttrs};
use crate::options::literal;
use crate::options::model::{Field, Model, Role, Rule};
use crate::tokens::optional;
use options_table::layout::{Row, flag};

pub(super) fn emit(model: &Model<'_>, types: &Types<'_>, assignments: &mut Assignments) -> TokenStream {
    let mut extras = Extras::new();
    let mut packed = Packed::default();
    let mut rows = Vec::new();
    for ((option, field), &(value_type, slot)) in (0..).zip(model.options()).zip(&types.places) {
        let extra = extras.index_of(extra(field, assignments));
        let row = Row { option, value_type, slot, extra, flags: flags(field), ..Row::default() };
        let help = if let Docs::Text(help) = &field.docs { help } else { "" };
        packed.add_option(row, &field.name.text, &field.identifier, help, is_notable(field, row.flags));
        rows.push(row);
    }
    for (field, &row) in model.options().zip(&rows) {
        for alias in &field.aliases {
            packed.add_name(row, &alias.text, "", "");
        }
    }
    for (name, note) in &model.removed {
        packed.add_name(Row { flags: flag::REMOVED, ..Row::default() }, &name.text, "", note);
    }

    let packed = packed.into_fields();
    let option_count = Literal::usize_unsuffixed(rows.len());
    let type_name = format!("::{}", unraw(&model.input.ident));
    let about = &model.docs;
    let value_types = types.fields.iter().map(|fields| role_item(fields[0], quote!(TYPE)));
    let extras = extras.listed;
    let groups = groups(model);
    let rules = model.rules.iter().map(|rule| self::rule(rule, assignments));
    let tags = model.attrs.tags.iter().flat_map(|tags| &tags.0).map(|DescribedTag { tag, description }| {
        let name = &tag.name;
        quote!((#name, #description))
    });
    let is_validated = model.attrs.validate.is_some();
    let program = program(&model.attrs);
    quote! {
        __private::Table {
            #packed
            option_count: #option_count,
            types: &[#(#value_types),*],
            extras: &[#(#extras),*],
            groups: __private::Cow::Borrowed(&const { __private::number_groups(#option_count, [#(#groups),*]) }),
            rules: &[#(#rules),*],
            tags: &[#(#tags),*],
            declaring_type: ::core::concat!(::core::module_path!(), #type_name),
            about: #about,
            is_validated: #is_validated,
            program: #program,
            defaults: __private::boxed_defaults::<Self>,
        }
    }
}

fn flags(field: &Field<'_>) -> u16 {
    let attrs = &*field.attrs;
    let is_limited = attrs.range.is_some() || attrs.possible_values.is_some();
    let is_computed =
        attrs.default.as_ref().is_some_and(|key| is_limited && literal::Literal::read_all(&key.value.0).is_none());
    let bits = [
        (field.role == Role::Positional, flag::POSITIONAL),
        (field.role == Role::Remainder, flag::REMAINDER),
        (attrs.default.is_some(), flag::HAS_DEFAULT),
        (attrs.hyphen_values.is_present(), flag::HYPHEN_VALUES),
        (attrs.untracked.is_present(), flag::UNTRACKED),
        (attrs.per_function.is_present(), flag::PER_FUNCTION),
        (attrs.experimental.is_present(), flag::EXPERIMENTAL),
        (attrs.deprecated.is_some(), flag::DEPRECATED),
        (attrs.validate.is_some(), flag::VALIDATED),
        (attrs.bare_word.is_present(), flag::BARE_WORD),
        (attrs.omit_false.is_present(), flag::OMIT_FALSE),
        (is_limited, flag::LIMITED),
        (is_computed, flag::UNPROVEN_DEFAULT),
    ];
    let audience = attrs.audience.as_ref().map_or(0, |key| key.value.0);
    bits.iter().fold(audience, |flags, &(is_set, bit)| if is_set { flags | bit } else { flags })
}

/// Whether a parse must know of the option even if no argument has its name.
fn is_notable(field: &Field<'_>, flags: u16) -> bool {
    flags & (flag::UNNAMED | flag::VALIDATED | flag::UNPROVEN_DEFAULT | flag::BARE_WORD) != 0
        || field.attrs.short.is_some()
        || field.attrs.env.is_some()
}

/// The rarer attributes. Options that have the same ones share an entry.
struct Extras {
    listed: Vec<TokenStream>,
    indices: HashMap<String, u16>,
}

impl Extras {
    fn new() -> Self {
        Self { listed: vec![quote!(__private::Extra::NONE)], indices: HashMap::new() }
    }

    fn index_of(&mut self, fields: Vec<TokenStream>) -> u16 {
        if fields.is_empty() {
            return 0;
        }
        let extra = quote!(__private::Extra { #(#fields,)* ..__private::Extra::NONE });
        *self.indices.entry(extra.to_string()).or_insert_with(|| {
            self.listed.push(extra);
            self.listed.len() as u16 - 1
        })
    }
}

fn extra(field: &Field<'_>, assignments: &mut Assignments) -> Vec<TokenStream> {
    let FieldAttrs {
        short,
        value_name,
        range,
        recommended,
        possible_values,
        delimiter,
        bare,
        tags,
        deprecated,
        env,
        ..
    } = &*field.attrs;
    let mut fields = Vec::new();
    let mut set = |name: &str, value: TokenStream| {
        let name = Ident::new(name, Span::call_site());
        fields.push(quote!(#name: #value));
    };
    for (name, key) in [("value_name", value_name), ("deprecated", deprecated), ("variable", env)] {
        if let Some(key) = key {
            set(name, optional(Some(&key.value)));
        }
    }
    if let Some(short) = short {
        set("short", optional(Some(&short.value)));
    }
    if let Some(delimiter) = delimiter {
        set("delimiter", optional(Some(delimiter.value.value() as u8)));
    }
    if range.is_some() || possible_values.is_some() {
        let range =
            optional(range.as_ref().map(|key| literal::range(&key.value.0)).map(|range| quote!(&const { #range })));
        let possible = possible_values.iter().flat_map(|key| &key.value.0).filter_map(literal::Literal::read);
        set("limits", quote!(__private::Limits { range: #range, possible: const { &[#(#possible),*] } }));
    }
    if let Some(recommended) = recommended {
        let range = literal::range(&recommended.value.0);
        set("recommended", quote!(__private::Some(&const { #range })));
    }
    if let Some(bare) = bare {
        set("bare", optional(Some(assignments.add(&field.ident.into(), &bare.value.0))));
    }
    if let Some(tags) = tags {
        let names = tags.value.0.iter().map(|tag| &tag.name);
        set("tags", quote!(&[#(#names),*]));
    }
    if let Docs::Code(help) = &field.docs {
        set("help", optional(Some(help)));
    }
    fields
}

fn groups(model: &Model<'_>) -> Vec<TokenStream> {
    let mut options_before = 0_u16;
    let mut groups = Vec::new();
    for field in model.fields() {
        options_before += u16::from(field.is_option());
        if !field.is_group() {
            continue;
        }
        let is_compound = field.role == Role::Compound;
        let prefix = format!("{}{}", field.name.text, if is_compound { "." } else { "" });
        let (identifier, help) = (&field.identifier, &field.docs);
        let table = role_item(field, quote!(TABLE));
        let flags = flags(field) & flag::INHERITED;
        let deprecated = optional(field.attrs.deprecated.as_ref().map(|key| &key.value));
        groups.push(quote! {
            __private::Group {
                table: #table,
                prefix: #prefix,
                field: #identifier,
                help: #help,
                deprecated: #deprecated,
                flags: #flags,
                is_compound: #is_compound,
                options_before: #options_before,
                first_id: 0,
                end_id: 0,
            }
        });
    }
    groups
}

fn rule(rule: &Rule, assignments: &mut Assignments) -> TokenStream {
    let mut numbered = |Assignment { path, value }: &Assignment| {
        let (number, path) = (assignments.add(path, value), path.dotted());
        quote!((#path, #number))
    };
    let subject = rule.subject().dotted();
    match rule {
        Rule::Preset { condition, settings } => {
            let (condition, settings) = (numbered(condition), settings.iter().map(numbered));
            quote!(__private::Rule::Preset(#condition, &[#(#settings),*]))
        }
        Rule::Implies { settings, .. } => {
            let settings = settings.iter().map(numbered);
            quote!(__private::Rule::Implies(#subject, &[#(#settings),*]))
        }
        Rule::Requires { other, .. } => {
            let other = other.dotted();
            quote!(__private::Rule::Requires(#subject, #other))
        }
        Rule::Conflicts { other, .. } => {
            let other = other.dotted();
            quote!(__private::Rule::Conflicts(#subject, #other))
        }
    }
}

fn program(attrs: &StructAttrs) -> TokenStream {
    let item = |name: &str| Ident::new(name, Span::call_site());
    let syntax = item(attrs.syntax.as_ref().map_or("GNU", |syntax| syntax.0));
    let version = optional(attrs.version.as_ref().map(|version| &version.0));
    let (env_prefix, flags_env) = (optional(attrs.env_prefix.as_ref()), optional(attrs.flags_env.as_ref()));
    let response_files = optional(attrs.response_files.as_ref().map(|key| {
        let quoting = item(if let Override::Explicit(quoting) = &key.value { quoting.0 } else { "HOST" });
        quote!(__private::Quoting::#quoting)
    }));
    quote! {
        __private::Program {
            syntax: &__private::Syntax::#syntax,
            version: #version,
            env_prefix: #env_prefix,
            flags_env: #flags_env,
            response_files: #response_files,
        }
    }
}
