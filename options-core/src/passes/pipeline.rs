//! A checked pipeline, which can be the type of an option.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::diagnose;
use super::element::Elements;
use super::expansion::Define;
use super::limits::ValueDepth;
use super::parse::{Parsed, parse};
use super::registry::{PassRegistry, Passes};
use super::tree::ElementKind;
use crate::error::{Error, Mistake};
use crate::value::{OptionValue, Value, ValueError, ValueKind, ValueType};

/// Passes in the order that they run, with every container written out and every parameter typed.
///
/// `Display` writes the canonical text, and `{:#}` an indented tree. Both read back. Two pipelines
/// are equal if their canonical texts are. A copy is cheap, and the default has no passes.
///
/// As the type of an option it is checked at start-up, and saved and fingerprinted by its canonical text.
///
/// ```
/// use options_core::passes::{PassRegistry, Pipeline};
///
/// #[derive(PassRegistry)]
/// enum Pass {
///     #[pass(level = "function")]
///     Dce,
///     #[pass(level = "loop")]
///     Indvars,
/// }
///
/// let pipeline: Pipeline<Pass> = "dce, indvars".parse()?;
/// assert_eq!(pipeline.to_string(), "function(dce,loop(indvars))");
/// assert_eq!(format!("{pipeline:#}"), "function(\n  dce,\n  loop(\n    indvars\n  )\n)");
/// # Ok::<(), options_core::Error>(())
/// ```
pub struct Pipeline<P>(Arc<Parts<P>>);

struct Parts<P> {
    passes: Passes<P>,
    source: String,
    parsed: Parsed<P>,
    canonical: OnceCell<String>,
}

impl<P> Passes<P> {
    /// Reads a pipeline of these passes.
    ///
    /// # Errors
    ///
    /// With a caret at the first element that is wrong, or past a limit: 128 levels of nesting,
    /// 8 of pipelines within parameters, and 4 MiB of text from aliases.
    pub fn parse(&self, text: &str) -> Result<Pipeline<P>, Error> {
        self.parse_defining(text, None)
    }

    fn parse_defining(&self, text: &str, define: Option<Define<'_, P>>) -> Result<Pipeline<P>, Error> {
        parse(self, text, define).map(|parsed| Pipeline::new(self, text, parsed))
    }
}

impl<P> Pipeline<P> {
    fn new(passes: &Passes<P>, source: &str, parsed: Parsed<P>) -> Self {
        Self(Arc::new(Parts { passes: passes.clone(), source: source.to_owned(), parsed, canonical: OnceCell::new() }))
    }

    /// Replaces each alias that has no fixed definition with the text that `define` gives for it.
    ///
    /// The text is a pipeline of the alias's level. It may be empty, and may name other aliases.
    ///
    /// ```
    /// use options_core::passes::{PassRegistry, Pipeline};
    ///
    /// #[derive(PassRegistry)]
    /// enum Pass {
    ///     #[pass(level = "function")]
    ///     Dce,
    ///     #[pass(level = "module", alias)]
    ///     Cleanup,
    /// }
    ///
    /// let pipeline: Pipeline<Pass> = "cleanup".parse()?;
    /// let expanded = pipeline.expand(|alias| matches!(alias, Pass::Cleanup).then(|| "dce".to_owned()))?;
    /// assert_eq!(expanded.to_string(), "function(dce)");
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `define` gives `None` or a text that does not parse, or if aliases recurse or pass a limit.
    pub fn expand(&self, define: impl Fn(&P) -> Option<String>) -> Result<Self, Error> {
        match self.first_alias() {
            Some(_) => self.0.passes.parse_defining(&self.0.source, Some(&define)),
            None => Ok(self.clone()),
        }
    }

    /// The elements of the outermost level.
    pub fn elements(&self) -> Elements<'_, P> {
        Elements { index: &self.0.passes.index, nodes: &self.0.parsed.nodes }
    }

    /// The first 100 warnings, which are for parameters that are deprecated. Nothing prints them but the caller.
    pub fn warnings(&self) -> &[Mistake] {
        &self.0.parsed.warnings
    }

    pub(super) fn passes(&self) -> &Passes<P> {
        &self.0.passes
    }

    pub(super) fn first_alias(&self) -> Option<&str> {
        self.elements().descendants().find(|element| element.kind() == ElementKind::Alias).map(|alias| alias.written())
    }

    fn canonical(&self) -> &str {
        self.0.canonical.get_or_init(|| self.to_string())
    }
}

impl<P: PassRegistry> FromStr for Pipeline<P> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        P::passes().parse(text)
    }
}

impl<P: PassRegistry> OptionValue for Pipeline<P> {
    const TYPE: ValueType = ValueType::new("Pipeline", ValueKind::Text);

    fn parse(text: &str) -> Result<Self, ValueError> {
        let _depth = ValueDepth::enter().ok_or_else(diagnose::too_deep_in_parameters)?;
        Ok(text.parse()?)
    }

    fn to_value(&self) -> Value<'_> {
        self.canonical().into()
    }
}

impl<P: PassRegistry> Default for Pipeline<P> {
    fn default() -> Self {
        Self::new(P::passes(), "", Parsed { nodes: Vec::new(), warnings: Vec::new() })
    }
}

impl<P> Clone for Pipeline<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<P> PartialEq for Pipeline<P> {
    fn eq(&self, other: &Self) -> bool {
        self.canonical() == other.canonical()
    }
}

impl<P> Eq for Pipeline<P> {}

impl<P> fmt::Display for Pipeline<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.elements().write(f, 0)
    }
}

impl<P> fmt::Debug for Pipeline<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pipeline").field(&self.canonical()).finish()
    }
}
