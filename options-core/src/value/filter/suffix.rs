//! What compilers and linkers append to a function's name: the marks of clones, hashes and symbol versions.

use super::brackets::is_word_byte;

/// Marks of clones that can stand without a number, as in `f.cold`.
const PLAIN_MARKS: [&str; 5] = ["cold", "localalias", "cfi", "cfi_jt", "omp_outlined"];

/// Marks of clones that have a number, as in `f.part.0`.
const NUMBERED_MARKS: [&str; 10] =
    ["part", "isra", "constprop", "lto_priv", "clone", "simdclone", "_omp_fn", "llvm", "__uniq", "specialized"];

pub(super) fn is_clone_mark(word: &str) -> bool {
    PLAIN_MARKS.contains(&word) || NUMBERED_MARKS.contains(&word)
}

/// The name without its last suffix, if it has one.
pub(super) fn strip(name: &str) -> Option<&str> {
    let stripped = match name.as_bytes().last()? {
        // c++filt's `f() [clone .cold]` and llvm-cxxfilt's `f() (.cold)`.
        b']' => name.rsplit_once('[').filter(|(_, mark)| mark.starts_with("clone ."))?.0.trim_end(),
        b')' => {
            let before = name[..name.len() - 1].trim_end_matches(is_in_marks);
            before.strip_suffix(" (").filter(|_| is_marks(&name[before.len()..]))?
        }
        _ => strip_word(name)?,
    };
    (!stripped.is_empty()).then_some(stripped)
}

fn is_in_marks(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.')
}

/// Tells `.cold` from the `...` of a variadic function.
fn is_marks(text: &str) -> bool {
    matches!(text.as_bytes(), [b'.', next, ..] if *next != b'.')
}

fn strip_word(name: &str) -> Option<&str> {
    let (before, word) = split_last_word(name);
    match before.as_bytes().last()? {
        b':' => before.strip_suffix("::").filter(|_| is_rust_hash(word)),
        b'@' if word == "plt" || word.starts_with(char::is_uppercase) && word.contains('_') => {
            Some(before.trim_end_matches('@'))
        }
        b'.' if is_number(word) || PLAIN_MARKS.contains(&word) => {
            let owner = &before[..before.len() - 1];
            let (earlier, previous) = split_last_word(owner);
            match earlier.strip_suffix('.') {
                Some(earlier) if is_number(word) && NUMBERED_MARKS.contains(&previous) => Some(earlier),
                // `package.Class.cold` is a Java method.
                Some(_) if !is_number(word) && !is_number(previous) && !is_clone_mark(previous) => None,
                _ => Some(owner),
            }
        }
        _ => None,
    }
}

fn split_last_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().rposition(|byte| !is_word_byte(byte)).map_or(0, |last| last + 1))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_rust_hash(word: &str) -> bool {
    word.strip_prefix('h').is_some_and(|hash| hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
