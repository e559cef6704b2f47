//! The words of a command line, in any syntax. They are handed in one at a time, wherever they come from.

use std::ffi::OsStr;

use super::names::{Context, Lookup, split_name};
use super::{Given, Reader, Target};
use crate::schema::built_in::{Access, BuiltIn};
use crate::settings::{Location, Problem};
use crate::syntax::{Sign, SingleDash};
use crate::table::{Found, LINKED, OptionRef};
use crate::text::{first_char, pasted_dash};
use crate::value::ValueKind;
use crate::value::scalar::parse_bool;

/// What one word leaves for the next.
#[derive(Default)]
pub(super) struct Progress {
    /// An option that the next word may be the value of.
    pending: Option<(Target, Location)>,
    positionals_taken: usize,
    is_past_options: bool,
    /// A `trailing` list has had its first word.
    is_trailing: bool,
    /// The index of the last mention of each feature, where only that one counts.
    features: Vec<Option<usize>>,
    previous: Previous,
}

/// What the last word was, where that changes what is said of a stray word after it.
#[derive(Clone, Copy, Default, PartialEq)]
enum Previous {
    #[default]
    Complete,
    /// An unknown option, so a stray word may be its value and no second mistake.
    Unknown,
    /// An option that takes no next word, though its user may think so.
    Switch,
}

/// What the next word can be. An operand is a positional or part of the remainder.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Expected {
    Option,
    OptionOrOperand,
    Value,
    /// After `--`.
    Operand,
}

/// How a word that starts with a dash is to be read.
enum Form<'t> {
    /// A name after a prefix such as `--` or `-G:+`.
    Named(Context, Sign, &'t [u8]),
    /// One or more short flags.
    Shorts,
}

/// The flag at the start of some text, what it sets, and the rest.
type Short<'t> = (&'t [u8], Option<Target>, &'t [u8]);

impl Reader<'_> {
    /// Reads a whole list, and no files. `locate` is given each word's number, counted from 1.
    pub(crate) fn words(&mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>, locate: fn(u32) -> Location) {
        let words = words.into_iter();
        self.settings.reserve(words.size_hint().0);
        for (word, number) in words.zip(1..u32::MAX) {
            match (self.at(locate(number)), word.as_ref().as_encoded_bytes()) {
                (reader, word @ [b'@', ..]) => reader.unread_file(word),
                (reader, word) => reader.word(word),
            }
        }
        self.end_words();
    }

    #[cold]
    fn unread_file(&mut self, word: &[u8]) {
        match self.response_file_in(word) {
            Some(_) => self.report(Problem::UnreadResponseFile { word: word.into() }),
            None => self.word(word),
        }
    }

    pub(crate) fn word(&mut self, word: &[u8]) {
        if self.progress.pending.is_some() && self.complete_pending(word) {
            return;
        }
        let previous = std::mem::take(&mut self.progress.previous);
        self.head.clear();
        self.is_exact = self.syntax.is_literal;
        match word {
            _ if self.progress.is_past_options => self.after_dashes(word),
            _ if !self.plan.spellings.is_empty() && self.optional.read_spelling.expect(LINKED)(self, word) => {}
            b"--" => self.progress.is_past_options = true,
            [b'-', b'-', text @ ..] => self.named_inline(text, &Context::TWO_DASHES),
            [b'-', _, ..] => self.after_one_dash(word),
            _ => self.operand(word, previous),
        }
    }

    /// Returns whether the word is a shorthand, or has a spelling and no longer name.
    pub(super) fn read_spelling(&mut self, word: &[u8]) -> bool {
        let spelling = self.spelling_in(word).filter(|(text, _)| !self.has_longer_name(word, text.len()));
        spelling.inspect(|spelling| self.spelled(word, spelling)).is_some()
    }

    #[inline(never)]
    fn after_one_dash(&mut self, word: &[u8]) {
        match self.form_of(word) {
            Form::Named(context, Sign::None, text) => self.named(text, &context),
            Form::Named(context, sign, text) => {
                let (name, rest) = split_name(text);
                self.signed(sign == Sign::On, self.look_up(name, None), text, rest, &context);
            }
            Form::Shorts => self.shorts(word),
        }
    }

    #[inline(never)]
    fn operand(&mut self, word: &[u8], previous: Previous) {
        let Some(dash) = pasted_dash(word) else { return self.positional(word, previous) };
        self.report(Problem::PastedDash { word: word.into(), dash });
        self.excuse_next_word();
    }

    /// Ends a list of words. Positionals go on counting in the next.
    pub(crate) fn end_words(&mut self) {
        if let Some((target, location)) = self.progress.pending.take() {
            self.at(location).give(target, Given::Nothing);
        }
        self.head.clear();
        self.is_exact = false;
        self.progress = Progress { positionals_taken: self.progress.positionals_taken, ..Progress::default() };
    }

    pub(crate) fn expected(&self) -> Expected {
        match self.progress.pending {
            Some((target, _)) if !target.stands_alone() => Expected::Value,
            _ if self.progress.is_past_options => Expected::Operand,
            _ if self.progress.positionals_taken < self.plan.positionals.len() => Expected::OptionOrOperand,
            _ => Expected::Option,
        }
    }

    /// A `--` ends with its response file, and a `trailing` list does not.
    pub(crate) fn resume_options(&mut self) {
        self.progress.is_past_options = self.progress.is_trailing;
    }

    /// The path in `@PATH`, if the program has response files and the word stands where an option could start.
    pub(crate) fn response_file_in<'t>(&mut self, word: &'t [u8]) -> Option<&'t [u8]> {
        let path = word.strip_prefix(b"@").filter(|path| !path.is_empty() && !self.progress.is_past_options)?;
        self.schema.response_files()?;
        (self.syntax.is_literal || self.expected() != Expected::Value && !self.complete_pending(word)).then_some(path)
    }

    /// Goes on after this many positionals, as if the words before them had just been read.
    pub(crate) fn skip_positionals(&mut self, count: usize) {
        self.progress.positionals_taken = count;
    }

    /// The next word fills this option again, if it is a positional.
    pub(super) fn free_positional(&mut self, option: &OptionRef) {
        let place = self
            .plan
            .positionals
            .iter()
            .position(|positional| self.schema.root().store_of(positional).id() == option.id());
        self.progress.positionals_taken = self.progress.positionals_taken.min(place.unwrap_or(usize::MAX));
    }

    /// For a word that could not be read: the option before it is not also missing its value.
    pub(crate) fn forget_pending(&mut self) {
        self.progress.pending = None;
    }

    /// A mention that is not valid stays, so that it is reported.
    pub(super) fn supersede_earlier_mention(&mut self, feature: &OptionRef, is_valid: bool) {
        self.progress.features.resize(self.plan.features.count(), None);
        if is_valid
            && self.settings.has_room_for(b"false")
            && let Some(place) = self.plan.features.place_of(feature)
            && let Some(earlier) = self.progress.features[place].replace(self.settings.len())
        {
            self.settings.supersede(earlier);
        }
    }

    /// After an unknown option, a stray word may be its value.
    pub(super) fn excuse_next_word(&mut self) {
        self.progress.previous = Previous::Unknown;
    }

    /// For a name with nothing joined to it.
    #[inline(always)]
    pub(super) fn give_now_or_next_word(&mut self, target: Target) {
        if !target.stands_alone() || self.syntax.switches_take_next_word && target.is_plain_switch() {
            self.progress.pending = Some((target, self.location));
        } else {
            self.progress.previous = Previous::Switch;
            self.give_inline(target, Given::Nothing);
        }
    }

    /// Returns whether the pending option took the word for its value.
    fn complete_pending(&mut self, word: &[u8]) -> bool {
        let Some((target, location)) = self.progress.pending.take() else { return false };
        let is_value = match target {
            _ if target.stands_alone() => parse_bool(word).is_some(),
            Target::Option(option) if option.attributes.takes_hyphen_values => true,
            _ => self.syntax.is_literal || !self.spells_option(word),
        };
        if is_value && !self.head.is_empty() {
            self.head.push(b' ');
        }
        let own_location = self.location;
        // In a file, a caret is of more use under the value.
        if !(is_value && matches!(location, Location::Source { .. })) {
            self.location = location;
        }
        match target {
            _ if is_value => self.give_inline(target, Given::Text(word)),
            Target::Option(option) if !option.stands_alone() => {
                self.report(Problem::MissingValue { option: option.id(), next: Some(word.into()) });
            }
            _ => self.give(target, Given::Nothing),
        }
        self.location = own_location;
        is_value
    }

    /// A word that starts with `--` counts even if no option has its name.
    fn spells_option(&self, word: &[u8]) -> bool {
        match word {
            [b'-', b'-', ..] => true,
            _ if !self.plan.spellings.is_empty() && self.spelling_in(word).is_some() => true,
            [b'-', flags @ ..] if !flags.is_empty() => match self.form_of(word) {
                Form::Named(.., text) => self.is_known(text),
                Form::Shorts => self.unknown_short(self.first_short(flags)).is_none(),
            },
            _ => false,
        }
    }

    fn form_of<'t>(&self, word: &'t [u8]) -> Form<'t> {
        if let Some(text) = word.strip_prefix(b"--") {
            return Form::Named(Context::TWO_DASHES, Sign::None, text);
        }
        for &(lead, sign) in self.syntax.prefixes {
            if let Some(text) = word.strip_prefix(lead.as_bytes()) {
                return Form::Named(Context { lead, ..Context::ITEM }, sign, text);
            }
        }
        let text = &word[1..];
        let is_long = match self.syntax.single_dash_names {
            SingleDash::None => false,
            SingleDash::All => self.unknown_short(self.first_short(text)).is_some() || self.is_known(text),
            SingleDash::AllButO => text[0] != b'o' && self.is_known(text),
        };
        if is_long { Form::Named(Context { lead: "-", ..Context::TWO_DASHES }, Sign::None, text) } else { Form::Shorts }
    }

    /// Whether the word starts with a name that takes up more of it than this.
    fn has_longer_name(&self, word: &[u8], length: usize) -> bool {
        let [b'-', _, ..] = word else { return false };
        let Form::Named(.., text) = self.form_of(word) else { return false };
        word.len() - split_name(text).1.len() > length && self.is_known(text)
    }

    fn is_known(&self, text: &[u8]) -> bool {
        !matches!(self.look_up(split_name(text).0, None), Lookup::Failed(Found::Nothing))
    }

    /// `-G:+Name` or `-G:-Name`, or the same in a family. `text` is the name and then `rest`.
    pub(super) fn signed(&mut self, on: bool, lookup: Lookup, text: &[u8], rest: &[u8], context: &Context) {
        let name = &text[..text.len() - rest.len()];
        self.note_if_renamed(&lookup, context.lead, name);
        if matches!(lookup, Lookup::Plain(_)) && !self.head.is_empty() {
            self.head.extend_from_slice(name);
        }
        match (lookup, rest) {
            (Lookup::Plain(target), [_, value @ ..]) => self.refuse_value(self.typed(context, name), target, value),
            (Lookup::Plain(Target::Option(option)), _) if !option.value_type().is_switch() => {
                self.report(Problem::SignOnValue { option: option.id() });
            }
            (Lookup::Plain(target @ Target::Option(_)), _) if on => self.give(target, Given::Text(b"true")),
            (Lookup::Plain(target), _) => self.give(target, if on { Given::Nothing } else { Given::Negation }),
            (Lookup::Negated(_), _) => self.refuse_name(name, Found::Nothing, context),
            (Lookup::Failed(found), _) => self.not_a_name(text, found, context),
        }
    }

    fn shorts(&mut self, word: &[u8]) {
        let mut next = self.first_short(&word[1..]);
        if let Some(flag) = self.unknown_short(next) {
            return self.refuse_short(word, flag);
        }
        while let (flag, Some(target), rest) = next {
            self.head.clear();
            if self.is_exact || matches!(target, Target::Option(option) if !option.has_value()) {
                self.head.push(b'-');
                self.head.extend_from_slice(flag);
            }
            match (target, rest) {
                _ if self.continues_cluster(target, rest) => self.give(target, Given::Nothing),
                (_, []) => return self.give_now_or_next_word(target),
                (Target::Option(option), [b':', items @ ..]) if option.value_type().is_compound() => {
                    self.head.clear();
                    return self.sub_options(&option, items);
                }
                (_, [b'=', value @ ..]) if !self.syntax.is_literal => return self.give(target, Given::Text(value)),
                (_, value) => return self.give(target, Given::Text(value)),
            }
            next = self.first_short(rest);
        }
    }

    #[cold]
    fn refuse_short(&mut self, word: &[u8], flag: &[u8]) {
        if !self.take_unknown(word, None, "-", split_name(&word[1..]).0) {
            self.report(Problem::UnknownShort { word: word.into(), flag: flag.into(), access: self.access });
            self.excuse_next_word();
        }
    }

    #[inline(always)]
    fn first_short<'t>(&self, text: &'t [u8]) -> Short<'t> {
        let first = first_char(text);
        let help = || (first == Some('h') && self.access == Access::Process).then_some(Target::BuiltIn(BuiltIn::Help));
        let target = first.and_then(|short| self.plan.short(short)).map(Target::Option).or_else(help);
        let (flag, rest) = text.split_at(first.map_or(1, char::len_utf8));
        (flag, target, rest)
    }

    /// The first flag of a cluster that is none.
    #[inline(always)]
    fn unknown_short<'t>(&self, mut next: Short<'t>) -> Option<&'t [u8]> {
        loop {
            match next {
                (flag, None, _) => return Some(flag),
                (_, Some(target), rest) if self.continues_cluster(target, rest) && self.syntax.has_clusters => {
                    next = self.first_short(rest);
                }
                (_, Some(target), rest) => return (!self.may_join(target, rest)).then_some(rest),
            }
        }
    }

    /// Whether the rest of the word is more flags, as opposed to this one's value.
    fn continues_cluster(&self, target: Target, rest: &[u8]) -> bool {
        target.is_flag()
            && match (target, rest) {
                (_, []) => false,
                (_, [b'=', ..]) => self.syntax.is_literal,
                (Target::Option(option), [b':', ..]) => !option.value_type().is_compound(),
                (Target::Option(option), [b'0'..=b'9', ..]) => !option.attributes.is_count,
                _ => true,
            }
    }

    /// Where all names have one dash, text could be the rest of one: `-opaque-pointers` is not `-o paque-pointers`.
    fn may_join(&self, target: Target, rest: &[u8]) -> bool {
        match (target, rest) {
            _ if self.continues_cluster(target, rest) => false,
            (Target::Option(option), [first, ..]) if self.syntax.single_dash_names == SingleDash::All => {
                let value_type = option.value_type();
                *first == b'='
                    || option.has_choices()
                    || value_type.is_family()
                    || !matches!(value_type.kind(), ValueKind::Text | ValueKind::Path)
            }
            _ => true,
        }
    }

    fn positional(&mut self, word: &[u8], previous: Previous) {
        match self.plan.positionals.get(self.progress.positionals_taken) {
            Some(option) => {
                self.progress.positionals_taken += usize::from(!option.takes_many());
                self.progress.is_trailing |= option.attributes.is_trailing;
                self.progress.is_past_options |= option.attributes.is_trailing;
                self.give(Target::Option(*option), Given::Item(word));
            }
            None if previous == Previous::Unknown => {}
            None => self
                .report(Problem::ExtraPositional { word: word.into(), follows_switch: previous == Previous::Switch }),
        }
    }

    #[inline(never)]
    fn after_dashes(&mut self, word: &[u8]) {
        match self.plan.remainder {
            Some(remainder) => self.give(Target::Option(remainder), Given::Item(word)),
            None => self.positional(word, Previous::Complete),
        }
    }
}
