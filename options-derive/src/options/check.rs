//! The mistakes that tokens alone show. Those that need types are in `emit::assertions`.

use std::collections::{HashMap, HashSet};

use options_table::name::MOST_IN_A_STRUCT;
use quote::ToTokens;
use syn::LitStr;
use syn::spanned::Spanned;

use super::attr::{FieldAttrs, FieldPath};
use super::keys;
use super::literal::Literal;
use super::model::{Field, Model, Role, Rule};
use crate::key::{Errors, Key};
use crate::naming::{Claims, Name, hint, unraw};

/// Reports mistakes, and takes what they touch out of the model.
pub(super) fn all(model: &mut Model<'_>, errors: &mut Errors) {
    let tags = declared_tags(model, errors);
    for field in model.fields.iter_mut().flatten().filter(|field| field.role != Role::Faulty) {
        let errors_before = errors.count();
        keys::suit_role(field, errors);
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
    spellings_are_usable(model, errors);
    rules_name_options(model, errors);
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
    let names = model.fields().iter().map(|field| field.names().count()).sum::<usize>() + model.removed.len();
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
        for name in field.names() {
            claims.claim(name, &field.identifier, errors);
        }
    }
    for (name, ..) in &model.removed {
        claims.claim(name, "removed(...)", errors);
    }
}

fn spellings_are_usable(model: &Model<'_>, errors: &mut Errors) {
    let own = model.options().flat_map(|field| field.attrs.spelling.iter().map(move |key| (&key.value, Some(field))));
    let shorthands = model
        .rules
        .iter()
        .filter_map(|rule| if let Rule::Shorthand(it) = rule { Some((&it.word, None)) } else { None });
    let words: Vec<(Name, Option<&Field<'_>>)> =
        own.chain(shorthands).map(|(word, field)| (Name::written(word), field)).collect();
    let shorts: HashMap<String, &Field<'_>> = model
        .options()
        .filter_map(|field| Some((format!("-{}", field.attrs.short.as_ref()?.value.value()), field)))
        .collect();
    let mut claims = Claims::of("spelling");
    for (word, field) in &words {
        claims.claim(word, field.map_or("shorthand(...)", |field| &field.identifier), errors);
        if word.text.len() < 2
            || word.text == "--"
            || word.text.starts_with('@')
            || word.text.contains(char::is_whitespace)
        {
            let advice =
                "a spelling has two or more characters and no white space, is not `--`, and does not start with `@`";
            errors.at(word.span, advice);
        } else if let (Some(field), Some(other)) = (field, shorts.get(&word.text))
            && field.ident != other.ident
        {
            errors.at(word.span, format!("`{}` is the short flag of `{}`; change one", word.text, other.identifier));
        }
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
        let (mut is_sound, mut seen) = (true, HashSet::new());
        for path in rule.paths() {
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
        Some(Role::Flattened | Role::Family) if !goes_deeper => {
            format!("`{first}` is a group; name one of its fields: `{first}.x`")
        }
        Some(Role::Named | Role::Positional | Role::Remainder | Role::Ordered) if goes_deeper => {
            format!("`{first}` has no options inside it; write `{first}` alone")
        }
        Some(_) => return true,
    };
    errors.at(path.first().span(), message);
    false
}
