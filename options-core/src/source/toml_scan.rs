//! A look at a TOML file's tokens before it is parsed, since the parser has no limit on memory or on total depth.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::quoting::BYTE_ORDER_MARK;
use crate::settings::FileProblem;

/// Two tokens can make a table, which takes the parser about a kilobyte.
const MOST_TOKENS: usize = 1_000_000;
const DEEPEST: usize = 32;

/// Counts the tokens of all the files of one parse.
#[derive(Default)]
pub(super) struct Scanner {
    tokens: usize,
}

impl Scanner {
    pub(super) fn is_spent(&self) -> bool {
        self.tokens > MOST_TOKENS
    }

    /// The text to parse. The byte-order marks of files that were joined are spaces in it, so offsets stay.
    pub(super) fn scan<'t>(&mut self, text: &'t str) -> Result<Cow<'t, str>, (FileProblem, Range<usize>)> {
        let mut clean = Cow::Borrowed(text);
        // The depth of the current key or value, and for each open bracket its closing one and the depth just inside.
        let (mut depth, mut open) = (0, Vec::new());
        let (mut tokens, mut start) = (Source::new(text).lex(), 0);
        while let Some(token) = tokens.next() {
            let span = start + token.span().start()..start + token.span().end();
            match token.kind() {
                TokenKind::Whitespace | TokenKind::Eof => continue,
                TokenKind::Dot => depth += 1,
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                    depth += 1;
                    open.push((if &text[span.clone()] == "[" { "]" } else { "}" }, depth));
                }
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    open.pop_if(|(closing, _)| *closing == &text[span.clone()]);
                }
                TokenKind::Comma | TokenKind::Newline => depth = open.last().map_or(0, |&(_, inside)| inside),
                TokenKind::Atom
                    if text[span.clone()].starts_with(BYTE_ORDER_MARK) && text[..span.start].ends_with('\n') =>
                {
                    // The token also has what follows the marks, such as an opening quote.
                    let rest = text[span.start..].trim_start_matches(BYTE_ORDER_MARK);
                    (tokens, start) = (Source::new(rest).lex(), text.len() - rest.len());
                    clean.to_mut().replace_range(span.start..start, &" ".repeat(start - span.start));
                }
                _ => {}
            }
            self.tokens += 1;
            if self.is_spent() {
                return Err((FileProblem::TooManyTomlTokens { most: MOST_TOKENS }, span));
            } else if depth > DEEPEST {
                return Err((FileProblem::TomlTooDeep { most: DEEPEST }, span));
            }
        }
        Ok(clean)
    }
}
