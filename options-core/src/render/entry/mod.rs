//! What help, the Markdown reference and the man page all say of an option, in no format yet.

#[cfg(feature = "clap")]
pub(crate) mod embedded;
mod facts;
mod rules;

use std::borrow::Cow;

use options_table::name::alike;

use self::facts::facts;
pub(super) use self::rules::value_of;
use crate::grammar::write::Writer;
use crate::grammar::write::forms::{self, Kind};
use crate::schema::{Audience, BuiltInFlag, OptionDescriptor, Role, Schema, Section, Shorthand};
use crate::text::Escaped;
use crate::value::{Container, Value, ValueKind};

pub(super) const AUDIENCES: [Audience; 3] = [Audience::User, Audience::Expert, Audience::Debug];

/// One thing that can be typed.
pub(super) struct Entry<'s> {
    pub(super) short: Option<char>,
    /// `--jobs`, or `<FILE>` for a positional.
    pub(super) name: String,
    /// `=<u32>`.
    pub(super) value: String,
    pub(super) is_positional: bool,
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

/// What a page shows.
#[derive(Clone, Copy)]
pub(super) struct Selection<'a> {
    /// Whether entries say all that there is to say.
    pub(super) is_full: bool,
    pub(super) option: &'a dyn Fn(&OptionDescriptor) -> bool,
    pub(super) shorthand: &'a dyn Fn(&Shorthand) -> bool,
    pub(super) flag: &'a dyn Fn(&BuiltInFlag) -> bool,
}

impl Selection<'_> {
    pub(super) const ALL: Self = Self { is_full: true, option: &|_| true, shorthand: &|_| true, flag: &|_| true };
    pub(super) const NONE: Self = Self { is_full: false, option: &|_| false, shorthand: &|_| false, flag: &|_| false };
}

/// The positionals, each struct's options and ordered lists, the shorthands and the built-in flags.
///
/// Empty chapters are left out.
pub(super) fn chapters<'s>(schema: &'s Schema, shows: Selection<'_>) -> Vec<Chapter<'s>> {
    let chapter = |title: String| Chapter { title, entries: Vec::new() };
    let mut arguments = chapter("Arguments".to_owned());
    // For each section, its own chapter and then one for each of its ordered lists.
    let sections = schema.sections().iter().enumerate();
    let mut sections: Vec<_> = sections.map(|(index, section)| vec![chapter(title(schema, index, section))]).collect();
    for option in schema.declarations().filter(|option| option.list().is_none()) {
        let section = &mut sections[option.section()];
        let mut index = 0;
        if option.value_type().is_ordered() {
            index = section.len();
            section.push(chapter(heading(&option.summary(), option.field_name()) + ", in the order given"));
        }
        for option in [option].into_iter().chain(schema.variants(option)).filter(|option| (shows.option)(option)) {
            let chapter = if option.role() == Role::Named { &mut section[index] } else { &mut arguments };
            chapter.entries.push(Entry::of_option(schema, option, shows.is_full));
        }
    }
    let shorthands = schema.shorthands().iter().filter(|shorthand| (shows.shorthand)(shorthand));
    let shorthands = shorthands.map(|shorthand| Entry::of_shorthand(schema, shorthand, shows.is_full));
    let flags = schema.built_in_flags().filter(|flag| (shows.flag)(flag)).map(|flag| Entry::of_flag(schema, flag));
    let last = [
        Chapter { title: "Shorthands".to_owned(), entries: shorthands.collect() },
        Chapter { title: "Built-in flags".to_owned(), entries: flags.collect() },
    ];
    let all = [arguments].into_iter().chain(sections.into_iter().flatten()).chain(last);
    all.filter(|chapter| !chapter.entries.is_empty()).collect()
}

/// What can be typed directly in a family.
pub(super) fn members<'s>(
    schema: &'s Schema,
    family: &'s OptionDescriptor,
) -> impl Iterator<Item = &'s OptionDescriptor> {
    schema.declarations().filter(|option| option.family() == Some(family.name()) && !option.value_type().is_ordered())
}

/// Whether `--help=WORD` is something other than a search.
fn is_topic(schema: &Schema, word: &str) -> bool {
    let (families, tags) = (schema.families().map(|it| it.name()), schema.tags().iter().map(|it| it.name()));
    let mut topics = families.chain(["all"]).chain(AUDIENCES.map(Audience::name));
    let is_word = |topic: &str| alike(topic.as_bytes(), word.as_bytes());
    topics.any(is_word) || tags.into_iter().any(is_word)
}

fn title(schema: &Schema, index: usize, section: &Section) -> String {
    let summary = section.summary();
    if index == 0 || !summary.is_empty() && section.help() == schema.about() {
        return "Options".to_owned();
    }
    match section.field_name() {
        None if summary.is_empty() => section.declaring_type().to_owned(),
        field => heading(&summary, field.unwrap_or("")),
    }
}

fn heading(summary: &str, field: &str) -> String {
    if !summary.is_empty() {
        return summary.trim_end_matches(['.', ':']).to_owned();
    }
    let mut name = field.replace('_', " ");
    if let Some(initial) = name.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    name
}

/// What follows the program's name.
pub(crate) fn usage(schema: &Schema) -> String {
    let with_role = |role: Role| schema.declarations().filter(move |option| option.role() == role);
    let positionals = with_role(Role::Positional).chain(with_role(Role::Remainder)).map(placeholder);
    ["[OPTIONS]".to_owned()].into_iter().chain(positionals).collect::<Vec<_>>().join(" ")
}

/// Sentences on what holds for all options.
pub(super) fn conventions(schema: &Schema) -> Vec<String> {
    let syntax = schema.syntax();
    let is_boolean = |option: &OptionDescriptor| option.value_type().is_switch() && option.value_type().is_negatable();
    let has_switches = schema.declarations().any(|option| is_boolean(option) && option.family().is_none());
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
    let more = if option.option.takes_many() { "..." } else { "" };
    match option.role() {
        Role::Remainder => format!("[-- {name}...]"),
        _ if option.is_trailing() => format!("[{name}...]"),
        _ if option.is_required() => format!("<{name}>"),
        _ => format!("[{name}]{more}"),
    }
}

fn type_name(option: &OptionDescriptor) -> &'static str {
    match (option.value_type().kind(), option.value_type().item_name()) {
        _ if option.value_type().is_family() => "setting",
        _ if option.value_type().is_ordered() => "entry",
        (ValueKind::Path, _) => "path",
        (_, "String" | "Cow<str>" | "OsString") => "text",
        (_, name) => name,
    }
}

impl<'s> Entry<'s> {
    fn of_option(schema: &Schema, option: &'s OptionDescriptor, is_full: bool) -> Self {
        let (form, value_type) = (forms::usual(schema, option), option.value_type());
        let short = option.short().filter(|_| form.kind != Kind::Short);
        let (name, value) = match (option.role(), form.joint) {
            (Role::Named, _) if option.takes_unknown() => {
                let family = schema.families().find(|family| Some(family.name()) == option.family());
                (family.map_or("-".to_owned(), |it| forms::opening(schema, it).head()), "<other>".to_owned())
            }
            (Role::Named, Some(_)) if value_type.is_compound() => (form.stem, "[:<sub-option>,...]".to_owned()),
            (Role::Named, Some(joint)) if !value_type.is_switch() && !option.is_count() => {
                (form.stem, value_form(option, joint))
            }
            (Role::Named, _) => (form.alone, String::new()),
            _ => (placeholder(option), String::new()),
        };
        let has_choice_help = option.choices().any(|choice| !choice.help().is_empty());
        let choices = option.choices().filter(|_| has_choice_help).map(|choice| match choice.aliases() {
            [] => (choice.name().to_owned(), choice.help()),
            aliases => (format!("{}, {}", choice.name(), aliases.join(", ")), choice.help()),
        });
        let presets = schema.presets().iter().filter(|preset| preset.option() == option.name()).map(|preset| {
            let settings = rules::summed_up(schema, preset.settings(), option.name(), is_full);
            (rules::conditions(schema, preset), format!("sets {settings}").into())
        });
        Self {
            short,
            is_positional: option.role() != Role::Named,
            name,
            value,
            is_sub_option: option.parent().is_some(),
            help: option.help(),
            facts: facts(schema, option, has_choice_help, is_full),
            cases: choices.chain(presets).collect(),
        }
    }

    fn of_shorthand(schema: &Schema, shorthand: &Shorthand, is_full: bool) -> Self {
        Self {
            short: None,
            name: shorthand.word().to_owned(),
            value: String::new(),
            is_positional: false,
            is_sub_option: false,
            help: "",
            facts: vec![("sets", rules::summed_up(schema, shorthand.settings(), shorthand.word(), is_full))],
            cases: Vec::new(),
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
            is_positional: false,
            name: Writer::Portable.built_in(flag.kind),
            value,
            is_sub_option: false,
            help: flag.help(),
            facts: choices.map(|choices| ("choices", choices)).into_iter().collect(),
            cases: Vec::new(),
        }
    }
}

fn value_form(option: &OptionDescriptor, joint: &str) -> String {
    let container = option.value_type().container();
    let key = if container == Container::Map { "<key>=" } else { "" };
    let mut form = [joint, key, "<", option.value_name().unwrap_or(type_name(option)), ">"].concat();
    form.extend(option.delimiter());
    if container != Container::Single || option.delimiter().is_some() {
        form.push_str("...");
    }
    if option.bare().is_some() { format!("[{form}]") } else { form }
}

/// A fact as help and the man page write it: `[default: 6]`, or `[experimental]`.
pub(super) fn bracketed(label: &str, text: &str) -> String {
    if text.is_empty() { ["[", label, "]"].concat() } else { ["[", label, ": ", text, "]"].concat() }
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
