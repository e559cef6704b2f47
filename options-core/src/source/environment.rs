//! Environment variables.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use options_table::name::variable_byte;

use super::Sources;
use super::quoting::Words;
use crate::grammar::read::{Given, Lookup, Target};
use crate::schema::Schema;
use crate::schema::built_in::Access;
use crate::settings::{Location, Problem, Source, SourceProblem};
use crate::table::{Found, Scope};

/// A name and a value.
pub(crate) type Variable = (OsString, OsString);

/// The variable that set each option, and its value.
type Seen<'v> = BTreeMap<u32, (Cow<'v, str>, &'v [u8])>;

pub(super) fn of_process(schema: &Schema) -> Vec<Variable> {
    let mut variables = Vec::new();
    // Without an operating system there are no variables, and listing them panics.
    if !cfg!(all(target_family = "wasm", target_os = "unknown")) && schema.env_prefixes().next().is_some() {
        let has_prefix = |name: &[u8]| schema.env_prefixes().any(|(prefix, _)| name.starts_with(prefix.as_bytes()));
        variables.extend(std::env::vars_os().filter(|(name, _)| has_prefix(name.as_encoded_bytes())));
    }
    let own = schema.plan().with_variables.iter().filter_map(|option| option.attributes.variable);
    variables
        .extend(own.chain(schema.flags_variables()).filter_map(|name| Some((name.into(), std::env::var_os(name)?))));
    variables
}

impl Sources<'_> {
    /// The variables of arguments go first, so that the single ones beat them.
    pub(super) fn read_variables(&mut self, given: &[Variable]) {
        // They are read by name, so that the order of the environment never matters.
        let mut variables = BTreeMap::new();
        variables.extend(given.iter().map(|(name, value)| (&**name, &**value)));
        let flags = self.reader.schema().flags_variables();
        for name in &flags {
            if let Some(text) = variables.get(OsStr::new(name)).filter(|text| !text.is_empty()) {
                self.flags_variable(name, text.as_encoded_bytes());
            }
        }
        let is_flags = |name: &OsStr| flags.iter().any(|&flags| name == flags);
        let mut seen = Seen::new();
        for (name, value) in variables.iter().filter(|(name, value)| !value.is_empty() && !is_flags(name)) {
            self.variable(name.to_string_lossy(), value.as_encoded_bytes(), &mut seen);
        }
    }

    fn locate_variable(&mut self, name: &str, holds_arguments: bool) -> Location {
        let source = self.reader.settings().add_source(Source::Variable { name: name.into(), holds_arguments });
        Location::Source { source, line: 0, start: 0, length: 0 }
    }

    fn flags_variable(&mut self, name: &str, text: &[u8]) {
        let location = self.locate_variable(name, true);
        let mut words = Words::of_variable(text, self.quoting);
        while let Some((word, _)) = words.next(self.reader.expected()) {
            if let Some(word) = word {
                self.word(&word, location);
            } else {
                self.reader.forget_pending();
                self.reader.at(location).report(Problem::Source(SourceProblem::UnclosedQuoteInVariable {
                    name: name.into(),
                    text: text.into(),
                }));
            }
        }
        self.reader.end_words();
    }

    fn variable<'v>(&mut self, name: Cow<'v, str>, value: &'v [u8], seen: &mut Seen<'v>) {
        let schema = self.reader.schema();
        let own = schema.plan().with_variables.iter().find(|option| option.attributes.variable == Some(&name));
        let unprefixed =
            || schema.env_prefixes().filter_map(|(prefix, scope)| Some((scope, name.strip_prefix(prefix)?)));
        let found = match own {
            Some(option) => Found::Option(*option),
            None if unprefixed().next().is_some() => Scope::find_variable(unprefixed()),
            None => return,
        };
        let location = self.locate_variable(&name, false);
        let reader = self.reader.at(location);
        let spells = |flag: &str| unprefixed().any(|(_, name)| flag.bytes().map(variable_byte).eq(name.bytes()));
        let built_in = || schema.built_ins(reader.access().min(Access::Files)).find(|flag| spells(flag.name()));
        match found {
            Found::Option(option) => match seen.insert(option.id(), (name.clone(), value)) {
                None => {
                    reader.note_if_renamed(&Lookup::Plain(Target::Option(option)), "", name.as_bytes());
                    reader.give(Target::Option(option), Given::Text(value));
                }
                // While a name changes, scripts set both the old and the new.
                Some((_, earlier)) if earlier == value => {}
                Some((first, _)) => {
                    reader.report(Problem::Source(SourceProblem::NamedTwice {
                        option: option.id(),
                        first: first.into(),
                        second: name.into(),
                    }));
                }
            },
            Found::Removed { note, is_ignored } => {
                reader.report(Problem::Removed { typed: name.as_bytes().into(), note, is_ignored })
            }
            Found::Ambiguous | Found::Nothing => match built_in() {
                Some(flag) => reader.give(Target::BuiltIn(flag), Given::Text(value)),
                None => reader.report(Problem::Source(SourceProblem::UnknownVariable { name: name.into() })),
            },
        }
    }
}
