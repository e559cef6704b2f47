//! What help, the Markdown reference and the man page all say of an option, in no format yet.

#[cfg(feature = "clap")]
pub(crate) mod embedded;
mod facts;
mod rules;

use std::borrow::Cow;
use std::iter;

use options_table::name::alike;

use self::facts::{Facts, facts};
pub(super) use self::rules::value_of;
use crate::grammar::write::Writer;
use crate::grammar::write::forms::{self, Kind};
use crate::schema::{Audience, BuiltInFlag, OptionDescriptor, Role, Schema, Section, Shorthand};
use crate::table::Uses;
use crate::text::{Escaped, joined};
use crate::value::{Container, Value, ValueKind};

pub(super) const AUDIENCES: [Audience; 3] = [Audience::User, Audience::Expert, Audience::Debug];

/// What is said of only some programs.
pub(crate) struct Optional {
    rule_facts: Option<fn(&mut Facts<'_>)>,
    add_presets: Option<fn(&mut Entry<'_>, &Schema, &OptionDescriptor, bool)>,
    shorthands: Option<fn(&Schema, Selection<'_>) -> Vec<Entry<'static>>>,
    family_facts: Option<fn(&mut Facts<'_>)>,
    other_forms: Option<fn(&mut Facts<'_>)>,
    arguments: Option<fn(&Schema, &OptionDescriptor, &Value<'_>) -> String>,
}

impl Optional {
    pub(crate) const fn of(uses: Uses) -> Self {
        Self {
            rule_facts: uses.link(Uses::RULES, |facts| facts.rules()),
            add_presets: uses.link(Uses::RULES, rules::add_presets),
            shorthands: uses.link(Uses::RULES, rules::shorthands),
            family_facts: uses.link(Uses::FORMS, |facts| facts.family()),
            other_forms: uses.link(Uses::FORMS, |facts| facts.other_forms()),
            arguments: uses.link(Uses::FORMS, rules::arguments),
        }
    }
}

/// One thing that can be typed.
#[derive(Default)]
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
    let (mut chapters, mut arguments) = (Vec::new(), chapter("Arguments".to_owned()));
    // Each section has a chapter, and then one for each of its ordered lists. `ends` has the place after the last.
    let mut ends = Vec::new();
    for (index, section) in schema.sections().iter().enumerate() {
        chapters.push(chapter(title(schema, index, section)));
        ends.push(index + 1);
    }
    for option in schema.declarations().filter(|option| option.list().is_none()) {
        let mut place = option.section().checked_sub(1).map_or(0, |previous| ends[previous]);
        if option.value_type().is_ordered() {
            place = ends[option.section()];
            chapters.insert(place, chapter(heading(&option.summary(), option.field_name()) + ", in the order given"));
            ends[option.section()..].iter_mut().for_each(|end| *end += 1);
        }
        for option in iter::once(option).chain(schema.variants(option)).filter(|option| (shows.option)(option)) {
            let chapter = if option.role() == Role::Named { &mut chapters[place] } else { &mut arguments };
            chapter.entries.push(Entry::of_option(schema, option, shows.is_full));
        }
    }
    chapters.insert(0, arguments);
    if let Some(shorthands) = schema.linked::<Optional>().shorthands {
        chapters.push(Chapter { title: "Shorthands".to_owned(), entries: shorthands(schema, shows) });
    }
    let mut flags = chapter("Built-in flags".to_owned());
    for flag in schema.built_in_flags().filter(|flag| (shows.flag)(flag)) {
        flags.entries.push(Entry::of_flag(schema, flag));
    }
    chapters.push(flags);
    chapters.retain(|chapter| !chapter.entries.is_empty());
    chapters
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
    let mut usage = "[OPTIONS]".to_owned();
    for role in [Role::Positional, Role::Remainder] {
        for option in schema.declarations().filter(|option| option.role() == role) {
            usage.extend([" ", &placeholder(option)]);
        }
    }
    usage
}

/// Sentences on what holds for all options.
pub(super) fn conventions(schema: &Schema) -> String {
    let mut sentences = Vec::new();
    let is_boolean = |option: &OptionDescriptor| option.value_type().is_switch() && option.value_type().is_negatable();
    if schema.declarations().any(|option| is_boolean(option) && option.family().is_none()) {
        let (on, off) = (schema.syntax().spell_switch("NAME", true), schema.syntax().spell_switch("NAME", false));
        sentences.push(format!("A boolean is turned on by {on} and off by {off}."));
    }
    if schema.response_files().is_some() {
        sentences.push("@PATH reads more arguments from a file.".to_owned());
    }
    for variable in schema.flags_variables() {
        sentences.push(format!("The variable {variable} may hold arguments too."));
    }
    joined(sentences, " ")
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
        let mut entry = Self {
            short,
            is_positional: option.role() != Role::Named,
            name,
            value,
            is_sub_option: option.parent().is_some(),
            help: option.help(),
            facts: facts(schema, option, has_choice_help, is_full),
            cases: Vec::new(),
        };
        for choice in option.choices().filter(|_| has_choice_help) {
            let mut names = choice.name().to_owned();
            choice.aliases().iter().for_each(|alias| names.extend([", ", alias]));
            entry.cases.push((names, choice.help()));
        }
        if let Some(add) = schema.linked::<Optional>().add_presets {
            add(&mut entry, schema, option, is_full);
        }
        entry
    }

    fn of_flag(schema: &Schema, flag: &'static BuiltInFlag) -> Self {
        let value = match flag.value_name() {
            Some(name) if flag.needs_value() => format!("=<{name}>"),
            Some(name) => format!("[=<{name}>]"),
            None => String::new(),
        };
        let facts = match flag.choices() {
            [] => Vec::new(),
            choices => vec![("choices", joined(choices.iter().map(|&choice| choice.to_owned()), ", "))],
        };
        let name = Writer::Portable.built_in(flag.kind);
        Self { short: flag.short(schema), name, value, help: flag.help(), facts, ..Self::default() }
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
#[inline(never)]
pub(super) fn bracketed(label: &str, text: &str) -> String {
    if text.is_empty() { format!("[{label}]") } else { format!("[{label}: {text}]") }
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
