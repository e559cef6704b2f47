//! What TOML can give one option. It mirrors `source::toml_file`, and random files hold the two together.

use options_table::name::alike;

use super::{Node, any_of, array_of, description, object, of_type, pattern, string};
use crate::schema::{OptionDescriptor, Schema};
use crate::value::json::{has_any, is_not_finite};
use crate::value::{Container, Number, Range, Shape, Value, ValueKind, choice};

/// One value, or one item of a collection.
struct Item {
    /// The forms that have a TOML type of their own, and the strings that an editor should offer.
    forms: Vec<Node>,
    /// Every string.
    pattern: String,
}

impl Item {
    fn new(forms: impl IntoIterator<Item = Node>, pattern: impl Into<String>) -> Self {
        Self { forms: forms.into_iter().collect(), pattern: pattern.into() }
    }

    fn node(&self) -> Node {
        any_of(self.forms.iter().cloned().chain([string(&self.pattern)]).collect())
    }
}

pub(super) fn option(schema: &Schema, option: &OptionDescriptor) -> Node {
    let (value_type, delimiters) = (option.value_type(), option.option.delimiters());
    let item = if value_type.is_ordered() { entry(schema, option) } else { item(schema, option) };
    let alone = |item: &str| string(&delimiters.map_or_else(|| item.to_owned(), |it| pattern::split(item, it)));

    let mut forms = switches(option);
    if value_type.container() == Container::Map {
        let pair = |delimiters| pattern::map_key(delimiters) + &item.pattern;
        let keys = ("propertyNames", string("[^=]*"));
        forms.push(object([("type", "object".into()), keys, ("additionalProperties", item.node())]));
        forms.extend([array_of(string(&pair(None))), alone(&pair(delimiters))]);
    } else {
        forms.extend(item.forms.iter().filter(|_| !value_type.is_ordered()).cloned());
        forms.push(alone(&item.pattern));
        if value_type.is_collection() || !option.option.has_value() {
            forms.push(array_of(item.node()));
        }
    }
    let is_in_toml = !has_any(option.default_value(), |it| matches!(it, Value::None) || is_not_finite(it));
    let note = option.deprecated().map(|note| format!("Deprecated: {note}"));
    let fields = annotations(option.help(), option.is_experimental(), note)
        .chain(is_in_toml.then(|| ("default", option.default_value().clone())));
    object(fields.chain([("anyOf", Value::List(forms))]))
}

fn annotations(
    help: &str,
    is_experimental: bool,
    deprecation: Option<String>,
) -> impl Iterator<Item = (&'static str, Node)> + use<> {
    let unlock = if is_experimental { "It needs `unlock-experimental`." } else { "" };
    let paragraphs = [help, unlock, deprecation.as_deref().unwrap_or("")].into_iter().filter(|text| !text.is_empty());
    let text = paragraphs.collect::<Vec<_>>().join("\n\n");
    description(&text).into_iter().chain(deprecation.map(|_| ("deprecated", true.into())))
}

/// `true` and `false`, for an option that is no boolean but can be used as one.
fn switches(option: &OptionDescriptor) -> Vec<Node> {
    let value_type = option.value_type();
    let is_taken = |on: &bool| match choice::position(value_type.choices(), on.to_string().as_bytes()) {
        _ if value_type.kind() == ValueKind::Boolean => false,
        Some(place) => option.choices().any(|allowed| *allowed == value_type.choices()[place]),
        None => option.option.stands_alone() && (*on || value_type.is_negatable()),
    };
    [true, false].into_iter().filter(is_taken).map(constant).collect()
}

fn constant(value: impl Into<Node>) -> Node {
    object([("const", value.into())])
}

/// A type of the program's own has a grammar of its own, so any string may suit it.
fn item(schema: &Schema, option: &OptionDescriptor) -> Item {
    let (value_type, possible) = (option.value_type(), option.possible_values());
    match (value_type.kind(), value_type.item_name()) {
        _ if value_type.shape == Shape::Unit => Item::new([constant(true)], pattern::padded(&pattern::truth())),
        (ValueKind::Boolean, "bool" | "Compound") => Item::new([of_type("boolean")], pattern::boolean()),
        (ValueKind::Boolean, _) => Item::new([of_type("boolean")], pattern::ANY),
        (ValueKind::Integer, _) => {
            let text = value_type
                .bounds
                .map(|bounds| pattern::integer(bounds.contains((-1).into()), schema.syntax().refuses_leading_zero));
            Item::new([number("integer", option, value_type.bounds.copied())], text.as_deref().unwrap_or(pattern::ANY))
        }
        (ValueKind::Float, "f32") => {
            let finite = Range { start: Some(f32::MIN.into()), end: Some(f32::MAX.into()), excludes_end: false };
            Item::new([number("number", option, Some(finite))], pattern::float())
        }
        (ValueKind::Float, "f64") => Item::new([number("number", option, None)], pattern::float()),
        (ValueKind::Float, _) => Item::new([number("number", option, None)], pattern::ANY),
        (ValueKind::Choice, _) if !value_type.choices().is_empty() => choices(option),
        _ if !possible.is_empty() => {
            let names: Vec<String> = possible.iter().map(ToString::to_string).collect();
            let text = pattern::either(names.iter().map(|name| name_among(name, names.iter().map(String::as_str))));
            Item::new([object([("enum", Value::List(possible))])], pattern::padded(&text))
        }
        (_, "char") => Item::new([], r"[\s\S]"),
        _ => Item::new([], pattern::ANY),
    }
}

/// `bounds` are those of the type.
fn number(json_type: &'static str, option: &OptionDescriptor, bounds: Option<Range>) -> Node {
    let (range, possible) = (option.range(), option.possible_values());
    let tightest = |end: fn(&Range) -> Option<Number>| {
        let declared = range.as_ref().and_then(end).filter(|&it| bounds.is_none_or(|bounds| bounds.contains(it)));
        declared.or(bounds.as_ref().and_then(end)).filter(|it| it.as_f64().is_finite()).map(Value::Number)
    };
    let maximum = if range.is_some_and(|range| range.excludes_end()) { "exclusiveMaximum" } else { "maximum" };
    let fields = [
        Some(("type", json_type.into())),
        tightest(Range::start).map(|start| ("minimum", start)),
        tightest(Range::end).map(|end| (maximum, end)),
        option.value_type().excludes_zero.then(|| ("not", constant(0))),
        (!possible.is_empty()).then_some(("enum", Value::List(possible))),
    ];
    object(fields.into_iter().flatten())
}

fn choices(option: &OptionDescriptor) -> Item {
    let (all, is_set) = (option.value_type().choices(), option.value_type().container() == Container::Set);
    let (mut forms, mut names) = (Vec::new(), Vec::new());
    for choice in option.choices() {
        let note = choice.deprecated().map(|note| format!("Deprecated: {note}"));
        let notes = annotations(&choice.help(), choice.is_experimental(), note);
        forms.push(object([("const", choice.name().into())].into_iter().chain(notes)));
        for name in choice.spellings() {
            forms.extend(as_number(name).map(constant));
            forms.extend(as_number(&format!("-{name}")).filter(|_| is_set).map(constant));
            names.push(name_among(name, all.iter().flat_map(|other| other.spellings())));
        }
    }
    let sign = if is_set { format!("(?:[-+]{})?", pattern::SPACES) } else { String::new() };
    Item::new(forms, pattern::padded(&(sign + &pattern::either(names))))
}

/// The number that is written like this name.
fn as_number(name: &str) -> Option<Node> {
    let number = name.parse::<i64>().map(Number::from).or_else(|_| name.parse::<f64>().map(Number::from)).ok()?;
    (number.as_f64().is_finite() && number.to_string() == name).then_some(Value::Number(number))
}

/// Letter case may differ, unless that is all that tells this name from another.
fn name_among<'n>(name: &str, mut all: impl Iterator<Item = &'n str>) -> String {
    let is_ambiguous = all.any(|other| other != name && alike(other.as_bytes(), name.as_bytes()));
    if is_ambiguous { pattern::exactly(name) } else { pattern::alike(name) }
}

/// An entry of an ordered list: `["library", "m"]`, `["push-state"]`, or the same as a string with `=`.
fn entry(schema: &Schema, list: &OptionDescriptor) -> Item {
    let (mut forms, mut texts) = (Vec::new(), Vec::new());
    let Some(scope) = schema.root().inside(list.option.id()) else { return Item::new(forms, pattern::ANY) };
    let names = (0..scope.table.rows.len()).map(|index| scope.table.name(scope.table.row(index)));
    for (name, variant) in names.clone().filter_map(|name| Some((name, scope.variant(name.as_bytes())?))) {
        let descriptor = schema.describe(variant.id());
        let (value, text) = (item(schema, descriptor), name_among(name, names.clone()));
        let offered = object([("const", name.to_owned().into())].into_iter().chain(description(descriptor.help())));
        forms.push(object([
            ("type", "array".into()),
            ("items", Value::List(vec![any_of(vec![offered, string(&text)]), value.node()])),
            ("minItems", if variant.stands_alone() { 1 } else { 2 }.into()),
            ("maxItems", 2.into()),
        ]));
        texts.push(format!("{text}(?:={}){}", value.pattern, if variant.stands_alone() { "?" } else { "" }));
    }
    Item::new(forms, pattern::either(texts))
}
