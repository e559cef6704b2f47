//! Presets, shorthands and values, as the arguments that say the same.

use super::{is_topic, shown};
use crate::grammar::write::Writer;
use crate::schema::{OptionDescriptor, Preset, PresetCondition, Schema};
use crate::text::Escaped;
use crate::value::{Value, ValueKind};

/// More settings than this are only counted, outside a full description.
const MOST_LISTED: usize = 8;

/// When a preset holds: `-O0`, or `-Os or -Oz, with --no-lto`.
pub(super) fn conditions(schema: &Schema, preset: &Preset) -> String {
    let conditions =
        preset.conditions().iter().filter_map(|it| Some(condition(schema, schema.descriptor(it.option())?, it)));
    conditions.collect::<Vec<_>>().join(", with ")
}

fn condition(schema: &Schema, option: &OptionDescriptor, condition: &PresetCondition) -> String {
    let is_level = matches!(option.value_type().kind(), ValueKind::Integer | ValueKind::Choice) && !option.is_count();
    let alternative = |value: &Value<'_>| match option.short() {
        Some(short) if is_level && !value.is_empty() => format!("-{short}{}", shown(value)),
        _ => arguments(schema, option, value),
    };
    match condition.range() {
        Some(range) => format!("{} in {range}", Writer::Native(schema).option(option)),
        None => condition.values().iter().map(alternative).collect::<Vec<_>>().join(" or "),
    }
}

/// The settings or, if they are many, their number and the search that shows them in full.
pub(super) fn summed_up(schema: &Schema, all: &[(String, Value<'_>)], search: &str, is_full: bool) -> String {
    if is_full || all.len() <= MOST_LISTED {
        return settings(schema, all);
    }
    // A search ignores dashes, and no topic has them.
    let lead = if is_topic(schema, search) { "--" } else { "" };
    format!("{} options; see --help={lead}{search}", all.len())
}

pub(super) fn settings(schema: &Schema, settings: &[(String, Value<'_>)]) -> String {
    let each = settings.iter().filter_map(|(name, value)| Some(arguments(schema, schema.descriptor(name)?, value)));
    each.collect::<Vec<_>>().join(" ")
}

/// An option's value on one line. An ordered list is easiest to read as it was typed.
pub(crate) fn value_of(schema: &Schema, option: &OptionDescriptor, value: &Value<'_>) -> String {
    if option.value_type().is_ordered() && !value.is_empty() { arguments(schema, option, value) } else { shown(value) }
}

/// The arguments that give an option this value.
fn arguments(schema: &Schema, option: &OptionDescriptor, value: &Value<'_>) -> String {
    let words = Writer::Native(schema).words(option, value).into_iter().map(|word| {
        let quote = if word.is_empty() || word.contains(&b' ') { "\"" } else { "" };
        format!("{quote}{}{quote}", Escaped(&word))
    });
    words.collect::<Vec<_>>().join(" ")
}
