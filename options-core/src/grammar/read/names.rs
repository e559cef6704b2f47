//! `name`, `no-name`, `name=value` and `name:items`: what arguments, items and the keys of files have in common.

use options_table::name::{NEGATION, alike};

use super::{Given, Reader, Target};
use crate::settings::Problem;
use crate::table::{Found, Inherited, OptionRef, Scope};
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
    /// The id of the compound or family that it is looked for in.
    pub(super) holder: Option<u32>,
    pub(super) may_take_next_word: bool,
}

impl Context {
    pub(super) const ITEM: Self = Self { lead: "", holder: None, may_take_next_word: false };
    pub(super) const TWO_DASHES: Self = Self { lead: "--", holder: None, may_take_next_word: true };
}

/// Cuts before the first `=` or `:`, which no name has.
pub(super) fn split_name(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(memchr::memchr2(b'=', b':', text).unwrap_or(text.len()))
}

impl Reader<'_> {
    /// Reads a name and what is joined to it.
    pub(super) fn named(&mut self, text: &[u8], context: &Context) {
        self.named_inline(text, context);
    }

    #[inline(always)]
    pub(super) fn named_inline(&mut self, text: &[u8], context: &Context) {
        let (name, rest) = text.split_at(memchr::memchr(b'=', text).unwrap_or(text.len()));
        match self.scope_of(context.holder).find_exact(name) {
            Some(option) => self.known(Target::Option(option), text, rest, context),
            None => self.not_plainly_named(text, name.len(), context),
        }
    }

    /// `text` is the target's name and then `rest`.
    #[inline(always)]
    fn known(&mut self, target: Target, text: &[u8], rest: &[u8], context: &Context) {
        if self.is_exact || !self.head.is_empty() || matches!(target, Target::Option(it) if !it.has_value()) {
            self.note_typed(context, text, rest);
        }
        match rest {
            [b'=', value @ ..] => self.give_inline(target, Given::Text(value)),
            [] if context.may_take_next_word => self.give_now_or_next_word(target),
            [] => self.give(target, Given::Nothing),
            [_, items @ ..] => self.after_colon(target, &text[..text.len() - rest.len()], items, context),
        }
    }

    #[inline(never)]
    fn after_colon(&mut self, target: Target, name: &[u8], items: &[u8], context: &Context) {
        match target {
            Target::Option(option) if option.value_type().is_compound() => self.sub_options(&option, items),
            _ => {
                let (typed, subject) = (self.typed(context, name), target);
                self.report(Problem::NoSubOptions { typed, items: items.into(), subject });
            }
        }
    }

    /// For text whose first `tried` bytes are no option's exact name.
    #[inline(never)]
    fn not_plainly_named(&mut self, text: &[u8], tried: usize, context: &Context) {
        let (mut lookup, mut rest) = (self.look_up_inexact(&text[..tried], context.holder), &text[tried..]);
        if let Lookup::Failed(_) = lookup
            && let (name, after_name @ [b':', ..]) = split_name(text)
        {
            (lookup, rest) = (self.look_up(name, context.holder), after_name);
        }
        self.looked_up(lookup, text, rest, context);
    }

    /// `text` is a name and then `rest`.
    pub(super) fn looked_up(&mut self, lookup: Lookup, text: &[u8], rest: &[u8], context: &Context) {
        let name = &text[..text.len() - rest.len()];
        self.note_if_renamed(&lookup, context.lead, name);
        let target = match lookup {
            Lookup::Plain(target) => return self.known(target, text, rest, context),
            Lookup::Failed(found) => return self.not_a_name(text, found, context),
            Lookup::Negated(target) => target,
        };
        if self.is_exact || !self.head.is_empty() {
            self.note_typed(context, text, rest);
        }
        match (target, rest) {
            (_, []) => self.give(target, Given::Negation),
            (Target::Option(set), [b'=', names @ ..]) if set.value_type().container() == Container::Set => {
                self.remove_flags(&set, names);
            }
            (_, [_, value @ ..]) => self.refuse_value(self.typed(context, name), target, value),
        }
    }

    pub(crate) fn note_if_renamed(&mut self, lookup: &Lookup, lead: &str, name: &[u8]) {
        if let Lookup::Plain(Target::Option(option)) | Lookup::Negated(Target::Option(option)) = lookup
            && option.is(Inherited::RENAMED)
        {
            self.report(Problem::Renamed { typed: [&self.head, lead.as_bytes(), name].concat(), option: option.id() });
        }
    }

    /// Adds a known name, with its `=`, to what errors will quote.
    #[inline(never)]
    fn note_typed(&mut self, context: &Context, text: &[u8], rest: &[u8]) {
        self.head.extend_from_slice(context.lead.as_bytes());
        self.head.extend_from_slice(&text[..text.len() - rest.len().saturating_sub(1)]);
    }

    /// A known name as it was typed.
    pub(super) fn typed(&self, context: &Context, name: &[u8]) -> Vec<u8> {
        match &*self.head {
            [] => [context.lead.as_bytes(), name].concat(),
            [head @ .., b'=' | b':'] | head => head.into(),
        }
    }

    /// `no-name=a,b`.
    fn remove_flags(&mut self, set: &OptionRef, names: &[u8]) {
        match set.delimiters() {
            Some(delimiters) if self.may_set(set) => {
                self.split_value(*set, names, delimiters, b"-");
            }
            _ => self.report(Problem::NotPerFunction { option: set.id() }),
        }
    }

    fn scope_of(&self, holder: Option<u32>) -> Scope<'_> {
        Scope::root(self.table).within(holder)
    }

    pub(super) fn look_up(&self, name: &[u8], holder: Option<u32>) -> Lookup {
        let exact = self.scope_of(holder).find_exact(name);
        exact.map_or_else(|| self.look_up_inexact(name, holder), |option| Lookup::Plain(Target::Option(option)))
    }

    /// Declared names match before built-in ones, and both before one `no-` is taken off.
    fn look_up_inexact(&self, name: &[u8], holder: Option<u32>) -> Lookup {
        let scope = self.scope_of(holder);
        let matches = |known: &[u8], name: &[u8]| if self.is_exact { known == name } else { alike(known, name) };
        let negation = name.split_at_checked(NEGATION.len()).filter(|(head, _)| matches(NEGATION.as_bytes(), head));
        let negated = negation.and_then(|(_, positive)| scope.find_exact(positive));
        // A name that looks like the negation of a boolean does not compile, unless the old name of a group starts it.
        let may_have_prefix = || !scope.table.groups().is_empty() && name.contains(&b'.');
        if negated.is_none_or(|option| !option.value_type().is_switch()) || may_have_prefix() {
            match scope.find_inexact(name, !self.is_exact) {
                Found::Option(option) => return Lookup::Plain(Target::Option(option)),
                Found::Nothing => {}
                found => return Lookup::Failed(found),
            }
        }
        let built_in = |name: &[u8]| {
            let mut flags = self.schema.built_ins(self.access).filter(|_| holder.is_none());
            flags.find(|flag| matches(flag.name().as_bytes(), name)).map(Target::BuiltIn)
        };
        let nothing = Lookup::Failed(Found::Nothing);
        let Some((_, positive)) = negation else { return built_in(name).map_or(nothing, Lookup::Plain) };
        match negated.map_or_else(|| scope.find_inexact(positive, !self.is_exact), Found::Option) {
            Found::Option(option) => Lookup::Negated(Target::Option(option)),
            Found::Nothing => built_in(positive).filter(Target::is_plain_switch).map_or(nothing, Lookup::Negated),
            found => Lookup::Failed(found),
        }
    }

    /// An item has two more forms than an argument: `name = value`, and a choice that stands alone.
    pub(super) fn not_a_name(&mut self, text: &[u8], found: Found, context: &Context) {
        let (name, rest) = split_name(text);
        if context.lead.is_empty() {
            if let ([.., last], [b'=', value @ ..]) = (name, rest)
                && last.is_ascii_whitespace()
            {
                return self.named(&[name.trim_ascii(), b"=", value.trim_ascii_start()].concat(), context);
            }
            let mut options = self.plan.bare_words.iter().filter(|_| context.holder.is_none());
            if let Some(option) = options.find(|option| choice::position(option.value_type().choices(), text).is_some())
            {
                return self.give(Target::Option(*option), Given::Text(text));
            }
        }
        let written = [context.lead.as_bytes(), text].concat();
        if matches!(found, Found::Nothing) && self.take_unknown(&written, context.holder, context.lead, name) {
            return;
        }
        self.refuse_name(name, found, context);
        if context.may_take_next_word && rest.is_empty() {
            self.excuse_next_word();
        }
    }

    /// Reads one setting that has no dashes and no next word.
    pub(crate) fn item(&mut self, text: &[u8]) {
        self.named(text, &Context::ITEM);
        self.head.clear();
    }

    /// What a name means in a file or in code, where a positional has one too. An unknown name is reported.
    pub(crate) fn key(&mut self, name: &[u8]) -> Lookup {
        let option = self.schema.option_named(name).map(|option| Lookup::Plain(Target::Option(option)));
        let lookup = option.unwrap_or_else(|| self.look_up(name, None));
        self.note_if_renamed(&lookup, "", name);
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
                    self.give(target, Given::NoItems);
                }
                self.give(target, Given::Text(text));
            }
            Lookup::Negated(target) => self.refuse_value(name.into(), target, text),
            Lookup::Failed(_) => {}
        }
    }

    /// For a value after a name that already says on or off.
    pub(crate) fn refuse_value(&mut self, typed: Vec<u8>, target: Target, value: &[u8]) {
        self.report(Problem::NegationWithValue { typed, value: value.into(), subject: target });
    }

    pub(super) fn refuse_name(&mut self, name: &[u8], found: Found, context: &Context) {
        let (&Context { lead, holder, .. }, access) = (context, self.access);
        self.report(match found {
            Found::Removed { note, is_ignored } => {
                Problem::Removed { typed: [&self.head, lead.as_bytes(), name].concat(), note, is_ignored }
            }
            _ => {
                let is_ambiguous = matches!(found, Found::Ambiguous);
                Problem::UnknownName { lead, name: name.into(), holder, access, is_ambiguous }
            }
        });
    }
}
