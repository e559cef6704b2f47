//! TOML files. Keys are option names.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Reader;
use super::file::Text;
use super::mention::{Lookup, Target, Written};
use crate::error::{Mistake, MistakeKind};
use crate::origin::Layer;
use crate::resolve::{Input, Mark, expectation};
use crate::schema::built_in::{Access, Purpose};
use crate::sort;
use crate::text::{clipped, quoted};
use crate::value::{Container, ValueKind};

/// A key with the tables around it spelled out, so that `[dump] folder` is `dump.folder`.
struct Entry<'t> {
    name: String,
    key: Range<usize>,
    value: &'t Spanned<DeValue<'t>>,
}

/// Far above any declared name. It keeps long table names from being copied into each of their keys.
const LONGEST_TABLE_NAME: usize = 1024;

impl Reader<'_> {
    pub(crate) fn toml_file(&mut self, path: &Path, named_at: Mark) {
        self.with_file(path, false, named_at, Self::toml);
    }

    /// Reads text that is in no file.
    pub(crate) fn toml_text(&mut self, text: &str) {
        let text = self.add_text(Path::new(""), text, Layer::File, false, Mark::CODE);
        self.toml(text);
    }

    fn toml(&mut self, mut file: Text) {
        let text = file.text.clone();
        let document = match DeTable::parse(&text) {
            Ok(document) => document,
            Err(error) => {
                let mark = self.mark_span(&mut file, error.span().unwrap_or(0..0));
                let message = format!("this is not valid TOML: {}", clipped(error.message().as_bytes()));
                return self.engine.report(mark, &|_| Mistake::new(MistakeKind::Syntax, &message));
            }
        };
        let access = std::mem::replace(&mut self.access, Access::Arguments);
        let mut entries = Vec::new();
        self.collect(document.get_ref(), "", &mut entries);
        sort::by_key(&mut entries, |entry| entry.key.start);
        for entry in &entries {
            self.entry(entry, &mut file);
        }
        self.access = access;
    }

    fn collect<'t>(&self, table: &'t DeTable<'t>, prefix: &str, entries: &mut Vec<Entry<'t>>) {
        for (key, value) in table {
            let name = [prefix, key.get_ref()].concat();
            let site = || self.engine.schema.site(name.as_bytes());
            let is_value = || site().is_some_and(|site| site.value_type.container() == Container::Map);
            match value.get_ref() {
                DeValue::Table(inner)
                    if name.len() < LONGEST_TABLE_NAME && !is_value() && self.may_group(&name, inner) =>
                {
                    self.collect(inner, &format!("{name}."), entries);
                }
                _ => entries.push(Entry { name, key: key.span(), value }),
            }
        }
    }

    /// An empty table has no keys to be unknown, so its own name must be known.
    fn may_group(&self, name: &str, table: &DeTable<'_>) -> bool {
        !table.is_empty() || self.engine.schema.site(name.as_bytes()).is_some_and(|site| site.value_type.is_compound())
    }

    fn entry(&mut self, Entry { name, key, value }: &Entry<'_>, file: &mut Text) {
        let lookup = self.look_up_key(name.as_bytes());
        let mark = self.mark_span(file, if matches!(lookup, Lookup::Failed(_)) { key.clone() } else { value.span() });
        let written = Written::plain(mark);
        let target = match (lookup, value.get_ref()) {
            (Lookup::Plain(target), _) => target,
            (Lookup::Negated(target), DeValue::Boolean(true)) => return self.deliver(&target, Input::Negated, mark),
            (Lookup::Negated(_), _) => {
                return self.report_negated_value(name.as_bytes(), file.text[value.span()].as_bytes(), &written);
            }
            (Lookup::Failed(found), _) => return self.report_unknown(name.as_bytes(), found, &written),
        };
        let (kind, container) = match target {
            Target::Option(site) => (site.value_type.kind(), site.value_type.container()),
            Target::BuiltIn(flag) if flag.purpose == Purpose::Override => (ValueKind::Text, Container::List),
            Target::BuiltIn(_) => (ValueKind::Boolean, Container::Single),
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
                    Some(text) => self.deliver(&target, Input::Text(text.as_bytes()), mark),
                    None => self.report_type(&target, value, file, mark),
                };
            }
        };
        if items.is_empty() {
            self.deliver(&target, Input::Empty, mark);
        }
        sort::by_key(&mut items, |(_, item)| item.span().start);
        for (key, item) in items {
            let mark = self.mark_span(file, item.span());
            match (key, spelling(item, kind, &file.text)) {
                (Some(key), _) if key.contains('=') => self.engine.report(mark, &|_| {
                    Mistake::new(MistakeKind::InvalidValue, format!("the key {} cannot hold `=`", quoted(key)))
                        .with_text(key.as_bytes())
                }),
                (Some(key), Some(text)) => self.deliver(&target, Input::Item(format!("{key}={text}").as_bytes()), mark),
                (None, Some(text)) => self.deliver(&target, Input::Item(text.as_bytes()), mark),
                (_, None) => self.report_type(&target, item, file, mark),
            }
        }
    }

    fn report_type(&mut self, target: &Target, value: &Spanned<DeValue<'_>>, file: &Text, mark: Mark) {
        let found = value.get_ref().type_str();
        let mistake = |name: &str| {
            let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
            Mistake::new(MistakeKind::InvalidValue, format!("{name} cannot be {article} {found}"))
                .with_text(file.text[value.span()].as_bytes())
        };
        match target {
            Target::Option(site) => {
                self.engine.report_about(site, mark, &|option, name| mistake(name).with_note(expectation(option)))
            }
            Target::BuiltIn(flag) => {
                self.engine.report(mark, &|_| mistake(&quoted(flag.name())).with_option(flag.name()))
            }
        }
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
        (DeValue::Integer(integer), ValueKind::Integer | ValueKind::Float | ValueKind::Choice) => {
            Some(integer.to_string().into())
        }
        (DeValue::Float(float), ValueKind::Float) => Some(float.as_str().into()),
        _ => None,
    }
}
