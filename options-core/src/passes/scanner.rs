//! The syntax of a pipeline: names between `,`, `(` and `)`.

use std::ops::Range;

use crate::error::{Excerpt, Mistake, MistakeKind};
use crate::origin::{Layer, Origin};

/// As in LLVM, brackets and quotes do not hide punctuation.
pub(super) fn has_punctuation(text: &[u8]) -> bool {
    memchr::memchr3(b',', b'(', b')', text).is_some()
}

/// Each word but the first follows a `,` or a `(`.
pub(super) fn count_words(text: &str) -> usize {
    let count = |mark| memchr::memchr_iter(mark, text.as_bytes()).count();
    1 + count(b',') + count(b'(')
}

/// A name, with any parameters, and where it is written.
#[derive(Clone, Copy)]
pub(super) struct Word<'t> {
    pub(super) text: &'t str,
    pub(super) source: &'t str,
    pub(super) start: usize,
}

impl<'t> Word<'t> {
    #[inline]
    pub(super) fn within(source: &'t str, span: Range<usize>) -> Self {
        Self { start: span.start, text: &source[span], source }
    }

    pub(super) fn whole(text: &'t str) -> Self {
        Self { text, source: text, start: 0 }
    }

    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    #[inline]
    pub(super) fn part(&self, span: Range<usize>) -> Self {
        Self { start: self.start + span.start, text: &self.text[span], source: self.source }
    }

    /// What comes before the first `<`.
    pub(super) fn stem(&self) -> &'t str {
        self.text.split_once('<').map_or(self.text, |(stem, _)| stem)
    }

    /// What is between the brackets, if the word is `name` or `name<...>`.
    pub(super) fn parameters_of(&self, name: &str) -> Option<Self> {
        matches!(self.text.strip_prefix(name)?.as_bytes(), [] | [b'<', .., b'>']).then(|| self.parameters_after(name))
    }

    /// As [`parameters_of`](Self::parameters_of), for a word that is known to match.
    #[inline]
    pub(super) fn parameters_after(&self, name: &str) -> Self {
        let bracket = usize::from(self.text.len() > name.len());
        self.part(name.len() + bracket..self.text.len() - bracket)
    }

    pub(super) fn mistake(&self, kind: MistakeKind, message: impl Into<String>) -> Mistake {
        self.point(Mistake::new(kind, message).with_text(self.text.as_bytes()))
    }

    /// Puts a caret under the word, and says where it is if the excerpt alone may not.
    pub(super) fn point(&self, mistake: Mistake) -> Mistake {
        const SHORT: usize = 80;
        let excerpt = Excerpt::new(self.source, self.start..self.end());
        let mistake = mistake.at(Origin::new(Layer::Code, None), Some(excerpt));
        if self.source.len() <= SHORT && !self.source.contains('\n') {
            return mistake;
        }
        let before = &self.source[..self.start];
        let line = memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1;
        let column = before.rsplit('\n').next().unwrap_or(before).chars().count() + 1;
        mistake.with_note(format!("at line {line}, column {column} of the text"))
    }
}

/// Reads a text from left to right, and ignores white space around names.
pub(super) struct Scanner<'t> {
    source: &'t str,
    position: usize,
}

impl<'t> Scanner<'t> {
    pub(super) fn new(source: &'t str) -> Self {
        Self { source, position: 0 }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    /// Reads up to the next `,`, `(` or `)`.
    #[inline]
    pub(super) fn word(&mut self) -> Word<'t> {
        let (rest, start) = (self.rest(), self.position);
        let length = memchr::memchr3(b',', b'(', b')', rest).unwrap_or(rest.len());
        self.position += length;
        Word::within(self.source, start..start + rest[..length].trim_ascii_end().len())
    }

    /// Reads a punctuation mark, if it comes next.
    #[inline]
    pub(super) fn take(&mut self, mark: u8) -> Option<Word<'t>> {
        (self.rest().first() == Some(&mark)).then(|| {
            self.position += 1;
            Word::within(self.source, self.position - 1..self.position)
        })
    }

    /// The next character, which is empty at the end.
    pub(super) fn peek(&mut self) -> Word<'t> {
        self.skip_spaces();
        let length = self.source[self.position..].chars().next().map_or(0, char::len_utf8);
        Word::within(self.source, self.position..self.position + length)
    }

    /// Skips white space, and gives what is left.
    #[inline]
    fn rest(&mut self) -> &'t [u8] {
        self.skip_spaces();
        &self.source.as_bytes()[self.position..]
    }

    #[inline]
    fn skip_spaces(&mut self) {
        self.position = self.source.len() - self.source.as_bytes()[self.position..].trim_ascii_start().len();
    }
}
