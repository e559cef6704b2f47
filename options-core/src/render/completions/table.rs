//! What can be typed where, for every shell.

use std::collections::HashMap;

use crate::grammar::write::Writer;
use crate::prose;
use crate::schema::built_in::BuiltIn;
use crate::schema::{BuiltInFlag, OptionDescriptor, Role, Schema};
use crate::syntax::{Sign, Syntax};
use crate::value::{Container, ValueKind};

/// An integer with a range this small is offered value by value.
const MOST_NUMBERS: i128 = 10;

/// A key says where the cursor is:
///
/// | Key | After |
/// |---|---|
/// | `-` | a dash |
/// | `--`, `-X` | those two characters, if they start names in another form than the syntax's own |
/// | `--arch=`, `--dump:`, `--dump:folder=` | that text, in the same word |
/// | `--arch ` | that word |
/// | `@` | an `@` |
/// | `positional` | anything else |
pub(super) struct Offers {
    pub(super) offers: Vec<(Vec<String>, Offer)>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Offer {
    pub(super) words: Vec<Word>,
    pub(super) has_paths: bool,
    /// What separates one item from the next.
    pub(super) delimiter: Option<char>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Word {
    pub(super) text: String,
    pub(super) help: String,
}

impl Word {
    fn new(text: impl Into<String>, help: &str) -> Self {
        Self { text: text.into(), help: prose::summary(help).into_owned() }
    }
}

#[derive(Default)]
struct Builder {
    names: Vec<Word>,
    /// The same options after the syntax's other leads.
    other_names: Vec<Word>,
    sub_options: HashMap<String, Vec<Word>>,
    offers: Vec<(Vec<String>, Offer)>,
    /// Keys with the same offer share an entry.
    indices: HashMap<Offer, usize>,
}

impl Offers {
    pub(super) fn new(schema: &Schema) -> Self {
        let mut builder = Builder::default();
        let named = || schema.descriptors().iter().filter(|option| option.role() == Role::Named);
        named().for_each(|option| builder.option(schema, option));
        schema.built_in_flags().for_each(|flag| builder.flag(schema, flag));
        for compound in named().filter(|option| option.value_type().is_compound()) {
            let words = builder.sub_options.remove(compound.name()).unwrap_or_default();
            builder.add(spellings(schema, compound.name(), ":"), Offer { words, ..Offer::default() });
        }

        let mut positional = Offer::default();
        for option in schema.descriptors().iter().filter(|option| option.role() != Role::Named) {
            let Offer { words, has_paths, .. } = values(option);
            positional.has_paths |= has_paths || words.is_empty() && option.value_type().kind() == ValueKind::Text;
            positional.words.extend(words);
        }
        builder.add(vec!["positional".to_owned()], positional);
        if schema.response_files().is_some() {
            builder.add(vec!["@".to_owned()], Offer { has_paths: true, ..Offer::default() });
        }
        let mut starts: Vec<&str> = leads(schema.syntax()).skip(1).map(|lead| &lead[..2]).collect();
        starts.dedup();
        for start in starts {
            let names = builder.other_names.iter().chain(&builder.names);
            let words = names.filter(|name| name.text.starts_with(start)).cloned().collect();
            builder.add(vec![start.to_owned()], Offer { words, ..Offer::default() });
        }
        let mut offers = vec![(vec!["-".to_owned()], Offer { words: builder.names, ..Offer::default() })];
        offers.append(&mut builder.offers);
        Self { offers }
    }
}

impl Builder {
    fn add(&mut self, keys: Vec<String>, offer: Offer) {
        let index = *self.indices.entry(offer).or_insert_with_key(|offer| {
            self.offers.push((Vec::new(), offer.clone()));
            self.offers.len() - 1
        });
        self.offers[index].0.extend(keys);
    }

    fn option(&mut self, schema: &Schema, option: &OptionDescriptor) {
        let (syntax, name, value_type) = (schema.syntax(), option.name(), option.value_type());
        let stands_alone = value_type.is_switch() || option.bare().is_some();
        let endings = [
            stands_alone.then_some(""),
            (!value_type.is_switch()).then_some("="),
            value_type.is_compound().then_some(":"),
        ];
        let forms = || endings.into_iter().flatten();

        for lead in leads(syntax).filter(|_| option.deprecated().is_none()) {
            let is_own = lead == syntax.lead();
            let has_signs = syntax.prefixes.iter().any(|&(it, sign)| sign != Sign::None && it.starts_with(lead));
            let writer = if has_signs { Writer::Native(syntax) } else { Writer::Portable };
            let word = |text: String, help| Word::new(text.replacen(&writer.name(""), lead, 1), help);
            let spell = |ending: &str| match ending {
                "" if value_type.is_switch() => writer.switch(name, true),
                _ => writer.name(name) + ending,
            };
            let names = if is_own { &mut self.names } else { &mut self.other_names };
            names.extend(forms().map(|ending| word(spell(ending), option.help())));
            names.extend(option.short().filter(|_| is_own).map(|short| Word::new(format!("-{short}"), option.help())));
            names.extend(value_type.is_negatable().then(|| word(writer.negation(option), "")));
        }

        let mut keys = Vec::new();
        for name in [name].into_iter().chain(option.aliases().iter().map(String::as_str)) {
            keys.extend(spellings(schema, name, "="));
            keys.extend(spellings(schema, name, " ").into_iter().filter(|_| !stands_alone));
        }
        keys.extend(option.short().filter(|_| !stands_alone).map(|short| format!("-{short} ")));
        if let Some((parent, own)) = option.parent().and_then(|parent| Some((parent, name.get(parent.len() + 1..)?))) {
            keys.extend(spellings(schema, parent, &format!(":{own}=")));
            let words = self.sub_options.entry(parent.to_owned()).or_default();
            words.extend(forms().map(|ending| Word::new([own, ending].concat(), option.help())));
            words.extend(value_type.is_negatable().then(|| Word::new(Writer::Items.switch(own, false), "")));
        }
        self.add(keys, values(option));
    }

    fn flag(&mut self, schema: &Schema, flag: &BuiltInFlag) {
        let name = Writer::Portable.built_in(flag.kind);
        self.names.extend(flag.short(schema).map(|short| Word::new(format!("-{short}"), flag.help())));
        self.names.extend((!flag.needs_value()).then(|| Word::new(&name, flag.help())));
        let Some(value_name) = flag.value_name() else { return };
        self.names.push(Word::new(format!("{name}="), flag.help()));

        let mut words: Vec<Word> = flag.choices().iter().map(|&choice| Word::new(choice, "")).collect();
        if flag.kind == BuiltIn::Help {
            words.extend(schema.tags().iter().map(|tag| Word::new(tag.name(), tag.description())));
            let untagged = ["all", "expert", "debug"]
                .into_iter()
                .filter(|&topic| schema.tags().iter().all(|tag| tag.name() != topic));
            words.extend(untagged.map(|topic| Word::new(topic, "")));
        }
        let keys = [format!("{name}=")].into_iter().chain(flag.needs_value().then(|| format!("{name} ")));
        self.add(keys.collect(), Offer { words, has_paths: value_name == "PATH", delimiter: None });
    }
}

/// All that may come before a name: the syntax's own lead, and then the others.
fn leads(syntax: &'static Syntax) -> impl Iterator<Item = &'static str> {
    let unsigned = syntax.prefixes.iter().filter(|(_, sign)| *sign == Sign::None).map(|&(prefix, _)| prefix);
    let others = [Syntax::GNU.lead()].into_iter().chain(unsigned).filter(|&lead| lead != syntax.lead());
    [syntax.lead()].into_iter().chain(others)
}

fn spellings(schema: &Schema, name: &str, ending: &str) -> Vec<String> {
    leads(schema.syntax()).map(|lead| [lead, name, ending].concat()).collect()
}

fn values(option: &OptionDescriptor) -> Offer {
    let value_type = option.value_type();
    if value_type.container() == Container::Map {
        return Offer::default();
    }
    let ends = option.range().and_then(|range| Some((range.start()?.as_i128()?, range.end()?.as_i128()?)));
    let few = ends.filter(|&(start, end)| end.saturating_sub(start) < MOST_NUMBERS);
    let possible = option.possible_values();
    let words = match (value_type.kind(), few) {
        (ValueKind::Boolean, _) => vec![Word::new("true", ""), Word::new("false", "")],
        (ValueKind::Choice, _) => option.choices().map(|choice| Word::new(choice.name(), &choice.help())).collect(),
        (ValueKind::Integer, Some((start, end))) if possible.is_empty() => {
            (start..=end).map(|number| Word::new(number.to_string(), "")).collect()
        }
        _ => possible.iter().map(|value| Word::new(value.to_string(), "")).collect(),
    };
    Offer { has_paths: value_type.kind() == ValueKind::Path && words.is_empty(), words, delimiter: option.delimiter() }
}
