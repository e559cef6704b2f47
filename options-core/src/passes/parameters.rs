//! What stands between `<` and `>`: read by the option engine, and printed from descriptors.

use super::limits::MOST_WARNINGS;
use super::scanner::{Word, has_punctuation};
use crate::engine::Decisions;
use crate::error::{Error, Mistake, MistakeKind};
use crate::grammar::read::{Given, Reader, Target};
use crate::grammar::write::Writer;
use crate::items::{self, Delimiters};
use crate::origin::Place;
use crate::resolved::Record;
use crate::schema::built_in::Access;
use crate::schema::{OptionDescriptor, Role, Schema};
use crate::settings::Location;
use crate::syntax::Syntax;
use crate::table::fields::Fields;
use crate::text::{listed, quoted};
use crate::value::Value;

const SEMICOLON: Delimiters = Delimiters::only(b';');

/// Reads the parameters of one element after another, in the same memory.
#[derive(Default)]
pub(super) struct ParameterReader {
    record: Option<Record>,
    pub(super) warnings: Vec<Mistake>,
}

impl ParameterReader {
    /// Reads the parameters of `owner` into a struct of defaults.
    pub(super) fn read(
        &mut self,
        schema: &Schema,
        fields: &mut dyn Fields,
        owner: &str,
        word: Word<'_>,
    ) -> Result<(), Error> {
        let record = self.record.get_or_insert_with(|| Record::new(Decisions::new(schema)));
        record.reset(schema);
        resolve(record, schema, fields, owner, word)?;
        for warning in record.warnings.iter().take(MOST_WARNINGS - self.warnings.len()) {
            self.warnings.push(word.point(reword(warning.clone(), schema, owner)));
        }
        Ok(())
    }
}

fn resolve(
    record: &mut Record,
    schema: &Schema,
    fields: &mut dyn Fields,
    owner: &str,
    word: Word<'_>,
) -> Result<(), Error> {
    let items = || items::split(word.text.as_bytes(), SEMICOLON);
    let mut misquoted = None;
    let read = |reader: Reader<'_>| {
        // LLVM's syntax refuses what LLVM would read as octal.
        let (mut reader, mut positionals) = (reader.in_syntax(&Syntax::LLVM), schema.plan().positionals.as_slice());
        for (item, number) in items().zip(1..) {
            reader.at(Location::Item(number));
            match (item.text, positionals) {
                (Ok(text), []) => reader.item(&text),
                (Ok(text), [option, rest @ ..]) => {
                    reader.give(Target::Option(*option), Given::Item(&text));
                    positionals = if option.value_type().is_collection() { positionals } else { rest };
                }
                (Err(error), _) => misquoted = misquoted.take().or(Some((word.part(item.span), error))),
            }
        }
    };
    let point = |mistake: Mistake| {
        let item =
            if let Some(Place::Argument(number)) = mistake.origin().place() { items().nth(number - 1) } else { None };
        item.map_or(word, |item| word.part(item.span)).point(reword(mistake, schema, owner))
    };
    let outcome = record.add_layer(schema, fields, Access::Options, read);
    if let Some((item, error)) = misquoted {
        return Err(item
            .mistake(MistakeKind::Syntax, format!("a parameter of {} is not valid: {error}", quoted(owner)))
            .into());
    }
    outcome.map_err(|error| error.map(point))
}

/// Has a mistake speak of parameters.
fn reword(mistake: Mistake, schema: &Schema, owner: &str) -> Mistake {
    let owner = quoted(owner);
    let context = format!("in the parameters of {owner}");
    match (mistake.kind(), mistake.text(), mistake.option()) {
        (MistakeKind::UnknownOption | MistakeKind::Restricted, Some(typed), None) => {
            let named = schema.descriptors().iter().filter(|option| option.role() == Role::Named);
            let known = listed(named.flat_map(spellings).map(quoted), "and");
            Mistake::new(MistakeKind::UnknownOption, format!("{owner} has no parameter {}", quoted(typed)))
                .with_text(typed)
                .with_note(if known.is_empty() {
                    "it has no named parameters".to_owned()
                } else {
                    format!("it has {known}")
                })
                .with_suggestions(mistake.suggestions().to_vec())
        }
        (MistakeKind::Experimental, ..) => mistake.with_note(context).with_help("a pipeline cannot unlock it"),
        _ => mistake.with_note(context),
    }
}

/// The words that name a parameter.
pub(super) fn spellings(option: &OptionDescriptor) -> Vec<&str> {
    if option.is_bare_word() { option.choices().map(|choice| choice.name()).collect() } else { vec![option.name()] }
}

/// The values that a text gives.
pub(super) struct Values<'s> {
    schema: &'s Schema,
    written: &'s str,
    fields: Box<dyn Fields>,
    decisions: Decisions,
}

impl<'s> Values<'s> {
    pub(super) fn read(schema: &'s Schema, owner: &str, word: Word<'s>) -> Result<Self, Error> {
        let (mut fields, mut record) = (schema.defaults(), Record::new(Decisions::new(schema)));
        resolve(&mut record, schema, &mut *fields, owner, word)?;
        Ok(Self { schema, written: word.text, fields, decisions: record.decisions })
    }

    pub(super) fn get(&self, option: &OptionDescriptor) -> Value<'_> {
        self.fields.slot(self.schema.table(), &option.option).value()
    }

    /// The texts that read back to these values, best first: every parameter, then only those that were set.
    ///
    /// The first fails if a default holds a comma, say, or conflicts with another once it is written out.
    pub(super) fn texts(&self) -> impl Iterator<Item = String> {
        let complete = |option: &OptionDescriptor| {
            let value = self.get(option);
            let goes_without_saying = match value {
                Value::Bool(false) if option.omits_false() => true,
                Value::None => true,
                _ => option.deprecated().is_some() || option.is_experimental() || is_empty_collection(option, &value),
            };
            !goes_without_saying || !value.is_identical(option.default_value())
        };
        let explicit = |option: &OptionDescriptor| self.decisions.was_set(option.option.id());
        let first = std::iter::once_with(move || self.text(&complete));
        first.chain(std::iter::once_with(move || self.text(&explicit))).flatten()
    }

    fn text(&self, is_shown: &dyn Fn(&OptionDescriptor) -> bool) -> Option<String> {
        let options = self.schema.descriptors();
        let in_role = |role| options.iter().filter(move |option| option.role() == role && is_shown(option));
        let shown = in_role(Role::Positional).chain(in_role(Role::Named));
        let text = items::join(shown.flat_map(|option| Writer::Items.words(option, &self.get(option))), SEMICOLON);
        let text = String::from_utf8(text).ok().filter(|text| !has_punctuation(text.as_bytes()))?;
        (text == self.written || self.are_given_by(&text)).then_some(text)
    }

    fn are_given_by(&self, text: &str) -> bool {
        let Ok(copy) = Values::read(self.schema, "", Word::whole(text)) else { return false };
        self.schema.descriptors().iter().all(|option| copy.get(option).is_identical(&self.get(option)))
    }
}

fn is_empty_collection(option: &OptionDescriptor, value: &Value<'_>) -> bool {
    option.value_type().is_collection() && value.is_empty()
}
