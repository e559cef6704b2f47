//! Where a value came from.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::text::clipped;

/// The layer that gave a value. A later variant beats an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// The declaration, or [`Parser::defaults`](crate::Parser::defaults).
    Default,
    /// A preset or `implies`.
    Implied,
    /// A TOML file.
    File,
    /// A variable, or a response file that one named.
    Environment,
    /// An argument, or a response file that one named.
    CommandLine,
    /// [`Resolved::set`](crate::Resolved::set), [`Resolved::with`](crate::Resolved::with) or an override.
    Code,
}

impl Layer {
    /// Whether someone set the value, as opposed to a default or a rule.
    pub fn is_explicit(self) -> bool {
        self > Self::Implied
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Default => "default",
            Self::Implied => "implied",
            Self::File => "file",
            Self::Environment => "environment",
            Self::CommandLine => "command-line",
            Self::Code => "code",
        })
    }
}

/// The place within a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// An argument, counted from 1.
    Argument(usize),
    /// A file, and its line counted from 1.
    Line(Arc<Path>, usize),
    /// An environment variable.
    Variable(Arc<str>),
    /// The condition of the rule that implied the value, such as `opt-level=0`.
    Rule(String),
    /// The filter of the override that set the value.
    Override(Arc<str>),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(number) => write!(f, "argument {number}"),
            Self::Line(path, line) => write!(f, "{}:{line}", clipped(path.as_os_str().as_encoded_bytes())),
            Self::Variable(name) => clipped(name.as_bytes()).fmt(f),
            Self::Rule(condition) => clipped(condition.as_bytes()).fmt(f),
            Self::Override(filter) => write!(f, "override for {}", clipped(filter.as_bytes())),
        }
    }
}

/// Where a value or a mistake came from.
///
/// ```
/// use options_core::{CompilerOptions, Layer, Place};
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     jobs: u32,
/// }
///
/// let origin = Options::from_args(["--jobs=4"])?.origin("jobs").unwrap();
/// assert_eq!(origin.layer(), Layer::CommandLine);
/// assert_eq!(origin.place(), Some(&Place::Argument(1)));
/// assert_eq!(origin.to_string(), "argument 1");
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub(crate) layer: Layer,
    pub(crate) place: Option<Place>,
}

impl Origin {
    /// An origin for a [`Mistake`](crate::Mistake) of your own.
    pub const fn new(layer: Layer, place: Option<Place>) -> Self {
        Self { layer, place }
    }

    /// The layer.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// The argument, line, variable or rule, if there is one.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.layer, &self.place) {
            (Layer::Implied, Some(rule)) => write!(f, "implied by {rule}"),
            (Layer::Code, Some(argument @ Place::Argument(_))) => write!(f, "code, {argument}"),
            (_, Some(place)) => place.fmt(f),
            (layer, None) => layer.fmt(f),
        }
    }
}
