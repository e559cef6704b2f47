//! The texts after which an option's value starts.

use crate::grammar::write::forms::own_name;
use crate::schema::{OptionDescriptor, Schema};
use crate::syntax::{Sign, SingleDash, Syntax};

/// Every text that the option's value can follow.
pub(super) fn keys(schema: &Schema, option: &OptionDescriptor) -> Vec<String> {
    let (takes_value, needs_value) = (takes_value(option), !option.option.stands_alone());
    // There are hundreds of booleans in a family, and nobody gives them a value.
    let mut keys = if takes_value || option.family().is_none() { named_keys(schema, option, "=") } else { Vec::new() };
    if needs_value && option.family().is_none() {
        keys.extend(full_names(schema, option, " "));
    }
    let short = option.short().map(|short| format!("-{short}"));
    let joins_short = schema.syntax().is_literal || option.value_type().is_family();
    let spellings = option.spellings().iter().map(|&spelling| (spelling.to_owned(), true));
    for (word, is_joined) in spellings.chain(short.map(|short| (short, joins_short))) {
        keys.extend((needs_value && !word.ends_with(['=', ','])).then(|| format!("{word} ")));
        keys.extend((takes_value && is_joined).then_some(word));
    }
    keys
}

/// The option's names wherever they can stand, each with this ending.
pub(super) fn named_keys(schema: &Schema, option: &OptionDescriptor, ending: &str) -> Vec<String> {
    let inside = |holder: &OptionDescriptor, keys: Vec<String>| {
        let own: Vec<&str> = names(option).filter_map(|name| own_name(holder, name)).collect();
        keys.iter().flat_map(|key| own.iter().map(move |own| [key, *own, ending].concat())).collect::<Vec<_>>()
    };
    let mut found = match schema.families().find(|family| Some(family.name()) == option.family()) {
        Some(family) => inside(family, keys(schema, family)),
        None => full_names(schema, option, ending),
    };
    if let Some(compound) = option.parent().and_then(|parent| schema.descriptor(parent)) {
        found.extend(inside(compound, named_keys(schema, compound, ":")));
    }
    found
}

fn full_names(schema: &Schema, option: &OptionDescriptor, ending: &str) -> Vec<String> {
    names(option).flat_map(|name| leads(schema.syntax(), name).map(move |lead| [lead, name, ending].concat())).collect()
}

fn names(option: &OptionDescriptor) -> impl Iterator<Item = &str> {
    [option.name()].into_iter().chain(option.aliases().iter().map(String::as_str))
}

/// All that may come before a name: the syntax's own lead, and then the others.
pub(super) fn leads(syntax: &'static Syntax, name: &str) -> impl Iterator<Item = &'static str> + use<> {
    let unsigned = syntax.prefixes.iter().filter(|(_, sign)| *sign == Sign::None).map(|&(prefix, _)| prefix);
    let one_dash = (syntax.single_dash_names == SingleDash::AllButO && !name.starts_with('o')).then_some("-");
    let others = [Syntax::GNU.lead()].into_iter().chain(unsigned).chain(one_dash);
    [syntax.lead()].into_iter().chain(others.filter(|&lead| lead != syntax.lead()))
}

pub(super) fn takes_value(option: &OptionDescriptor) -> bool {
    !option.value_type().is_switch() && !option.is_count()
}
