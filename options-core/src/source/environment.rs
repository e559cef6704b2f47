//! Environment variables.

use std::collections::BTreeMap;
use std::ffi::OsString;

use options_table::name::variable_byte;

use super::Sources;
use crate::grammar::read::{Given, Target};
use crate::schema::Schema;
use crate::schema::built_in::Access;
use crate::settings::{Location, Problem, Source};
use crate::table::Found;

/// Values by name. They are read in this order, so that the order of the environment never matters.
pub(crate) type Variables = BTreeMap<OsString, OsString>;

/// The process's variables that could concern this program.
pub(crate) fn of_process(schema: &Schema) -> Variables {
    let mut variables = Variables::new();
    if let Some(prefix) = schema.env_prefix() {
        variables
            .extend(std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(prefix.as_bytes())));
    }
    let own = schema.plan().with_variables.iter().filter_map(|option| option.attributes.variable);
    variables.extend(own.chain(schema.flags_env()).filter_map(|name| Some((name.into(), std::env::var_os(name)?))));
    variables
}

impl Sources<'_> {
    /// The variable of arguments goes first, so that the single ones beat it.
    pub(crate) fn environment(&mut self, variables: &Variables) {
        let schema = self.reader.schema();
        let set = || variables.iter().filter(|(_, value)| !value.is_empty());
        let is_flags = |name: &OsString| schema.flags_env().is_some_and(|flags| name == flags);
        if let Some((name, text)) = set().find(|(name, _)| is_flags(name)) {
            self.flags_variable(&name.to_string_lossy(), text.as_encoded_bytes());
        }
        for (name, value) in set().filter(|(name, _)| !is_flags(name)) {
            self.variable(&name.to_string_lossy(), value.as_encoded_bytes());
        }
    }

    fn locate_variable(&mut self, name: &str, holds_arguments: bool) -> Location {
        let source = self.reader.settings().add_source(Source::Variable { name: name.into(), holds_arguments });
        Location::Source { source, line: 0, start: 0, end: 0 }
    }

    fn flags_variable(&mut self, name: &str, text: &[u8]) {
        let location = self.locate_variable(name, true);
        match shlex::bytes::split(text) {
            Some(words) => words.iter().for_each(|word| self.word(word, location)),
            None => self
                .reader
                .at(location)
                .report(Problem::UnclosedQuoteInVariable { name: name.into(), text: text.into() }),
        }
        self.reader.end_words();
    }

    fn variable(&mut self, name: &str, value: &[u8]) {
        let schema = self.reader.schema();
        let own = schema.plan().with_variables.iter().find(|option| option.attributes.variable == Some(name));
        let unprefixed = schema.env_prefix().and_then(|prefix| name.strip_prefix(prefix));
        let found = match (own, unprefixed) {
            (Some(option), _) => Found::Option(*option),
            (None, Some(unprefixed)) => schema.root().find_variable(unprefixed.as_bytes()),
            (None, None) => return,
        };
        let location = self.locate_variable(name, false);
        let reader = self.reader.at(location);
        let spells = |flag: &str| unprefixed.is_some_and(|name| flag.bytes().map(variable_byte).eq(name.bytes()));
        let built_in = || schema.built_ins(reader.access().min(Access::Files)).find(|flag| spells(flag.name()));
        match found {
            Found::Option(option) => reader.give(&Target::Option(option), Given::Text(value)),
            Found::Removed(note) => reader.report(Problem::Removed { typed: name.into(), note }),
            Found::Ambiguous | Found::Nothing => match built_in() {
                Some(flag) => reader.give(&Target::BuiltIn(flag), Given::Text(value)),
                None => reader.report(Problem::UnknownVariable { name: name.into() }),
            },
        }
    }
}
