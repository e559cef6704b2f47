//! The syntax of a pipeline: names between `,`, `(` and `)`.

use std::ops::Range;

use crate::error::{Excerpt, Mistake, MistakeKind};
use crate::origin::{Layer, Origin};
use crate::search;

/// As in LLVM, brackets and quotes do not hide punctuation.
pub(super) fn has_punctuation(text: &[u8]) -> bool {
    memchr::memchr3(b',', b'(', b')', text).is_some()
}

fn before_parenthesis(text: &str) -> usize {
    memchr::memchr2(b'(', b')', text.as_bytes()).unwrap_or(text.len())
}

/// A name, with any parameters, and where it is written.
#[derive(Clone, Copy)]
pub(super) struct Word<'t> {
    pub(super) text: &'t str,
    pub(super) source: &'t str,
    pub(super) start: usize,
}

impl<'t> Word<'t> {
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
    #[inline]
    pub(super) fn parameters_of(&self, name: &str) -> Option<Self> {
        matches!(self.text.strip_prefix(name)?.as_bytes(), [] | [b'<', .., b'>']).then(|| self.parameters_after(name))
    }

    /// As [`parameters_of`](Self::parameters_of), for a word that is known to match.
    #[inline]
    pub(super) fn parameters_after(&self, name: &str) -> Self {
        let bracket = usize::from(self.text.len() > name.len());
        self.part(name.len() + bracket..self.text.len() - bracket)
    }

    #[cold]
    pub(super) fn mistake(&self, kind: MistakeKind, message: impl Into<String>) -> Mistake {
        self.point(Mistake::new(kind, message).with_text(self.text.as_bytes()))
    }

    /// Puts a caret under the word, and says where it is if the excerpt alone may not.
    #[cold]
    pub(super) fn point(&self, mistake: Mistake) -> Mistake {
        const SHORT: usize = 80;
        let excerpt = Excerpt::new(self.source, self.start..self.end());
        let mistake = mistake.at(Origin::new(Layer::Code, None), Some(excerpt));
        if self.source.len() <= SHORT && !self.source.contains('\n') {
            return mistake;
        }
        let before = &self.source[..self.start];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        mistake.with_note(format!("at line {}, column {column} of the text", before.matches('\n').count() + 1))
    }
}

#[derive(Clone)]
pub(super) struct Scanner<'t> {
    source: &'t str,
    pub(super) position: usize,
    /// Where the next one is, or the end. They are far fewer than the commas, so they are looked for apart.
    parenthesis: usize,
}

impl<'t> Scanner<'t> {
    pub(super) fn new(source: &'t str) -> Self {
        Self { source, position: 0, parenthesis: before_parenthesis(source) }
    }

    /// Reads a name, and the `(` after it if there is one, whose place it gives.
    #[inline(always)]
    pub(super) fn word(&mut self) -> (Word<'t>, Option<usize>) {
        self.skip_space();
        let rest = &self.source[self.position..];
        if self.parenthesis < self.position {
            self.parenthesis = self.position + before_parenthesis(rest);
        }
        let flat = &rest.as_bytes()[..self.parenthesis - self.position];
        let length = search::position(flat, b',').unwrap_or(flat.len());
        let word = Word { text: rest[..length].trim_ascii_end(), source: self.source, start: self.position };
        self.position += length;
        let opening = (rest.as_bytes().get(length) == Some(&b'(')).then_some(self.position);
        self.position += usize::from(opening.is_some());
        (word, opening)
    }

    /// Reads what follows an element of the list that starts at `opening`, and returns whether the list goes on.
    #[inline]
    pub(super) fn separator(&mut self, opening: Option<usize>) -> Result<bool, crate::Error> {
        if self.source.as_bytes().get(self.position) == Some(&b',') {
            self.position += 1;
            return Ok(true);
        }
        self.skip_space();
        let next = self.source.as_bytes().get(self.position);
        match (next, opening) {
            (Some(b','), _) | (Some(b')'), Some(_)) => self.position += 1,
            (None, None) => {}
            _ => return Err(self.stray(opening).into()),
        }
        Ok(next == Some(&b','))
    }

    #[inline]
    fn skip_space(&mut self) {
        while self.source.as_bytes().get(self.position).is_some_and(u8::is_ascii_whitespace) {
            self.position += 1;
        }
    }

    #[cold]
    fn stray(&self, opening: Option<usize>) -> Mistake {
        let (start, message) = match (self.source.as_bytes().get(self.position), opening) {
            (None, Some(opening)) => (opening, "this `(` is never closed"),
            (Some(b')'), _) => (self.position, "this `)` closes nothing"),
            _ => (self.position, "a `,` is missing after `)`"),
        };
        let length = self.source[start..].chars().next().map_or(0, char::len_utf8);
        Word::within(self.source, start..start + length).mistake(MistakeKind::Syntax, message)
    }
}
