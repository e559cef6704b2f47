//! The globs of a method filter. Matching never allocates or recurses.

/// `*` is any run of characters and `?` one. In the text, `::` is read as `.`. The empty glob matches all.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Glob {
    pattern: Box<[u8]>,
    is_qualified: bool,
}

impl Glob {
    pub(super) fn new(pattern: &str) -> Self {
        let pattern = if pattern.is_empty() { "*" } else { pattern };
        Self { pattern: pattern.as_bytes().into(), is_qualified: pattern.contains('.') }
    }

    /// A glob without a `.` ignores packages and outer classes.
    pub(super) fn matches_type(&self, name: &str) -> bool {
        let starts_part = |&at: &usize| matches!(name.as_bytes()[..at], [.., b'.' | b'$'] | [.., b':', b':']);
        self.matches(name)
            || !self.is_qualified && (1..name.len()).filter(starts_part).any(|at| self.matches(&name[at..]))
    }

    #[inline]
    pub(super) fn matches(&self, text: &str) -> bool {
        let (mut pattern, mut text) = (&*self.pattern, text.as_bytes());
        // What followed the latest `*`, and the text from which it was last tried.
        let mut retry: Option<(&[u8], &[u8])> = None;
        loop {
            (pattern, text) = match (pattern, text) {
                ([], []) | ([b'*'], _) => return true,
                ([b'*', after @ ..], _) => {
                    let skipped = match after[0] {
                        b'*' | b'?' | b'.' | b':' => 0,
                        literal => match text.iter().position(|&byte| byte == literal) {
                            Some(skipped) => skipped,
                            None => return false,
                        },
                    };
                    *retry.insert((after, &text[skipped..]))
                }
                ([b'?', pattern @ ..], [_, ..]) => (pattern, after_character(text)),
                ([b'.', pattern @ ..], [b':', b':', text @ ..]) => (pattern, text),
                ([wanted, pattern @ ..], [found, text @ ..]) if wanted == found => (pattern, text),
                _ => match retry {
                    Some((after, tried @ [_, ..])) => {
                        (&self.pattern[self.pattern.len() - after.len() - 1..], after_character(tried))
                    }
                    _ => return false,
                },
            };
        }
    }
}

fn after_character(text: &[u8]) -> &[u8] {
    let length = if text.starts_with(b"::") { 2 } else { (text[0].leading_ones() as usize).max(1) };
    &text[length..]
}
