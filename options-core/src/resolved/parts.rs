//! Resolved options as parts that can be left out.
//!
//! The parts are final values, not what was typed. So a value that a preset gave is a part like any other, and a
//! setting that a later one replaced is none.

use std::collections::BTreeSet;

use super::View;
use crate::engine::Standing;
use crate::grammar::read::{Given, Reader};
use crate::grammar::write::Writer;
use crate::items::{self, Delimiters};
use crate::origin::Layer;
use crate::schema::OptionDescriptor;
use crate::schema::built_in::BuiltIn;
use crate::schema::plan::{Plan, Relation};
use crate::settings::{Location, Operation, Target};
use crate::table::OptionRef;
use crate::table::fields::Fields;
use crate::text::os_str;
use crate::value::{Container, Pieces, Value};

/// The group of options and overrides.
const WHOLES: usize = 0;
/// The group of their items and settings. Each pipeline has further groups of its own.
const ITEMS: usize = 1;

/// A group, and a place in it.
#[derive(Clone, Copy)]
struct Part(usize, usize);

pub(crate) struct Parts<'a> {
    group_sizes: Vec<usize>,
    options: Vec<OptionParts<'a>>,
    overrides: Vec<OverrideParts<'a>>,
}

struct OptionParts<'a> {
    descriptor: &'a OptionDescriptor,
    /// An option that always stays has none.
    part: Option<Part>,
    location: Location,
    contents: Contents<'a>,
}

enum Contents<'a> {
    /// Its default, which as an explicit setting would bring `requires` or `conflicts_with` into force.
    KeptDefault,
    Single(Item<'a>),
    Items(Vec<(Part, Item<'a>)>),
    /// The flags that it has by default or at the start. One that differs between them is a part.
    Flags(Vec<Flag<'a>>),
}

struct Flag<'a> {
    name: Value<'a>,
    is_default: bool,
    change: Option<Part>,
}

/// A value and, if it is a pipeline, its pieces with the first of their groups.
struct Item<'a> {
    value: Value<'a>,
    pieces: Option<(usize, Pieces)>,
}

struct OverrideParts<'a> {
    part: Part,
    location: Location,
    text: &'a [u8],
    filter: String,
    settings: Vec<(Part, &'a OptionDescriptor, Operation, Item<'a>)>,
}

impl<'a> Parts<'a> {
    /// `unset` has the values of a parse with no settings.
    pub(crate) fn of(start: View<'a, 'a>, unset: &'a dyn Fields) -> Self {
        let mut parts = Self { group_sizes: vec![0; 2], options: Vec::new(), overrides: Vec::new() };
        let default = |option: &OptionRef| unset.slot(start.schema.table(), option).value();
        let is_part = |OptionDescriptor { option, .. }: &&OptionDescriptor| {
            matches!(start.standing(option), Standing::Fixed | Standing::Edited { .. })
                || !start.value(option).is_identical(&default(option))
        };
        let mut options: Vec<_> = start.schema.descriptors().iter().filter(is_part).collect();
        // The search removes from the end, and a cause must go before its effects can show that they are enough.
        options.sort_by_cached_key(|OptionDescriptor { option, .. }| {
            let Plan { implications, features, .. } = start.schema.plan();
            let is_trigger =
                implications.iter().flat_map(|rule| &rule.conditions).any(|it| it.option.id() == option.id());
            let followers = features.followers(option, start.value(option) == Value::Bool(true));
            (is_trigger, start.was_set(option), followers.len())
        });
        for descriptor in options {
            parts.add_option(start, descriptor, default(&descriptor.option));
        }
        start.record.decisions.overrides().iter().for_each(|&index| parts.add_override(start, index));
        // One more part stands for the way that the start was written, so that all others can be tried without it.
        parts.next(WHOLES);
        parts
    }

    fn next(&mut self, group: usize) -> Part {
        self.group_sizes[group] += 1;
        Part(group, self.group_sizes[group] - 1)
    }

    fn add_option(&mut self, start: View<'a, 'a>, descriptor: &'a OptionDescriptor, default: Value<'a>) {
        let option = &descriptor.option;
        let location = start.record.decisions.location(&start.record.settings, option.id());
        let is_constrained = || {
            let mut constraints = start.schema.plan().constraints.iter();
            constraints
                .any(|it| it.relation != Relation::DependsOn && [it.option.id(), it.other.id()].contains(&option.id()))
        };
        // Without its plug-ins, a replay would have options that nobody knows.
        let always_stays = option.is_required() || start.fields.__plug_in_option() == Some(option.id());
        let contents = match start.value(option) {
            value if always_stays => Contents::Single(Item { value, pieces: None }),
            value if location == Location::Default && value != Value::Bool(false) && is_constrained() => {
                Contents::KeptDefault
            }
            Value::List(flags) if option.value_type().container() == Container::Set => self.flags(flags, default),
            Value::List(items) => {
                Contents::Items(items.into_iter().map(|item| (self.next(ITEMS), self.item(option, item))).collect())
            }
            Value::Map(entries) => {
                let entry = |entry| (self.next(ITEMS), Item { value: Value::Map(vec![entry]), pieces: None });
                Contents::Items(entries.into_iter().map(entry).collect())
            }
            value => Contents::Single(self.item(option, value)),
        };
        let is_written =
            !matches!(start.record.settings.layer(location), Layer::Default | Layer::Implied | Layer::Code);
        let location = if is_written { location } else { Location::Code };
        let part = (!always_stays).then(|| self.next(WHOLES));
        self.options.push(OptionParts { descriptor, part, location, contents });
    }

    fn flags(&mut self, own: Vec<Value<'a>>, default: Value<'a>) -> Contents<'a> {
        let default = if let Value::List(flags) = default { flags } else { Vec::new() };
        let flag = |name: &Value<'a>| {
            let is_default = default.contains(name);
            Flag {
                name: name.clone(),
                is_default,
                change: (is_default != own.contains(name)).then(|| self.next(ITEMS)),
            }
        };
        Contents::Flags(own.iter().chain(default.iter().filter(|name| !own.contains(name))).map(flag).collect())
    }

    fn item(&mut self, option: &OptionRef, value: Value<'a>) -> Item<'a> {
        let pieces = match (&value, option.value_type().language) {
            (Value::Text(text), Some(language)) => (language.divide)(text),
            _ => None,
        };
        let first_group = self.group_sizes.len();
        self.group_sizes.extend(pieces.iter().flat_map(|pieces| pieces.group_sizes));
        Item { value, pieces: pieces.map(|pieces| (first_group, pieces)) }
    }

    fn add_override(&mut self, start: View<'a, 'a>, index: usize) {
        let all = &start.record.settings;
        let (Some(found), whole) = (all.override_at(index), all.get(index)) else { return };
        let mut settings = Vec::new();
        for setting in all.inside(index).map(|index| all.get(index)) {
            if let Target::Option(option) = setting.target {
                let item = self.item(&option, os_str(all.text(setting)).unwrap_or_default().into());
                settings.push((self.next(ITEMS), start.schema.describe(option.id()), setting.operation, item));
            }
        }
        let (part, filter) = (self.next(WHOLES), found.filter.to_string());
        self.overrides.push(OverrideParts { part, location: whole.location, text: all.text(whole), filter, settings });
    }

    pub(crate) fn group_sizes(&self) -> &[usize] {
        &self.group_sizes
    }

    /// The parts with these numbers, which rise. All of them together are no subset, but the start itself.
    pub(crate) fn subset(&'a self, mut numbers: &[usize]) -> Option<Subset<'a>> {
        let (count, mut first, mut places) = (numbers.len(), 0, Vec::new());
        for size in &self.group_sizes {
            let (own, rest) = numbers.split_at(numbers.partition_point(|&number| number < first + size));
            places.push(own.iter().map(|number| number - first).collect());
            (numbers, first) = (rest, first + size);
        }
        let mut subset = Subset { parts: self, places, ids: BTreeSet::new() };
        subset.ids = subset.options().map(|kept| kept.descriptor.option.id()).collect();
        (count < first).then_some(subset)
    }
}

pub(crate) struct Subset<'a> {
    parts: &'a Parts<'a>,
    /// What is kept of each group.
    places: Vec<Vec<usize>>,
    /// The options that are kept.
    ids: BTreeSet<u32>,
}

impl<'a> Subset<'a> {
    fn keeps(&self, Part(group, place): Part) -> bool {
        self.places[group].binary_search(&place).is_ok()
    }

    fn options(&self) -> impl Iterator<Item = &'a OptionParts<'a>> {
        self.parts.options.iter().filter(|option| option.part.is_none_or(|part| self.keeps(part)))
    }

    pub(crate) fn sets(&self, option: &OptionRef) -> bool {
        self.ids.contains(&option.id())
    }

    /// Hands its settings to a reader, unless some pieces make no value.
    pub(crate) fn read(&self, reader: &mut Reader<'_>) -> Option<()> {
        for OptionParts { descriptor, location, contents, .. } in self.options() {
            let value = match contents {
                Contents::KeptDefault => {
                    reader.at(*location).unset(descriptor.name().as_bytes(), Operation::KeepDefault);
                    continue;
                }
                Contents::Single(item) => self.value(item)?,
                Contents::Items(items) => {
                    let kept = items.iter().filter(|(part, _)| self.keeps(*part));
                    Value::List(kept.map(|(_, item)| self.value(item)).collect::<Option<_>>()?)
                }
                Contents::Flags(flags) => {
                    let is_on = |flag: &&Flag<'_>| flag.is_default != flag.change.is_some_and(|part| self.keeps(part));
                    Value::List(flags.iter().filter(is_on).map(|flag| flag.name.clone()).collect())
                }
            };
            give(reader.at(*location), &descriptor.option, &value);
        }
        for kept in self.parts.overrides.iter().filter(|it| self.keeps(it.part)) {
            let text = self.override_text(kept)?;
            if !text.is_empty() {
                reader.at(kept.location).give(Target::BuiltIn(BuiltIn::Override), Given::Text(&text));
            }
        }
        Some(())
    }

    fn value(&self, item: &Item<'a>) -> Option<Value<'a>> {
        let Some((group, pieces)) = &item.pieces else { return Some(item.value.clone()) };
        let details = self.places[group + 1].iter().map(|place| pieces.group_sizes[0] + place);
        let numbers: Vec<usize> = self.places[*group].iter().copied().chain(details).collect();
        let is_whole = numbers.len() == pieces.group_sizes.iter().sum::<usize>();
        if is_whole { Some(item.value.clone()) } else { (pieces.join)(&numbers).map(Value::from) }
    }

    /// It is empty if none of the override's settings is kept.
    fn override_text(&self, parts: &OverrideParts<'a>) -> Option<Vec<u8>> {
        let (mut words, mut is_whole) = (Vec::new(), true);
        for (part, option, operation, item) in &parts.settings {
            if !self.keeps(*part) {
                is_whole = false;
                continue;
            }
            let value = self.value(item)?;
            is_whole &= value == item.value;
            match operation {
                Operation::Bare => words.push(Writer::Items.name(option.name()).into()),
                Operation::Negate => words.push(Writer::Items.negation(option).into()),
                Operation::Clear => words.push([option.name(), "="].concat().into()),
                _ => words.extend(Writer::Items.words(option, &value)),
            }
        }
        Some(match words.is_empty() {
            true => Vec::new(),
            false if is_whole => parts.text.into(),
            false => [parts.filter.trim().as_bytes(), b" => ", &items::join(words, Delimiters::COMMA)].concat(),
        })
    }
}

/// Gives a value to an option that nothing has set yet.
pub(crate) fn give(reader: &mut Reader<'_>, option: &OptionRef, value: &Value<'_>) {
    let target = Target::Option(*option);
    match value {
        Value::None => reader.give(target, Given::Negation),
        Value::List(_) | Value::Map(_) if value.is_empty() => reader.give(target, Given::NoItems),
        // An entry of a map is a map of its own here.
        Value::List(items) => items.iter().for_each(|item| give(reader, option, item)),
        _ => value.item_spellings().iter().for_each(|item| reader.give(target, Given::Item(item))),
    }
}
