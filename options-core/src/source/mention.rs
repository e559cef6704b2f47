//! `name`, `no-name`, `name=value` and `name:items`: what arguments, items and keys have in common.

use super::Reader;
use super::arguments::Previous;
use crate::error::{Mistake, MistakeKind};
use crate::items::{self, Delimiters};
use crate::name;
use crate::resolve::{Input, Mark};
use crate::schema::BuiltInFlag;
use crate::schema::built_in::Purpose;
use crate::search;
use crate::table::{Found, Hashed, Scope, Site};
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
    #[inline]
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
    pub(super) may_take_next_word: bool,
    pub(super) mark: Mark,
}

impl Written<'_> {
    /// With nothing before it and no word after it.
    pub(super) const fn plain(mark: Mark) -> Self {
        Self { lead: "", compound: None, may_take_next_word: false, mark }
    }
}

/// Far above any declared name. It bounds the work that a long unknown one can cause.
const LONGEST_DOTTED_NAME: usize = 1024;

impl<'a> Reader<'a> {
    /// The likeliest cases are tried first, and each rarer one is a call away, so that this stays in registers.
    #[inline(always)]
    pub(super) fn mention(&mut self, text: &[u8], written: &Written<'_>) {
        if text.strip_prefix(b"no-").is_some_and(|name| self.turns_off(name, written)) {
            return;
        }
        let name = Hashed::new(search::position(text, b'=').and_then(|end| text.get(..end)).unwrap_or(text));
        match self.scope(written.compound).among_own(name) {
            Some(site) => self.mention_of(Target::Option(site), text.get(name.text.len() + 1..), written),
            None => self.flattened_mention(text, name, written),
        }
    }

    /// No name alike to `no-x` compiles beside a boolean `x`, so there is none to look for first.
    #[inline(never)]
    fn turns_off(&mut self, name: &[u8], written: &Written<'_>) -> bool {
        let (scope, name) = (self.scope(written.compound), Hashed::new(name));
        match scope.among_own(name) {
            Some(site) => self.turns_off_site(site, written.mark),
            None => self.turns_off_flattened(scope, name, written.mark),
        }
    }

    #[inline(never)]
    fn turns_off_flattened(&mut self, scope: Scope<'_>, name: Hashed<'_>, mark: Mark) -> bool {
        scope.among_groups(name).is_some_and(|site| self.turns_off_site(site, mark))
    }

    #[inline(always)]
    fn turns_off_site(&mut self, site: Site, mark: Mark) -> bool {
        if site.value_type.is_switch() {
            self.engine.submit_inline(site, Input::Negated, mark);
        }
        site.value_type.is_switch()
    }

    #[inline(never)]
    fn flattened_mention(&mut self, text: &[u8], name: Hashed<'_>, written: &Written<'_>) {
        match self.scope(written.compound).among_groups(name) {
            Some(site) => self.mention_of(Target::Option(site), text.get(name.text.len() + 1..), written),
            None => self.inexact_mention(text, name.text, written),
        }
    }

    /// One copy of `mention` for all that is not a long option.
    #[inline(never)]
    pub(super) fn rarer_mention(&mut self, text: &[u8], written: &Written<'_>) {
        self.mention(text, written);
    }

    #[inline(always)]
    fn mention_of(&mut self, target: Target, value: Option<&[u8]>, written: &Written<'_>) {
        match value {
            Some(value) => self.deliver_inline(target, Input::Text(value), written.mark),
            None if written.may_take_next_word && self.waits_for_next_word(&target, written.mark) => {}
            None => self.deliver_inline(target, Input::Bare, written.mark),
        }
    }

    #[inline(never)]
    fn inexact_mention(&mut self, text: &[u8], name: &[u8], written: &Written<'_>) {
        let value = text.get(name.len() + 1..);
        match (self.look_further(self.scope(written.compound), name, written.compound.is_none()), value) {
            (Lookup::Plain(target), _) => self.mention_of(target, value, written),
            (Lookup::Negated(target), None) => self.deliver(&target, Input::Negated, written.mark),
            (Lookup::Negated(_), Some(value)) => self.report_negated_value(name, value, written),
            // `name = value` is how people type an item.
            (_, Some(value)) if written.lead.is_empty() && name.last().is_some_and(u8::is_ascii_whitespace) => {
                self.rarer_mention(&[name.trim_ascii(), b"=", value.trim_ascii_start()].concat(), written);
            }
            (Lookup::Failed(found), _) => match self.bare_word(text, written) {
                Some(site) => self.engine.submit(site, Input::Text(text), written.mark),
                None => self.mention_with_colon(text, name, found, written),
            },
        }
    }

    /// The option of which an item is a choice that stands alone.
    fn bare_word(&self, text: &[u8], written: &Written<'_>) -> Option<&'a Site> {
        let sites = self.engine.schema.plan().bare_words.iter();
        sites
            .filter(|_| written.lead.is_empty() && written.compound.is_none())
            .find(|site| choice::position(site.value_type.choices(), text).is_some())
    }

    fn mention_with_colon(&mut self, text: &[u8], name: &[u8], found: Found, written: &Written<'_>) {
        let Some((head, _)) = search::split_once(name, b':') else {
            self.report_unknown(name, found, written);
            if written.may_take_next_word && name.len() == text.len() {
                self.progress.previous = Previous::Unknown;
            }
            return;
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
    }

    pub(super) fn sub_options(&mut self, compound: &Site, text: &[u8], mark: Mark) {
        self.engine.submit(compound, Input::Bare, mark);
        self.items(text, Some(compound), mark);
    }

    /// Reads mentions between commas.
    pub(super) fn items(&mut self, text: &[u8], compound: Option<&Site>, mark: Mark) {
        for item in items::split(text, Delimiters::COMMA) {
            match item.text {
                Ok(item) => self.rarer_mention(&item, &Written { compound, ..Written::plain(mark) }),
                Err(error) => self.engine.report(mark, &|_| {
                    let item = &text[item.span.clone()];
                    Mistake::new(MistakeKind::Syntax, format!("the item {} is not valid: {error}", quoted(item)))
                        .with_text(item)
                }),
            }
        }
    }

    /// Reads one mention that has no dashes and no next word.
    #[cfg(feature = "passes")]
    #[inline(always)]
    pub(crate) fn item(&mut self, text: &[u8], mark: Mark) {
        self.mention(text, &Written::plain(mark));
    }

    /// As `item`, where speed does not call for a copy of the code.
    pub(crate) fn setting(&mut self, text: &[u8], mark: Mark) {
        self.rarer_mention(text, &Written::plain(mark));
    }

    /// Sets an option or a positional by name, as code and files do.
    pub(crate) fn set(&mut self, name: &[u8], text: &[u8], mark: Mark) {
        match self.look_up_key(name) {
            Lookup::Plain(target) => self.deliver(&target, Input::Text(text), mark),
            Lookup::Negated(_) => self.report_negated_value(name, text, &Written::plain(mark)),
            Lookup::Failed(found) => self.report_unknown(name, found, &Written::plain(mark)),
        }
    }

    #[inline(never)]
    pub(super) fn deliver(&mut self, target: &Target, input: Input<&[u8]>, mark: Mark) {
        self.deliver_inline(*target, input, mark);
    }

    #[inline(always)]
    pub(super) fn deliver_inline(&mut self, target: Target, input: Input<&[u8]>, mark: Mark) {
        match target {
            Target::Option(site) => self.engine.submit_inline(site, input, mark),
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

    #[inline(always)]
    fn scope(&self, compound: Option<&Site>) -> Scope<'a> {
        let root = Scope::root(self.engine.table);
        compound.and_then(|compound| root.inside(*compound)).unwrap_or(root)
    }

    pub(super) fn look_up(&self, name: &[u8], compound: Option<&Site>) -> Lookup {
        let scope = self.scope(compound);
        match scope.find_exact(name) {
            Some(site) => Lookup::Plain(Target::Option(site)),
            None => self.look_further(scope, name, compound.is_none()),
        }
    }

    /// Declared names match before built-in ones, and both before one `no-` is taken off.
    fn look_further(&self, scope: Scope<'_>, name: &[u8], has_built_ins: bool) -> Lookup {
        match scope.find_inexact(name) {
            Found::Option(site) => return Lookup::Plain(Target::Option(site)),
            Found::Nothing => {}
            found => return Lookup::Failed(found),
        }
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
    if scope.table.groups().is_empty() || name.len() > LONGEST_DOTTED_NAME || search::position(name, b'.').is_none() {
        return None;
    }
    (0..name.len()).filter(|&dot| name[dot] == b'.').find_map(|dot| {
        let Found::Option(compound) = scope.find(&name[..dot]) else { return None };
        let (inside, rest) = (scope.inside(compound)?, &name[dot + 1..]);
        if let Found::Option(site) = inside.find(rest) { Some(site) } else { through_alias(inside, rest) }
    })
}
