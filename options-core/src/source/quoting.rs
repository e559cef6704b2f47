//! The words of a response file, in each quoting, read and written.

use std::borrow::Cow;
use std::iter::Peekable;
use std::ops::Range;
use std::str::CharIndices;

use crate::syntax::Quoting;

/// A word, or `None` if it has a quote that is never closed; and where it is written.
pub(super) type Word<'t> = (Option<Cow<'t, str>>, Range<usize>);

/// CR, LF and CRLF all end a line, and inside quotes all are read as LF.
pub(super) fn split(text: &str, quoting: Quoting) -> impl Iterator<Item = Word<'_>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            // All that is special is ASCII, so bytes will do, and are quicker than characters.
            let is_gap = |byte: u8| {
                if quoting == Quoting::Lines { matches!(byte, b'\n' | b'\r') } else { byte.is_ascii_whitespace() }
            };
            let start = next + text[next..].bytes().position(|byte| !is_gap(byte))?;
            let rest = &text[start..];
            let plain = &rest[..rest.bytes().position(is_gap).unwrap_or(rest.len())];
            let has = |special: u8| plain.as_bytes().contains(&special);
            let (word, length) = match quoting {
                Quoting::Gnu if has(b'"') || has(b'\'') || has(b'\\') => Scanner::new(rest).gnu_word(),
                Quoting::Windows if has(b'"') => Scanner::new(rest).windows_word(),
                _ => (Some(plain.into()), plain.len()),
            };
            next = start + length;
            let is_blank = match quoting {
                Quoting::Lines => plain.trim_ascii().is_empty(),
                // Nothing but a `\` that continues the line.
                _ => word.as_deref() == Some("") && !rest[..length].contains(['"', '\'']),
            };
            if !is_blank {
                return Some((word, start..next));
            }
        }
    })
}

struct Scanner<'t> {
    text: &'t str,
    characters: Peekable<CharIndices<'t>>,
    word: String,
}

impl<'t> Scanner<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, characters: text.char_indices().peekable(), word: String::new() }
    }

    /// The next character, unless it is white space outside quotes.
    fn next(&mut self, is_quoted: bool) -> Option<char> {
        let (_, c) = self.characters.next_if(|(_, c)| is_quoted || !c.is_ascii_whitespace())?;
        if c == '\r' {
            self.skip('\n');
        }
        Some(if c == '\r' { '\n' } else { c })
    }

    fn skip(&mut self, wanted: char) -> bool {
        self.characters.next_if(|&(_, c)| c == wanted).is_some()
    }

    fn finish(mut self, is_quoted: bool) -> (Option<Cow<'t, str>>, usize) {
        let length = self.characters.peek().map_or(self.text.len(), |&(offset, _)| offset);
        ((!is_quoted).then(|| self.word.into()), length)
    }

    /// As LLVM reads it: `\` escapes inside both kinds of quotes too. Before a line end, it joins the lines.
    fn gnu_word(mut self) -> (Option<Cow<'t, str>>, usize) {
        let mut quote = None;
        while let Some(c) = self.next(quote.is_some()) {
            match c {
                '\\' => match self.next(true) {
                    Some('\n') => {}
                    escaped => self.word.push(escaped.unwrap_or('\\')),
                },
                '"' | '\'' if quote.is_none() => quote = Some(c),
                _ if quote == Some(c) => quote = None,
                _ => self.word.push(c),
            }
        }
        self.finish(quote.is_some())
    }

    /// As Microsoft's C runtime reads it: backslashes are plain unless a `"` follows them.
    fn windows_word(mut self) -> (Option<Cow<'t, str>>, usize) {
        let (mut is_quoted, mut backslashes) = (false, 0);
        while let Some(c) = self.next(is_quoted) {
            if c == '"' {
                self.word.truncate(self.word.len() - usize::div_ceil(backslashes, 2));
            }
            match c {
                '"' if backslashes % 2 == 1 || is_quoted && self.skip('"') => self.word.push('"'),
                '"' => is_quoted = !is_quoted,
                _ => self.word.push(c),
            }
            backslashes = if c == '\\' { backslashes + 1 } else { 0 };
        }
        self.finish(is_quoted)
    }
}

/// Writes a word so that [`split`] gives it back, if the quoting can.
pub(crate) fn quote(word: &str, quoting: Quoting) -> Option<Cow<'_, str>> {
    let needs_quotes =
        |special: &[char]| word.is_empty() || word.contains(|c: char| c.is_ascii_whitespace() || special.contains(&c));
    let quoted: Cow<'_, str> = match quoting {
        Quoting::Gnu if needs_quotes(&['"', '\'', '\\']) => {
            format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\"")).into()
        }
        Quoting::Windows if needs_quotes(&['"']) => {
            let doubled = |piece: &str| [piece, &piece[piece.trim_end_matches('\\').len()..]].concat();
            format!("\"{}\"", word.split('"').map(doubled).collect::<Vec<_>>().join("\\\"")).into()
        }
        _ => word.into(),
    };
    // A reader takes a leading U+FEFF for a byte-order mark, and NUL for the wrong encoding.
    let is_text = !quoted.starts_with('\u{feff}') && !word.contains('\0');
    (is_text && split(&quoted, quoting).map(|(read, _)| read).eq([Some(word.into())])).then_some(quoted)
}
