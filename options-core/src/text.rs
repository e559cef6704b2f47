//! Between bytes, operating-system strings and text that is safe to show.

use std::ffi::OsStr;
use std::fmt::{self, Write};

/// The most characters of the input that a message quotes.
pub(crate) const MOST_QUOTED: usize = 200;

/// The inverse of `OsStr::as_encoded_bytes`. Only Unix has a safe one for text that is not Unicode.
pub(crate) fn os_str(bytes: &[u8]) -> Option<&OsStr> {
    #[cfg(unix)]
    return Some(std::os::unix::ffi::OsStrExt::from_bytes(bytes));
    #[cfg(not(unix))]
    return str::from_utf8(bytes).ok().map(OsStr::new);
}

/// Whether the character cannot be seen, or acts on a terminal or on its neighbours.
///
/// The two joiners are left alone, because Persian, Indic scripts and emoji need them.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fff9}'..='\u{fffb}')
}

/// The character that the bytes start with, if they start with UTF-8.
#[inline]
pub(crate) fn first_char(bytes: &[u8]) -> Option<char> {
    match *bytes.first()? {
        byte if byte.is_ascii() => Some(byte.into()),
        _ => bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next(),
    }
}

/// The first character, if it looks like `-`. Word processors and web pages put such dashes in command lines.
pub(crate) fn pasted_dash(word: &[u8]) -> Option<char> {
    let first = first_char(word)?;
    let is_dash = matches!(first, '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{ff0d}')
        || matches!(first, '\u{ad}' | '\u{2d7}' | '\u{58a}' | '\u{2043}' | '\u{2796}' | '\u{2e3a}' | '\u{2e3b}');
    is_dash.then_some(first)
}

/// Shows input whole. Unprintable characters and bytes that are not UTF-8 are escaped as in a Rust string.
pub struct Escaped<'t>(pub &'t [u8]);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.utf8_chunks() {
            for c in chunk.valid().chars() {
                if is_unprintable(c) { write!(f, "{}", c.escape_default())? } else { f.write_char(c)? }
            }
            write!(f, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}

/// Input for a message: [`Escaped`], and cut short after `most` characters.
#[inline(never)]
pub fn clipped_to(text: &[u8], most: usize) -> String {
    let lengths = text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(char::len_utf8).chain(std::iter::repeat_n(1, chunk.invalid().len()))
    });
    let shown: usize = lengths.take(most).sum();
    let escaped = format!("{}{}", Escaped(&text[..shown]), if shown < text.len() { "..." } else { "" });
    // A no-break space looks like the space that was meant, and so is often the mistake.
    escaped.replace('\u{a0}', r"\u{a0}")
}

/// Input for a message, of at most [`MOST_QUOTED`] characters.
pub(crate) fn clipped(text: impl AsRef<[u8]>) -> String {
    clipped_to(text.as_ref(), MOST_QUOTED)
}

/// Input in backticks, for a message.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    in_backticks(text.as_ref())
}

#[inline(never)]
fn in_backticks(text: &[u8]) -> String {
    format!("`{}`", clipped(text))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark, and the offset at which it stops being that.
///
/// A NUL counts as no text, because that is what UTF-16 without a mark looks like.
#[cfg(feature = "__decode")]
pub fn decode(bytes: &[u8]) -> (std::borrow::Cow<'_, str>, Option<usize>) {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let fault = if is_malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
    (text, fault)
}

/// The items with a separator between them.
pub(crate) fn joined(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    let mut items = items.into_iter();
    join_all(&mut || items.next(), separator, None)
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items = items.into_iter();
    join_all(&mut || items.next(), ", ", Some(conjunction))
}

/// One copy serves every caller, which `collect` and `join` would not. A `dyn Iterator` would bring `nth` and more with it.
#[inline(never)]
fn join_all(next: &mut dyn FnMut() -> Option<String>, separator: &str, conjunction: Option<&str>) -> String {
    let Some(mut text) = next() else { return String::new() };
    let mut ahead = next();
    while let Some(item) = ahead {
        ahead = next();
        text = match conjunction.filter(|_| ahead.is_none()) {
            Some(conjunction) => format!("{text} {conjunction} {item}"),
            None => text + separator + &item,
        };
    }
    text
}

/// Text that is safe to print, borrowed if it already is. A tab becomes a space.
#[inline(never)]
pub(crate) fn printable(text: &str) -> std::borrow::Cow<'_, str> {
    if is_plain(text) { text.into() } else { Escaped(text.replace('\t', " ").as_bytes()).to_string().into() }
}

/// Whether each byte is a printable character, one column wide.
#[inline(never)]
pub(crate) fn is_plain(text: &str) -> bool {
    // Without an early exit, the loop is vectorized.
    text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
}
