//! A JSON Schema of the TOML file, in draft 7, which editors know best.
//!
//! Each option and each TOML table is defined once, and every key that leads to it refers to that definition.

mod keys;
mod pattern;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use options_table::name::folded;

use self::keys::{Key, Keys};
use crate::schema::Schema;
use crate::schema::built_in::BuiltIn;
use crate::table::Inherited;
use crate::text::joined;
use crate::value::json::{Json, Text};
use crate::value::{Container, Value};

/// A part of the JSON Schema.
type Node = Value<'static>;

/// Writes a JSON Schema of the program's TOML files, as `--describe-options=json-schema` does.
///
/// An editor uses it to complete keys and values, to show their help, and to mark mistakes. It describes each key alone,
/// so rules between options are left to the program.
///
/// ```
/// # use options_core::{CompilerOptions, render};
/// #[derive(CompilerOptions)]
/// struct Options {
///     #[option(default = 1, range = 1..=64)]
///     jobs: u32,
/// }
///
/// let mut json = Vec::new();
/// render::json_schema(Options::schema(), &mut json)?;
/// assert!(String::from_utf8(json)?.contains(r#"{"type": "integer", "minimum": 1, "maximum": 64}"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the writer fails.
pub fn json_schema(schema: &Schema, mut out: impl Write) -> io::Result<()> {
    let keys = keys::all(schema);
    let mut builder = Builder { schema, keys: &keys, definitions: Vec::new(), places: BTreeMap::new() };
    let root = builder.table("");
    let mut text = String::from("{\"$schema\": \"http://json-schema.org/draft-07/schema#\",\n");
    for (key, node) in &root {
        text.push_str(&format!("{}: {},\n", Text(key), Json(node)));
    }
    let definitions = builder.definitions.iter().enumerate().map(|(at, node)| format!("\n  \"d{at}\": {}", Json(node)));
    writeln!(out, "{text}\"definitions\": {{{}\n}}}}", joined(definitions, ","))
}

/// What a definition is of.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Option(u32),
    BuiltIn(&'static str),
    /// The table whose keys have this prefix.
    Table(String),
}

struct Builder<'a> {
    schema: &'a Schema,
    keys: &'a Keys,
    definitions: Vec<Node>,
    places: BTreeMap<Subject, usize>,
}

impl Builder<'_> {
    /// A reference to the subject's definition, which is made on first use.
    fn refer(&mut self, subject: Subject, define: impl FnOnce(&mut Self) -> Node) -> Node {
        let place = self.places.get(&subject).copied().unwrap_or_else(|| {
            let node = define(self);
            self.definitions.push(node);
            self.definitions.len() - 1
        });
        self.places.insert(subject, place);
        object([("$ref", format!("#/definitions/d{place}").into())])
    }

    /// The table of the keys that start with `prefix`. Any dot in the rest of a key can open another table.
    fn table(&mut self, prefix: &str) -> Vec<(&'static str, Node)> {
        let mut names = BTreeSet::new();
        for rest in self.keys.range(prefix.to_owned()..).map_while(|(name, _)| name.strip_prefix(prefix)) {
            names.extend(rest.match_indices('.').map(|(at, _)| &rest[..at]).chain([rest]));
        }
        let mut alike = BTreeMap::<String, usize>::new();
        names.iter().for_each(|name| *alike.entry(folded(name)).or_default() += 1);

        let (mut exact, mut inexact) = (Vec::new(), Vec::new());
        for name in names {
            let node = self.property(&[prefix, name].concat());
            if alike[&folded(name)] == 1 {
                inexact.push((format!("^{}$", pattern::alike(name)).into(), node.clone()));
            }
            exact.push((name.to_owned().into(), node));
        }
        vec![
            ("type", "object".into()),
            ("properties", Value::Map(exact)),
            ("patternProperties", Value::Map(inexact)),
            ("additionalProperties", false.into()),
        ]
    }

    /// What a full name can be given: a value, a table of longer names, or either.
    fn property(&mut self, name: &str) -> Node {
        let key = self.keys.get(name).copied();
        let value_type = if let Some(Key::Option(option)) = key { Some(option.value_type()) } else { None };
        let may_be_empty = value_type.is_some_and(|it| it.is_compound() || it.is_family());
        let prefix = format!("{name}.");
        let has_keys = self.keys.range(prefix.clone()..).next().is_some_and(|(next, _)| next.starts_with(&prefix));

        let mut forms = Vec::from_iter(key.map(|key| self.value(key)));
        if (has_keys || may_be_empty) && value_type.is_none_or(|it| it.container() != Container::Map) {
            forms.push(self.refer(Subject::Table(prefix.clone()), |this| {
                object(this.table(&prefix).into_iter().chain((!may_be_empty).then(|| ("minProperties", 1.into()))))
            }));
        }
        match key {
            Some(Key::Option(option) | Key::Negated(option)) if option.is(Inherited::RENAMED) => {
                let note = format!("An old name of `{}`.", self.schema.describe(option.id()).name());
                object([("anyOf", Value::List(forms)), ("description", note.into()), ("deprecated", true.into())])
            }
            _ => any_of(forms),
        }
    }

    fn value(&mut self, key: Key) -> Node {
        let schema = self.schema;
        match key {
            Key::Option(option) => {
                self.refer(Subject::Option(option.id()), |_| values::option(schema, schema.describe(option.id())))
            }
            Key::Negated(_) | Key::Lock => object([("const", true.into())]),
            Key::BuiltIn(flag) => self.refer(Subject::BuiltIn(flag.name()), |this| this.built_in(flag)),
            // The keys of a table would be names of their own.
            Key::Ignored(note) => {
                object([("maxProperties", 0.into()), ("description", note.into()), ("deprecated", true.into())])
            }
        }
    }

    fn built_in(&self, flag: BuiltIn) -> Node {
        let repeated = |item: Node| vec![item.clone(), array_of(item)];
        let forms = match flag {
            BuiltIn::Override => repeated(object([("type", "string".into()), ("pattern", "=>".into())])),
            BuiltIn::UnsetOption | BuiltIn::KeepDefault => {
                let names = self.keys.iter().filter(|(_, key)| key.can_be_unset()).map(|(name, _)| name);
                repeated(string(&pattern::either(names.map(|name| pattern::alike(name)))))
            }
            _ => vec![of_type("boolean"), string(&pattern::boolean())],
        };
        object([("anyOf", Value::List(forms))].into_iter().chain(description(flag.flag().help())))
    }
}

fn object(fields: impl IntoIterator<Item = (&'static str, Node)>) -> Node {
    Value::Map(fields.into_iter().map(|(key, node)| (key.into(), node)).collect())
}

fn of_type(name: &'static str) -> Node {
    object([("type", name.into())])
}

/// A string that matches the pattern as a whole.
fn string(pattern: &str) -> Node {
    match pattern {
        pattern::ANY => of_type("string"),
        _ => object([("type", "string".into()), ("pattern", format!("^{pattern}$").into())]),
    }
}

fn array_of(item: Node) -> Node {
    object([("type", "array".into()), ("items", item)])
}

fn any_of(mut forms: Vec<Node>) -> Node {
    match forms.len() {
        0 => false.into(),
        1 => forms.remove(0),
        _ => object([("anyOf", Value::List(forms))]),
    }
}

fn description(help: &str) -> Option<(&'static str, Node)> {
    (!help.is_empty()).then(|| ("description", help.to_owned().into()))
}
