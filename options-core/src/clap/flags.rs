//! Everything that can be typed for a schema, in the shapes that clap has.

use std::collections::BTreeSet;

use options_table::name::NEGATION;

use crate::grammar::read::Target;
use crate::grammar::write::forms::own_name;
use crate::schema::built_in::{Access, BuiltIn};
use crate::schema::{OptionDescriptor, Role, Schema, Shorthand};
use crate::table::Found;

/// It becomes one of clap's arguments. Each name has its own, because clap does not say which alias was typed.
pub(super) struct Flag<'s> {
    /// `--name` or `-x`, or the name of a positional.
    pub(super) word: String,
    pub(super) takes: Takes,
    pub(super) meaning: Meaning<'s>,
}

/// What can follow a flag.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    Nothing,
    /// Nothing, or a value after `=`.
    MaybeValue,
    /// A value after `=` or in the next word.
    Value,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning<'s> {
    /// An option, by its own name or by position.
    Option(&'s OptionDescriptor),
    /// An alias, an old name or a spelling.
    OtherName(&'s OptionDescriptor),
    Shorthand(&'s Shorthand),
    BuiltIn(BuiltIn),
    /// A `no-` form or a removed name. Help does not list it.
    Unlisted,
}

impl Flag<'_> {
    fn long<'s>(name: &str, takes: Takes, meaning: Meaning<'s>) -> Flag<'s> {
        Flag { word: ["--", name].concat(), takes, meaning }
    }

    fn negation<'s>(name: &str) -> Flag<'s> {
        Flag::long(&[NEGATION, name].concat(), Takes::MaybeValue, Meaning::Unlisted)
    }

    /// It cannot be the name of a field, so it is never the id of one of the program's own arguments.
    pub(super) fn id(&self) -> String {
        ["options:", &self.word].concat()
    }

    pub(super) fn role(&self) -> Role {
        if let Meaning::Option(option) = self.meaning { option.role() } else { Role::Named }
    }
}

/// What [`limits`](super::limits) refuses is left out.
pub(super) fn of(schema: &Schema) -> Vec<Flag<'_>> {
    let mut flags = Vec::new();
    for option in schema.declarations().filter(|option| option.role() == Role::Named) {
        let takes = if option.option.stands_alone() { Takes::MaybeValue } else { Takes::Value };
        for name in names(schema, option) {
            let meaning = if name == option.name() { Meaning::Option(option) } else { Meaning::OtherName(option) };
            flags.push(Flag::long(&name, takes, meaning));
            flags.extend(option.value_type().is_negatable().then(|| Flag::negation(&name)));
        }
        let spellings = option.spellings().iter().filter(|word| can_spell(schema, option, word));
        flags.extend(spellings.map(|&word| whole_word(word, Meaning::OtherName(option))));
    }
    let shorthands = schema.shorthands().iter().filter(|shorthand| is_one_flag(schema, shorthand.word()));
    flags.extend(shorthands.map(|shorthand| whole_word(shorthand.word(), Meaning::Shorthand(shorthand))));
    flags.extend(schema.removed().map(|(name, _)| Flag::long(name, Takes::MaybeValue, Meaning::Unlisted)));
    for kind in built_ins(schema) {
        let takes = if kind.flag().needs_value() { Takes::Value } else { Takes::MaybeValue };
        flags.push(Flag::long(kind.name(), takes, Meaning::BuiltIn(kind)));
        flags.extend((kind == BuiltIn::UnlockExperimental).then(|| Flag::negation(kind.name())));
    }
    // A declared word beats a `no-` form, and clap allows each only once.
    let is_listed = |flag: &Flag<'_>| !matches!(flag.meaning, Meaning::Unlisted);
    let mut words: BTreeSet<_> = flags.iter().filter(|flag| is_listed(flag)).map(|flag| flag.word.clone()).collect();
    flags.retain(|flag| is_listed(flag) || words.insert(flag.word.clone()));
    let operands = schema.plan().positionals.iter().chain(&schema.plan().remainder).map(|it| schema.describe(it.id()));
    flags.extend(operands.map(|it| Flag {
        word: it.name().to_owned(),
        takes: Takes::Value,
        meaning: Meaning::Option(it),
    }));
    flags
}

fn whole_word<'s>(word: &str, meaning: Meaning<'s>) -> Flag<'s> {
    Flag { word: word.to_owned(), takes: Takes::Nothing, meaning }
}

/// Its full names, under each name of the family or compound that holds it.
fn names(schema: &Schema, option: &OptionDescriptor) -> Vec<String> {
    let own = [option.name()].into_iter().chain(option.aliases().iter().chain(option.renamed_from()).map(|it| &**it));
    let family = || schema.families().find(|family| Some(family.name()) == option.family());
    let Some(holder) = option.parent().and_then(|parent| schema.descriptor(parent)).or_else(family) else {
        return own.map(str::to_owned).collect();
    };
    let prefixes = names(schema, holder);
    let inner = own.filter_map(|name| own_name(holder, name));
    inner.flat_map(|name| prefixes.iter().map(move |prefix| format!("{prefix}.{name}"))).collect()
}

/// Help, the version and completions are clap's to give.
fn built_ins(schema: &Schema) -> impl Iterator<Item = BuiltIn> {
    let is_ours = |kind: &BuiltIn| !matches!(kind, BuiltIn::Help | BuiltIn::Version | BuiltIn::Completions);
    schema.built_ins(Access::Process).filter(is_ours).filter(|kind| is_free(schema, kind.name()))
}

/// A spelling keeps an `=` as part of its value, and clap drops it, so only one without a value is the same in both.
pub(super) fn can_spell(schema: &Schema, option: &OptionDescriptor, spelling: &str) -> bool {
    Target::Option(option.option).is_flag() && is_one_flag(schema, spelling)
}

/// Whether clap would read the word as a single flag with no value, which is no option's name or short flag.
pub(super) fn is_one_flag(schema: &Schema, word: &str) -> bool {
    match (word.strip_prefix("--"), &word.chars().collect::<Vec<_>>()[..]) {
        (Some(name), _) => !name.is_empty() && !name.starts_with('-') && !name.contains('=') && is_free(schema, name),
        (None, &['-', letter]) => schema.plan().short(letter).is_none(),
        _ => false,
    }
}

fn is_free(schema: &Schema, name: &str) -> bool {
    matches!(schema.root().find(name.as_bytes()), Found::Nothing)
}
