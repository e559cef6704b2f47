//! Graal's method filters.

use std::fmt;

use super::glob::Glob;
use super::{OptionValue, Value, ValueError, ValueKind, ValueType};
use crate::items::{self, Delimiters};
use crate::text::quoted;

/// Chooses functions by name, with patterns of the form `[~][Class.]method[(Type;Type)]` between commas.
///
/// - `*` is any run of characters and `?` is one. Matching is whole-string and case-sensitive.
/// - `::` is the same as `.`, in patterns and in names. A class or type without one ignores packages.
/// - No parentheses mean any parameters, `()` none, and an empty slot any type.
/// - A function matches if no `~` pattern does and some other one does. With only `~` patterns,
///   everything else matches. The empty filter, which is the default, matches nothing.
///
/// ```
/// use options_core::MethodFilter;
///
/// let filter = MethodFilter::new("String.*, hash*(int;), ~*.toString")?;
/// assert!(filter.matches("java.lang.String.length"));
/// assert!(filter.matches("util::hash_pair(int, long)"));
/// assert!(!filter.matches("java.lang.String.toString"));
/// # Ok::<(), options_core::ValueError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct MethodFilter {
    /// Spelled one way, so that equal filters have equal fingerprints.
    text: String,
    wanted: Vec<Pattern>,
    unwanted: Vec<Pattern>,
}

#[derive(Clone, PartialEq, Eq)]
struct Pattern {
    class: Option<Glob>,
    method: Glob,
    parameters: Option<Vec<Glob>>,
}

/// A function's name or a pattern, taken apart once.
pub(crate) struct Signature<'t> {
    class: Option<&'t str>,
    method: &'t str,
    /// What follows the `(`.
    parameters: Option<&'t str>,
}

impl<'t> Signature<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        let head = text.find('(').unwrap_or(text.len());
        let (head, parameters) = (&text[..head], text.get(head + 1..));
        let bytes = head.as_bytes();
        let separator = (0..bytes.len()).rev().find_map(|at| match bytes[at] {
            b'.' => Some(at..at + 1),
            b':' if at > 0 && bytes[at - 1] == b':' => Some(at - 1..at + 1),
            _ => None,
        });
        match separator {
            Some(separator) => {
                Self { class: Some(&head[..separator.start]), method: &head[separator.end..], parameters }
            }
            None => Self { class: None, method: head, parameters },
        }
    }

    /// Names may have commas between their parameters, though not inside `<>` or `()`, and a result after them.
    fn parameter_types(&self) -> impl Iterator<Item = &'t str> {
        let written = self.parameters.unwrap_or("");
        let written = written.rsplit_once(')').map_or(written, |(inside, _)| inside).trim();
        let mut depth = 0_isize;
        let is_separator = move |c: char| {
            depth += isize::from(matches!(c, '<' | '(' | '[')) - isize::from(matches!(c, '>' | ')' | ']') && depth > 0);
            depth == 0 && matches!(c, ';' | ',')
        };
        let types = written.split(is_separator).map(str::trim);
        types.take(if written.is_empty() { 0 } else { usize::MAX })
    }
}

impl MethodFilter {
    /// Reads a filter.
    ///
    /// # Errors
    ///
    /// If a pattern is empty after its `~`, or its parentheses are not one pair at its end.
    pub fn new(text: &str) -> Result<Self, ValueError> {
        let mut filter = Self::default();
        let mut spellings = Vec::new();
        for item in items::split(text.as_bytes(), Delimiters::COMMA) {
            let item = item.text.map_err(|error| error.to_string())?;
            let spelling = String::from_utf8_lossy(&item).replace("::", ".");
            match spelling.strip_prefix('~') {
                Some(pattern) => filter.unwanted.push(Pattern::new(pattern.trim_start())?),
                None => filter.wanted.push(Pattern::new(&spelling)?),
            }
            spellings.push(spelling);
        }
        filter.text = String::from_utf8_lossy(&items::join(spellings, Delimiters::COMMA)).into_owned();
        Ok(filter)
    }

    /// Whether it has no pattern.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it matches a name such as `main`, `a.b.Class.method` or `Class::method(int, long)`.
    pub fn matches(&self, function: &str) -> bool {
        self.matches_signature(&Signature::new(function))
    }

    #[inline]
    pub(crate) fn matches_signature(&self, function: &Signature<'_>) -> bool {
        let any_of = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.matches(function));
        let is_wanted = if self.wanted.is_empty() { !self.unwanted.is_empty() } else { any_of(&self.wanted) };
        is_wanted && !any_of(&self.unwanted)
    }
}

impl Pattern {
    fn new(text: &str) -> Result<Self, ValueError> {
        let signature = Signature::new(text);
        let is_closed = |rest: &str| rest.strip_suffix(')').is_some_and(|inside| !inside.contains(['(', ')']));
        if text.is_empty() {
            return Err("a `~` has no pattern after it".into());
        }
        if !signature.parameters.map_or(!text.contains(')'), is_closed) {
            let reason =
                format!("the parentheses of {} are not one pair at its end; `;` separates parameters", quoted(text));
            return Err(reason.into());
        }
        Ok(Self {
            class: signature.class.map(Glob::new),
            method: Glob::new(signature.method.trim_end()),
            parameters: signature.parameters.map(|_| signature.parameter_types().map(Glob::new).collect()),
        })
    }

    #[inline]
    fn matches(&self, function: &Signature<'_>) -> bool {
        self.method.matches(function.method)
            && self.class.as_ref().is_none_or(|class| class.matches_type(function.class.unwrap_or("")))
            && self.parameters.as_ref().is_none_or(|parameters| {
                let mut types = function.parameter_types();
                parameters.iter().all(|glob| types.next().is_some_and(|name| glob.matches_type(name)))
                    && types.next().is_none()
            })
    }
}

impl OptionValue for MethodFilter {
    const TYPE: ValueType = ValueType::new("MethodFilter", ValueKind::Text);

    fn parse(text: &str) -> Result<Self, ValueError> {
        Self::new(text)
    }

    fn to_value(&self) -> Value<'_> {
        self.text.as_str().into()
    }
}

impl fmt::Debug for MethodFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MethodFilter").field(&self.text).finish()
    }
}

impl fmt::Display for MethodFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
