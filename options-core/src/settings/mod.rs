//! The ordered list of settings: what reading gives, and what resolving takes.

mod fault;
mod location;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use self::fault::FileProblem;
pub(crate) use self::fault::{
    BuiltInProblem, Cited, Fault, Faults, FormProblem, Limit, Problem, RuleProblem, SourceProblem,
};
pub(crate) use self::location::{Location, Source};
use crate::schema::built_in::BuiltIn;
use crate::table::OptionRef;
use crate::value::MethodFilter;

/// What a [`Setting`](crate::Setting) does to its option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operation {
    /// The name alone, as in `--lto`. It turns a boolean on, or gives the value of `bare`.
    Bare,
    /// `--no-lto`. It turns a boolean off, empties a collection, or makes an `Option` `None`.
    Negate,
    /// `--lto=thin`. Its text is the option's value, or one more item of a collection.
    Value,
    /// `--log=`, which leaves a collection with no items.
    Clear,
    /// `--unset-option=lto`, after which the option is as if it had never been set.
    Unset,
    /// `--keep-default=lto`, after which the option has its default, whatever the rules say.
    KeepDefault,
}

impl Operation {
    /// Whether it takes earlier settings back, and is no use of the option.
    pub(crate) fn takes_back(self) -> bool {
        matches!(self, Self::Unset | Self::KeepDefault)
    }
}

/// What a name can set.
///
/// Of the built-in flags, the list holds the unlock and overrides. An override's own settings follow it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    /// An option, a family or a variant.
    Option(OptionRef),
    BuiltIn(BuiltIn),
}

impl Target {
    /// The option or variant that it sets.
    pub(crate) fn option(&self) -> Option<&OptionRef> {
        if let Self::Option(option) = self { Some(option) } else { None }
    }
}

/// One element of the list. Its text is kept apart, so that a parse does not allocate for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredSetting {
    pub(crate) target: Target,
    pub(crate) operation: Operation,
    /// It is of a feature that its command line mentions again, in a syntax where only the last mention counts.
    pub(crate) is_superseded: bool,
    pub(crate) location: Location,
    /// How many bytes before the text are what was typed before it. It is zero if that was the option's own name.
    head_length: u16,
    text_start: u32,
    text_end: u32,
}

/// The functions that an override is for, and how many settings it has.
pub(crate) struct Override {
    pub(crate) filter: MethodFilter,
    pub(crate) length: usize,
    pub(crate) has_matched: AtomicBool,
    /// That of its setting. It rises with each override, and stays when the settings are moved.
    text_start: u32,
}

/// Settings in the order that they take effect: lowest layer first, and as they were written within a layer.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    list: Vec<StoredSetting>,
    text: Vec<u8>,
    sources: Vec<Source>,
    overrides: Vec<Arc<Override>>,
    /// The sum of [`Language::cost`](crate::value::Language::cost) over the values of the latest layer.
    pub(crate) parsing_cost: usize,
}

impl Settings {
    /// Makes room for about this many more.
    pub(crate) fn reserve(&mut self, count: usize) {
        const USUAL_TEXT: usize = 48;
        let count = count.min(Limit::SETTINGS);
        self.list.reserve(count);
        self.text.reserve(count * USUAL_TEXT);
    }

    /// Whether one more with this text is within the limits, which also keep every offset within 32 bits.
    pub(crate) fn has_room_for(&self, text: &[u8]) -> bool {
        self.list.len() < Limit::SETTINGS && self.text.len() + text.len() <= Limit::BYTES
    }

    /// `head` is what was typed before the text, unless that was the option's own name.
    #[inline(always)]
    pub(crate) fn push(&mut self, target: Target, operation: Operation, [head, text]: [&[u8]; 2], location: Location) {
        let head_length = if head.is_empty() { 0 } else { self.push_head(head) };
        let text_start = self.text.len() as u32;
        self.text.extend_from_slice(text);
        let (text_end, is_superseded) = (self.text.len() as u32, false);
        self.list.push(StoredSetting { target, operation, is_superseded, location, head_length, text_start, text_end });
    }

    #[inline(never)]
    fn push_head(&mut self, head: &[u8]) -> u16 {
        let length = u16::try_from(head.len()).unwrap_or(0);
        self.text.extend_from_slice(&head[..length.into()]);
        length
    }

    /// What was typed before a setting's text, unless that was the option's own name.
    pub(crate) fn head(&self, setting: &StoredSetting) -> &[u8] {
        &self.text[setting.text_start as usize - usize::from(setting.head_length)..setting.text_start as usize]
    }

    pub(crate) fn supersede(&mut self, index: usize) {
        self.list[index].is_superseded = true;
    }

    /// Makes the settings from `start` on those of an override.
    pub(crate) fn enclose_in_override(&mut self, start: usize, filter: MethodFilter, text: &[u8], location: Location) {
        let (length, text_start) = (self.len() - start, self.text.len() as u32);
        self.overrides.push(Arc::new(Override { filter, length, has_matched: AtomicBool::new(false), text_start }));
        self.push(Target::BuiltIn(BuiltIn::Override), Operation::Value, [b"", text], location);
        self.list[start..].rotate_right(1);
    }

    /// Appends the settings of the overrides at these indices, so that they take effect, and ends all overrides.
    pub(crate) fn spend_overrides(&mut self, indices: impl Iterator<Item = usize>) {
        for index in indices {
            let (number, start) = (self.override_number(self.get(index)) as u32, self.len());
            self.list.extend_from_within(self.inside(index));
            self.list[start..].iter_mut().for_each(|setting| setting.location = Location::Override(number));
        }
        self.push(Target::BuiltIn(BuiltIn::Override), Operation::Unset, [b""; 2], Location::Code);
    }

    /// How many settings, bytes and overrides it has.
    pub(crate) fn extent(&self) -> [usize; 3] {
        [self.list.len(), self.text.len(), self.overrides.len()]
    }

    /// Drops all that was appended since it had this extent.
    pub(crate) fn shrink_to(&mut self, [settings, bytes, overrides]: [usize; 3]) {
        self.list.truncate(settings);
        self.text.truncate(bytes);
        self.overrides.truncate(overrides);
    }

    pub(crate) fn override_count(&self) -> usize {
        self.overrides.len()
    }

    /// Makes the settings from `start` on the lowest layer.
    pub(crate) fn move_to_front(&mut self, start: usize) {
        self.list.rotate_left(start);
    }

    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn get(&self, index: usize) -> &StoredSetting {
        &self.list[index]
    }

    pub(crate) fn text(&self, setting: &StoredSetting) -> &[u8] {
        &self.text[setting.text_start as usize..setting.text_end as usize]
    }

    /// The settings from `start` on, with their indices, less those inside overrides.
    pub(crate) fn outermost(&self, start: usize) -> impl Iterator<Item = (usize, &StoredSetting)> {
        let mut next = start;
        std::iter::from_fn(move || {
            let (index, setting) = (next, self.list.get(next)?);
            next = if let Target::BuiltIn(_) = setting.target { self.inside(index).end } else { next + 1 };
            Some((index, setting))
        })
    }

    /// The indices of the settings of the override at this index. Any other setting has none.
    #[inline]
    pub(crate) fn inside(&self, index: usize) -> Range<usize> {
        index + 1..index + 1 + self.override_at(index).map_or(0, |added| added.length)
    }

    #[inline]
    pub(crate) fn override_at(&self, index: usize) -> Option<&Override> {
        let setting = self.get(index);
        let is_override =
            matches!((setting.target, setting.operation), (Target::BuiltIn(BuiltIn::Override), Operation::Value));
        is_override.then(|| &*self.overrides[self.override_number(setting)])
    }

    fn override_number(&self, setting: &StoredSetting) -> usize {
        self.overrides.partition_point(|earlier| earlier.text_start < setting.text_start)
    }
}
