//! The parts of an entry, for the help of another parser.

use super::{Entry, bracketed, members, title, type_name};
use crate::schema::{OptionDescriptor, Role, Schema};
use crate::text::joined;
use crate::value::Container;

/// The heading of the option's struct, unless that is the outermost.
pub(crate) fn heading(schema: &Schema, option: &OptionDescriptor) -> Option<String> {
    let index = option.section();
    (index > 0 && option.role() == Role::Named).then(|| title(schema, index, &schema.sections()[index]))
}

pub(crate) fn value_name(option: &OptionDescriptor) -> String {
    let key = if option.value_type().container() == Container::Map { "key=" } else { "" };
    let unnamed = match option.role() {
        Role::Named if option.value_type().is_switch() => "bool",
        Role::Named => type_name(option),
        _ => option.name(),
    };
    option.value_name().map_or_else(|| [key, unnamed].concat().to_ascii_uppercase(), str::to_owned)
}

/// The summary with its facts, and the whole help with its facts, choices and presets.
pub(crate) fn texts(schema: &Schema, option: &OptionDescriptor) -> [String; 2] {
    let entry = Entry::of_option(schema, option, false);
    let facts = joined(entry.facts.iter().map(|(label, text)| bracketed(label, text)), " ");
    let cases = joined(entry.cases.iter().map(|(case, text)| format!("- {case}: {text}")), "\n");
    let spaced = |parts: &[&str], gap| parts.iter().copied().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(gap);
    [spaced(&[&option.summary(), &facts], " "), spaced(&[entry.help, &cases, &facts], "\n\n")]
}

/// The values worth offering, each with its help. Those of a family are its members.
pub(crate) fn suggestions(schema: &Schema, option: &OptionDescriptor) -> Vec<(String, String)> {
    if option.value_type().is_family() {
        let own_name = |member: &OptionDescriptor| {
            crate::grammar::write::forms::own_name(option, member.name()).map(str::to_owned)
        };
        let named = members(schema, option).filter(|member| !member.takes_unknown());
        return named.filter_map(|member| Some((own_name(member)?, member.summary().into_owned()))).collect();
    }
    option.possible_values().iter().map(|value| (value.to_string(), String::new())).collect()
}
