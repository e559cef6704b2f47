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
pub(crate) fn split(text: &[u8], delimiters: Delimiters) -> impl Iterator<Item = Item<'_>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let is_filler = |byte: u8| byte.is_ascii_whitespace() || delimiters.contains(byte);
        let start = next + text[next..].iter().position(|&byte| !is_filler(byte))?;
        let quoted = (text[start] == b'"').then(|| unquote(&text[start..]));
        let after_quotes = start + quoted.as_ref().map_or(0, |(_, length)| *length);
        let rest = &text[after_quotes..];
        let rest = &rest[..rest.iter().position(|&byte| delimiters.contains(byte)).unwrap_or(rest.len())];
        next = after_quotes + rest.len();
        let rest = rest.trim_ascii_end();
        let text = match quoted {
            None => Ok(Cow::Borrowed(rest)),
            Some((None, _)) => Err(QuoteError::Unclosed),
            Some((Some(unquoted), _)) if rest.is_empty() => Ok(Cow::Owned(unquoted)),
            Some(_) => Err(QuoteError::TextAfter),
        };
        Some(Item { text, span: start..after_quotes + rest.len() })
    })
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
    // Eight bytes at a time: every argument passes here, and is too short for `memchr` to pay.
    const ONES: u64 = 0x0101_0101_0101_0101;
    let (words, tail) = text.as_chunks();
    let in_words = words.iter().enumerate().find_map(|(index, word)| {
        let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(separator));
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        (zeros != 0).then(|| index * 8 + zeros.trailing_zeros() as usize / 8)
    });
    let index = in_words.or_else(|| Some(words.len() * 8 + tail.iter().position(|&byte| byte == separator)?))?;
    Some((&text[..index], &text[index + 1..]))
}
