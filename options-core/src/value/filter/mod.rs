//! Graal's method filters, for the names of Java, C, C++ and Rust.

// Each module uses only those above it.

mod brackets;
mod suffix;

mod commas;
mod letters;
mod path;

mod glob;
mod signature;

mod pattern;

use std::fmt;

use self::commas::join_bracketed;
use self::pattern::Pattern;
pub(crate) use self::signature::Signature;
use super::{Language, OptionValue, Value, ValueError, ValueType};
use crate::items::{self, Delimiters};

/// In bytes.
const LONGEST_FILTER: usize = 1 << 20;

/// Chooses functions by name, with patterns of the form `[~][Class.]method[(Type;Type)]` between commas.
///
/// - `*` is any run of characters and `?` is one. Matching is whole-string and case-sensitive.
/// - `::` is the same as `.`, in patterns and in names. A class or type without one ignores packages.
/// - No parentheses mean any parameters, `()` none, and an empty slot any type.
/// - Template arguments count only if the pattern has them. A clone or a closure belongs to its function.
/// - A pattern that is the whole name always matches.
/// - A function matches if no `~` pattern does and some other one does. With only `~` patterns,
///   everything else matches. The empty filter, which is the default, matches nothing.
///
/// ```
/// use options_core::MethodFilter;
///
/// let filter = MethodFilter::new("String.*, hash*(int;), ~*.toString")?;
/// assert!(filter.matches("java.lang.String.length"));
/// assert!(filter.matches("long util::hash_pair<long>(int, long) [clone .cold]"));
/// assert!(filter.matches("<alloc::string::String as core::clone::Clone>::clone"));
/// assert!(!filter.matches("java.lang.String.toString"));
/// # Ok::<(), options_core::ValueError>(())
/// ```
#[derive(Clone, Default)]
pub struct MethodFilter {
    /// Spelled one way, so that equal filters have equal fingerprints.
    text: Box<str>,
    /// The text without quotes, which the patterns point into.
    unquoted: Box<str>,
    wanted: Box<[Pattern]>,
    unwanted: Box<[Pattern]>,
}

impl MethodFilter {
    /// Reads a filter.
    ///
    /// # Errors
    ///
    /// If a pattern is empty after its `~` or has unbalanced parentheses, if the filter is longer than 1 MiB, or if
    /// a pattern with a `*` has a `?` in a run of more than 256 bytes without one.
    pub fn new(text: &str) -> Result<Self, ValueError> {
        if text.len() > LONGEST_FILTER {
            return Err("it is longer than 1 MiB; a `*` can stand for many names".into());
        }
        let (mut unquoted, mut spans) = (String::new(), Vec::new());
        for item in items::split(text.as_bytes(), Delimiters::COMMA) {
            let item = item.text.map_err(|error| error.to_string())?;
            unquoted.extend((!spans.is_empty()).then_some(','));
            let start = unquoted.len();
            unquoted.push_str(&String::from_utf8_lossy(&item).replace("::", "."));
            spans.push(start..unquoted.len());
        }
        let text = items::join(spans.iter().map(|span| &unquoted[span.clone()]), Delimiters::COMMA);

        let (mut wanted, mut unwanted) = (Vec::new(), Vec::new());
        for span in join_bracketed(unquoted.as_bytes(), &spans) {
            match unquoted[span.clone()].strip_prefix('~') {
                Some(rest) => unwanted.push(Pattern::new(&unquoted, span.end - rest.trim_start().len()..span.end)?),
                None => wanted.push(Pattern::new(&unquoted, span)?),
            }
        }
        let text = String::from_utf8_lossy(&text).into();
        Ok(Self { text, unquoted: unquoted.into(), wanted: wanted.into(), unwanted: unwanted.into() })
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
        let any_of = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.matches(&self.unquoted, function));
        let is_wanted = if self.wanted.is_empty() { !self.unwanted.is_empty() } else { any_of(&self.wanted) };
        is_wanted && !any_of(&self.unwanted)
    }
}

impl OptionValue for MethodFilter {
    const TYPE: ValueType = ValueType::in_language("MethodFilter", &Language::BRACKETED);

    fn parse(text: &str) -> Result<Self, ValueError> {
        Self::new(text)
    }

    fn to_value(&self) -> Value<'_> {
        Value::from(&*self.text)
    }
}

impl PartialEq for MethodFilter {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for MethodFilter {}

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
