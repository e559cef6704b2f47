//! What can be typed where, for every shell.

use std::collections::{BTreeSet, HashMap};

use options_table::name::NEGATION;

use super::keys::{keys, leads, named_keys, takes_value};
use crate::grammar::write::Writer;
use crate::grammar::write::forms::{own_name, signs};
use crate::prose;
use crate::schema::built_in::BuiltIn;
use crate::schema::{BuiltInFlag, OptionDescriptor, Role, Schema};
use crate::syntax::{Sign, Syntax};
use crate::value::{Container, ValueKind};

/// An integer with a range this small is offered value by value.
const MOST_NUMBERS: i128 = 10;

/// A key says where the cursor is:
///
/// | Key | Where |
/// |---|---|
/// | `--arch=`, `--dump:`, `--dump:folder=`, `-f`, `@` | after that text, in the same word. The longest counts |
/// | `--arch `, `-C `, `-C lto=` | the same, where the text starts in the word before |
/// | `names` | in any other word that starts with a dash |
/// | `names--`, `names-X` | the same, if those two characters start names in another form than the syntax's own |
/// | `after 1` | anywhere after that many positionals, because a trailing list has started |
/// | `positional` | anywhere else |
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
    offers: Vec<(Vec<String>, Offer)>,
    /// Keys with the same offer share an entry.
    indices: HashMap<Offer, usize>,
}

impl Offers {
    pub(super) fn new(schema: &Schema) -> Self {
        let mut builder = Builder::default();
        // An ordered list is typed through its variants, and what takes unknown options is never named.
        let is_typed = |it: &&OptionDescriptor| !it.value_type().is_ordered() && !it.takes_unknown();
        let (named, unnamed): (Vec<_>, Vec<_>) =
            schema.declarations().filter(is_typed).partition(|option| option.role() == Role::Named);
        named.iter().for_each(|option| builder.name(schema, option));
        builder.names.extend(schema.shorthands().iter().map(|shorthand| Word::new(shorthand.word(), "")));
        schema.built_in_flags().for_each(|flag| builder.flag(schema, flag));
        named.iter().for_each(|option| builder.value(schema, option, &named));

        let mut positional = Offer::default();
        for (index, option) in unnamed.iter().enumerate() {
            let Offer { words, has_paths, .. } = values(option);
            positional.has_paths |= has_paths || words.is_empty() && option.value_type().kind() == ValueKind::Text;
            positional.words.extend(words);
            if option.is_trailing() {
                builder.add(vec![format!("after {}", index + 1)], Offer { has_paths: true, ..Offer::default() });
            }
        }
        builder.add(vec!["positional".to_owned()], positional);
        if schema.response_files().is_some() {
            builder.add(vec!["@".to_owned()], Offer { has_paths: true, ..Offer::default() });
        }
        let starts: BTreeSet<String> = builder.other_names.iter().map(|it| it.text.chars().take(2).collect()).collect();
        for start in starts {
            let words = builder.all_names().filter(|name| name.text.starts_with(&start)).cloned().collect();
            builder.add(vec![format!("names{start}")], Offer { words, ..Offer::default() });
        }
        let mut offers = vec![(vec!["names".to_owned()], Offer { words: builder.names, ..Offer::default() })];
        offers.append(&mut builder.offers);
        Self { offers }
    }
}

impl Builder {
    fn add(&mut self, keys: Vec<String>, offer: Offer) {
        if keys.is_empty() {
            return;
        }
        let index = *self.indices.entry(offer).or_insert_with_key(|offer| {
            self.offers.push((Vec::new(), offer.clone()));
            self.offers.len() - 1
        });
        self.offers[index].0.extend(keys);
    }

    fn all_names(&self) -> impl Iterator<Item = &Word> {
        self.other_names.iter().chain(&self.names)
    }

    /// Adds the words that start an option. A family offers those of its members.
    fn name(&mut self, schema: &Schema, option: &OptionDescriptor) {
        let (syntax, name, value_type) = (schema.syntax(), option.name(), option.value_type());
        if option.deprecated().is_some() {
            return;
        }
        for lead in leads(syntax, name).filter(|_| option.family().is_none()) {
            let has_signs = syntax.prefixes.iter().any(|&(it, sign)| sign != Sign::None && it.starts_with(lead));
            let style = if has_signs && value_type.is_switch() { syntax } else { &Syntax::GNU };
            let word = |text: String, help| Word::new(text.replacen(style.lead(), lead, 1), help);
            let spell = |ending: &str| match ending {
                "" => style.spell_switch(name, true),
                _ => style.spell(name) + ending,
            };
            let names = if lead == syntax.lead() { &mut self.names } else { &mut self.other_names };
            names.extend(endings(option).map(|ending| word(spell(ending), option.help())));
            names.extend(value_type.is_negatable().then(|| word(style.spell_switch(name, false), "")));
        }
        self.names.extend(option.short().map(|short| Word::new(format!("-{short}"), option.help())));
        self.names.extend(option.spellings().iter().map(|&spelling| Word::new(spelling, option.help())));
    }

    /// Adds what can follow an option. `all` are the options that could be inside it.
    fn value(&mut self, schema: &Schema, option: &OptionDescriptor, all: &[&OptionDescriptor]) {
        let inside = |holder: fn(&OptionDescriptor) -> Option<&str>, signs| {
            let inner = all.iter().filter(|it| holder(it) == Some(option.name()) && it.deprecated().is_none());
            inner.flat_map(|inner| settings(option, inner, signs)).collect::<Vec<_>>()
        };
        if option.value_type().is_compound() {
            let words = inside(OptionDescriptor::parent, ["", NEGATION]);
            self.add(named_keys(schema, option, ":"), Offer { words, has_paths: false, delimiter: Some(',') });
        }
        let mut offer = values(option);
        if option.value_type().is_family() {
            offer.words = inside(OptionDescriptor::family, signs(schema, option));
            offer.words.push(Word::new(BuiltIn::Help.name(), "List these settings."));
        }
        for key in keys(schema, option) {
            // What is joined to `-g` may also be the rest of `-gsplit-dwarf`.
            let mut offer = offer.clone();
            if !key.ends_with(['=', ' ']) {
                let rests = self.all_names().filter_map(|it| Some((it.text.strip_prefix(&key)?, &it.help)));
                offer.words.extend(rests.filter(|it| !it.0.is_empty()).map(|(rest, help)| Word::new(rest, help)));
            }
            self.add(vec![key], offer);
        }
    }

    fn flag(&mut self, schema: &Schema, flag: &BuiltInFlag) {
        let name = Writer::Portable.built_in(flag.kind);
        self.names.extend(flag.short(schema).map(|short| Word::new(format!("-{short}"), flag.help())));
        self.names.extend((!flag.needs_value()).then(|| Word::new(&name, flag.help())));
        let Some(value_name) = flag.value_name() else { return };
        self.names.push(Word::new(format!("{name}="), flag.help()));

        let mut words: Vec<Word> = flag.choices().iter().map(|&choice| Word::new(choice, "")).collect();
        if flag.kind == BuiltIn::Help {
            words.extend(schema.families().map(|family| Word::new(family.name(), family.help())));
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

/// What is offered after an option's name.
fn endings(option: &OptionDescriptor) -> impl Iterator<Item = &'static str> + use<> {
    let (alone, is_compound) = (option.option.stands_alone(), option.value_type().is_compound());
    [alone.then_some(""), takes_value(option).then_some("="), is_compound.then_some(":")].into_iter().flatten()
}

/// The words that start a setting inside a family or a compound.
fn settings(holder: &OptionDescriptor, option: &OptionDescriptor, signs: [&str; 2]) -> Vec<Word> {
    let Some(own) = own_name(holder, option.name()) else { return Vec::new() };
    let [on, off] = if option.value_type().is_switch() { signs } else { ["", NEGATION] };
    let word = |ending: &str| Word::new([if ending.is_empty() { on } else { "" }, own, ending].concat(), option.help());
    let negation = option.value_type().is_negatable().then(|| Word::new([off, own].concat(), ""));
    endings(option).map(word).chain(negation).collect()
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
