//! Presets, shorthands and values, as the arguments that say the same.

use super::{Entry, Optional, Selection, is_topic, shown};
use crate::grammar::write::Writer;
use crate::schema::{OptionDescriptor, Preset, PresetCondition, Schema, Shorthand};
use crate::text::{Escaped, joined};
use crate::value::{Value, ValueKind};

/// More settings than this are only counted, outside a full description.
const MOST_LISTED: usize = 8;

/// Adds what each preset of an option sets to its entry.
pub(super) fn add_presets(entry: &mut Entry<'_>, schema: &Schema, option: &OptionDescriptor, is_full: bool) {
    for preset in schema.presets().iter().filter(|preset| preset.option() == option.name()) {
        let settings = summed_up(schema, preset.settings(), option.name(), is_full);
        entry.cases.push((conditions(schema, preset), format!("sets {settings}").into()));
    }
}

pub(super) fn shorthands<'s>(schema: &Schema, shows: Selection<'_>) -> Vec<Entry<'s>> {
    let shorthands = schema.shorthands().iter().filter(|shorthand| (shows.shorthand)(shorthand));
    let entry = |shorthand: &Shorthand| Entry {
        name: shorthand.word().to_owned(),
        facts: vec![("sets", summed_up(schema, shorthand.settings(), shorthand.word(), shows.is_full))],
        ..Entry::default()
    };
    shorthands.map(entry).collect()
}

/// When a preset holds: `-O0`, or `-Os or -Oz, with --no-lto`.
fn conditions(schema: &Schema, preset: &Preset) -> String {
    let conditions =
        preset.conditions().iter().filter_map(|it| Some(condition(schema, schema.descriptor(it.option())?, it)));
    joined(conditions, ", with ")
}

fn condition(schema: &Schema, option: &OptionDescriptor, condition: &PresetCondition) -> String {
    let is_level = matches!(option.value_type().kind(), ValueKind::Integer | ValueKind::Choice) && !option.is_count();
    let alternative = |value: &Value<'_>| match option.short() {
        Some(short) if is_level && !value.is_empty() => format!("-{short}{}", shown(value)),
        _ => arguments(schema, option, value),
    };
    match condition.range() {
        Some(range) => format!("{} in {range}", Writer::Native(schema).option(option)),
        None => joined(condition.values().iter().map(alternative), " or "),
    }
}

/// The settings or, if they are many, their number and the search that shows them in full.
fn summed_up(schema: &Schema, all: &[(String, Value<'_>)], search: &str, is_full: bool) -> String {
    if is_full || all.len() <= MOST_LISTED {
        return settings(schema, all);
    }
    // A search ignores dashes, and no topic has them.
    let lead = if is_topic(schema, search) { "--" } else { "" };
    format!("{} options; see --help={lead}{search}", all.len())
}

pub(super) fn settings(schema: &Schema, settings: &[(String, Value<'_>)]) -> String {
    let each = settings.iter().filter_map(|(name, value)| Some(arguments(schema, schema.descriptor(name)?, value)));
    joined(each, " ")
}

/// An option's value on one line. An ordered list is easiest to read as it was typed.
pub(crate) fn value_of(schema: &Schema, option: &OptionDescriptor, value: &Value<'_>) -> String {
    let as_typed =
        schema.linked::<Optional>().arguments.filter(|_| option.value_type().is_ordered() && !value.is_empty());
    as_typed.map_or_else(|| shown(value), |arguments| arguments(schema, option, value))
}

/// The arguments that give an option this value.
pub(super) fn arguments(schema: &Schema, option: &OptionDescriptor, value: &Value<'_>) -> String {
    let words = Writer::Native(schema).words(option, value).into_iter().map(|word| {
        let quote = if word.is_empty() || word.contains(&b' ') { "\"" } else { "" };
        format!("{quote}{}{quote}", Escaped(&word))
    });
    joined(words, " ")
}
