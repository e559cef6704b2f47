//! The ordered list of settings: what reading gives, and what resolving takes.

mod fault;
mod location;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use self::fault::FileProblem;
pub(crate) use self::fault::{BuiltInProblem, Cited, Fault, Faults, Limit, Problem, Subject};
pub(crate) use self::location::{Location, Source};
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

/// What a setting sets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Key {
    Option(OptionRef),
    /// A variant, of which the setting adds an entry to its list.
    Variant(OptionRef),
    /// A feature that the same command line mentions again, in a syntax where only the last mention counts.
    Superseded(OptionRef),
    /// `--unlock-experimental`.
    Unlock,
    /// The override with this number. Its own settings follow it in the list.
    Override(u32),
    /// The end of all earlier overrides.
    NoOverrides,
}

impl Key {
    /// The option or variant that it sets.
    pub(crate) fn option(&self) -> Option<&OptionRef> {
        if let Self::Option(option) | Self::Variant(option) = self { Some(option) } else { None }
    }
}

/// One element of the list. Its text is kept apart, so that a parse does not allocate for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredSetting {
    pub(crate) key: Key,
    pub(crate) operation: Operation,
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
        const USUAL_TEXT: usize = 16;
        let count = count.min(Limit::SETTINGS);
        self.list.reserve(count);
        self.text.reserve(count * USUAL_TEXT);
    }

    /// Whether one more with this text is within the limits, which also keep every offset within 32 bits.
    pub(crate) fn has_room_for(&self, text: &[u8]) -> bool {
        self.list.len() < Limit::SETTINGS && self.text.len() + text.len() <= Limit::BYTES
    }

    #[inline]
    pub(crate) fn push(&mut self, key: Key, operation: Operation, text: &[u8], location: Location) {
        let text_start = self.text.len() as u32;
        self.text.extend_from_slice(text);
        self.list.push(StoredSetting {
            key,
            operation,
            location,
            head_length: 0,
            text_start,
            text_end: self.text.len() as u32,
        });
    }

    /// As [`push`](Self::push), with what was typed before the text.
    pub(crate) fn push_typed(&mut self, key: Key, operation: Operation, [head, text]: [&[u8]; 2], location: Location) {
        let (head_length, index) = (u16::try_from(head.len()).unwrap_or(0), self.len());
        self.text.extend_from_slice(&head[..head_length.into()]);
        self.push(key, operation, text, location);
        self.list[index].head_length = head_length;
    }

    /// What was typed before a setting's text, unless that was the option's own name.
    pub(crate) fn head(&self, setting: &StoredSetting) -> &[u8] {
        &self.text[setting.text_start as usize - usize::from(setting.head_length)..setting.text_start as usize]
    }

    pub(crate) fn supersede(&mut self, index: usize) {
        if let Key::Option(option) = self.list[index].key {
            self.list[index].key = Key::Superseded(option);
        }
    }

    /// Makes the settings from `start` on those of an override.
    pub(crate) fn enclose_in_override(&mut self, start: usize, filter: MethodFilter, text: &[u8], location: Location) {
        let number = self.overrides.len() as u32;
        self.overrides.push(Arc::new(Override {
            filter,
            length: self.len() - start,
            has_matched: AtomicBool::new(false),
        }));
        self.push(Key::Override(number), Operation::Value, text, location);
        self.list[start..].rotate_right(1);
    }

    /// Appends the settings of the overrides at these indices, so that they take effect, and ends all overrides.
    pub(crate) fn spend_overrides(&mut self, indices: impl Iterator<Item = usize>) {
        for index in indices {
            let (Key::Override(number), start) = (self.list[index].key, self.len()) else { continue };
            self.list.extend_from_within(self.inside(index));
            self.list[start..].iter_mut().for_each(|setting| setting.location = Location::Override(number));
        }
        self.push(Key::NoOverrides, Operation::Unset, b"", Location::Code);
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

    /// The indices of the settings from `start` on, less those inside overrides.
    pub(crate) fn outermost(&self, start: usize) -> impl Iterator<Item = usize> {
        let mut next = start;
        std::iter::from_fn(move || {
            let index = Some(next).filter(|&index| index < self.len())?;
            next = self.inside(index).end;
            Some(index)
        })
    }

    /// The indices of the settings of the override at this index. Any other setting has none.
    pub(crate) fn inside(&self, index: usize) -> Range<usize> {
        index + 1..index + 1 + self.override_at(index).map_or(0, |added| added.length)
    }

    pub(crate) fn override_at(&self, index: usize) -> Option<&Override> {
        if let Key::Override(number) = self.list[index].key { Some(&self.overrides[number as usize]) } else { None }
    }
}
