//! TOML files. Keys are option names.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Sources;
use super::file::FileText;
use super::toml_scan::Scanner;
use crate::grammar::read::{Given, Lookup, Reader, Target};
use crate::origin::Layer;
use crate::schema::Schema;
use crate::schema::built_in::{Access, BuiltIn};
use crate::settings::{FileProblem, Location, Problem, SourceProblem};
use crate::table::{Found, OptionRef};
use crate::value::{Container, ValueKind, choice};

/// A key with the tables around it spelled out, so that `[dump] folder` is `dump.folder`.
struct Pair<'t> {
    name: String,
    key: Range<usize>,
    value: &'t Spanned<DeValue<'t>>,
}

/// The key that named each option. A collection can be both emptied with `no-` and given items.
type Seen<'p> = HashMap<(u32, bool), &'p str>;

/// Far above any declared name. It keeps long table names from being copied into each of their keys.
const LONGEST_TABLE_NAME: usize = 1024;

impl Sources<'_> {
    /// Reads these files and then those of `--options-file`, as a layer below all that has been read.
    pub(crate) fn toml_files(&mut self, given: &[PathBuf]) {
        let above = self.reader.checkpoint();
        let named = self.reader.take_named_files();
        for (path, named_at) in
            given.iter().map(|path| (path, &Location::Code)).chain(named.iter().map(|(path, at)| (path, at)))
        {
            self.with_file(path, Layer::File, *named_at, &|sources, file| {
                read(&mut sources.reader, file, &mut sources.files.toml)
            });
        }
        self.reader.move_to_front(above);
    }
}

/// Reads text that is in no file.
pub(crate) fn read_text(reader: &mut Reader<'_>, text: &str) {
    let file = FileText::new(reader, Path::new(""), text, Layer::File);
    read(reader, file, &mut Scanner::default());
}

fn read(reader: &mut Reader<'_>, mut file: FileText, scanner: &mut Scanner) {
    let text = file.text.clone();
    let text = match scanner.scan(&text) {
        Ok(text) => text,
        Err((problem, span)) => return reader.at(file.locate(span)).report(Problem::File(problem)),
    };
    match DeTable::parse(&text) {
        Ok(document) => {
            let mut pairs = Vec::new();
            collect(reader.schema(), document.get_ref(), "", &mut pairs);
            pairs.sort_by_key(|pair| pair.key.start);
            let mut reader = reader.nested(Access::Arguments).in_folder(file.path.parent());
            let mut seen = Seen::new();
            pairs.iter().for_each(|pair| read_pair(&mut reader, pair, &mut file, &mut seen));
        }
        Err(error) => {
            let problem = FileProblem::NotToml { reason: error.message().into() };
            reader.at(file.locate(error.span().unwrap_or(0..0))).report(Problem::File(problem));
        }
    }
}

fn collect<'t>(schema: &Schema, table: &'t DeTable<'t>, prefix: &str, pairs: &mut Vec<Pair<'t>>) {
    for (key, value) in table {
        let name = [prefix, key.get_ref()].concat();
        let holds_options = |inner: &DeTable<'_>| match schema.option_named(name.as_bytes()) {
            Some(option) if option.value_type().container() == Container::Map => false,
            // An empty table has no keys to be unknown, so its own name must be known.
            Some(option) => !inner.is_empty() || option.value_type().is_compound(),
            None => {
                !inner.is_empty()
                    || matches!(schema.root().find(name.as_bytes()), Found::Option(it) if it.value_type().is_family())
            }
        };
        match value.get_ref() {
            DeValue::Table(inner) if name.len() < LONGEST_TABLE_NAME && holds_options(inner) => {
                collect(schema, inner, &format!("{name}."), pairs);
            }
            _ => pairs.push(Pair { name, key: key.span(), value }),
        }
    }
}

fn read_pair<'p>(reader: &mut Reader<'_>, pair: &'p Pair<'_>, file: &mut FileText, seen: &mut Seen<'p>) {
    let Pair { name, key, value } = pair;
    let lookup = reader.at(file.locate(key.clone())).key(name.as_bytes());
    if let Lookup::Plain(Target::Option(option)) | Lookup::Negated(Target::Option(option)) = lookup {
        let empties = matches!(lookup, Lookup::Negated(_)) && option.value_type().is_collection();
        if let Some(first) = seen.insert((option.id(), empties), name) {
            return reader.report(Problem::Source(SourceProblem::NamedTwice {
                option: option.id(),
                first: first.into(),
                second: name.clone(),
            }));
        }
    }
    reader.at(file.locate(value.span()));
    let target = match (lookup, value.get_ref()) {
        (Lookup::Plain(target), _) => target,
        (Lookup::Negated(target), DeValue::Boolean(true)) => return reader.give(target, Given::Negation),
        (Lookup::Negated(target), _) => {
            return reader.refuse_value(name.as_bytes().into(), target, file.text[value.span()].as_bytes());
        }
        (Lookup::Failed(_), _) => return,
    };
    if let (Target::Option(option), DeValue::Boolean(on)) = (target, value.get_ref())
        && let Some(given) = as_switch(&option, *on)
    {
        return reader.give(target, given);
    }
    let (kind, container) = match target {
        // Each of these can be given any number of times.
        Target::Option(option) if !option.has_value() => (option.value_type().kind(), Container::List),
        Target::Option(option) => (option.value_type().kind(), option.value_type().container()),
        Target::BuiltIn(BuiltIn::Override | BuiltIn::UnsetOption | BuiltIn::KeepDefault) => {
            (ValueKind::Text, Container::List)
        }
        Target::BuiltIn(_) => (ValueKind::Boolean, Container::Single),
    };
    let wrong_type = |value: &Spanned<DeValue<'_>>, file: &FileText| {
        let (found, text) = (value.get_ref().type_str(), file.text[value.span()].into());
        Problem::File(FileProblem::WrongTomlType { subject: target, found, text })
    };

    let mut items: Vec<(Option<&str>, &Spanned<DeValue<'_>>)> = match (value.get_ref(), container) {
        (DeValue::Array(array), Container::List | Container::Set | Container::Map) => {
            array.iter().map(|item| (None, item)).collect()
        }
        (DeValue::Table(table), Container::Map) => {
            table.iter().map(|(key, item)| (Some(&**key.get_ref()), item)).collect()
        }
        _ => {
            return match spelling(value, kind, &file.text) {
                Some(text) => reader.give(target, Given::Text(text.as_bytes())),
                None => reader.report(wrong_type(value, file)),
            };
        }
    };
    if items.is_empty() {
        reader.give(target, Given::NoItems);
    }
    items.sort_by_key(|(_, item)| item.span().start);
    for (key, item) in items {
        reader.at(file.locate(item.span()));
        let text = match (target, item.get_ref()) {
            (Target::Option(list), DeValue::Array(pair)) if list.value_type().is_ordered() => {
                entry_spelling(reader.schema(), &list, pair, &file.text)
            }
            _ => spelling(item, kind, &file.text),
        };
        match (key, text) {
            (Some(key), _) if key.contains('=') => {
                reader.report(Problem::File(FileProblem::KeyWithEquals { key: key.into() }))
            }
            (Some(key), Some(text)) => reader.give(target, Given::Item(format!("{key}={text}").as_bytes())),
            (None, Some(text)) => reader.give(target, Given::Item(text.as_bytes())),
            (_, None) => reader.report(wrong_type(item, file)),
        }
    }
}

/// What `true` or `false` says of an option that is no boolean but can be used as one, as Cargo's `strip` can.
fn as_switch(option: &OptionRef, on: bool) -> Option<Given<'static>> {
    let (value_type, word) = (option.value_type(), if on { &b"true"[..] } else { b"false" });
    match on {
        _ if value_type.kind() == ValueKind::Boolean => None,
        _ if choice::position(value_type.choices(), word).is_some() => Some(Given::Text(word)),
        true => option.stands_alone().then_some(Given::Nothing),
        false => (option.stands_alone() && value_type.is_negatable()).then_some(Given::Negation),
    }
}

/// `["library", "m"]` or `["push-state"]`, as the text of an entry.
fn entry_spelling<'t>(
    schema: &Schema,
    list: &OptionRef,
    pair: &'t [Spanned<DeValue<'_>>],
    source: &str,
) -> Option<Cow<'t, str>> {
    let name = pair.first()?.get_ref().as_str().filter(|name| !name.contains('='))?;
    match (&pair[1..], schema.root().inside(list.id())?.variant(name.as_bytes())) {
        ([], _) | ([_], None) => Some(name.into()),
        ([value], Some(variant)) => {
            Some(format!("{name}={}", spelling(value, variant.value_type().kind(), source)?).into())
        }
        _ => None,
    }
}

/// The value in our own grammar, if its TOML type suits the option's kind. A string suits all.
fn spelling<'t>(value: &'t Spanned<DeValue<'_>>, kind: ValueKind, source: &str) -> Option<Cow<'t, str>> {
    match (value.get_ref(), kind) {
        (DeValue::String(text), _) if source[value.span()].contains("\r\n") => {
            // A file saved with CRLF must give the same string, and an escaped `\r` must stay.
            let clean = source[value.span()].replace("\r\n", "\n");
            Some(DeValue::parse(&clean).ok()?.get_ref().as_str().unwrap_or(text).to_owned().into())
        }
        (DeValue::String(text), _) => Some(Cow::Borrowed(text)),
        (DeValue::Boolean(on), ValueKind::Boolean) => Some(on.to_string().into()),
        (DeValue::Integer(integer), ValueKind::Integer | ValueKind::Choice) => Some(integer.to_string().into()),
        (DeValue::Integer(integer), ValueKind::Float) => {
            let decimal = u128::from_str_radix(integer.as_str(), integer.radix());
            Some(decimal.map_or_else(|_| integer.to_string(), |decimal| decimal.to_string()).into())
        }
        (DeValue::Float(float), ValueKind::Float | ValueKind::Choice) => Some(float.as_str().into()),
        _ => None,
    }
}
