//! The words of a response file or of a variable, in each quoting, read and written.
//!
//! All that is special is ASCII, so bytes will do, and a variable need not be UTF-8.

use std::borrow::Cow;
use std::ops::Range;

use crate::grammar::read::Expected;
use crate::syntax::Quoting;

pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A word, or `None` if it has a quote that is never closed; and where it is written.
pub(super) type Word<'t> = (Option<Cow<'t, [u8]>>, Range<usize>);

pub(super) struct Words<'t> {
    text: &'t [u8],
    quoting: Quoting,
    /// Only a file has comments, and line ends that depend on where it was saved.
    is_file: bool,
    offset: usize,
}

impl<'t> Words<'t> {
    pub(super) fn of_variable(text: &'t [u8], quoting: Quoting) -> Self {
        Self { text, quoting, is_file: false, offset: 0 }
    }

    #[cfg(feature = "files")]
    pub(super) fn of_file(text: &'t str, quoting: Quoting) -> Self {
        Self { is_file: true, ..Self::of_variable(text.as_bytes(), quoting) }
    }

    /// What the reader expects decides whether a blank line or a `#` is a word.
    pub(super) fn next(&mut self, expected: Expected) -> Option<Word<'t>> {
        loop {
            self.skip_gap();
            let start = self.offset;
            if *self.text.get(start)? == b'#' && self.is_file && self.is_at_comment(expected) {
                self.line();
            } else if self.quoting != Quoting::Lines {
                return Some((self.word(), start..self.offset));
            } else if let line = self.line()
                && (expected == Expected::Value || !line.trim_ascii().is_empty())
            {
                return Some((Some(line.into()), start..start + line.len()));
            }
        }
    }

    fn rest(&self) -> &'t [u8] {
        &self.text[self.offset..]
    }

    fn rest_of_line(&self) -> &'t [u8] {
        let rest = self.rest();
        &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())]
    }

    /// Joining two files leaves a byte-order mark before a word.
    fn skip_gap(&mut self) {
        loop {
            self.offset += match (self.rest(), self.quoting) {
                (rest @ [0x80..=0xff, ..], _) if rest.starts_with(BYTE_ORDER_MARK.as_bytes()) => BYTE_ORDER_MARK.len(),
                ([b'\\', b'\n' | b'\r', ..], Quoting::Gnu) => 2,
                ([byte, ..], Quoting::Gnu | Quoting::Windows) if byte.is_ascii_whitespace() => 1,
                _ => return,
            };
        }
    }

    /// Whether the `#` that starts a word here starts a comment, and not a value such as `#fff` or an input `#a.c`.
    fn is_at_comment(&self, expected: Expected) -> bool {
        match expected {
            Expected::Operand => false,
            _ if matches!(self.rest(), [_, b' ' | b'\t', ..]) => true,
            Expected::Value => false,
            Expected::Option => true,
            Expected::OptionOrOperand => !(self.starts_line() && self.looks_like_file_name(self.rest_of_line())),
        }
    }

    fn starts_line(&self) -> bool {
        let before = &self.text[..self.offset];
        let before = before.strip_suffix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(before);
        matches!(before.iter().rfind(|byte| !matches!(byte, b' ' | b'\t')), None | Some(b'\n' | b'\r'))
    }

    /// Unlike a note, a row of `#`, or an option or a response file that is commented out.
    fn looks_like_file_name(&self, line: &[u8]) -> bool {
        let is_one_word = self.quoting == Quoting::Lines || !line.trim_ascii().iter().any(u8::is_ascii_whitespace);
        let first = line.iter().find(|&&byte| byte != b'#');
        is_one_word
            && !matches!(first, Some(b'-' | b'@' | b' ' | b'\t'))
            && line.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
    }

    /// Takes a line and its end, which is CR, LF or CRLF.
    fn line(&mut self) -> &'t [u8] {
        let line = self.rest_of_line();
        self.offset += line.len();
        self.skip(b'\r');
        self.skip(b'\n');
        line
    }

    fn word(&mut self) -> Option<Cow<'t, [u8]>> {
        let rest = self.rest();
        let plain = &rest[..rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len())];
        match self.quoting {
            Quoting::Gnu if memchr::memchr3(b'"', b'\'', b'\\', plain).is_some() => self.gnu_word().map(Cow::Owned),
            Quoting::Windows if plain.contains(&b'"') => self.windows_word().map(Cow::Owned),
            _ => {
                self.offset += plain.len();
                Some(plain.into())
            }
        }
    }

    /// Takes the next byte, unless it is white space outside quotes. In a file, every line end is read as LF.
    fn byte(&mut self, is_quoted: bool) -> Option<u8> {
        let byte = *self.text.get(self.offset).filter(|byte| is_quoted || !byte.is_ascii_whitespace())?;
        self.offset += 1;
        if byte == b'\r' && self.is_file {
            self.skip(b'\n');
            return Some(b'\n');
        }
        Some(byte)
    }

    fn skip(&mut self, wanted: u8) -> bool {
        let is_there = self.text.get(self.offset) == Some(&wanted);
        self.offset += usize::from(is_there);
        is_there
    }

    /// As a shell and GCC read it.
    fn gnu_word(&mut self) -> Option<Vec<u8>> {
        let (mut word, mut quote) = (Vec::new(), None);
        while let Some(byte) = self.byte(quote.is_some()) {
            match (byte, quote) {
                (b'\\', None | Some(b'"')) => match self.byte(true) {
                    Some(b'\n') => {}
                    Some(next) if quote.is_none() || b"$`\"\\".contains(&next) => word.push(next),
                    next => word.extend([byte].into_iter().chain(next)),
                },
                (b'"' | b'\'', None) => quote = Some(byte),
                _ if quote == Some(byte) => quote = None,
                _ => word.push(byte),
            }
        }
        quote.is_none().then_some(word)
    }

    /// As Microsoft's C runtime reads it: backslashes are plain unless a `"` follows them.
    fn windows_word(&mut self) -> Option<Vec<u8>> {
        let (mut word, mut is_quoted, mut backslashes) = (Vec::new(), false, 0);
        while let Some(byte) = self.byte(is_quoted) {
            if byte == b'"' {
                word.truncate(word.len() - usize::div_ceil(backslashes, 2));
            }
            match byte {
                b'"' if backslashes % 2 == 1 || is_quoted && self.skip(b'"') => word.push(b'"'),
                b'"' => is_quoted = !is_quoted,
                _ => word.push(byte),
            }
            backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
        }
        (!is_quoted).then_some(word)
    }
}

/// Writes a word so that it reads back from a line of its own, if the quoting can.
#[cfg(feature = "files")]
pub(crate) fn quote(word: &str, quoting: Quoting) -> Option<Cow<'_, str>> {
    let needs_quotes = |special: &[char]| {
        word.is_empty()
            || word.starts_with(['#', '\u{feff}'])
            || word.contains(|c: char| c.is_ascii_whitespace() || special.contains(&c))
    };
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
    let read = Words::of_file(&quoted, quoting).next(Expected::OptionOrOperand).and_then(|(read, _)| read);
    // A reader takes NUL for the wrong encoding.
    (read.as_deref() == Some(word.as_bytes()) && !word.contains('\0')).then_some(quoted)
}
