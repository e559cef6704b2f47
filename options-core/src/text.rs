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

/// Whether a terminal would act on the character, or let it reorder its neighbours.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Shows input whole, with control characters and bytes that are not UTF-8 escaped.
pub(crate) struct Escaped<'t>(pub(crate) &'t [u8]);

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

/// Shows input [`Escaped`], and cut short if it is long.
pub(crate) struct Clipped<'t>(pub(crate) &'t [u8]);

impl fmt::Display for Clipped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lengths = self.0.utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().map(char::len_utf8).chain(std::iter::repeat_n(1, chunk.invalid().len()))
        });
        let shown: usize = lengths.take(MOST_QUOTED).sum();
        write!(f, "{}{}", Escaped(&self.0[..shown]), if shown < self.0.len() { "..." } else { "" })
    }
}

/// Input in backticks, for a message.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    format!("`{}`", Clipped(text.as_ref()))
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// Text that is safe to print, borrowed if it already is. A tab becomes a space.
#[cfg(any(feature = "cli", feature = "docs"))]
pub(crate) fn printable(text: &str) -> std::borrow::Cow<'_, str> {
    // Without an early exit, the loop is vectorized.
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
        text.into()
    } else {
        Escaped(text.replace('\t', " ").as_bytes()).to_string().into()
    }
}
