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
    #[inline]
    fn span(self, text: &[u8]) -> usize {
        let end =
            if self.0 == self.1 { position(text, self.0) } else { text.iter().position(|&byte| self.contains(byte)) };
        end.unwrap_or(text.len())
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
#[inline]
pub(crate) fn split(text: &[u8], delimiters: Delimiters) -> impl Iterator<Item = Item<'_>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let is_filler = |byte: u8| byte.is_ascii_whitespace() || delimiters.contains(byte);
        let start = next + text[next..].iter().position(|&byte| !is_filler(byte))?;
        let written = &text[start..];
        let (item, length) = if written[0] == b'"' {
            quoted_item(written, delimiters)
        } else {
            let item = written[..delimiters.span(written)].trim_ascii_end();
            (Ok(Cow::Borrowed(item)), item.len())
        };
        next = start + length;
        Some(Item { text: item, span: start..next })
    })
}

/// The item that the text starts with, and how many bytes it spans.
#[cold]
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

/// Splits at the first `separator`, which belongs to neither part.
pub(crate) fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let (before, rest) = text.split_at_checked(position(text, separator)?)?;
    Some((before, rest.get(1..)?))
}

/// Every argument passes here, and is too short for a call of `memchr` to pay.
#[inline(always)]
pub(crate) fn position(text: &[u8], wanted: u8) -> Option<usize> {
    let Some(last) = text.last_chunk() else { return text.iter().position(|&byte| byte == wanted) };
    let blocks = text.as_chunks().0;
    match blocks.iter().position(|block| has(block, wanted)) {
        Some(index) => Some(index * 16 + first(&blocks[index], wanted)),
        None => has(last, wanted).then(|| text.len() - 16 + first(last, wanted)),
    }
}

/// With no early exit, this is one vector comparison.
#[inline(always)]
fn has(block: &[u8; 16], wanted: u8) -> bool {
    block.iter().fold(false, |found, &byte| found | (byte == wanted))
}

/// Subtracting one from each byte sets a high bit in the first that was zero, and in none before it.
#[inline(always)]
fn first(block: &[u8; 16], wanted: u8) -> usize {
    const ONES: u128 = u128::MAX / 0xff;
    let differences = u128::from_le_bytes(*block) ^ (ONES * u128::from(wanted));
    (differences.wrapping_sub(ONES) & !differences & (ONES << 7)).trailing_zeros() as usize / 8
}
