//! What every source produces.

use std::ops::Range;

use super::state::Mark;
use crate::table::Site;

/// What one mention says of an option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input<T> {
    /// `--name`.
    Bare,
    /// `--no-name`.
    Negated,
    /// `--name=text`, split if the option says so.
    Text(T),
    /// One item of a collection, never split.
    Item(T),
    /// A collection with no items.
    Empty,
}

impl<T> Input<T> {
    fn map<U>(self, convert: impl FnOnce(T) -> U) -> Input<U> {
        match self {
            Self::Bare => Input::Bare,
            Self::Negated => Input::Negated,
            Self::Text(text) => Input::Text(convert(text)),
            Self::Item(text) => Input::Item(convert(text)),
            Self::Empty => Input::Empty,
        }
    }
}

/// Settings kept for later: those of an override, or of arguments that may yet name a file to read first.
#[derive(Default)]
pub(crate) struct Settings {
    entries: Vec<(Site, Input<Range<usize>>, Mark)>,
    text: Vec<u8>,
}

impl Settings {
    pub(super) fn push(&mut self, site: Site, input: Input<&[u8]>, mark: Mark) {
        let input = input.map(|text| {
            self.text.extend_from_slice(text);
            self.text.len() - text.len()..self.text.len()
        });
        self.entries.push((site, input, mark));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Site, Input<&[u8]>, Mark)> {
        self.entries.iter().map(|(site, input, mark)| (site, input.clone().map(|span| &self.text[span]), *mark))
    }
}
