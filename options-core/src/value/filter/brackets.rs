//! The brackets of a function's name, and the operators that only look like them.

/// Longer ones come before their prefixes.
const OPERATORS: [&str; 15] =
    ["()", "[]", "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "<", ">", ",", "~"];

pub(super) const ANONYMOUS_NAMESPACE: &str = "(anonymous namespace)";

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// If a C++ operator's symbol starts here, after the word `operator`, where it ends.
pub(super) fn operator_end(text: &[u8], at: usize) -> Option<usize> {
    let symbol =
        OPERATORS.iter().filter(|_| follows_operator(text, at)).find(|s| text[at..].starts_with(s.as_bytes()))?;
    let end = at + symbol.len();
    // LLVM prints `operator<` and its template arguments with nothing between them.
    Some(end - usize::from(*symbol == "<<" && text.get(end).is_some_and(|&next| is_word_byte(next))))
}

pub(super) fn follows_operator(text: &[u8], at: usize) -> bool {
    text[..at].strip_suffix(b"operator").is_some_and(|before| !before.last().is_some_and(|&last| is_word_byte(last)))
}

pub(super) enum Bracket {
    Opening,
    Closing,
}

/// Whether the `<` or `>` here is a bracket, and not an arrow or a comparison such as `(A)<(B)`.
pub(super) fn angle_bracket(text: &[u8], at: usize) -> Option<Bracket> {
    match (&text[..at], &text[at..]) {
        ([.., b')'] | [.., b')', b'<'], [b'<', ..]) if !text[..at].ends_with(b"operator()") => None,
        (_, [b'<', b'=', ..] | [b'>', b'=', ..]) | ([.., b'-'], [b'>', ..]) => None,
        (_, [b'<', ..]) => Some(Bracket::Opening),
        (_, [b'>', ..]) => Some(Bracket::Closing),
        _ => None,
    }
}

/// Skips bracketed groups of one text, from left to right.
#[derive(Clone, Default)]
pub(super) struct Groups {
    /// Once a bracket is never closed, the later ones are plain characters too. Trying each would be quadratic.
    has_given_up: bool,
}

impl Groups {
    /// If a group opens here and is closed, the position after it.
    pub(super) fn end(&mut self, text: &[u8], at: usize) -> Option<usize> {
        let end = match text[at] {
            _ if self.has_given_up => return None,
            b'(' | b'[' | b'{' => pair_end(text, at),
            b'<' if angle_bracket(text, at).is_some() => arguments_end(text, at),
            _ => return None,
        };
        self.has_given_up = end.is_none();
        end
    }

    /// The positions in the text that no group or operator covers.
    pub(super) fn top_level(text: &[u8]) -> impl Iterator<Item = usize> {
        let (mut groups, mut at) = (Self::default(), 0);
        std::iter::from_fn(move || {
            while at < text.len() {
                match operator_end(text, at).or_else(|| groups.end(text, at)) {
                    Some(end) => at = end,
                    None => {
                        at += 1;
                        return Some(at - 1);
                    }
                }
            }
            None
        })
    }
}

/// The position after the partner of the `(`, `[` or `{` here.
pub(super) fn pair_end(text: &[u8], at: usize) -> Option<usize> {
    let (opening, mut depth) = (text[at], 0_usize);
    let closing = match opening {
        b'(' => b')',
        b'[' => b']',
        _ => b'}',
    };
    let length = text[at..].iter().position(|&byte| {
        depth = depth + usize::from(byte == opening) - usize::from(byte == closing);
        depth == 0
    })?;
    Some(at + length + 1)
}

/// The position after the `>` that closes template arguments. Inside other brackets, `>` may be a comparison.
fn arguments_end(text: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0_usize;
    loop {
        let byte = *text.get(at)?;
        at = match byte {
            b'(' | b'[' | b'{' => pair_end(text, at)?,
            b'<' | b'>' => operator_end(text, at).unwrap_or_else(|| {
                match angle_bracket(text, at) {
                    Some(Bracket::Opening) => depth += 1,
                    Some(Bracket::Closing) => depth -= 1,
                    None => {}
                }
                at + 1
            }),
            _ => at + 1,
        };
        if depth == 0 {
            return Some(at);
        }
    }
}
