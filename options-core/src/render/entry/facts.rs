//! The labelled facts of an entry, such as its default.

use super::rules::{settings, value_of};
use super::{members, placeholder, shown, type_name};
use crate::grammar::write::Writer;
use crate::grammar::write::forms::{self, Kind};
use crate::schema::{Audience, OptionDescriptor, Role, Schema};
use crate::table::Attributes;
use crate::value::{Choice, Value, ValueKind};

pub(super) fn facts(
    schema: &Schema,
    option: &OptionDescriptor,
    has_choice_help: bool,
    is_full: bool,
) -> Vec<(&'static str, String)> {
    let spelled = |names: &[String]| {
        let spell = |name: &String| match schema.descriptor(name) {
            Some(other) if other.role() != Role::Named => placeholder(other),
            Some(other) if other.name() == name => Writer::Native(schema).alone(other),
            _ => Writer::Native(schema).name(name),
        };
        Some(names.iter().map(spell).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
    };
    // No `..`: a new attribute must be given a fact here, or be listed with those that help shows elsewhere or not at all.
    #[rustfmt::skip]
    let Attributes {
        role, tags, value_name, is_count, is_trailing, takes_unknown, replaces, is_relative_to_file,
        // Through the descriptor, below.
        variable: _, bare: _, limits: _, recommended: _, deprecated: _, spellings: _, inherited: _, value_type: _, type_index: _,
        // In the entry's name and text.
        short: _, delimiter: _, help: _,
        // Not at all.
        takes_hyphen_values: _, is_bare_word: _, omits_false: _, is_output: _, starts_on: _, is_validated: _, has_default: _, has_computed_default: _,
    } = option.option.attributes;

    let mark = |is_marked: bool| is_marked.then(String::new);
    let default = option.default_value();
    let is_number = matches!(option.value_type().kind(), ValueKind::Integer | ValueKind::Float);
    let is_count_from_zero = *is_count && *default == Value::from(0);
    let hides_type = value_name.is_some() || *role != Role::Named;
    let possible = if has_choice_help { Vec::new() } else { option.possible_values() };
    let family = Some(option).filter(|_| option.value_type().is_family());
    let choices = |is_marked: fn(&&Choice) -> bool| {
        let names: Vec<&str> = option.choices().filter(is_marked).map(Choice::name).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    let facts = [
        ("experimental", mark(option.is_experimental())),
        ("deprecated", option.deprecated().map(str::to_owned)),
        ("members", family.map(|family| members(schema, family).count().to_string())),
        ("list", family.map(|family| format!("--help={}", family.name()))),
        ("off", family.and_then(|family| negation(schema, family))),
        ("repeat for more", mark(*is_count)),
        ("takes every word after its first", mark(*is_trailing)),
        ("takes what is not known", mark(*takes_unknown)),
        ("type", (hides_type && family.is_none() && (is_number || is_full)).then(|| type_name(option).to_owned())),
        (
            "default",
            (!default.is_empty() && !option.is_required() && !is_count_from_zero).then(|| default_text(schema, option)),
        ),
        ("alone", option.bare().map(shown)),
        ("range", option.range().map(|range| range.to_string())),
        ("recommended", option.recommended().map(|range| range.to_string())),
        ("choices", (!possible.is_empty()).then(|| possible.iter().map(shown).collect::<Vec<_>>().join(", "))),
        ("experimental choices", choices(|choice| choice.is_experimental())),
        ("deprecated choices", choices(|choice| choice.deprecated().is_some())),
        ("implies", (!option.implies().is_empty()).then(|| settings(schema, option.implies()))),
        ("depends on", spelled(option.depends_on())),
        ("requires", spelled(option.requires())),
        ("conflicts with", spelled(option.conflicts_with())),
        ("alias", spelled(option.aliases())),
        ("also", other_forms(schema, option, is_full)),
        ("once named", spelled(option.renamed_from()).filter(|_| is_full)),
        ("replaces lower layers", mark(is_full && *replaces)),
        ("relative to its file", mark(is_full && *is_relative_to_file)),
        ("env", option.variable().map(str::to_owned)),
        ("tags", (is_full && !tags.is_empty()).then(|| tags.join(", "))),
        (option.audience().name(), mark(option.audience() != Audience::User)),
        ("per function", mark(is_full && option.is_per_function())),
        ("untracked", mark(is_full && !option.is_tracked())),
    ];
    facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

fn default_text(schema: &Schema, option: &OptionDescriptor) -> String {
    match (option.default_value(), option.delimiter()) {
        (Value::List(items), Some(delimiter)) => {
            items.iter().map(shown).collect::<Vec<_>>().join(delimiter.encode_utf8(&mut [0; 4]))
        }
        (default, _) => value_of(schema, option, default),
    }
}

/// The forms that the entry's name does not show. Few people type the full name of an option that has another form.
fn other_forms(schema: &Schema, option: &OptionDescriptor, is_full: bool) -> Option<String> {
    let shows_name = is_full && option.family().is_none();
    let others = forms::forms(schema, option).into_iter().skip(1).filter(|form| match form.kind {
        Kind::Spelling | Kind::Member => true,
        Kind::Short => false,
        Kind::Name => shows_name,
    });
    Some(others.map(|form| form.stem).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

/// How a family's booleans are turned off, if it has any.
fn negation(schema: &Schema, family: &OptionDescriptor) -> Option<String> {
    let has_switches = members(schema, family).any(|member| member.value_type().is_switch());
    has_switches.then(|| Writer::Native(schema).switch(&format!("{}.NAME", family.name()), false))
}
