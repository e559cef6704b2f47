//! The mistakes that tokens alone show. Those that need types are in `emit::assertions`.

use std::collections::{HashMap, HashSet};

use darling::util::Flag;
use options_table::name::MOST_IN_A_STRUCT;
use proc_macro2::Span;
use quote::ToTokens;
use syn::LitStr;
use syn::spanned::Spanned;

use super::attr::{FieldAttrs, FieldPath};
use super::literal::Literal;
use super::model::{Field, Model, Role};
use crate::key::{Errors, Key};
use crate::naming::{Claims, Name, hint, unraw};

/// Reports mistakes, and takes what they touch out of the model.
pub(super) fn all(model: &mut Model<'_>, errors: &mut Errors) {
    let tags = declared_tags(model, errors);
    for field in model.fields.iter_mut().flatten().filter(|field| field.role != Role::Faulty) {
        let errors_before = errors.count();
        keys_suit_role(field, errors);
        characters_are_usable(&field.attrs, errors);
        possible_values_are_literals(&field.attrs, errors);
        if errors.count() > errors_before {
            field.role = Role::Faulty;
        }
        tags_are_declared(&field.attrs, tags.as_deref(), errors);
    }
    variables_are_usable(model, errors);
    table_fits(model, errors);
    nothing_is_claimed_twice(model, errors);
    rules_name_options(model, errors);
}

fn keys_suit_role(field: &Field<'_>, errors: &mut Errors) {
    use Role::{Compound, Flattened, Named, Positional, Remainder, Skipped};
    const VALUES: &[Role] = &[Named, Positional, Remainder];
    const NAMED: &[Role] = &[Named, Compound];
    const OPTIONS: &[Role] = &[Named, Compound, Positional, Remainder];
    const OPTIONS_AND_GROUPS: &[Role] = &[Named, Compound, Positional, Remainder, Flattened];
    fn key<T>(key: &Option<Key<T>>) -> Option<Span> {
        key.as_ref().map(|key| key.span)
    }
    fn word(flag: &Flag) -> Option<Span> {
        flag.is_present().then(|| flag.span())
    }

    // No `..`: a new key must be given its roles here.
    #[rustfmt::skip]
    let FieldAttrs {
        name, alias, short, value_name, help, default, range, recommended, possible_values, delimiter, bare, tags,
        audience, experimental, deprecated, env, untracked, per_function, implies, requires, conflicts_with, validate,
        output, hyphen_values, bare_word, omit_false, prefix, sub_options, flatten, positional, remainder, skip: _,
    } = &*field.attrs;
    let keys: &[(&str, Option<Span>, &[Role])] = &[
        ("name", key(name), OPTIONS),
        ("alias", alias.first().map(|alias| alias.span), NAMED),
        ("short", key(short), NAMED),
        ("value_name", key(value_name), VALUES),
        ("help", key(help), OPTIONS_AND_GROUPS),
        ("default", key(default), &[Named, Compound, Positional, Remainder, Skipped]),
        ("range", key(range), VALUES),
        ("recommended", key(recommended), VALUES),
        ("possible_values", key(possible_values), VALUES),
        ("delimiter", key(delimiter), &[Named]),
        ("bare", key(bare), &[Named]),
        ("tags", key(tags), OPTIONS),
        ("audience", key(audience), OPTIONS_AND_GROUPS),
        ("experimental", word(experimental), OPTIONS_AND_GROUPS),
        ("deprecated", key(deprecated), OPTIONS_AND_GROUPS),
        ("env", key(env), NAMED),
        ("untracked", word(untracked), OPTIONS_AND_GROUPS),
        ("per_function", word(per_function), &[Named, Compound, Flattened]),
        ("implies", key(implies), NAMED),
        ("requires", key(requires), OPTIONS),
        ("conflicts_with", key(conflicts_with), OPTIONS),
        ("validate", key(validate), OPTIONS),
        ("output", key(output), &[Named, Positional]),
        ("hyphen_values", word(hyphen_values), &[Named]),
        ("bare_word", word(bare_word), &[Named]),
        ("omit_false", word(omit_false), &[Named]),
        ("prefix", key(prefix), &[Flattened]),
        ("sub_options", word(sub_options), &[Compound]),
        ("flatten", word(flatten), &[Flattened]),
        ("positional", word(positional), &[Positional]),
        ("remainder", word(remainder), &[Remainder]),
    ];
    let role_key = match field.role {
        Positional => "positional",
        Remainder => "remainder",
        Compound => "sub_options",
        Flattened => "flatten",
        _ => "skip",
    };
    for &(key, span, roles) in keys {
        match span {
            Some(_) if roles.contains(&field.role) => {}
            Some(span) if field.role == Named => {
                errors.at(span, format!("`{key}` needs `flatten`; add it or use `name`"))
            }
            Some(span) => errors.at(span, format!("`{key}` does not go with `{role_key}`; remove one of them")),
            None => {}
        }
    }
    if let (Some(_), Some(span)) = (bare, word(hyphen_values)) {
        errors.at(span, "an option with `bare` never takes the next word; remove `hyphen_values`");
    }
}

fn characters_are_usable(attrs: &FieldAttrs, errors: &mut Errors) {
    if let Some(Key { value: short, .. }) = &attrs.short {
        let flag = short.value();
        if matches!(flag, '-' | '=') || flag.is_whitespace() || flag.is_control() {
            errors.at(short.span(), format!("{flag:?} cannot be a short flag; use a letter or a digit"));
        }
    }
    if let Some(Key { value: delimiter, .. }) = &attrs.delimiter
        && (delimiter.value() == '"' || !delimiter.value().is_ascii())
    {
        errors.at(delimiter.span(), "a delimiter is an ASCII character other than `\"`, which quotes items");
    }
}

fn possible_values_are_literals(attrs: &FieldAttrs, errors: &mut Errors) {
    let mut seen = HashSet::new();
    for value in attrs.possible_values.iter().flat_map(|key| &key.value.0) {
        match Literal::read(value) {
            None | Some(Literal::Float(_)) => {
                errors.at(value.span(), "a possible value is a string or integer literal")
            }
            Some(literal) if !seen.insert(literal.to_token_stream().to_string()) => {
                errors.at(value.span(), "this possible value is listed twice; remove one");
            }
            Some(_) => {}
        }
    }
}

fn declared_tags(model: &Model<'_>, errors: &mut Errors) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for described in &model.attrs.tags.as_ref()?.0 {
        if names.contains(&described.tag.name) {
            errors.at(described.tag.span, "this tag is described twice; remove one");
        }
        names.push(described.tag.name.clone());
    }
    Some(names)
}

fn tags_are_declared(attrs: &FieldAttrs, declared: Option<&[String]>, errors: &mut Errors) {
    let Some(declared) = declared else { return };
    for tag in attrs.tags.iter().flat_map(|key| &key.value.0).filter(|tag| !declared.contains(&tag.name)) {
        let hint = hint(&tag.name, declared.iter().map(String::as_str));
        errors.at(tag.span, format!("the struct's `tags(...)` does not declare `{}`{hint}", tag.name));
    }
}

fn variables_are_usable(model: &Model<'_>, errors: &mut Errors) {
    let own = model.fields().iter().filter_map(|field| field.attrs.env.as_ref()).map(|key| &key.value);
    let variables = own.chain(&model.attrs.env_prefix).chain(&model.attrs.flags_env);
    for variable in variables.filter(|name: &&LitStr| name.value().is_empty() || name.value().contains(['=', '\0'])) {
        errors.at(variable.span(), "a variable's name cannot be empty or hold `=`");
    }
}

fn table_fits(model: &mut Model<'_>, errors: &mut Errors) {
    let names = model.fields().iter().map(|field| 1 + field.aliases.len()).sum::<usize>() + model.removed.len();
    if names > MOST_IN_A_STRUCT {
        let message = format!("one struct can have at most {MOST_IN_A_STRUCT} names; split it and use `flatten`");
        errors.at(model.input.ident.span(), message);
        model.fields = None;
        model.removed.clear();
    }
}

fn nothing_is_claimed_twice(model: &Model<'_>, errors: &mut Errors) {
    let shorts: Vec<(Name, &str)> = model
        .options()
        .filter_map(|field| {
            let short = &field.attrs.short.as_ref()?.value;
            Some((Name { text: format!("-{}", short.value()), span: short.span() }, &*field.identifier))
        })
        .collect();
    let mut claims = Claims::of("short flag");
    for (short, owner) in &shorts {
        claims.claim(short, owner, errors);
    }
    let mut claims = Claims::of("name");
    for field in model.options() {
        for name in [&field.name].into_iter().chain(&field.aliases) {
            claims.claim(name, &field.identifier, errors);
        }
    }
    for (name, _) in &model.removed {
        claims.claim(name, "removed(...)", errors);
    }
}

/// Only the first field of a path is ours to see. The compiler checks the rest.
fn rules_name_options(model: &mut Model<'_>, errors: &mut Errors) {
    let mut rules = std::mem::take(&mut model.rules);
    if rules.is_empty() || model.fields.is_none() {
        return;
    }
    let fields: HashMap<&str, &Field<'_>> = model.fields().iter().map(|field| (&*field.identifier, field)).collect();
    rules.retain(|rule| {
        let mut is_sound = names_an_option(rule.subject(), &fields, errors);
        let mut seen = HashSet::from([rule.subject().dotted()]);
        for path in rule.objects() {
            is_sound &= names_an_option(path, &fields, errors);
            if !seen.insert(path.dotted()) {
                errors.at(path.span(), format!("this rule already names `{}`; name it once", path.dotted()));
                is_sound = false;
            }
        }
        is_sound
    });
    model.rules = rules;
}

fn names_an_option(path: &FieldPath, fields: &HashMap<&str, &Field<'_>>, errors: &mut Errors) -> bool {
    let first = unraw(path.first());
    let goes_deeper = path.0.len() > 1;
    let message = match fields.get(&*first).map(|field| field.role) {
        None => format!("this struct has no field `{first}`{}", hint(&first, fields.keys().copied())),
        Some(Role::Faulty) => return false,
        Some(Role::Skipped) => format!("`{first}` is no option; remove its `skip`"),
        Some(Role::Flattened) if !goes_deeper => format!("`{first}` is a group; name one of its fields: `{first}.x`"),
        Some(Role::Named | Role::Positional | Role::Remainder) if goes_deeper => {
            format!("`{first}` has no options inside it; write `{first}` alone")
        }
        Some(_) => return true,
    };
    errors.at(path.first().span(), message);
    false
}
