//! `Options`, and the structs of sub-options.

use heck::ToKebabCase;

use super::code::{Code, Key};
use super::{docs, literal};
use crate::import::identifier::{is_plain, unraw};
use crate::import::model::{Field, Number, Struct, Type, Value};

pub(super) fn options(code: &mut Code, options: &Struct) {
    let mut keys = vec![Key::value("syntax", literal::string("ark"))];
    if !options.tags.is_empty() {
        let described = options.tags.iter().map(|(name, text)| format!("{} = {}", tag(name), literal::string(text)));
        keys.push(Key::List("tags(", described.collect(), ")"));
    }
    declare(code, options, &keys);
}

pub(super) fn compound(code: &mut Code, compound: &Struct) {
    declare(code, compound, &[]);
}

fn declare(code: &mut Code, Struct { ident, description, fields, .. }: &Struct, keys: &[Key]) {
    code.gap();
    docs::write(code, description);
    code.line("#[derive(Clone, Debug, options_core::CompilerOptions)]");
    let lints = [
        fields.iter().any(|field| field.help.is_empty()).then_some("missing_docs"),
        fields.iter().any(may_resemble_a_constant).then_some("clippy::approx_constant"),
    ];
    code.allow(lints.into_iter().flatten());
    code.attribute("options", keys);
    if fields.is_empty() {
        return code.line(format_args!("pub struct {ident} {{}}"));
    }
    code.block(format_args!("pub struct {ident}"), |code| {
        for field in fields {
            code.gap();
            let help = docs::write(code, &field.help);
            code.attribute("option", &keys_of(field, help));
            code.line(format_args!("pub {}: {},", field.ident, type_of(field)));
        }
    });
}

/// Clippy takes `3.14` for pi. Every constant that it knows is below 7, and it needs two decimals to see one.
fn may_resemble_a_constant(field: &Field) -> bool {
    let defaults = field.default.iter().filter_map(|value| if let Value::Number(n) = value { Some(n) } else { None });
    let bounds = field.range.iter().chain(&field.recommended).flatten();
    defaults.chain(bounds).chain(&field.possible_numbers).any(|&number| match number {
        Number::Float(float) => float.abs() < 7.0 && float.abs().to_string().len() >= "3.14".len(),
        Number::Integer(_) => false,
    })
}

fn keys_of(field: &Field, help: Option<Key>) -> Vec<Key> {
    let name = &field.name.text;
    let word = |word: &str| Key::Plain(word.to_owned());
    let list = |open, items: Vec<String>| (!items.is_empty()).then_some(Key::List(open, items, ")"));
    let keys = [
        (unraw(&field.ident).to_kebab_case() != *name).then(|| Key::value("name", literal::string(name))),
        matches!(field.ty, Type::Compound(_)).then(|| word("sub_options")),
        default(field),
        field.range.map(|range| Key::value("range", literal::range(range))),
        list("possible_values(", field.possible_numbers.iter().copied().map(literal::number).collect()),
        field.recommended.map(|range| Key::value("recommended", literal::range(range))),
        field.delimiter.map(|delimiter| Key::value("delimiter", format_args!("{delimiter:?}"))),
        field.has_hyphen_values.then(|| word("hyphen_values")),
        list("tags(", field.tags.iter().map(|name| tag(name)).collect()),
        help,
    ];
    keys.into_iter().flatten().collect()
}

/// Left out where it goes without saying.
fn default(field: &Field) -> Option<Key> {
    match &*field.default {
        [] => None,
        items if field.is_list => Some(Key::List("default = [", items.iter().map(literal::value).collect(), "]")),
        [Value::Bool(false)] => None,
        [Value::Text(text)] if text.is_empty() => None,
        [value, ..] => Some(Key::value("default", literal::value(value))),
    }
}

fn type_of(field: &Field) -> String {
    let mut ty = match &field.ty {
        Type::Bool => "bool".to_owned(),
        Type::Number(number) => number.rust.to_owned(),
        Type::Text => "String".to_owned(),
        Type::Choice(choices) => choices.ident.clone(),
        Type::Compound(compound) => format!("options_core::Compound<{}>", compound.ident),
    };
    if field.is_list {
        ty = format!("Vec<{ty}>");
    }
    if field.is_optional { format!("Option<{ty}>") } else { ty }
}

fn tag(name: &str) -> String {
    if is_plain(name) { name.to_owned() } else { literal::string(name) }
}
