//! Words of a command line, in any syntax. They are pushed in one at a time, so none is copied.

use std::ffi::OsStr;

use super::Reader;
use super::mention::{Lookup, Target, Written};
use crate::name;
use crate::resolve::{Input, Mark};
use crate::schema::Role;
use crate::schema::built_in::{Access, Purpose};
use crate::search::split_once;
use crate::table::Found;
use crate::table::layout::flag;
use crate::value::scalar::parse_bool;

/// What one word leaves for the next.
#[derive(Default)]
pub(super) struct Progress {
    /// An option that the next word may be the value of.
    pending: Option<(Target, Mark)>,
    positionals_taken: usize,
    is_past_options: bool,
    pub(super) previous: Previous,
}

/// What the last word was, where that changes what is said of a stray word after it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Previous {
    #[default]
    Complete,
    /// An unknown option, so a stray word may be its value and no second mistake.
    Unknown,
    /// An option that takes no next word, though its user may think so.
    Switch,
}

/// The ways to read a word with one dash.
enum SingleDash<'t> {
    /// `-G:+Name` or `-G:-Name`.
    Signed {
        lead: &'t str,
        on: bool,
        text: &'t [u8],
    },
    /// `-G:Name=value`.
    Prefixed {
        lead: &'static str,
        text: &'t [u8],
    },
    /// `-name=value`.
    Long(&'t [u8]),
    Shorts,
}

impl Reader<'_> {
    /// Reads a whole list. `mark` is given each word's number, counted from 1.
    #[inline]
    pub(crate) fn words(&mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>, mark: impl Fn(usize) -> Mark) {
        for (word, number) in words.into_iter().zip(1..) {
            self.word(word.as_ref().as_encoded_bytes(), mark(number));
        }
        self.end_words();
    }

    #[inline(always)]
    pub(super) fn word(&mut self, word: &[u8], mark: Mark) {
        if self.progress.pending.is_none() || !self.takes_as_value(word, mark) {
            self.own_word(word, mark);
        }
    }

    /// A word that is no earlier option's value.
    #[inline(never)]
    fn own_word(&mut self, word: &[u8], mark: Mark) {
        let previous = std::mem::take(&mut self.progress.previous);
        match word {
            [b'-', b'-', text @ ..] if !text.is_empty() && !self.progress.is_past_options => {
                self.mention(text, &Written { lead: "--", compound: None, may_take_next_word: true, mark });
            }
            _ => self.other_word(word, previous, mark),
        }
    }

    #[inline(never)]
    fn other_word(&mut self, word: &[u8], previous: Previous, mark: Mark) {
        match word {
            _ if self.progress.is_past_options => self.after_dashes(word, mark),
            b"--" => self.progress.is_past_options = true,
            [b'-', _, ..] => self.single_dash(word, mark),
            #[cfg(feature = "files")]
            [b'@', path @ ..] if !path.is_empty() && self.expands_response_files() => self.response_file(path, mark),
            _ if self.positional(word, mark) || previous == Previous::Unknown => {}
            _ => self.report_extra_positional(word, previous == Previous::Switch, mark),
        }
    }

    /// Ends a list of words. Positionals go on counting in the next.
    pub(super) fn end_words(&mut self) {
        if let Some((target, mark)) = self.progress.pending.take() {
            self.deliver(&target, Input::Bare, mark);
        }
        self.progress = Progress { positionals_taken: self.progress.positionals_taken, ..Progress::default() };
    }

    /// For a word that could not be read: the option before it is not also missing its value.
    #[cfg(feature = "files")]
    pub(super) fn forget_pending(&mut self) {
        self.progress.pending = None;
    }

    /// Given a name with no value, holds it back if the next word may be that.
    #[inline(always)]
    pub(super) fn waits_for_next_word(&mut self, target: &Target, mark: Mark) -> bool {
        let waits = !target.stands_alone() || self.syntax.switches_take_next_word && target.is_plain_switch();
        if waits {
            self.progress.pending = Some((*target, mark));
        } else {
            self.progress.previous = Previous::Switch;
        }
        waits
    }

    /// Completes the pending option, and returns whether that used up the word.
    #[inline(never)]
    fn takes_as_value(&mut self, word: &[u8], word_mark: Mark) -> bool {
        let Some((target, mark)) = self.progress.pending.take() else { return false };
        let is_value = match target {
            _ if target.stands_alone() => parse_bool(word).is_some(),
            Target::Option(site) if site.has(flag::HYPHEN_VALUES) => true,
            _ => !word.starts_with(b"-") || !self.spells_option(word),
        };
        match target {
            // In a file, a caret is of more use under the value.
            _ if is_value => {
                self.deliver_inline(target, Input::Text(word), if mark.is_spot() { word_mark } else { mark })
            }
            Target::Option(site) if !site.stands_alone() => self.engine.report_missing_value(&site, Some(word), mark),
            _ => self.deliver(&target, Input::Bare, mark),
        }
        is_value
    }

    #[inline(never)]
    fn single_dash(&mut self, word: &[u8], mark: Mark) {
        match self.classify(word) {
            SingleDash::Signed { lead, on, text } => self.signed(on, text, &Written { lead, ..Written::plain(mark) }),
            SingleDash::Prefixed { lead, text } => self.rarer_mention(text, &Written { lead, ..Written::plain(mark) }),
            SingleDash::Long(text) => {
                self.rarer_mention(text, &Written { lead: "-", compound: None, may_take_next_word: true, mark })
            }
            SingleDash::Shorts => self.shorts(word, mark),
        }
    }

    fn classify<'t>(&self, word: &'t [u8]) -> SingleDash<'t> {
        let syntax = self.syntax;
        for &(lead, has_signs) in syntax.prefixes {
            match word.strip_prefix(lead.as_bytes()) {
                Some([sign @ (b'+' | b'-'), text @ ..]) if has_signs => {
                    let lead = str::from_utf8(&word[..=lead.len()]).unwrap_or(lead);
                    return SingleDash::Signed { lead, on: *sign == b'+', text };
                }
                Some(text) => return SingleDash::Prefixed { lead, text },
                None => {}
            }
        }
        let text = &word[1..];
        let is_long = || self.unknown_short(text).is_some() || self.is_known(text) || self.is_misspelt_long(text);
        if syntax.has_single_dash_names && is_long() { SingleDash::Long(text) } else { SingleDash::Shorts }
    }

    /// Without this, `-outptu=x` would silently be `-o` with the value `utptu=x`.
    fn is_misspelt_long(&self, text: &[u8]) -> bool {
        let typed = name_in(text);
        let options = || self.engine.schema.descriptors().iter().filter(|option| option.role() == Role::Named);
        typed.len() >= 5
            && options().any(|option| option.name().as_bytes()[0] == typed[0] && name::is_slip(typed, option.name()))
    }

    fn is_known(&self, text: &[u8]) -> bool {
        !matches!(self.look_up(name_in(text), None), Lookup::Failed(Found::Nothing))
    }

    /// A word that starts with `--` counts even if no option has its name.
    #[inline(never)]
    fn spells_option(&self, word: &[u8]) -> bool {
        word.starts_with(b"--")
            || matches!(word, [b'-', _, ..])
                && match self.classify(word) {
                    SingleDash::Signed { text, .. } | SingleDash::Prefixed { text, .. } | SingleDash::Long(text) => {
                        self.is_known(text)
                    }
                    SingleDash::Shorts => self.unknown_short(&word[1..]).is_none(),
                }
    }

    fn signed(&mut self, on: bool, text: &[u8], written: &Written<'_>) {
        let name = name_in(text);
        match self.look_up(name, None) {
            Lookup::Plain(_) if name.len() < text.len() => {
                self.report_negated_value(name, &text[name.len() + 1..], written)
            }
            Lookup::Plain(Target::Option(site)) if !site.value_type.is_switch() => {
                self.report_signed_value(&site, written)
            }
            Lookup::Plain(target @ Target::Option(_)) if on => {
                self.deliver(&target, Input::Text(b"true"), written.mark)
            }
            Lookup::Plain(target) => self.deliver(&target, if on { Input::Bare } else { Input::Negated }, written.mark),
            Lookup::Negated(_) => self.report_unknown(name, Found::Nothing, written),
            Lookup::Failed(found) => self.report_unknown(name, found, written),
        }
    }

    /// The flag at the start of the text, what it sets, and the rest.
    fn first_short<'t>(&self, text: &'t [u8]) -> (&'t [u8], Option<Target>, &'t [u8]) {
        let schema = self.engine.schema;
        let first = text[..text.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        let help = || schema.flags_within(self.access).find(|flag| flag.purpose == Purpose::Help).map(Target::BuiltIn);
        let target = match first.and_then(|short| schema.plan().short(short)) {
            None if first == Some('h') && self.access == Access::Process => help(),
            site => site.map(Target::Option),
        };
        let (flag, rest) = text.split_at(first.map_or(1, char::len_utf8));
        (flag, target, rest)
    }

    /// Whether the rest of the word is more flags, as opposed to this one's value.
    fn continues_cluster(target: &Target, rest: &[u8]) -> bool {
        let is_flag = target.is_plain_switch() || matches!(target, Target::BuiltIn(_));
        let is_compound = matches!(target, Target::Option(site) if site.value_type.is_compound());
        is_flag && !matches!(rest, [] | [b'=', ..]) && !(is_compound && rest[0] == b':')
    }

    /// The first flag of a cluster that is none.
    fn unknown_short<'t>(&self, mut text: &'t [u8]) -> Option<&'t [u8]> {
        loop {
            match self.first_short(text) {
                (flag, None, _) => return Some(flag),
                (_, Some(target), rest) if !Self::continues_cluster(&target, rest) => return None,
                (.., rest) if self.syntax.has_single_dash_names => return Some(rest),
                (.., rest) => text = rest,
            }
        }
    }

    fn shorts(&mut self, word: &[u8], mark: Mark) {
        let mut text = &word[1..];
        if let Some(flag) = self.unknown_short(text) {
            self.report_unknown_short(word, flag, mark);
            self.progress.previous = Previous::Unknown;
            return;
        }
        while let (_, Some(target), rest) = self.first_short(text) {
            match (target, rest) {
                _ if Self::continues_cluster(&target, rest) => self.deliver(&target, Input::Bare, mark),
                (_, []) if self.waits_for_next_word(&target, mark) => return,
                (_, []) => return self.deliver(&target, Input::Bare, mark),
                (Target::Option(site), [b':', items @ ..]) if site.value_type.is_compound() => {
                    return self.sub_options(&site, items, mark);
                }
                (_, [b'=', value @ ..] | value) => return self.deliver(&target, Input::Text(value), mark),
            }
            text = rest;
        }
    }

    /// Returns whether a positional was left to take the word.
    fn positional(&mut self, word: &[u8], mark: Mark) -> bool {
        let Some(site) = self.engine.schema.plan().positionals.get(self.progress.positionals_taken) else {
            return false;
        };
        self.progress.positionals_taken += usize::from(!site.value_type.is_collection());
        self.engine.submit(site, Input::Item(word), mark);
        true
    }

    #[inline(never)]
    fn after_dashes(&mut self, word: &[u8], mark: Mark) {
        if let Some(remainder) = &self.engine.schema.plan().remainder {
            self.engine.submit(remainder, Input::Item(word), mark);
        } else if !self.positional(word, mark) {
            self.report_extra_positional(word, false, mark);
        }
    }
}

/// What comes before any `=` or `:`.
fn name_in(text: &[u8]) -> &[u8] {
    [b'=', b':'].into_iter().fold(text, |text, separator| split_once(text, separator).map_or(text, |(name, _)| name))
}
