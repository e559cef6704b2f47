//! A name as the characters that a glob is compared with.

use super::brackets::{ANONYMOUS_NAMESPACE, Groups, operator_end};

/// Which bracketed parts of a name are read. The others are skipped.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Detail {
    /// `<int>`
    pub(super) arguments: bool,
    /// `(anonymous namespace)`, and the parameters of an enclosing function.
    pub(super) parentheses: bool,
    /// `[abi:cxx11]`
    pub(super) tags: bool,
}

impl Detail {
    pub(super) const ALL: Self = Self { arguments: true, parentheses: true, tags: true };

    /// A glob sees the kinds of brackets that it has itself.
    pub(super) fn seen_by(glob: &str) -> Self {
        Self { arguments: glob.contains('<'), parentheses: glob.contains('('), tags: glob.contains('[') }
    }
}

/// Reads `::` as `.`, `f::<T>` as `f<T>`, and `<K, V<T> >` as `<K,V<T>>`.
#[derive(Clone)]
pub(super) struct Letters<'t> {
    text: &'t str,
    at: usize,
    detail: Detail,
    groups: Groups,
    /// How many brackets are open.
    depth: usize,
    /// Whether the latest character was a `.` or `$` outside brackets, or there is none yet.
    starts_part: bool,
}

impl<'t> Letters<'t> {
    pub(super) fn new(text: &'t str, detail: Detail) -> Self {
        Self { text, at: 0, detail, groups: Groups::default(), depth: 0, starts_part: true }
    }

    /// Whether what is left is the name without some of its packages and outer classes.
    pub(super) fn starts_part(&self) -> bool {
        self.starts_part
    }

    /// If what starts here is not read, where it ends.
    fn skipped(&mut self) -> Option<usize> {
        let (bytes, at) = (self.text.as_bytes(), self.at);
        let is_anonymous = |text: &[u8]| !self.detail.parentheses && text.starts_with(ANONYMOUS_NAMESPACE.as_bytes());
        let is_shown = match &bytes[at..] {
            [b' ', next @ ..] => return (next.starts_with(b">") || bytes[..at].ends_with(b",")).then_some(at + 1),
            [b'.', b'<', ..] => return Some(at + 1),
            [b':', b':', next @ ..] => return (next.starts_with(b"<") || is_anonymous(next)).then_some(at + 2),
            rest if is_anonymous(rest) => {
                let end = at + ANONYMOUS_NAMESPACE.len();
                return Some(if self.starts_part && bytes[end..].starts_with(b"::") { end + 2 } else { end });
            }
            // A bracket that starts a name is the name, as in `<T as Trait>`.
            _ if self.starts_part => true,
            [b'<', ..] => self.detail.arguments,
            [b'(', ..] => self.detail.parentheses,
            [b'[', next, ..] => self.detail.tags || *next == b']',
            _ => true,
        };
        if is_shown || operator_end(bytes, at).is_some() { None } else { self.groups.end(bytes, at) }
    }
}

impl Iterator for Letters<'_> {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        let bytes = self.text.as_bytes();
        while matches!(*bytes.get(self.at)?, b' ' | b'.' | b':' | b'<' | b'(' | b'[')
            && let Some(end) = self.skipped()
        {
            self.at = end;
        }
        let (letter, length) = match bytes[self.at..] {
            [b':', b':', ..] => ('.', 2),
            _ => self.text[self.at..].chars().next().map(|c| (c, c.len_utf8()))?,
        };
        self.at += length;
        match letter {
            '<' | '(' | '[' | '{' => self.depth += 1,
            '>' | ')' | ']' | '}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.starts_part = self.depth == 0 && matches!(letter, '.' | '$');
        Some(letter)
    }
}
