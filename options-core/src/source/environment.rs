//! Environment variables.

use std::collections::BTreeMap;
use std::ffi::OsString;

use super::Reader;
use crate::error::{Mistake, MistakeKind};
use crate::name;
use crate::origin::Layer;
use crate::resolve::{Input, Mark, Source, SourceKind};
use crate::schema::Schema;
use crate::schema::built_in::Access;
use crate::table::layout::variable_byte;
use crate::text::quoted;

/// Sorted, so that the order of the environment never matters.
pub(crate) type Variables = BTreeMap<OsString, OsString>;

/// The process's variables that could concern this program.
pub(crate) fn of_process(schema: &Schema) -> Variables {
    let own = schema.plan().with_variables.iter().filter_map(|site| site.extra.variable);
    let named = own.chain(schema.flags_env()).filter_map(|name| Some((name.into(), std::env::var_os(name)?)));
    let prefixed = schema.env_prefix().into_iter().flat_map(|prefix| {
        std::env::vars_os().filter(move |(name, _)| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
    });
    prefixed.chain(named).collect()
}

impl Reader<'_> {
    pub(crate) fn environment(&mut self, variables: &Variables) {
        let schema = self.engine.schema;
        let set = variables.iter().filter(|(_, value)| !value.is_empty());
        let set = set.map(|(name, value)| (name.to_string_lossy(), value.as_encoded_bytes()));
        if let Some((name, words)) = set.clone().find(|(name, _)| schema.flags_env() == Some(name)) {
            self.flags_variable(&name, words);
        }
        for (name, value) in set.filter(|(name, _)| schema.flags_env() != Some(name)) {
            let is_prefixed = schema.env_prefix().is_some_and(|prefix| name.starts_with(prefix));
            if is_prefixed || schema.plan().with_variables.iter().any(|site| site.extra.variable == Some(&name)) {
                self.variable(&name, value);
            }
        }
    }

    fn mark_variable(&mut self, name: &str, holds_arguments: bool) -> Mark {
        let source =
            Source { layer: Layer::Environment, kind: SourceKind::Variable(name.into()), holds_arguments, argument: 0 };
        let source = self.engine.state.add_source(source);
        self.engine.state.add_spot(source, 0, 0..0)
    }

    fn flags_variable(&mut self, name: &str, text: &[u8]) {
        let mark = self.mark_variable(name, true);
        match shlex::bytes::split(text) {
            Some(words) => words.iter().for_each(|word| self.word(word, mark)),
            None => self.engine.report(mark, &|_| {
                let message = format!("{} has a quote that is never closed, or ends with `\\`", quoted(name));
                Mistake::new(MistakeKind::Syntax, message).with_text(text).note(format!("it is {}", quoted(text)))
            }),
        }
        self.end_words();
    }

    fn variable(&mut self, name: &str, value: &[u8]) {
        let schema = self.engine.schema;
        let mark = self.mark_variable(name, false);
        let unprefixed = schema.env_prefix().and_then(|prefix| name.strip_prefix(prefix)).unwrap_or("");
        let is_named = |option: &str| option.bytes().map(variable_byte).eq(unprefixed.bytes());
        let by_alias = || {
            let mut options = schema.descriptors().iter().filter(|option| option.site.extra.variable.is_none());
            options.find(|option| option.aliases().iter().any(|alias| is_named(alias))).map(|option| option.site)
        };
        let built_in = || schema.flags_within(self.access.min(Access::Files)).find(|flag| is_named(flag.name()));

        if let Some(site) = schema.site_of_variable(name).or_else(by_alias) {
            self.engine.submit(&site, Input::Text(value), mark);
        } else if let Some(flag) = built_in() {
            self.built_in(flag, Input::Text(value), mark);
        } else if let Some((_, note)) = schema.removed().find(|(removed, _)| is_named(removed)) {
            let message = format!("{} was removed: {note}", quoted(name));
            self.engine.report(mark, &|_| Mistake::new(MistakeKind::Removed, &message).with_text(name.as_bytes()));
        } else {
            let known = schema.descriptors().iter().filter_map(|option| option.variable()).chain(schema.flags_env());
            let warning =
                Mistake::new(MistakeKind::UnknownVariable, format!("the variable {} names no option", quoted(name)));
            self.engine.warn(
                mark,
                warning.with_text(name.as_bytes()).suggest(name::suggest(name.as_bytes(), known), str::to_owned),
            );
        }
    }
}
