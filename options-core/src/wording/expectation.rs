//! The note that says what would have been accepted.

use crate::schema::OptionDescriptor;
use crate::schema::built_in::BuiltIn;
use crate::text::{listed, quoted};
use crate::value::{Container, Shape, ValueKind};

pub(super) fn expectation_of_flag(kind: BuiltIn) -> String {
    match (kind.flag().choices(), kind.flag().value_name()) {
        _ if kind == BuiltIn::UnlockExperimental => "expected true or false".to_owned(),
        ([], Some(value_name)) => format!("expected `--{}={value_name}`", kind.name()),
        ([], None) => "it takes no value".to_owned(),
        (choices, _) => format!("expected {}", listed(choices.iter().map(quoted), "or")),
    }
}

pub(super) fn expectation(option: &OptionDescriptor) -> String {
    let value_type = option.value_type();
    let possible = option.possible_values();
    let item = match value_type.kind() {
        _ if value_type.is_family() => {
            return "expected `name`, `no-name` or `name=value`; `help` lists the names".to_owned();
        }
        _ if value_type.shape == Shape::Unit => return "it is written alone".to_owned(),
        _ if value_type.is_ordered() => "`name=value` or `name`, where the name is that of an entry".to_owned(),
        _ if !possible.is_empty() => listed(possible.iter().map(|value| quoted(value.spelling())), "or"),
        ValueKind::Boolean => "true or false (also on/off, yes/no, y/n, 1/0)".to_owned(),
        ValueKind::Integer if value_type.excludes_zero => format!("a non-zero integer{}", span(option)),
        ValueKind::Integer => format!("an integer{}", span(option)),
        ValueKind::Float => format!("a number{}", span(option)),
        ValueKind::Path => "a path".to_owned(),
        _ if matches!(value_type.item_name(), "String" | "Cow<str>" | "OsString") => "text".to_owned(),
        _ => format!("a value of type `{}`", value_type.item_name()),
    };
    let entry = if value_type.container() == Container::Map { "`key=value`, where the value is " } else { "" };
    let split = option.delimiter().map(|delimiter| format!("; `{}` separates items", delimiter.escape_default()));
    format!("expected {entry}{item}{}", split.unwrap_or_default())
}

/// The option's range in words, with its type's where that is open.
fn span(option: &OptionDescriptor) -> String {
    let ranges = || option.range().into_iter().chain(option.value_type().bounds.copied());
    let excludes_end = option.range().is_some_and(|range| range.excludes_end());
    match (ranges().find_map(|range| range.start()), ranges().find_map(|range| range.end())) {
        (Some(start), Some(end)) if excludes_end => format!(" from {start} up to but not including {end}"),
        (Some(start), Some(end)) => format!(" from {start} to {end}"),
        (Some(start), None) => format!(" of at least {start}"),
        (None, Some(end)) if excludes_end => format!(" below {end}"),
        (None, Some(end)) => format!(" of at most {end}"),
        (None, None) => String::new(),
    }
}
