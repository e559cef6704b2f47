//! Regular expressions as option values.

use std::fmt;

use super::{OptionValue, Value, ValueError, ValueKind, ValueType};
use crate::text::{clipped, quoted};

/// A regular expression that must match a whole string. It may use lookaround and backreferences.
///
/// ```
/// use options_core::{CompilerOptions, Regex};
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     only: Option<Regex>,
/// }
///
/// let options = Options::from_args(["--only=(?!Test::).*::main"])?;
/// let only = options.only.as_ref().unwrap();
/// assert!(only.is_match("App::main")? && !only.is_match("Test::main")? && !only.is_match("App::main2")?);
/// assert!(Options::from_args(["--only=("]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Regex(std::sync::Arc<(String, fancy_regex::Regex)>);

impl Regex {
    /// Compiles a pattern in the syntax of the `fancy-regex` crate.
    ///
    /// # Errors
    ///
    /// If the pattern is invalid or too large, or calls a group as a subroutine.
    pub fn new(pattern: &str) -> Result<Self, ValueError> {
        let explain = |error: fancy_regex::Error| ValueError::from(clipped(error.to_string().as_bytes()));
        // Alone first: inside our group, `a)|(b` would be valid and escape the anchors.
        if fancy_regex::Expr::parse_tree(pattern).map_err(explain)?.contains_subroutines {
            return Err("it calls a group as a subroutine, which can take memory without bound".into());
        }
        // The line break ends any `(?x)` comment, and is itself ignored.
        let whole = fancy_regex::Regex::new(&format!("\\A(?:{pattern}(?x)\n)\\z")).map_err(explain)?;
        Ok(Self((pattern.to_owned(), whole).into()))
    }

    /// Whether the whole text matches.
    ///
    /// # Errors
    ///
    /// If the match backtracks more than a million times.
    pub fn is_match(&self, text: &str) -> Result<bool, ValueError> {
        let explain = |error| format!("matching {} against {} gave up: {error}", quoted(self.as_str()), quoted(text));
        Ok(self.0.1.is_match(text).map_err(explain)?)
    }

    /// The pattern, as written.
    pub fn as_str(&self) -> &str {
        &self.0.0
    }
}

impl OptionValue for Regex {
    const TYPE: ValueType = ValueType::new("Regex", ValueKind::Text);

    fn parse(text: &str) -> Result<Self, ValueError> {
        Self::new(text)
    }

    fn to_value(&self) -> Value<'_> {
        self.as_str().into()
    }
}

impl PartialEq for Regex {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Regex {}

impl fmt::Debug for Regex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Regex").field(&self.as_str()).finish()
    }
}

impl fmt::Display for Regex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
