//! `name`, `no-name`, `name=value` and `name:items`: what arguments, items and keys have in common.

use super::Reader;
use crate::error::{Mistake, MistakeKind};
use crate::items::{self, Delimiters};
use crate::name;
use crate::resolve::{Input, Mark};
use crate::schema::BuiltInFlag;
use crate::schema::built_in::Purpose;
use crate::table::{Found, Scope, Site};
use crate::text::quoted;
use crate::value::choice;

/// What a name can set.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Option(Site),
    BuiltIn(&'static BuiltInFlag),
}

impl Target {
    #[inline]
    pub(super) fn stands_alone(&self) -> bool {
        match self {
            Self::Option(site) => site.stands_alone(),
            Self::BuiltIn(flag) => !flag.needs_value(),
        }
    }

    /// Whether it is on or off, and its name alone means on.
    pub(super) fn is_plain_switch(&self) -> bool {
        match self {
            Self::Option(site) => site.value_type.is_switch() && site.extra.bare.is_none(),
            Self::BuiltIn(flag) => flag.purpose == Purpose::UnlockExperimental,
        }
    }
}

pub(super) enum Lookup {
    Plain(Target),
    Negated(Target),
    Failed(Found),
}

/// How a mention was written, for the message if its name is unknown.
#[derive(Clone, Copy)]
pub(super) struct Written<'t> {
    /// What came before the name, such as `--`.
    pub(super) lead: &'t str,
    /// The compound whose items these are.
    pub(super) compound: Option<&'t Site>,
    pub(super) mark: Mark,
}

/// Far above any declared name. It bounds the work that a long unknown one can cause.
const LONGEST_DOTTED_NAME: usize = 1024;

impl<'a> Reader<'a> {
    /// Reads a mention. If it is a name alone, the caller is given the target, as it may have a value to offer.
    #[inline]
    pub(super) fn mention(&mut self, text: &[u8], written: &Written<'_>) -> Option<Target> {
        let (name, value) = items::split_once(text, b'=').map_or((text, None), |(name, value)| (name, Some(value)));
        match (self.look_up(name, written.compound), value) {
            (Lookup::Plain(target), None) => return Some(target),
            (Lookup::Plain(target), Some(value)) => self.deliver(&target, Input::Text(value), written.mark),
            (Lookup::Negated(target), None) => self.deliver(&target, Input::Negated, written.mark),
            (Lookup::Negated(_), Some(value)) => self.report_negated_value(name, value, written),
            (Lookup::Failed(found), _) => return self.unusual_mention(text, name, found, written),
        }
        None
    }

    #[inline(never)]
    fn unusual_mention(&mut self, text: &[u8], name: &[u8], found: Found, written: &Written<'_>) -> Option<Target> {
        let Some((head, _)) = items::split_once(name, b':') else {
            self.report_unknown(name, found, written);
            self.progress.may_skip_value = name.len() == text.len();
            return None;
        };
        let rest = &text[head.len() + 1..];
        match self.look_up(head, written.compound) {
            Lookup::Plain(Target::Option(site)) if site.value_type.is_compound() => {
                self.sub_options(&site, rest, written.mark)
            }
            Lookup::Plain(_) => self.report_no_sub_options(head, rest, written),
            Lookup::Negated(_) => self.report_negated_value(head, rest, written),
            Lookup::Failed(found) => self.report_unknown(head, found, written),
        }
        None
    }

    pub(super) fn sub_options(&mut self, compound: &Site, text: &[u8], mark: Mark) {
        self.engine.submit(compound, Input::Bare, mark);
        self.items(text, Some(compound), mark);
    }

    /// Reads mentions between commas.
    pub(super) fn items(&mut self, text: &[u8], compound: Option<&Site>, mark: Mark) {
        for item in items::split(text, Delimiters::COMMA) {
            match item.text {
                Ok(item) => self.item_within(&item, compound, mark),
                Err(error) => self.engine.report(mark, &|_| {
                    let item = &text[item.span.clone()];
                    Mistake::new(MistakeKind::Syntax, format!("the item {} is not valid: {error}", quoted(item)))
                        .with_text(item)
                }),
            }
        }
    }

    /// Reads one mention that has no dashes and no next word.
    pub(crate) fn item(&mut self, text: &[u8], mark: Mark) {
        let plan = self.engine.schema.plan();
        let has_choice = |site: &&Site| choice::position(site.value_type.choices(), text).is_some();
        match plan.bare_words.iter().find(has_choice) {
            Some(site) if matches!(self.look_up(text, None), Lookup::Failed(_)) => {
                self.engine.submit(site, Input::Text(text), mark)
            }
            _ => self.item_within(text, None, mark),
        }
    }

    fn item_within(&mut self, text: &[u8], compound: Option<&Site>, mark: Mark) {
        // `name = value` is how people type it.
        let spaced = items::split_once(text, b'=').filter(|(name, _)| name.last().is_some_and(u8::is_ascii_whitespace));
        let joined = spaced.map(|(name, value)| [name.trim_ascii(), b"=", value.trim_ascii_start()].concat());
        if let Some(target) = self.mention(joined.as_deref().unwrap_or(text), &Written { lead: "", compound, mark }) {
            self.deliver(&target, Input::Bare, mark);
        }
        self.progress.may_skip_value = false;
    }

    /// Sets an option or a positional by name, as code and files do.
    pub(crate) fn set(&mut self, name: &[u8], text: &[u8], mark: Mark) {
        match self.look_up_key(name) {
            Lookup::Plain(target) => self.deliver(&target, Input::Text(text), mark),
            Lookup::Negated(_) => self.report_negated_value(name, text, &Written { lead: "", compound: None, mark }),
            Lookup::Failed(found) => self.report_unknown(name, found, &Written { lead: "", compound: None, mark }),
        }
    }

    #[inline]
    pub(super) fn deliver(&mut self, target: &Target, input: Input<&[u8]>, mark: Mark) {
        match target {
            Target::Option(site) => self.engine.submit(site, input, mark),
            Target::BuiltIn(flag) => self.built_in(flag, input, mark),
        }
    }

    /// As [`look_up`](Self::look_up), with positionals too.
    pub(super) fn look_up_key(&self, name: &[u8]) -> Lookup {
        self.engine
            .schema
            .site(name)
            .map_or_else(|| self.look_up(name, None), |site| Lookup::Plain(Target::Option(site)))
    }

    /// Declared names match before built-in ones, and both before one `no-` is taken off.
    #[inline]
    pub(super) fn look_up(&self, name: &[u8], compound: Option<&Site>) -> Lookup {
        let root = self.engine.schema.root();
        let scope = compound.and_then(|compound| root.inside(*compound)).unwrap_or(root);
        match scope.find(name) {
            Found::Option(site) => Lookup::Plain(Target::Option(site)),
            Found::Nothing => self.look_further(scope, name, compound.is_none()),
            found => Lookup::Failed(found),
        }
    }

    #[inline(never)]
    fn look_further(&self, scope: Scope<'_>, name: &[u8], has_built_ins: bool) -> Lookup {
        let built_in = |name: &[u8]| {
            let mut flags = self.engine.schema.flags_within(self.access).filter(|_| has_built_ins);
            flags.find(|flag| name::alike(flag.name().as_bytes(), name)).map(Target::BuiltIn)
        };
        if let Some(site) = through_alias(scope, name) {
            return Lookup::Plain(Target::Option(site));
        }
        let Some(rest) = name::strip_alike(name, "no-") else {
            return built_in(name).map_or(Lookup::Failed(Found::Nothing), Lookup::Plain);
        };
        match scope.find(rest) {
            Found::Option(site) => Lookup::Negated(Target::Option(site)),
            Found::Nothing => (through_alias(scope, rest).map(Target::Option))
                .or_else(|| built_in(rest).filter(Target::is_plain_switch))
                .map_or(Lookup::Failed(Found::Nothing), Lookup::Negated),
            found => Lookup::Failed(found),
        }
    }
}

/// `old.folder`, where `old` is an alias of a compound.
fn through_alias(scope: Scope<'_>, name: &[u8]) -> Option<Site> {
    if name.len() > LONGEST_DOTTED_NAME || items::split_once(name, b'.').is_none() {
        return None;
    }
    (0..name.len()).filter(|&dot| name[dot] == b'.').find_map(|dot| {
        let Found::Option(compound) = scope.find(&name[..dot]) else { return None };
        let (inside, rest) = (scope.inside(compound)?, &name[dot + 1..]);
        if let Found::Option(site) = inside.find(rest) { Some(site) } else { through_alias(inside, rest) }
    })
}
