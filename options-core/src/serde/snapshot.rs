//! Resolved options as data.
//!
//! Reading does not trust the values. It resolves the defaults and settings again, and refuses another result.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::text::Text;
use crate::engine::{self, Decisions, MakeDefaults, Standing};
use crate::grammar::read::{Given, Reader, Target};
use crate::resolved::{OptionSet, Record, Resolved, View};
use crate::schema::built_in::{Access, BuiltIn};
use crate::schema::{OptionDescriptor, Schema, Shared};
use crate::settings::Operation;
use crate::table::OptionRef;
use crate::table::fields::Fields;
use crate::text::quoted;
use crate::value::flag_set::edit_spellings;
use crate::value::{Container, Value};
use crate::{CompilerOptions, Registry, Sets};

/// A snapshot of every value and default, and of the overrides. Origins are not kept.
///
/// It fails if the snapshot would not read back, as when a run-time default is NaN, which no text gives.
impl<T: OptionSet> Serialize for Resolved<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (snapshot, schema) = (self.view(Snapshot::of), self.__schema());
        let mut scratch = schema.defaults();
        match snapshot.restore(schema, &mut *scratch) {
            Ok(_) => snapshot.serialize(serializer),
            Err(cause) => Err(ser::Error::custom(format_args!("cannot save the options: {cause}"))),
        }
    }
}

/// It makes every check of a parse, and fails unless each option comes out with the value that was saved.
///
/// ```
/// use options_core::{CompilerOptions, Resolved};
///
/// #[derive(Clone, CompilerOptions)]
/// struct Options {
///     jobs: usize,
/// }
///
/// let options = Options::parser().defaults(|options| options.jobs = 12).resolve()?;
/// let copy: Resolved<Options> = serde_json::from_str(&serde_json::to_string(&options)?)?;
/// assert_eq!((copy.jobs, copy.was_set("jobs")), (12, Some(false)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<'de, T: CompilerOptions> Deserialize<'de> for Resolved<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_into(T::__defaults(), deserializer)
    }
}

/// Reads a snapshot of this registry's sets, which no type can name.
impl<'de> DeserializeSeed<'de> for &Registry {
    type Value = Resolved<Sets>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        read_into(self.parser().options, deserializer)
    }
}

fn read_into<'de, T: OptionSet, D: Deserializer<'de>>(mut options: T, from: D) -> Result<Resolved<T>, D::Error> {
    let record = Snapshot::deserialize(from)?.restore(options.__schema(), options.__fields_mut());
    let record = record.map_err(|cause| Error::custom(format_args!("invalid snapshot of options: {cause}")))?;
    Ok(Resolved::new(options, record))
}

/// Any change to these types, or to the order of their fields and variants, needs a new [`Format`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Snapshot {
    format: Format,
    unlocked: bool,
    options: Vec<Saved>,
    overrides: Vec<Text>,
}

/// It comes first, so that another format is refused before its layout can be misread.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
struct Format;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    name: String,
    state: State,
    value: Items,
    default: Items,
}

/// A [`Standing`], with names in place of bits.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    Unset,
    Set,
    Edited(Vec<String>),
    KeptDefault,
}

/// The text of a value, or of each item of a collection. An `Option` that is `None` has no list.
type Items = Option<Vec<Text>>;

impl Format {
    const NUMBER: u32 = 1;
}

impl From<Format> for u32 {
    fn from(_: Format) -> Self {
        Format::NUMBER
    }
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let refusal =
            || format!("the snapshot of options has format {number}, and this program reads {}", Self::NUMBER);
        (number == Self::NUMBER).then_some(Self).ok_or_else(refusal)
    }
}

impl State {
    fn of(option: &OptionRef, standing: Standing) -> Self {
        match standing {
            Standing::Open => Self::Unset,
            Standing::Fixed => Self::Set,
            Standing::KeptDefault => Self::KeptDefault,
            Standing::Edited { added, removed } => {
                Self::Edited(edit_spellings(option.value_type().choices(), added, removed).collect())
            }
        }
    }
}

impl Snapshot {
    fn of(view: View<'_, '_>) -> Self {
        let (schema, defaults) = (view.schema, view.record.decisions.defaults(view.schema));
        let save = |descriptor @ OptionDescriptor { option, .. }: &OptionDescriptor| Saved {
            name: descriptor.name().to_owned(),
            state: State::of(option, view.standing(option)),
            value: items(&view.value(option)),
            default: items(&defaults.slot(schema.table(), option).value()),
        };
        Self {
            format: Format,
            unlocked: view.needs_unlock(),
            options: schema.descriptors().iter().map(save).collect(),
            overrides: view.record.override_texts().map(|text| Text(text.into())).collect(),
        }
    }

    /// `fields` has the declared defaults.
    fn restore(&self, schema: Shared<Schema>, fields: &mut dyn Fields) -> Result<Record, String> {
        let (options, schema) = (&paired(&schema, &self.options)?, Arc::new(schema));
        let defaults = pin_defaults(&schema, fields, options)?;
        let mut record = Record::new(Decisions::new(&schema).with_defaults(defaults));
        let outcome =
            record.add_layer(&schema, fields, Access::Arguments, |mut reader| self.read(options, &mut reader));
        outcome.map_err(|error| error.mistakes().iter().map(|it| it.message()).collect::<Vec<_>>().join("; "))?;
        for (option, saved) in options {
            let value = items(&fields.slot(schema.table(), option).value());
            if !are_same(option, &value, &saved.value) {
                let (name, saved, value) = (quoted(&saved.name), shown(&saved.value), shown(&value));
                return Err(format!("{name} was saved as {saved}, but its default and the rules now give {value}"));
            }
            if discriminant(&State::of(option, record.decisions.standing(option.id()))) != discriminant(&saved.state) {
                return Err(format!("the state of {} does not fit the other options", quoted(&saved.name)));
            }
        }
        Ok(record)
    }

    fn read(&self, options: &[(OptionRef, &Saved)], reader: &mut Reader<'_>) {
        if self.unlocked {
            reader.give(Target::BuiltIn(BuiltIn::UnlockExperimental), Given::Nothing);
        }
        for (_, saved) in options.iter().filter(|(_, saved)| saved.state == State::KeptDefault) {
            reader.unset(saved.name.as_bytes(), Operation::KeepDefault);
        }
        for &(option, saved) in options {
            let mut give = |given: Given<'_>| reader.give(Target::Option(option), given);
            match (&saved.state, saved.value.as_deref()) {
                (State::Unset | State::KeptDefault, _) => {}
                (State::Edited(edits), _) => edits.iter().for_each(|edit| give(Given::Item(edit.as_bytes()))),
                (State::Set, None) => give(Given::Negation),
                (State::Set, Some([])) => give(Given::NoItems),
                (State::Set, Some(items)) => items.iter().for_each(|item| give(Given::Item(&item.0))),
            }
        }
        self.overrides.iter().for_each(|text| reader.give(Target::BuiltIn(BuiltIn::Override), Given::Text(&text.0)));
    }
}

/// Each of the program's options with what was saved of it. Both must have the same ones.
fn paired<'s>(schema: &Schema, options: &'s [Saved]) -> Result<Vec<(OptionRef, &'s Saved)>, String> {
    let mut by_name = BTreeMap::new();
    if let Some(twice) = options.iter().find_map(|saved| by_name.insert(&*saved.name, saved)) {
        return Err(format!("it has {} twice", quoted(&twice.name)));
    }
    let pair = |option: &OptionDescriptor| match by_name.remove(option.name()) {
        Some(saved) => Ok((option.option, saved)),
        None => Err(format!("it lacks the option {}", quoted(option.name()))),
    };
    let pairs = schema.descriptors().iter().map(pair).collect::<Result<_, _>>()?;
    by_name.keys().next().map_or(Ok(pairs), |name| Err(format!("this program has no option {}", quoted(name))))
}

/// Gives the fields the saved defaults. If any is not the declared one, returns what makes them again.
fn pin_defaults(
    schema: &Arc<Shared<Schema>>,
    fields: &mut dyn Fields,
    options: &[(OptionRef, &Saved)],
) -> Result<Option<Arc<MakeDefaults>>, String> {
    let mut changed = Vec::new();
    for &(option, Saved { name, default, .. }) in options {
        if !are_same(&option, &items(&fields.slot(schema.table(), &option).value()), default) {
            if !store(schema, fields, &option, default) {
                return Err(format!("{} cannot have the default {}", quoted(name), shown(default)));
            }
            changed.push((option, default.clone()));
        }
    }
    if changed.is_empty() {
        return Ok(None);
    }
    engine::settle_defaults(schema, fields);
    let schema = Arc::clone(schema);
    Ok(Some(Arc::new(move || {
        let mut defaults = schema.defaults();
        for (option, default) in &changed {
            store(&schema, &mut *defaults, option, default);
        }
        engine::settle_defaults(&schema, &mut *defaults);
        defaults
    })))
}

/// Returns whether the field then has just that value.
fn store(schema: &Schema, fields: &mut dyn Fields, option: &OptionRef, value: &Items) -> bool {
    let slot = fields.slot_mut(schema.table(), option);
    if value.is_some() {
        slot.clear()
    } else {
        slot.negate()
    }
    value.iter().flatten().all(|item| slot.add(&item.0, None).is_ok()) && are_same(option, &items(&slot.value()), value)
}

fn items(value: &Value<'_>) -> Items {
    (*value != Value::None).then(|| value.item_spellings().into_iter().map(|item| Text(item.into())).collect())
}

/// The order of a set is that of its enum, which may have changed.
fn are_same(option: &OptionRef, one: &Items, other: &Items) -> bool {
    match (option.value_type().container(), one, other) {
        (Container::Set, Some(one), Some(other)) => one.len() == other.len() && one.iter().all(|it| other.contains(it)),
        _ => one == other,
    }
}

fn shown(value: &Items) -> String {
    let joined = |items: &Vec<Text>| items.iter().map(|item| &*item.0).collect::<Vec<_>>().join(&b',');
    value.as_ref().map_or_else(|| "none".to_owned(), |items| quoted(joined(items)))
}
