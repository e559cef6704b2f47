//! Environment variables.

use std::ffi::OsString;

use super::Reader;
use crate::error::{Mistake, MistakeKind};
use crate::origin::Layer;
use crate::resolve::{Input, Mark, Source, SourceKind};
use crate::schema::Schema;
use crate::schema::built_in::Access;
use crate::table::layout::flag;
use crate::table::{Found, Site};
use crate::text::quoted;
use crate::{name, sort};
use options_table::name::variable_byte;

/// Names and values. Of two with one name, the later counts.
pub(crate) type Variables = Vec<(OsString, OsString)>;

/// The process's variables that could concern this program.
pub(crate) fn of_process(schema: &Schema) -> Variables {
    let mut variables = Variables::new();
    if let Some(prefix) = schema.env_prefix() {
        variables
            .extend(std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(prefix.as_bytes())));
    }
    for name in schema.plan().with_variables.iter().filter_map(|site| site.extra.variable).chain(schema.flags_env()) {
        variables.extend(std::env::var_os(name).map(|value| (name.into(), value)));
    }
    variables
}

impl Reader<'_> {
    pub(crate) fn environment(&mut self, variables: &Variables) {
        let schema = self.engine.schema;
        // By name, so that the order of the environment never matters; but the variable of arguments goes first.
        let key = |index: usize| {
            let name = &variables[index].0;
            (schema.flags_env().is_none_or(|flags| name != flags), name)
        };
        let order = sort::indices(variables.len(), &|a, b| key(a).cmp(&key(b)));
        for (place, &index) in order.iter().enumerate() {
            let (name, value) = (variables[index].0.to_string_lossy(), variables[index].1.as_encoded_bytes());
            let is_replaced = order.get(place + 1).is_some_and(|&next| key(next) == key(index));
            if value.is_empty() || is_replaced {
                continue;
            }
            let own = schema.plan().with_variables.iter().find(|site| site.extra.variable == Some(&name));
            match (own, schema.env_prefix().and_then(|prefix| name.strip_prefix(prefix))) {
                _ if schema.flags_env() == Some(&name) => self.flags_variable(&name, value),
                (Some(site), _) => {
                    let mark = self.mark_variable(&name, false);
                    self.engine.submit(site, Input::Text(value), mark);
                }
                (None, Some(unprefixed)) => self.prefixed_variable(&name, unprefixed, value),
                (None, None) => {}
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
                Mistake::new(MistakeKind::Syntax, message).with_text(text).with_note(format!("it is {}", quoted(text)))
            }),
        }
        self.end_words();
    }

    fn prefixed_variable(&mut self, name: &str, unprefixed: &str, value: &[u8]) {
        let schema = self.engine.schema;
        let mark = self.mark_variable(name, false);
        let spells = |option: &str| option.bytes().map(variable_byte).eq(unprefixed.bytes());
        let mut flags = schema.flags_within(self.access.min(Access::Files));
        if let Some(site) = option_of(schema, unprefixed, &spells) {
            self.engine.submit(&site, Input::Text(value), mark);
        } else if let Some(flag) = flags.find(|flag| spells(flag.name())) {
            self.built_in(flag, Input::Text(value), mark);
        } else if let Some((_, note)) = schema.removed().find(|(removed, _)| spells(removed)) {
            let message = format!("{} was removed: {note}", quoted(name));
            self.engine.report(mark, &|_| Mistake::new(MistakeKind::Removed, &message).with_text(name.as_bytes()));
        } else {
            let known = schema.descriptors().iter().filter_map(|option| option.variable()).chain(schema.flags_env());
            let warning =
                Mistake::new(MistakeKind::UnknownVariable, format!("the variable {} names no option", quoted(name)));
            self.engine
                .warn(mark, warning.with_text(name.as_bytes()).with_suggestions(name::suggest(name.as_bytes(), known)));
        }
    }
}

/// The option whose name, or else whose alias, a variable spells. One with a variable of its own has no other.
fn option_of(schema: &Schema, unprefixed: &str, spells: &dyn Fn(&str) -> bool) -> Option<Site> {
    let has_no_other = |site: &Site| site.extra.variable.is_none() && !site.has(flag::UNNAMED);
    // The tables find nearly all: they ignore case and `_` against `-`, though not against the `.` of a sub-option.
    if let Found::Option(site) = schema.root().find_inexact(unprefixed.as_bytes())
        && has_no_other(&site)
        && !unprefixed
            .bytes()
            .fold(false, |found, byte| found | byte.is_ascii_lowercase() | (byte == b'-') | (byte == b'.'))
        && schema.root().is_own_name(&site, unprefixed.as_bytes())
    {
        return Some(site);
    }
    let options = || schema.descriptors().iter().filter(|option| has_no_other(&option.site));
    let by_alias = || options().find(|option| option.aliases().iter().any(|alias| spells(alias)));
    options().find(|option| spells(option.name())).or_else(by_alias).map(|option| option.site)
}
