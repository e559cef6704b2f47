//! The struct's static table.

use darling::util::Override;
use options_table::index::field_key;
use options_table::{Row, RowKind};
use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use syn::{Ident, LitStr};

use super::assignments::Assignments;
use super::attributes::{self, Attributes, Distinct};
use super::packed::Packed;
use super::types::{Types, role_item};
use super::uses;
use crate::docs::Docs;
use crate::naming::unraw;
use crate::options::attr::{Assignment, Condition, DescribedTag, FieldPath, Shorthand, StructAttrs, Test};
use crate::options::literal;
use crate::options::model::{Model, Role, Rule};
use crate::tokens::optional;

pub(super) fn emit(model: &Model<'_>, types: &Types<'_>, assignments: &mut Assignments) -> TokenStream {
    let mut distinct = Distinct::default();
    let mut packed = Packed::default();
    let mut rows = Vec::new();
    for ((option, field), &(type_index, slot)) in (0..).zip(model.options()).zip(&types.places) {
        let attributes @ Attributes { is_planned, .. } = Attributes::of(field, assignments);
        let kind = if field.is_unnamed() { RowKind::Positional } else { RowKind::Name };
        let attributes = distinct.index_of(attributes, types, type_index);
        let slot = if model.is_enum { option } else { slot };
        let row = Row { option, slot, attributes, kind, ..Row::default() };
        let help = if let Docs::Text(help) = &field.docs { help } else { "" };
        packed.add_option(row, &field.name.text, &field.identifier, help, is_planned);
        rows.push(row);
    }
    for (field, &row) in model.options().zip(&rows) {
        for (kind, names) in [(RowKind::Alias, &field.aliases), (RowKind::Renamed, &field.old_names)] {
            names.iter().for_each(|name| packed.add_name(Row { kind, ..row }, &name.text, "", ""));
        }
    }
    for (name, note, is_ignored) in &model.removed {
        let kind = if *is_ignored { RowKind::Ignored } else { RowKind::Removed };
        packed.add_name(Row { kind, ..Row::default() }, &name.text, "", note);
    }

    let packed = packed.into_fields();
    let option_count = Literal::usize_unsuffixed(rows.len());
    let type_name = format!("::{}", unraw(&model.input.ident));
    let about = &model.docs;
    let attributes = distinct.listed;
    let groups = groups(model);
    let rules = model.rules.iter().map(|rule| self::rule(rule, assignments));
    let tags = model.attrs.tags.iter().flat_map(|tags| &tags.0).map(|DescribedTag { tag, description }| {
        let name = &tag.name;
        quote!((#name, #description))
    });
    let is_validated = model.attrs.validate.is_some();
    let own_uses = uses::emit(model);
    let defaults = if model.is_enum { quote!(boxed_list) } else { quote!(boxed_defaults) };
    let program = program(&model.attrs);
    quote! {
        __private::Table {
            #packed
            option_count: #option_count,
            attributes: &[#(#attributes),*],
            groups: __private::Cow::Borrowed(&const { __private::number_groups(#option_count, [#(#groups),*]) }),
            rules: &[#(#rules),*],
            tags: &[#(#tags),*],
            declaring_type: ::core::concat!(::core::module_path!(), #type_name),
            about: #about,
            is_validated: #is_validated,
            own_uses: #own_uses,
            program: #program,
            defaults: __private::#defaults::<Self>,
        }
    }
}

fn groups(model: &Model<'_>) -> Vec<TokenStream> {
    let mut options_before = 0_u16;
    let mut groups = Vec::new();
    for field in model.fields() {
        let own_row = options_before;
        options_before += u16::from(field.is_option());
        if !field.is_group() {
            continue;
        }
        let names = [&field.name].into_iter().chain(&field.aliases);
        let prefixes: Vec<String> = match field.role {
            Role::Compound | Role::Family => names.map(|name| format!("{}.", name.text)).collect(),
            Role::Ordered => vec![model.attrs.prefix.as_ref().map(LitStr::value).unwrap_or_default()],
            _ => vec![field.name.text.clone()],
        };
        let old_prefixes =
            field.old_names.iter().filter(|_| field.role != Role::Ordered).map(|old| format!("{}.", old.text));
        let (identifier, key, help) = (&field.identifier, field_key(&field.identifier), &field.docs);
        let table = role_item(field, quote!(TABLE));
        let inherited = attributes::inherited(field).unwrap_or_else(|| quote!(__private::Inherited::NONE));
        let deprecated = optional(field.attrs.deprecated.as_ref().map(|key| &key.value));
        let holder = optional(field.is_option().then_some(own_row));
        groups.push(quote! {
            __private::Group {
                table: #table,
                prefixes: &[#(#prefixes),*],
                old_prefixes: &[#(#old_prefixes),*],
                field: #identifier,
                field_key: #key,
                help: #help,
                deprecated: #deprecated,
                inherited: #inherited,
                holder: #holder,
                options_before: #options_before,
                first_id: 0,
                end_id: 0,
            }
        });
    }
    groups
}

fn rule(rule: &Rule, assignments: &mut Assignments) -> TokenStream {
    let numbered = |Assignment { path, value }: &Assignment| {
        let (number, path) = (assignments.add(path, value), path.keys());
        quote!((#path, #number))
    };
    let settings: Vec<TokenStream> = rule.settings().iter().map(numbered).collect();
    let pair = |name: TokenStream, option: &FieldPath, other: &FieldPath| {
        let (option, other) = (option.keys(), other.keys());
        quote!(__private::Rule::#name(#option, #other))
    };
    match rule {
        Rule::Preset(preset) => {
            let conditions = preset.conditions.iter().map(|it| condition(it, assignments));
            quote!(__private::Rule::Preset(&[#(#conditions),*], &[#(#settings),*]))
        }
        Rule::Shorthand(Shorthand { word, .. }) => quote!(__private::Rule::Shorthand(#word, &[#(#settings),*])),
        Rule::Implies { trigger, .. } => {
            let trigger = trigger.keys();
            quote!(__private::Rule::Implies(#trigger, &[#(#settings),*]))
        }
        Rule::Requires { option, other } => pair(quote!(Requires), option, other),
        Rule::Conflicts { option, other } => pair(quote!(Conflicts), option, other),
        Rule::Depends { option, other } => pair(quote!(Depends), option, other),
    }
}

fn condition(Condition { path, test }: &Condition, assignments: &mut Assignments) -> TokenStream {
    let keys = path.keys();
    match test {
        Test::OneOf(values) => {
            let numbers = values.iter().map(|value| assignments.add(path, value));
            quote!((#keys, __private::Test::OneOf(&[#(#numbers),*])))
        }
        Test::Within(range) => {
            let range = literal::range(range);
            quote!((#keys, __private::Test::Within(&const { #range })))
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
