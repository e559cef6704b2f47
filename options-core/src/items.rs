//! The only splitter and quoter of items: lists, compounds, overrides and pass parameters.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

/// The bytes that end an item.
#[derive(Clone, Copy)]
pub(crate) struct Delimiters(pub(crate) u8, pub(crate) u8);

impl Delimiters {
    pub(crate) const COMMA: Self = Self::only(b',');

    pub(crate) const fn only(delimiter: u8) -> Self {
        Self(delimiter, delimiter)
    }

    fn contains(self, byte: u8) -> bool {
        byte == self.0 || byte == self.1
    }

    /// The length of the text before the first of them.
    fn span(self, text: &[u8]) -> usize {
        memchr::memchr2(self.0, self.1, text).unwrap_or(text.len())
    }
}

pub(crate) struct Item<'t> {
    pub(crate) text: Result<Cow<'t, [u8]>, QuoteError>,
    /// Where it is written, quotes included.
    pub(crate) span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum QuoteError {
    Unclosed,
    TextAfter,
}

impl fmt::Display for QuoteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unclosed => "its opening `\"` is never closed",
            Self::TextAfter => "text follows its closing `\"`; inside quotes, write `\"\"` for one quote",
        })
    }
}

/// Items are trimmed and empty ones dropped. One that starts with `"` is quoted as in CSV.
pub(crate) fn split(text: &[u8], delimiters: Delimiters) -> Split<'_> {
    Split { text, delimiters, next: 0 }
}

pub(crate) struct Split<'t> {
    text: &'t [u8],
    delimiters: Delimiters,
    next: usize,
}

impl<'t> Iterator for Split<'t> {
    type Item = Item<'t>;

    fn next(&mut self) -> Option<Item<'t>> {
        let is_filler = |byte: u8| byte.is_ascii_whitespace() || self.delimiters.contains(byte);
        let start = self.next + self.text.get(self.next..)?.iter().position(|&byte| !is_filler(byte))?;
        let written = &self.text[start..];
        if written[0] == b'"' {
            let (text, length) = quoted_item(written, self.delimiters);
            self.next = start + length;
            return Some(Item { text, span: start..self.next });
        }
        let length = self.delimiters.span(written);
        self.next = start + length + 1;
        let item = written[..length].trim_ascii_end();
        Some(Item { text: Ok(Cow::Borrowed(item)), span: start..start + item.len() })
    }
}

/// The item that the text starts with, and how many bytes it spans.
fn quoted_item(text: &[u8], delimiters: Delimiters) -> (Result<Cow<'_, [u8]>, QuoteError>, usize) {
    let (unquoted, length) = unquote(text);
    let rest = &text[length..];
    let rest = rest[..delimiters.span(rest)].trim_ascii_end();
    let item = match unquoted {
        None => Err(QuoteError::Unclosed),
        Some(unquoted) if rest.is_empty() => Ok(Cow::Owned(unquoted)),
        Some(_) => Err(QuoteError::TextAfter),
    };
    (item, length + rest.len())
}

/// The text inside the quotes, if they are closed, and how many bytes they span.
fn unquote(text: &[u8]) -> (Option<Vec<u8>>, usize) {
    let mut unquoted = Vec::new();
    let mut rest = &text[1..];
    loop {
        rest = match rest {
            [b'"', b'"', rest @ ..] => {
                unquoted.push(b'"');
                rest
            }
            [b'"', rest @ ..] => return (Some(unquoted), text.len() - rest.len()),
            [byte, rest @ ..] => {
                unquoted.push(*byte);
                rest
            }
            [] => return (None, text.len()),
        };
    }
}

/// Splits at the first `separator`, which belongs to neither part.
pub(crate) fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    memchr::memchr(separator, text).map(|index| (&text[..index], &text[index + 1..]))
}

/// Writes items so that [`split`] gives them back.
pub(crate) fn join(items: impl IntoIterator<Item = impl AsRef<[u8]>>, delimiters: Delimiters) -> Vec<u8> {
    let mut text = Vec::new();
    for item in items {
        let item = item.as_ref();
        if !text.is_empty() {
            text.push(delimiters.0);
        }
        let is_plain = item.first().is_some_and(|&first| first != b'"')
            && item.trim_ascii().len() == item.len()
            && !item.iter().any(|&byte| delimiters.contains(byte));
        if is_plain {
            text.extend_from_slice(item);
        } else {
            text.push(b'"');
            text.extend(item.iter().flat_map(|&byte| std::iter::repeat_n(byte, if byte == b'"' { 2 } else { 1 })));
            text.push(b'"');
        }
    }
    text
}
