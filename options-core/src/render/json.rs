//! Values and descriptors as JSON, one option a line so that two outputs diff well.

use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::resolved::{OptionSet, Resolved, View};
use crate::schema::{OptionDescriptor, PresetCondition, Role, Schema};
use crate::table::Attributes;
use crate::text::joined;
use crate::value::json::{Exact, Json, Text, has_any, is_large_integer, is_not_finite};
use crate::value::{Choice, Range, Value};

/// Writes the final values and their origins, as `--print-options=json` does.
///
/// ```
/// # use options_core::{CompilerOptions, render};
/// # #[derive(CompilerOptions)]
/// # struct Options { jobs: u32 }
/// let mut json = Vec::new();
/// render::values_json(&Options::from_args(["--jobs=4"])?, &mut json)?;
/// let line = r#""jobs": {"value": 4, "origin": "command-line", "source": "argument 1"}"#;
/// assert!(String::from_utf8(json)?.contains(line));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the writer fails.
pub fn values_json(options: &Resolved<impl OptionSet>, mut out: impl Write) -> io::Result<()> {
    options.view(|view| write_values(view, &mut out))
}

pub(crate) fn write_values(view: View<'_, '_>, out: &mut dyn Write) -> io::Result<()> {
    let mut text = String::from("{\"format\": 1, ");
    #[cfg(feature = "fingerprint")]
    text.push_str(&format!("\"fingerprint\": \"{}\", ", view.fingerprint()));
    let options = view.schema.descriptors().iter().map(|option| {
        let (value, origin) = (view.value(&option.option), view.origin(&option.option));
        let mut entry = Object::default();
        entry.field("value", Json(&value));
        entry.field("origin", Text(&origin.layer().to_string()));
        entry.field("source", Nullable(origin.place().map(ToString::to_string).as_deref().map(Text)));
        if is_lossy(&value) {
            entry.field("lossy", true);
        }
        if has_lossy_number(&value) {
            entry.field("text", Exact(&value));
        }
        format!("\n  {}: {entry}", Text(option.name()))
    });
    text.push_str(&format!("\"options\": {{{}\n}}", joined(options, ",")));
    let overrides = view.record.override_texts().map(String::from_utf8_lossy);
    writeln!(out, "{text}, \"overrides\": {}}}", array(overrides.map(|text| Text(&text).to_string())))
}

/// Writes the descriptors, as `--describe-options=json` does.
///
/// ```
/// # use options_core::{CompilerOptions, render};
/// # #[derive(CompilerOptions)]
/// # struct Options { jobs: u32 }
/// let mut json = Vec::new();
/// render::descriptors_json(Options::schema(), &mut json)?;
/// assert!(String::from_utf8(json)?.contains(r#"{"name": "jobs", "type": "u32", "default": 0,"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the writer fails.
pub fn descriptors_json(schema: &Schema, mut out: impl Write) -> io::Result<()> {
    out.write_all(describe_all(schema).as_bytes())
}

fn describe_all(schema: &Schema) -> String {
    let lines = |options: &mut dyn Iterator<Item = &OptionDescriptor>| {
        let lines: Vec<String> = options.map(|option| format!("\n  {}", describe(option))).collect();
        format!("[{}{}]", lines.join(","), if lines.is_empty() { "" } else { "\n" })
    };
    let shorthands = schema.shorthands().iter().map(|shorthand| {
        let mut entry = Object::default();
        entry.field("word", Text(shorthand.word()));
        entry.value("sets", &settings(shorthand.settings()));
        entry
    });
    let presets = schema.presets().iter().map(|preset| {
        let mut entry = Object::default();
        entry.field("option", Text(preset.option()));
        entry.value("value", preset.value());
        entry.value("sets", &settings(preset.settings()));
        entry.field("conditions", array(preset.conditions().iter().map(describe_condition)));
        entry
    });
    let (mut tags, mut removed) = (Object::default(), Object::default());
    schema.tags().iter().for_each(|tag| tags.field(tag.name(), Text(tag.description())));
    schema.removed().for_each(|(name, note)| removed.field(name, Text(note)));
    let mut all = Object::default();
    all.field("format", 1);
    all.field("syntax", Text(schema.syntax().name()));
    all.field("options", lines(&mut schema.descriptors().iter()));
    all.field("families", lines(&mut schema.families()));
    all.field("variants", lines(&mut schema.declarations().filter(|option| option.list().is_some())));
    all.field("shorthands", array(shorthands));
    all.field("presets", array(presets));
    all.field("tags", tags);
    all.field("removed", removed);
    all.field("ignored", array(schema.ignored().map(Text)));
    format!("{all}\n")
}

fn describe_condition(condition: &PresetCondition) -> Object {
    let mut entry = Object::default();
    entry.field("option", Text(condition.option()));
    entry.value("values", &Value::List(condition.values().to_vec()));
    entry.value("range", &condition.range().map_or(Value::None, ends));
    entry.field("range_excludes_end", condition.range().is_some_and(|range| range.excludes_end()));
    entry
}

fn describe(option: &OptionDescriptor) -> Object {
    let character = |c: Option<char>| Nullable(c.map(|c| Text(&c.to_string()).to_string()));
    let names = |names: &[String]| array(names.iter().map(|name| Text(name)));
    // No `..`: a new attribute must be given a key here.
    #[rustfmt::skip]
    let &Attributes {
        role, short, tags, value_name, takes_hyphen_values, is_bare_word, omits_false, is_validated, is_output,
        spellings, is_count, is_trailing, takes_unknown, replaces, is_relative_to_file,
        // Through the descriptor, below.
        variable: _, delimiter: _, bare: _, limits: _, recommended: _, help: _, deprecated: _, inherited: _, value_type: _, type_index: _,
        starts_on: _, has_default: _, has_computed_default: _,
    } = option.option.attributes;
    let role = match role {
        Role::Named => "named",
        Role::Positional => "positional",
        Role::Remainder => "remainder",
    };
    let mut entry = Object::default();
    entry.field("name", Text(option.name()));
    entry.field("type", Text(&option.value_type().to_string()));
    entry.value("default", option.default_value());
    entry.field("help", Text(option.help()));
    entry.field("declaring_type", Text(option.declaring_type()));
    entry.field("field", Text(option.field_name()));
    entry.field("tags", array(tags.iter().map(|tag| Text(tag))));
    entry.field("audience", Text(option.audience().name()));
    entry.value("possible_values", &Value::List(option.possible_values()));
    entry.value("range", &option.range().map_or(Value::None, ends));
    entry.value("recommended", &option.recommended().map_or(Value::None, ends));
    entry.field("delimiter", character(option.delimiter()));
    entry.field("range_excludes_end", option.range().is_some_and(|range| range.excludes_end()));
    entry.field("role", Text(role));
    entry.field("parent", Nullable(option.parent().map(Text)));
    entry.field("short", character(short));
    entry.field("aliases", names(option.aliases()));
    entry.field("value_name", Nullable(value_name.map(Text)));
    entry.value("bare", option.bare().unwrap_or(&Value::None));
    entry.field("env", Nullable(option.variable().map(Text)));
    entry.field("experimental", option.is_experimental());
    entry.field("deprecated", Nullable(option.deprecated().map(Text)));
    entry.field("tracked", option.is_tracked());
    entry.field("per_function", option.is_per_function());
    entry.value("implies", &settings(option.implies()));
    entry.field("requires", names(option.requires()));
    entry.field("conflicts_with", names(option.conflicts_with()));
    entry.field("required", option.is_required());
    entry.field("validated", is_validated);
    entry.field("hyphen_values", takes_hyphen_values);
    entry.field("bare_word", is_bare_word);
    entry.field("omit_false", omits_false);
    entry.field("output", is_output);
    entry.field("spellings", array(spellings.iter().map(|spelling| Text(spelling))));
    entry.field("family", Nullable(option.family().map(Text)));
    entry.field("list", Nullable(option.list().map(Text)));
    entry.field("ordered", option.value_type().is_ordered());
    entry.field("count", is_count);
    entry.field("trailing", is_trailing);
    entry.field("unknown", takes_unknown);
    entry.field("depends_on", names(option.depends_on()));
    entry.field("renamed_from", names(option.renamed_from()));
    entry.field("replaces", replaces);
    entry.field("relative_to_file", is_relative_to_file);
    entry.field("choices", array(option.choices().map(describe_choice)));
    entry
}

fn describe_choice(choice: &Choice) -> Object {
    let mut entry = Object::default();
    entry.field("name", Text(choice.name()));
    entry.field("help", Text(&choice.help()));
    entry.field("aliases", array(choice.aliases().iter().map(|alias| Text(alias))));
    entry.field("renamed_from", array(choice.renamed_from().iter().map(|old| Text(old))));
    entry.field("experimental", choice.is_experimental());
    entry.field("deprecated", Nullable(choice.deprecated().map(Text)));
    entry
}

fn ends(range: Range) -> Value<'static> {
    Value::List([range.start(), range.end()].map(|end| end.map_or(Value::None, Value::Number)).into())
}

fn settings<'a>(settings: &'a [(String, Value<'a>)]) -> Value<'a> {
    Value::Map(settings.iter().map(|(name, value)| (name.into(), value.clone())).collect())
}

/// JSON's strings are Unicode.
fn is_lossy(value: &Value<'_>) -> bool {
    has_lossy_number(value) || has_any(value, |item| matches!(item, Value::OsText(_)))
}

fn has_lossy_number(value: &Value<'_>) -> bool {
    has_any(value, |item| is_large_integer(item) || is_not_finite(item))
}

fn array(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", joined(items.into_iter().map(|item| item.to_string()), ", "))
}

/// Keeps its keys in the order given.
#[derive(Default)]
struct Object {
    fields: Vec<String>,
    is_lossy: bool,
    /// The exact text of each field that has a number which a reader may get wrong.
    texts: Vec<String>,
}

impl Object {
    fn field(&mut self, key: &str, value: impl Display) {
        self.fields.push(format!("{}: {value}", Text(key)));
    }

    /// A field that JSON may be unable to hold.
    fn value(&mut self, key: &str, value: &Value<'_>) {
        self.field(key, Json(value));
        self.is_lossy |= is_lossy(value);
        self.texts.extend(has_lossy_number(value).then(|| format!("{}: {}", Text(key), Exact(value))));
    }
}

impl Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}{}", self.fields.join(", "), if self.is_lossy { ", \"lossy\": true" } else { "" })?;
        if !self.texts.is_empty() {
            write!(f, ", \"text\": {{{}}}", self.texts.join(", "))?;
        }
        f.write_str("}")
    }
}

struct Nullable<T>(Option<T>);

impl<T: Display> Display for Nullable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("null"),
        }
    }
}
