//! Values and descriptors as JSON, one option a line so that two outputs diff well.

use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::resolved::{OptionSet, Resolved, View};
use crate::schema::{OptionDescriptor, Role, Schema};
use crate::table::Attributes;
use crate::value::json::{Json, Text};
use crate::value::{Range, Value};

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
        let mut entry = Object::new();
        entry.field("value", Json(&value));
        entry.field("origin", Text(&origin.layer().to_string()));
        entry.field("source", Nullable(origin.place().map(ToString::to_string).as_deref().map(Text)));
        if is_lossy(&value) {
            entry.field("lossy", true);
        }
        format!("\n  {}: {entry}", Text(option.name()))
    });
    text.push_str(&format!("\"options\": {{{}\n}}", options.collect::<Vec<_>>().join(",")));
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
    let options: Vec<String> = schema.descriptors().iter().map(|option| format!("\n  {}", describe(option))).collect();
    let presets = schema.presets().iter().map(|preset| {
        let mut entry = Object::new();
        entry.field("option", Text(preset.option()));
        entry.field("value", Json(preset.value()));
        entry.field("sets", settings(preset.settings()));
        entry
    });
    let (mut tags, mut removed) = (Object::new(), Object::new());
    schema.tags().iter().for_each(|tag| tags.field(tag.name(), Text(tag.description())));
    schema.removed().for_each(|(name, note)| removed.field(name, Text(note)));
    format!(
        "{{\"format\": 1, \"syntax\": {}, \"options\": [{}\n], \"presets\": {}, \"tags\": {tags}, \"removed\": {removed}}}\n",
        Text(schema.syntax().name()),
        options.join(","),
        array(presets),
    )
}

fn describe(option: &OptionDescriptor) -> Object {
    let character = |c: Option<char>| Nullable(c.map(|c| Text(&c.to_string()).to_string()));
    let names = |names: &[String]| array(names.iter().map(|name| Text(name)));
    // No `..`: a new attribute must be given a key here.
    #[rustfmt::skip]
    let &Attributes {
        role, short, tags, value_name, takes_hyphen_values, is_bare_word, omits_false, is_validated, is_output,
        // Through the descriptor, below.
        variable: _, delimiter: _, bare: _, limits: _, recommended: _, help: _, deprecated: _, inherited: _, value_type: _, type_index: _,
        has_default: _, has_computed_default: _,
    } = option.option.attributes;
    let role = match role {
        Role::Named => "named",
        Role::Positional => "positional",
        Role::Remainder => "remainder",
    };
    let mut entry = Object::new();
    entry.field("name", Text(option.name()));
    entry.field("type", Text(&option.value_type().to_string()));
    entry.field("default", Json(option.default_value()));
    entry.field("help", Text(option.help()));
    entry.field("declaring_type", Text(option.declaring_type()));
    entry.field("field", Text(option.field_name()));
    entry.field("tags", array(tags.iter().map(|tag| Text(tag))));
    entry.field("audience", Text(option.audience().name()));
    entry.field("possible_values", array(option.possible_values().iter().map(Json)));
    entry.field("range", Nullable(option.range().map(ends)));
    entry.field("recommended", Nullable(option.recommended().map(ends)));
    entry.field("delimiter", character(option.delimiter()));
    entry.field("range_excludes_end", option.range().is_some_and(|range| range.excludes_end()));
    entry.field("role", Text(role));
    entry.field("parent", Nullable(option.parent().map(Text)));
    entry.field("short", character(short));
    entry.field("aliases", names(option.aliases()));
    entry.field("value_name", Nullable(value_name.map(Text)));
    entry.field("bare", Nullable(option.bare().map(Json)));
    entry.field("env", Nullable(option.variable().map(Text)));
    entry.field("experimental", option.is_experimental());
    entry.field("deprecated", Nullable(option.deprecated().map(Text)));
    entry.field("tracked", option.is_tracked());
    entry.field("per_function", option.is_per_function());
    entry.field("implies", settings(option.implies()));
    entry.field("requires", names(option.requires()));
    entry.field("conflicts_with", names(option.conflicts_with()));
    entry.field("required", option.is_required());
    entry.field("validated", is_validated);
    entry.field("hyphen_values", takes_hyphen_values);
    entry.field("bare_word", is_bare_word);
    entry.field("omit_false", omits_false);
    entry.field("output", is_output);
    entry
}

fn ends(range: Range) -> String {
    array([range.start(), range.end()].map(|end| Json(&end.map_or(Value::None, Value::Number)).to_string()))
}

fn settings(settings: &[(String, Value<'_>)]) -> Object {
    let mut object = Object::new();
    settings.iter().for_each(|(name, value)| object.field(name, Json(value)));
    object
}

/// JSON strings are Unicode, and its numbers finite.
fn is_lossy(value: &Value<'_>) -> bool {
    match value {
        Value::OsText(_) => true,
        Value::Number(number) => !number.as_f64().is_finite(),
        Value::List(items) => items.iter().any(is_lossy),
        Value::Map(entries) => entries.iter().any(|(_, value)| is_lossy(value)),
        Value::None | Value::Bool(_) | Value::Text(_) => false,
    }
}

fn array(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

/// Keeps its keys in the order given, and can hold 128-bit integers, which `serde_json::Value` cannot.
struct Object(String);

impl Object {
    fn new() -> Self {
        Self(String::new())
    }

    fn field(&mut self, key: &str, value: impl Display) {
        use fmt::Write;
        let comma = if self.0.is_empty() { "" } else { ", " };
        write!(self.0, "{comma}{}: {value}", Text(key)).expect("a string takes any text");
    }
}

impl Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.0)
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
