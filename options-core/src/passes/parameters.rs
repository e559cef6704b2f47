//! What stands between `<` and `>`: read by the option engine, and printed from descriptors.

use super::scanner::{Word, has_punctuation};
use crate::error::{Error, Mistake, MistakeKind, Mistakes};
use crate::items::{self, Delimiters};
use crate::resolve::{Engine, Input, Mark, State};
use crate::schema::built_in::Access;
use crate::schema::{OptionDescriptor, Role, Schema};
use crate::source::Reader;
use crate::table::fields::Fields;
use crate::text::{listed, quoted};
use crate::value::Value;

const SEMICOLON: Delimiters = Delimiters::only(b';');

/// Reads the parameters of `owner` into a struct of defaults. Positionals come first.
///
/// Gives the warnings.
pub(super) fn read(
    schema: &Schema,
    fields: &mut dyn Fields,
    owner: &str,
    word: Word<'_>,
) -> Result<Vec<Mistake>, Error> {
    let mut state = State::default();
    read_into(schema, fields, owner, word, &mut state)?;
    let warnings = state.rare().into_iter().flat_map(|rare| &rare.warnings).take(super::limits::MOST_WARNINGS);
    Ok(warnings.map(|warning| word.point(reword(warning.clone(), schema, owner))).collect())
}

fn read_into(
    schema: &Schema,
    fields: &mut dyn Fields,
    owner: &str,
    word: Word<'_>,
    state: &mut State,
) -> Result<(), Error> {
    state.reset(schema);
    if word.text.is_empty() && !schema.plan().needs_settling {
        Ok(())
    } else {
        read_items(schema, fields, owner, &word, state)
    }
}

fn read_items(
    schema: &Schema,
    fields: &mut dyn Fields,
    owner: &str,
    word: &Word<'_>,
    state: &mut State,
) -> Result<(), Error> {
    let mut reader = Reader::new(Engine::with_state(schema, fields, std::mem::take(state)), Access::Options);
    reader.engine.refuses_leading_zero = true;
    let mut positionals = schema.plan().positionals.as_slice();
    let mut mistakes = Mistakes::default();
    let mut items = items::split(word.text.as_bytes(), SEMICOLON);
    while let Some(item) = items.next_inline() {
        match (&item.text, positionals) {
            (Ok(text), []) => reader.item(text, Mark::CODE),
            (Ok(text), [site, rest @ ..]) => {
                reader.engine.submit(site, Input::Item(text), Mark::CODE);
                positionals = if site.value_type.is_collection() { positionals } else { rest };
            }
            (Err(error), _) => {
                let message = format!("a parameter of {} is not valid: {error}", quoted(owner));
                mistakes.add(|| word.part(item.span.clone()).mistake(MistakeKind::Syntax, message));
            }
        }
        if reader.engine.mistakes.count() > 0 {
            adopt(&mut mistakes, std::mem::take(&mut reader.engine.mistakes), schema, owner, word.part(item.span));
        }
    }
    mistakes.into_result()?;
    *state = reader.engine.finish().map_err(|error| error.map(|mistake| word.point(reword(mistake, schema, owner))))?;
    Ok(())
}

/// Places the engine's mistakes in the pipeline, and has them speak of parameters.
#[cold]
fn adopt(mistakes: &mut Mistakes, mut found: Mistakes, schema: &Schema, owner: &str, word: Word<'_>) {
    for mistake in found.kept.drain(..) {
        mistakes.add(|| word.point(reword(mistake, schema, owner)));
    }
    mistakes.append(found);
}

fn reword(mistake: Mistake, schema: &Schema, owner: &str) -> Mistake {
    let owner = quoted(owner);
    let context = format!("in the parameters of {owner}");
    match (mistake.kind(), mistake.text(), mistake.option()) {
        (MistakeKind::UnknownOption | MistakeKind::Restricted, Some(typed), None) => {
            let named = schema.descriptors().iter().filter(|option| option.role() == Role::Named);
            let known = listed(named.flat_map(spellings).map(quoted), "and");
            Mistake::new(MistakeKind::UnknownOption, format!("{owner} has no parameter {}", quoted(typed)))
                .with_text(typed.as_bytes())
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
    fields: Box<dyn Fields>,
    state: State,
}

impl<'s> Values<'s> {
    pub(super) fn read(schema: &'s Schema, owner: &str, word: Word<'_>) -> Result<Self, Error> {
        let (mut fields, mut state) = (schema.defaults(), State::default());
        read_into(schema, &mut *fields, owner, word, &mut state)?;
        Ok(Self { schema, fields, state })
    }

    pub(super) fn get(&self, option: &OptionDescriptor) -> Value<'_> {
        self.fields.slot(self.schema.table(), &option.site).value()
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
        let explicit = |option: &OptionDescriptor| self.state.marks[option.site.id as usize].is_explicit();
        let first = std::iter::once_with(move || self.text(&complete));
        first.chain(std::iter::once_with(move || self.text(&explicit))).flatten()
    }

    fn text(&self, is_shown: &dyn Fn(&OptionDescriptor) -> bool) -> Option<String> {
        let options = self.schema.descriptors();
        let in_role = |role| options.iter().filter(move |option| option.role() == role && is_shown(option));
        let shown = in_role(Role::Positional).chain(in_role(Role::Named));
        let text = items::join(shown.flat_map(|option| mentions(option, &self.get(option))), SEMICOLON);
        let text = String::from_utf8(text).ok().filter(|text| !has_punctuation(text.as_bytes()))?;
        let copy = Values::read(self.schema, "", Word::whole(&text)).ok()?;
        options.iter().all(|option| copy.get(option).is_identical(&self.get(option))).then_some(text)
    }
}

fn is_empty_collection(option: &OptionDescriptor, value: &Value<'_>) -> bool {
    option.value_type().is_collection() && value.is_empty()
}

/// A collection repeats its name, since a comma would end the pass.
fn mentions(option: &OptionDescriptor, value: &Value<'_>) -> Vec<Vec<u8>> {
    let (name, items) = (option.name().as_bytes(), value.item_spellings().into_iter());
    match (value, option.site.delimiters()) {
        _ if option.role() == Role::Positional => items.map(Vec::from).collect(),
        (Value::Bool(true), _) if option.bare().is_none() => vec![name.to_vec()],
        (Value::Bool(false) | Value::None, _) => vec![[b"no-", name].concat()],
        _ if is_empty_collection(option, value) => vec![[b"no-", name].concat()],
        _ if option.is_bare_word() => items.map(Vec::from).collect(),
        (_, Some(delimiters)) => items.map(|item| [name, b"=", &items::join([item], delimiters)].concat()).collect(),
        (_, None) => items.map(|item| [name, b"=", &item].concat()).collect(),
    }
}
