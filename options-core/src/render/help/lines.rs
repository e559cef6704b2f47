//! Measures printable text, and breaks it into lines.

use unicode_width::UnicodeWidthChar;

fn columns(c: char) -> usize {
    c.width().unwrap_or(0)
}

pub(super) fn display_width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(columns).sum() }
}

/// Breaks only at spaces, so that a name keeps its hyphens, unless a word is wider than a line.
pub(super) fn wrap(mut rest: &str, width: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (fitting, beyond) = rest.split_at(fitting_length(rest, width)?);
        let is_within_word = !beyond.is_empty() && !beyond.starts_with(' ');
        let space = if is_within_word { fitting.rfind(' ') } else { None };
        let (line, after) = rest.split_at(space.unwrap_or(fitting.len()));
        rest = after.trim_ascii_start();
        Some(line.trim_ascii_end())
    })
}

/// The bytes that fit in the width, and at least one character's.
fn fitting_length(text: &str, width: usize) -> Option<usize> {
    let first = text.chars().next()?.len_utf8();
    // The byte after the last is looked at too, since it may start an accent.
    let length = if text.as_bytes()[..text.len().min(width.saturating_add(1))].is_ascii() {
        text.len().min(width)
    } else {
        let mut used = 0;
        let overflows = |c| {
            used += columns(c);
            used > width
        };
        text.find(overflows).unwrap_or(text.len())
    };
    Some(length.max(first))
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_are_as_full_as_the_width_allows() {
        for (text, width, lines) in [
            ("", 5, &[][..]),
            ("ab cd ef", 5, &["ab cd", "ef"]),
            ("ab  cd   ef ", 4, &["ab", "cd", "ef"]),
            ("a --no-inline b", 11, &["a", "--no-inline", "b"]),
            ("a bcdefgh i", 4, &["a", "bcde", "fgh", "i"]),
            ("大小 大小大", 5, &["大小", "大小", "大"]),
            ("大小", 1, &["大", "小"]),
            ("abe\u{301}f", 3, &["abe\u{301}", "f"]),
            ("ab cd", usize::MAX, &["ab cd"]),
        ] {
            assert_eq!(super::wrap(text, width).collect::<Vec<_>>(), lines, "{text:?} at {width}");
        }
    }
}
