//! `name`, `no-name`, `name=value` and `name:items`: what arguments, items and the keys of files have in common.

use options_table::name::{alike, negated};

use super::{Given, Reader, Target};
use crate::settings::Problem;
use crate::table::{Found, Scope};
use crate::value::flag_set::split_sign;
use crate::value::{Container, choice};

/// What a name turned out to be.
pub(crate) enum Lookup {
    Plain(Target),
    /// `no-` and the target's name.
    Negated(Target),
    Failed(Found),
}

/// What stands around a name.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// What came before it, such as `--`. Nothing comes before an item.
    pub(super) lead: &'static str,
    /// The id of the compound whose items these are.
    pub(super) compound: Option<u32>,
    pub(super) may_take_next_word: bool,
}

impl Context {
    pub(super) const ITEM: Self = Self { lead: "", compound: None, may_take_next_word: false };

    fn typed(&self, name: &[u8]) -> Vec<u8> {
        [self.lead.as_bytes(), name].concat()
    }
}

/// Cuts before the first `=` or `:`, which no name has.
pub(super) fn split_name(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(memchr::memchr2(b'=', b':', text).unwrap_or(text.len()))
}

impl Reader<'_> {
    /// Reads a name and what is joined to it.
    pub(super) fn named(&mut self, text: &[u8], context: &Context) {
        let (name, rest) = split_name(text);
        match (self.look_up(name, context.compound), rest) {
            (Lookup::Plain(target), [b'=', value @ ..]) => self.give(&target, Given::Text(value)),
            (Lookup::Plain(target), []) if context.may_take_next_word => self.give_now_or_next_word(&target),
            (Lookup::Plain(target), []) => self.give(&target, Given::Nothing),
            (Lookup::Plain(Target::Option(option)), [_, items @ ..]) if option.value_type().is_compound() => {
                self.sub_options(&option, items);
            }
            (Lookup::Plain(target), [_, items @ ..]) => {
                let (typed, subject) = (context.typed(name), target.subject());
                self.report(Problem::NoSubOptions { typed, items: items.into(), subject });
            }
            (Lookup::Negated(target), []) => self.give(&target, Given::Negation),
            (Lookup::Negated(target), [_, value @ ..]) => self.refuse_value(context.typed(name), &target, value),
            (Lookup::Failed(found), _) => self.not_a_name(text, found, context),
        }
    }

    /// Declared names match before built-in ones, and both before one `no-` is taken off.
    #[inline(always)]
    pub(super) fn look_up(&self, name: &[u8], compound: Option<u32>) -> Lookup {
        let root = self.schema.root();
        let scope = compound.and_then(|compound| root.inside(compound)).unwrap_or(root);
        match scope.find(name) {
            Found::Option(option) => Lookup::Plain(Target::Option(option)),
            Found::Nothing => self.look_up_undeclared(name, scope, compound.is_none()),
            found => Lookup::Failed(found),
        }
    }

    fn look_up_undeclared(&self, name: &[u8], scope: Scope<'_>, has_built_ins: bool) -> Lookup {
        let built_in = |name: &[u8]| {
            let mut flags = self.schema.built_ins(self.access).filter(|_| has_built_ins);
            flags.find(|flag| alike(flag.name().as_bytes(), name)).map(Target::BuiltIn)
        };
        let nothing = Lookup::Failed(Found::Nothing);
        let Some(positive) = negated(name) else { return built_in(name).map_or(nothing, Lookup::Plain) };
        match scope.find(positive) {
            Found::Option(option) => Lookup::Negated(Target::Option(option)),
            Found::Nothing => built_in(positive).filter(Target::is_plain_switch).map_or(nothing, Lookup::Negated),
            found => Lookup::Failed(found),
        }
    }

    /// An item has two more forms than an argument: `name = value`, and a choice that stands alone.
    fn not_a_name(&mut self, text: &[u8], found: Found, context: &Context) {
        let (name, rest) = split_name(text);
        if context.lead.is_empty() {
            if let ([.., last], [b'=', value @ ..]) = (name, rest)
                && last.is_ascii_whitespace()
            {
                return self.named(&[name.trim_ascii(), b"=", value.trim_ascii_start()].concat(), context);
            }
            let mut options = self.schema.plan().bare_words.iter().filter(|_| context.compound.is_none());
            if let Some(option) = options.find(|option| choice::position(option.value_type().choices(), text).is_some())
            {
                return self.give(&Target::Option(*option), Given::Text(text));
            }
        }
        self.refuse_name(name, found, context);
        if context.may_take_next_word && rest.is_empty() {
            self.excuse_next_word();
        }
    }

    /// Reads one setting that has no dashes and no next word.
    pub(crate) fn item(&mut self, text: &[u8]) {
        self.named(text, &Context::ITEM);
    }

    /// What a name means in a file or in code, where a positional has one too. An unknown name is reported.
    pub(crate) fn key(&mut self, name: &[u8]) -> Lookup {
        let option = self.schema.option_named(name).map(|option| Lookup::Plain(Target::Option(option)));
        let lookup = option.unwrap_or_else(|| self.look_up(name, None));
        if let Lookup::Failed(found) = lookup {
            self.refuse_name(name, found, &Context::ITEM);
        }
        lookup
    }

    /// Gives a value to what a [`key`](Self::key) names. It replaces a collection, unless it edits a set.
    pub(crate) fn set(&mut self, name: &[u8], text: &[u8]) {
        match self.key(name) {
            Lookup::Plain(target) => {
                if let Target::Option(option) = target
                    && option.value_type().is_collection()
                    && !(option.value_type().container() == Container::Set && split_sign(text).0.is_some())
                {
                    self.give(&target, Given::NoItems);
                }
                self.give(&target, Given::Text(text));
            }
            Lookup::Negated(target) => self.refuse_value(name.into(), &target, text),
            Lookup::Failed(_) => {}
        }
    }

    /// For a value after a name that already says on or off.
    pub(crate) fn refuse_value(&mut self, typed: Vec<u8>, target: &Target, value: &[u8]) {
        self.report(Problem::NegationWithValue { typed, value: value.into(), subject: target.subject() });
    }

    pub(super) fn refuse_name(&mut self, name: &[u8], found: Found, context: &Context) {
        let (&Context { lead, compound, .. }, access) = (context, self.access);
        self.report(match found {
            Found::Removed(note) => Problem::Removed { typed: context.typed(name), note },
            _ => {
                let is_ambiguous = matches!(found, Found::Ambiguous);
                Problem::UnknownName { lead, name: name.into(), compound, access, is_ambiguous }
            }
        });
    }
}
