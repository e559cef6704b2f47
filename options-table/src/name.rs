//! Which names are allowed, and when two count as the same.

use std::fmt;

/// The most bytes in a name.
pub const LONGEST: usize = 255;

/// The most names and aliases in one struct. A row's number has 16 bits, and the hash table needs free buckets.
pub const MOST_IN_A_STRUCT: usize = 32_768;

/// What turns an option off when it is put before its name.
pub const NEGATION: &str = "no-";

/// Why a command line could not hold a name. `Display` says what to write instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Untypable<'a> {
    /// It has no characters.
    Empty,
    /// It starts with `-` or `+`. This is the name without them.
    Signed(&'a str),
    /// It has this character, which would end it.
    Separator(char),
    /// It has more than [`LONGEST`] bytes.
    TooLong,
}

impl fmt::Display for Untypable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a name cannot be empty"),
            Self::Signed(bare) => write!(f, "the syntax adds what comes before a name; write {bare:?}"),
            Self::Separator(found) => write!(f, "a name cannot hold {found:?}; use `-` between words"),
            Self::TooLong => write!(f, "a name can have at most {LONGEST} bytes"),
        }
    }
}

/// Checks that a command line can hold the name of an option.
///
/// # Errors
///
/// With the first reason that it cannot.
pub fn check(name: &str) -> Result<(), Untypable<'_>> {
    let is_separator = |c: &char| matches!(c, '=' | ':' | ',' | ';' | '"') || c.is_whitespace() || c.is_control();
    if name.is_empty() {
        Err(Untypable::Empty)
    } else if name.starts_with(['-', '+']) {
        Err(Untypable::Signed(name.trim_start_matches(['-', '+'])))
    } else if let Some(found) = name.chars().find(is_separator) {
        Err(Untypable::Separator(found))
    } else if name.len() > LONGEST {
        Err(Untypable::TooLong)
    } else {
        Ok(())
    }
}

/// Whether a pipeline can hold the name of a pass, a level or a container.
pub const fn fits_a_pipeline(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [byte, tail @ ..] = rest {
        if matches!(byte, b',' | b'(' | b')' | ..=b' ' | 0x7f) {
            return false;
        }
        rest = tail;
    }
    !name.is_empty()
}

/// The byte in lower case, with `-` for `_`.
#[inline]
pub const fn fold(byte: u8) -> u8 {
    if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() }
}

/// The one spelling of all names that are [`alike`].
pub fn folded(name: &str) -> String {
    name.chars().map(|c| if c.is_ascii() { char::from(fold(c as u8)) } else { c }).collect()
}

/// Whether two names are equal but for ASCII letter case and `_` against `-`.
#[inline]
pub const fn alike(a: &[u8], b: &[u8]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    let mut index = 0;
    while index < a.len() && fold(a[index]) == fold(b[index]) {
        index += 1;
    }
    index == a.len()
}

/// What follows a prefix that is written [`alike`].
#[inline]
pub const fn strip_alike<'t>(text: &'t [u8], prefix: &str) -> Option<&'t [u8]> {
    match text.split_at_checked(prefix.len()) {
        Some((head, rest)) if alike(head, prefix.as_bytes()) => Some(rest),
        _ => None,
    }
}

/// The `x` of `no-x`, in any spelling. No option can have such a name beside a boolean `x`.
#[inline]
pub const fn negated(name: &[u8]) -> Option<&[u8]> {
    strip_alike(name, NEGATION)
}

/// How a byte of an option's name is written in the name of its variable.
#[inline]
pub const fn variable_byte(byte: u8) -> u8 {
    if byte.is_ascii_punctuation() { b'_' } else { byte.to_ascii_uppercase() }
}
