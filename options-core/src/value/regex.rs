//! Regular expressions as option values.

use std::fmt;

use fancy_regex::{CompileError, Expr, RegexBuilder};
use regex_syntax::hir::{Class, HirKind};

use super::{Language, OptionValue, Value, ValueError, ValueType};
use crate::text::{clipped, quoted};

/// In bytes.
const LONGEST_PATTERN: usize = 64 * 1024;

/// How deep groups, alternatives and repetitions may nest. Compiling recurses.
const DEEPEST_NESTING: usize = 64;

/// The most [`Regex::cost`] of one pattern, which is about that of `\w{64}`.
const MOST_COST: usize = 56_000;

/// The cost of an automaton before it has any state. Each class, capture and lookaround may get one of its own.
const AUTOMATON_COST: usize = 50;

/// An escape such as `\w` joins a table of Unicode to its class, however small the result is.
const ESCAPE_COST: usize = 100;

/// Ignoring case in a class visits each of its characters, which can be all of Unicode.
const FOLDING_COST: usize = 2_000;

/// The bytes of one automaton, in case the cost underrates it.
const LARGEST_AUTOMATON: usize = 4 << 20;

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
    /// If the pattern is invalid, calls a group as a subroutine, or is too large: longer than 64 KiB, nested more
    /// than 64 deep, or more costly to compile than about `\w{64}`.
    pub fn new(pattern: &str) -> Result<Self, ValueError> {
        // This also parses it alone: inside our group, `a)|(b` would be valid and escape the anchors.
        Self::cost(pattern)?;
        // The line break ends any `(?x)` comment, and is itself ignored.
        let mut builder = RegexBuilder::new(&format!("\\A(?:{pattern}(?x)\n)\\z"));
        let whole = builder.delegate_size_limit(LARGEST_AUTOMATON).build().map_err(explain)?;
        Ok(Self((pattern.to_owned(), whole).into()))
    }

    /// Estimates the work of compiling a pattern, without doing it. A unit is about one state of an automaton.
    pub(crate) fn cost(pattern: &str) -> Result<usize, ValueError> {
        if pattern.len() > LONGEST_PATTERN {
            return Err("it is longer than 64 KiB".into());
        }
        let tree = Expr::parse_tree(pattern).map_err(explain)?;
        if tree.contains_subroutines {
            return Err("it calls a group as a subroutine, which can take memory without bound".into());
        }
        let mut total = 2 * AUTOMATON_COST;
        add_cost(&tree.expr, 1, 0, &mut total)?;
        Ok(total)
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

/// Adds what an expression costs if the repetitions around it make so many copies of it.
fn add_cost(expr: &Expr, mut copies: usize, depth: usize, total: &mut usize) -> Result<(), ValueError> {
    if depth > DEEPEST_NESTING {
        return Err(format!("it nests more than {DEEPEST_NESTING} deep").into());
    }
    let mut add = |cost: usize| {
        *total = total.saturating_add(cost);
        if *total > MOST_COST { Err(too_large()) } else { Ok(()) }
    };
    let states = match expr {
        Expr::Literal { val, casei } => val.len() * if *casei { 4 } else { 1 },
        Expr::Any { .. } | Expr::GeneralNewline { .. } => 16,
        Expr::Delegate { inner, casei } => {
            let escapes = inner.matches('\\').count();
            let wide_parts =
                escapes + inner.matches(|c: char| !c.is_ascii()).count() + inner.matches("[^").skip(1).count();
            add(AUTOMATON_COST
                + inner.len()
                + escapes * ESCAPE_COST
                + if *casei { wide_parts * FOLDING_COST } else { 0 })?;
            class_states(inner)?
        }
        Expr::Repeat { lo, hi, .. } => {
            copies = copies.saturating_mul(if *hi == usize::MAX { *lo } else { *hi }.max(1));
            1
        }
        Expr::Empty | Expr::Concat(_) | Expr::Alt(_) => 1,
        _ => add(AUTOMATON_COST).map(|()| 1)?,
    };
    add(states.saturating_mul(copies))?;
    expr.children_iter().try_for_each(|child| add_cost(child, copies, depth + 1, total))
}

/// An automaton reads bytes, so a range beyond ASCII takes several states.
fn class_states(class: &str) -> Result<usize, ValueError> {
    let mut parser = regex_syntax::ParserBuilder::new().nest_limit(DEEPEST_NESTING as u32).build();
    Ok(match parser.parse(class).map_err(|error| explain_syntax(&error))?.kind() {
        HirKind::Class(Class::Unicode(class)) => class.ranges().len() + if class.is_ascii() { 0 } else { 10 },
        _ => class.len(),
    })
}

fn too_large() -> ValueError {
    r"it is too large to compile; repeat less, or write a small class such as `[a-z]` in place of `\w`".into()
}

/// The message of an inner error only says that some pattern failed, so this looks inside it.
fn explain(error: fancy_regex::Error) -> ValueError {
    if let fancy_regex::Error::CompileError(cause) = &error
        && let CompileError::InnerError(cause) = &**cause
    {
        return cause.syntax_error().map_or_else(too_large, explain_syntax);
    }
    clipped(error.to_string()).into()
}

fn explain_syntax(error: &regex_syntax::Error) -> ValueError {
    match error {
        regex_syntax::Error::Parse(error) => error.kind().to_string().into(),
        regex_syntax::Error::Translate(error) => error.kind().to_string().into(),
        other => clipped(other.to_string()).into(),
    }
}

impl OptionValue for Regex {
    const TYPE: ValueType = ValueType::in_language(
        "Regex",
        &Language { has_brackets: false, cost: |text| Self::cost(text).unwrap_or(text.len()), ..Language::BRACKETED },
    );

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
