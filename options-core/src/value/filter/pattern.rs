//! One pattern of a filter.

use std::ops::Range;

use super::glob::{Glob, LONGEST_PIECE_WITH_ANY};
use super::letters::{Detail, Letters};
use super::path::{Function, Path};
use super::signature::{Readings, Signature};
use super::suffix;
use crate::text::quoted;
use crate::value::ValueError;

/// Positions in the text of its filter, so that a long list of short patterns takes little memory.
#[derive(Clone)]
pub(super) struct Pattern {
    start: u32,
    /// After the class and its `.`.
    method_start: u32,
    /// Where any parameters start, with their `(`.
    method_end: u32,
    end: u32,
    form: Form,
    /// Whether the method has template arguments or tags.
    is_instance: bool,
    names_clone: bool,
}

#[derive(Clone, Copy)]
enum Form {
    /// `[Class.]method[(Type;Type)]`
    Parts,
    /// It has a result, a qualifier or a suffix too, and is one glob for all of the name.
    Whole,
}

impl Pattern {
    /// The range lies within the limit on a filter's length.
    pub(super) fn new(filter: &str, range: Range<usize>) -> Result<Self, ValueError> {
        let text = &filter[range.clone()];
        check(text)?;
        let Path { function, is_whole, .. } = Path::of(text);
        let method_start = range.start + function.class.map_or(0, |class| class.len() + 1);
        let method_end = range.end - function.parameters.map_or(0, |parameters| parameters.len() + 2).min(text.len());
        let [start, method_start, method_end, end] =
            [range.start, method_start, method_end, range.end].map(|position| position as u32);
        Ok(Self {
            start,
            method_start,
            method_end,
            end,
            form: if is_whole { Form::Parts } else { Form::Whole },
            is_instance: function.instance.len() > function.method.len(),
            names_clone: text.split('.').skip(1).any(suffix::is_clone_mark),
        })
    }

    #[inline]
    pub(super) fn matches(&self, filter: &str, signature: &Signature<'_>) -> bool {
        let text = &filter[self.start as usize..self.end as usize];
        has_first_word(signature.name.as_bytes(), text.as_bytes()) && self.matches_a_reading(filter, text, signature)
    }

    fn matches_a_reading(&self, filter: &str, text: &str, signature: &Signature<'_>) -> bool {
        let Readings { original, function, owner, as_method } = signature.readings();
        let matches_whole = |name: &str| Glob(text).matches(name, Detail::ALL);
        let is_match = match self.form {
            Form::Parts => {
                // Without a class to go by, `Foo.cold` may be Java's but `foo.cold` is a clone.
                let as_method =
                    as_method.iter().filter(|_| self.has_class() || original.starts_with(char::is_uppercase));
                [function]
                    .into_iter()
                    .chain(owner)
                    .chain(as_method)
                    .any(|function| self.matches_function(filter, function))
            }
            Form::Whole => matches_whole(signature.name) || matches_whole(original),
        };
        // However unusual a name is, the pattern that spells it out matches it and its clones.
        let spells = |name| Letters::new(text, Detail::ALL).eq(Letters::new(name, Detail::ALL));
        is_match
            || self.names_clone && signature.clones().any(|name| matches_whole(name.trim_end_matches([']', ')'])))
            || spells(original)
            || signature.clones().any(spells)
    }

    fn has_class(&self) -> bool {
        self.method_start > self.start
    }

    #[inline]
    fn matches_function(&self, filter: &str, function: &Function<'_>) -> bool {
        let part = |start: u32, end: u32| &filter[start as usize..end as usize];
        let method = Glob(part(self.method_start, self.method_end).trim_ascii_end());
        (method.matches(function.method, Detail::ALL)
            || self.is_instance && method.matches(function.instance, Detail::seen_by(method.0)))
            && (!self.has_class() || matches_class(part(self.start, self.method_start - 1), function))
            && (self.method_end == self.end || matches_parameters(part(self.method_end + 1, self.end - 1), function))
    }
}

fn matches_class(class: &str, function: &Function<'_>) -> bool {
    let mut classes = [function.class.unwrap_or("")].into_iter().chain(function.implemented());
    let detail = Detail::seen_by(class);
    classes.any(|name| Glob(class).matches_type(name, detail))
}

fn matches_parameters(parameters: &str, function: &Function<'_>) -> bool {
    let mut types = Function::parameter_types(function.parameters.unwrap_or(""));
    let matches_next = |glob| {
        let details = [Detail::ALL, Detail::seen_by(glob)];
        types.next().is_some_and(|name| details.iter().any(|&detail| Glob(glob).matches_type(name, detail)))
    };
    Function::parameter_types(parameters).all(matches_next) && types.next().is_none()
}

/// Whether the name has the first few letters of the pattern anywhere, as it must to match.
#[inline]
fn has_first_word(name: &[u8], pattern: &[u8]) -> bool {
    const MOST_LETTERS: usize = 8;
    let Some(start) = pattern.iter().position(u8::is_ascii_alphanumeric) else { return true };
    let word = || pattern[start..].iter().take(MOST_LETTERS).take_while(|letter| letter.is_ascii_alphanumeric());
    memchr::memchr_iter(pattern[start], name)
        .any(|at| word().zip(at..).all(|(letter, at)| name.get(at) == Some(letter)))
}

fn check(text: &str) -> Result<(), ValueError> {
    // A class may have a stray `)`, as long as parameters follow.
    let depth = text[text.find('(').unwrap_or(0)..]
        .bytes()
        .try_fold(0_usize, |depth, byte| (depth + usize::from(byte == b'(')).checked_sub(usize::from(byte == b')')));
    let reason = if text.is_empty() {
        "a `~` has no pattern after it".to_owned()
    } else if depth != Some(0) {
        format!("the parentheses of {} are not balanced", quoted(text))
    } else if Glob(text).is_too_slow() {
        format!("{} has a `?` in a run of more than {LONGEST_PIECE_WITH_ANY} bytes beside a `*`", quoted(text))
    } else {
        return Ok(());
    };
    Err(reason.into())
}
