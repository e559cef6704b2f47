//! Several settings between commas, as in an override, a family and after a compound's colon.

use super::names::{Context, Lookup, split_name};
use super::{Given, Reader, Target};
use crate::items::{Delimiters, Item, split};
use crate::settings::{FormProblem, Problem};
use crate::table::{LINKED, OptionRef};
use crate::value::choice;
use crate::value::flag_set::split_sign;

impl Reader<'_> {
    pub(super) fn sub_options(&mut self, compound: &OptionRef, text: &[u8]) {
        self.give(Target::Option(*compound), Given::Nothing);
        self.optional.hand_on.expect(LINKED)(self, compound, text);
    }

    pub(super) fn items(&mut self, mut text: &[u8], holder: Option<&OptionRef>, delimiters: Delimiters) {
        let (context, head_length) =
            (Context { holder: holder.map(|holder| holder.id()), ..Context::ITEM }, self.head.len());
        let read = |reader: &mut Self, item: &[u8]| match holder {
            Some(family) if family.value_type().is_family() => reader.member(family, item),
            _ => reader.named(item, &context),
        };
        let mut previous: Option<(OptionRef, &[u8])> = None;
        while let Some(Item { text: unquoted, mut span }) = split(text, delimiters).next() {
            let assigned = self.assigned_in(&text[span.clone()], context.holder).filter(|_| delimiters.0 == b',');
            if assigned.is_some_and(|option| option.value_type().language.is_some_and(|it| it.has_brackets)) {
                span.end = span.start + bracketed_length(&text[span.start..]);
            }
            let written = text[span.clone()].trim_ascii_end();
            match (unquoted, previous) {
                (Err(error), _) => {
                    self.report(Problem::Form(FormProblem::BadlyQuotedItem { item: written.into(), error }))
                }
                (_, Some((option, item))) if continues(&option, item, written) => {
                    let (item, word, option) = (item.into(), written.into(), option.id());
                    self.report(Problem::Form(FormProblem::AmbiguousItem { item, word, option }));
                }
                _ if assigned.is_some() => read(self, written),
                (Ok(unquoted), _) => read(self, &unquoted),
            }
            self.head.truncate(head_length);
            (previous, text) = (assigned.map(|option| (option, written)), &text[span.end..]);
        }
    }

    /// The option in `name=value`, unless the item is in quotes.
    fn assigned_in(&self, item: &[u8], holder: Option<u32>) -> Option<OptionRef> {
        let (name, [b'=', ..]) = split_name(item) else { return None };
        match self.look_up(name.trim_ascii(), holder) {
            Lookup::Plain(Target::Option(option)) => Some(option),
            _ => None,
        }
    }
}

/// Whether a word could be more of the value in the item before it: the next pass, or the next choice.
fn continues(option: &OptionRef, item: &[u8], word: &[u8]) -> bool {
    let whole = [&split_name(item).1[1..], b",", word].concat();
    match option.value_type().language {
        Some(language) => str::from_utf8(&whole).is_ok_and(language.is_continued),
        None => {
            option.delimiters().is_some_and(|delimiters| delimiters.0 == b',')
                && choice::position(option.value_type().choices(), split_sign(word).1).is_some()
        }
    }
}

/// The length of the text before the first comma outside brackets.
fn bracketed_length(text: &[u8]) -> usize {
    let mut depth = 0_usize;
    let end = text.iter().position(|byte| {
        match byte {
            b'(' | b'<' => depth += 1,
            b')' | b'>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        *byte == b',' && depth == 0
    });
    end.unwrap_or(text.len())
}
