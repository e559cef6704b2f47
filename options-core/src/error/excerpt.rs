//! The piece of a line that a caret points into.

use std::ops::Range;

use crate::text::{Escaped, MOST_QUOTED};

const ELLIPSIS: &str = "...";

/// The part of a line that a [`Mistake`](crate::Mistake) points into: escaped, and cut to 200 characters.
///
/// ```
/// let excerpt = options_core::Excerpt::new("fold,inlnie,dce", 5..11);
/// assert_eq!([excerpt.before(), excerpt.marked(), excerpt.after()], ["fold,", "inlnie", ",dce"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub(super) before: String,
    pub(super) marked: String,
    pub(super) after: String,
}

impl Excerpt {
    /// Marks these bytes of a text, which may be none. If they run over several lines, the first is shown.
    pub fn new(source: &str, span: Range<usize>) -> Self {
        const CONTEXT: usize = MOST_QUOTED / 5;
        let boundary = |index: usize| (0..=index.min(source.len())).rfind(|&at| source.is_char_boundary(at));
        let start = boundary(span.start).unwrap_or(0);
        let end = boundary(span.end).unwrap_or(0).max(start);

        let (mut before, is_cut) = take_line(source[..start].chars().rev(), CONTEXT);
        before = before.chars().rev().collect();
        if is_cut {
            before.insert_str(0, ELLIPSIS);
        }
        let (marked, _) = take_line(source[start..end].chars(), MOST_QUOTED - 2 * CONTEXT);
        let (mut after, is_cut) = take_line(source[start + marked.len()..].chars(), CONTEXT);
        if is_cut {
            after.push_str(ELLIPSIS);
        }
        let [before, marked, after] =
            [before, marked, after].map(|text| Escaped(text.replace('\t', "    ").as_bytes()).to_string());
        Self { before, marked, after }
    }

    /// The start of the line.
    pub fn before(&self) -> &str {
        &self.before
    }

    /// The text that has carets under it.
    pub fn marked(&self) -> &str {
        &self.marked
    }

    /// The rest of the line.
    pub fn after(&self) -> &str {
        &self.after
    }
}

/// Up to `most` characters of the line, and whether it has more.
fn take_line(characters: impl Iterator<Item = char>, most: usize) -> (String, bool) {
    let mut line = characters.take_while(|c| !matches!(c, '\n' | '\r'));
    (line.by_ref().take(most).collect(), line.next().is_some())
}
