//! What help, the Markdown reference and the man page all say of an option, in no format yet.

use std::borrow::Cow;

use crate::grammar::write::Writer;
use crate::schema::{Audience, BuiltInFlag, OptionDescriptor, Role, Schema, Section};
use crate::table::Attributes;
use crate::text::Escaped;
use crate::value::{Container, Value, ValueKind};

/// One thing that can be typed.
pub(super) struct Entry<'s> {
    pub(super) short: Option<char>,
    /// `--jobs`, or `<FILE>` for a positional.
    pub(super) name: String,
    /// `=<u32>`.
    pub(super) value: String,
    pub(super) is_sub_option: bool,
    pub(super) help: &'s str,
    /// Labelled facts, such as `("default", "6")`. A mark such as `experimental` has no text.
    pub(super) facts: Vec<(&'static str, String)>,
    /// Choices that have help, and what presets set, each with its text.
    pub(super) cases: Vec<(String, Cow<'static, str>)>,
}

/// Entries under a heading.
pub(super) struct Chapter<'s> {
    pub(super) title: String,
    pub(super) entries: Vec<Entry<'s>>,
}

/// The positionals, then each struct's options, then the built-in flags. Empty chapters are left out.
pub(super) fn chapters<'s>(
    schema: &'s Schema,
    is_full: bool,
    shows_option: &dyn Fn(&OptionDescriptor) -> bool,
    shows_flag: &dyn Fn(&BuiltInFlag) -> bool,
) -> Vec<Chapter<'s>> {
    let titles = schema.sections().iter().enumerate().map(|(index, section)| title(schema, index, section));
    let titles = ["Arguments".to_owned()].into_iter().chain(titles);
    let mut chapters: Vec<Chapter<'_>> = titles.map(|title| Chapter { title, entries: Vec::new() }).collect();
    for option in schema.descriptors().iter().filter(|option| shows_option(option)) {
        let index = if option.role() == Role::Named { 1 + option.section() } else { 0 };
        chapters[index].entries.push(Entry::of_option(schema, option, is_full));
    }
    let flags = schema.built_in_flags().filter(|flag| shows_flag(flag)).map(|flag| Entry::of_flag(schema, flag));
    chapters.push(Chapter { title: "Built-in flags".to_owned(), entries: flags.collect() });
    chapters.retain(|chapter| !chapter.entries.is_empty());
    chapters
}

fn title(schema: &Schema, index: usize, section: &Section) -> String {
    let summary = section.summary();
    if index == 0 || !summary.is_empty() && section.help() == schema.about() {
        return "Options".to_owned();
    }
    if !summary.is_empty() {
        return summary.trim_end_matches(['.', ':']).to_owned();
    }
    let mut name = section.field_name().map_or(section.declaring_type().to_owned(), |field| field.replace('_', " "));
    if let Some(initial) = name.get_mut(..1).filter(|_| section.field_name().is_some()) {
        initial.make_ascii_uppercase();
    }
    name
}

/// What follows the program's name.
pub(crate) fn usage(schema: &Schema) -> String {
    let with_role = |role: Role| schema.descriptors().iter().filter(move |option| option.role() == role);
    let positionals = with_role(Role::Positional).chain(with_role(Role::Remainder)).map(placeholder);
    ["[OPTIONS]".to_owned()].into_iter().chain(positionals).collect::<Vec<_>>().join(" ")
}

/// Sentences on what holds for all options.
pub(super) fn conventions(schema: &Schema) -> Vec<String> {
    let syntax = schema.syntax();
    let has_switches = schema.descriptors().iter().any(|option| option.value_type().is_switch());
    let (on, off) = (syntax.spell_switch("NAME", true), syntax.spell_switch("NAME", false));
    let sentences = [
        has_switches.then(|| format!("A boolean is turned on by {on} and off by {off}.")),
        schema.response_files().map(|_| "@PATH reads more arguments from a file.".to_owned()),
    ];
    let variables = schema.flags_variables().into_iter();
    let variables = variables.map(|variable| format!("The variable {variable} may hold arguments too."));
    sentences.into_iter().flatten().chain(variables).collect()
}

fn placeholder(option: &OptionDescriptor) -> String {
    let name = option.value_name().map_or_else(|| option.name().to_ascii_uppercase(), str::to_owned);
    let more = if option.value_type().is_collection() { "..." } else { "" };
    match option.role() {
        Role::Remainder => format!("[-- {name}...]"),
        _ if option.is_required() => format!("<{name}>"),
        _ => format!("[{name}]{more}"),
    }
}

fn type_name(option: &OptionDescriptor) -> &'static str {
    match (option.value_type().kind(), option.value_type().item_name()) {
        (ValueKind::Path, _) => "path",
        (_, "String" | "Cow<str>" | "OsString") => "text",
        (_, name) => name,
    }
}

impl<'s> Entry<'s> {
    fn of_option(schema: &Schema, option: &'s OptionDescriptor, is_full: bool) -> Self {
        let (syntax, value_type) = (schema.syntax(), option.value_type());
        let (name, value) = match option.role() {
            Role::Named if value_type.is_compound() => (syntax.spell(option.name()), "[:<sub-option>,...]".to_owned()),
            Role::Named if value_type.is_switch() => (syntax.spell_switch(option.name(), true), String::new()),
            Role::Named => (syntax.spell(option.name()), value_form(option)),
            _ => (placeholder(option), String::new()),
        };
        let has_choice_help = option.choices().any(|choice| !choice.help().is_empty());
        let choices = option.choices().filter(|_| has_choice_help).map(|choice| match choice.aliases() {
            [] => (choice.name().to_owned(), choice.help()),
            aliases => (format!("{}, {}", choice.name(), aliases.join(", ")), choice.help()),
        });
        let presets = schema.presets().iter().filter(|preset| preset.option() == option.name()).map(|preset| {
            let condition = match option.short().filter(|_| !value_type.is_switch()) {
                Some(short) => format!("-{short}{}", shown(preset.value())),
                None => setting(schema, option.name(), preset.value()),
            };
            (condition, format!("sets {}", settings(schema, preset.settings())).into())
        });
        Self {
            short: option.short(),
            name,
            value,
            is_sub_option: option.parent().is_some(),
            help: option.help(),
            facts: facts(schema, option, has_choice_help, is_full),
            cases: choices.chain(presets).collect(),
        }
    }

    fn of_flag(schema: &Schema, flag: &'static BuiltInFlag) -> Self {
        let value = match flag.value_name() {
            Some(name) if flag.needs_value() => format!("=<{name}>"),
            Some(name) => format!("[=<{name}>]"),
            None => String::new(),
        };
        let choices = Some(flag.choices().join(", ")).filter(|choices| !choices.is_empty());
        Self {
            short: flag.short(schema),
            name: Writer::Portable.built_in(flag.kind),
            value,
            is_sub_option: false,
            help: flag.help(),
            facts: choices.map(|choices| ("choices", choices)).into_iter().collect(),
            cases: Vec::new(),
        }
    }
}

fn value_form(option: &OptionDescriptor) -> String {
    let container = option.value_type().container();
    let key = if container == Container::Map { "<key>=" } else { "" };
    let mut form = ["=", key, "<", option.value_name().unwrap_or(type_name(option)), ">"].concat();
    form.extend(option.delimiter());
    if container != Container::Single {
        form.push_str("...");
    }
    if option.bare().is_some() { format!("[{form}]") } else { form }
}

fn facts(
    schema: &Schema,
    option: &OptionDescriptor,
    has_choice_help: bool,
    is_full: bool,
) -> Vec<(&'static str, String)> {
    let spelled = |names: &[String]| {
        let spell = |name: &String| match schema.descriptor(name) {
            Some(other) if other.role() != Role::Named => placeholder(other),
            _ => schema.syntax().spell(name),
        };
        Some(names.iter().map(spell).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
    };
    // No `..`: a new attribute must be given a fact here, or be listed with those that help shows elsewhere or not at all.
    #[rustfmt::skip]
    let Attributes {
        role, tags, value_name,
        // Through the descriptor, below.
        variable: _, bare: _, limits: _, recommended: _, deprecated: _, inherited: _, value_type: _, type_index: _,
        // In the entry's name and text.
        short: _, delimiter: _, help: _,
        // Not at all.
        takes_hyphen_values: _, is_bare_word: _, omits_false: _, is_output: _, spellings: _, is_count: _, is_trailing: _, takes_unknown: _, starts_on: _, replaces: _, is_relative_to_file: _, is_validated: _, has_default: _, has_computed_default: _,
    } = option.option.attributes;

    let mark = |is_marked: bool| is_marked.then(String::new);
    let default = option.default_value();
    let is_number = matches!(option.value_type().kind(), ValueKind::Integer | ValueKind::Float);
    let hides_type = value_name.is_some() || *role != Role::Named;
    let possible = if has_choice_help { Vec::new() } else { option.possible_values() };
    let facts = [
        ("experimental", mark(option.is_experimental())),
        ("deprecated", option.deprecated().map(str::to_owned)),
        ("type", (hides_type && (is_number || is_full)).then(|| type_name(option).to_owned())),
        ("default", (!default.is_empty() && !option.is_required()).then(|| default_text(option))),
        ("alone", option.bare().map(shown)),
        ("range", option.range().map(|range| range.to_string())),
        ("recommended", option.recommended().map(|range| range.to_string())),
        ("choices", (!possible.is_empty()).then(|| possible.iter().map(shown).collect::<Vec<_>>().join(", "))),
        ("implies", (!option.implies().is_empty()).then(|| settings(schema, option.implies()))),
        ("requires", spelled(option.requires())),
        ("conflicts with", spelled(option.conflicts_with())),
        ("alias", spelled(option.aliases())),
        ("env", option.variable().map(str::to_owned)),
        ("tags", (is_full && !tags.is_empty()).then(|| tags.join(", "))),
        (option.audience().name(), mark(option.audience() != Audience::User)),
        ("per function", mark(is_full && option.is_per_function())),
        ("untracked", mark(is_full && !option.is_tracked())),
    ];
    facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

/// A fact as help and the man page write it: `[default: 6]`, or `[experimental]`.
pub(super) fn bracketed(label: &str, text: &str) -> String {
    if text.is_empty() { ["[", label, "]"].concat() } else { ["[", label, ": ", text, "]"].concat() }
}

fn default_text(option: &OptionDescriptor) -> String {
    match (option.default_value(), option.delimiter()) {
        (Value::List(items), Some(delimiter)) => {
            items.iter().map(shown).collect::<Vec<_>>().join(delimiter.encode_utf8(&mut [0; 4]))
        }
        (default, _) => shown(default),
    }
}

fn settings(schema: &Schema, settings: &[(String, Value<'_>)]) -> String {
    settings.iter().map(|(name, value)| setting(schema, name, value)).collect::<Vec<_>>().join(" ")
}

/// The arguments that give an option this value.
fn setting(schema: &Schema, name: &str, value: &Value<'_>) -> String {
    let words =
        schema.descriptor(name).into_iter().flat_map(|option| Writer::Native(schema.syntax()).words(option, value));
    words.map(|word| Escaped(&word).to_string()).collect::<Vec<_>>().join(" ")
}

/// A value on one line, in which nothing, empty text and an empty list can be told apart.
pub(super) fn shown(value: &Value<'_>) -> String {
    match value {
        Value::None => "(none)".to_owned(),
        Value::List(_) | Value::Map(_) if value.is_empty() => "(empty)".to_owned(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        _ => {
            let spelling = value.spelling();
            let quote = if spelling.is_empty() || spelling.trim_ascii().len() < spelling.len() { "\"" } else { "" };
            format!("{quote}{}{quote}", Escaped(&spelling))
        }
    }
}
