//! A checked pipeline, which can be the type of an option.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::diagnose;
use super::element::Elements;
use super::expansion::{Define, Replacements};
use super::limits::MOST_BYTES;
use super::parse::{Parsed, parse};
use super::registry::{PassProvider, Passes};
use super::tree::ElementKind;
use crate::error::{Error, Mistake};
use crate::value::{Language, OptionValue, Value, ValueError, ValueType};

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
    parsed: Parsed<P>,
    canonical: OnceCell<String>,
}

impl<P> Passes<P> {
    /// Reads a pipeline of these passes.
    ///
    /// # Errors
    ///
    /// With a caret at the first element that is wrong, or past a limit: 1 MiB of text, as written and as
    /// printed; 20,000 elements; 128 levels of nesting, and 1 of pipelines within parameters; and 4 MiB of text from aliases.
    pub fn parse(&self, text: &str) -> Result<Pipeline<P>, Error> {
        self.parse_defining(text, None)
    }

    fn parse_defining(&self, text: &str, define: Option<Define<'_, P>>) -> Result<Pipeline<P>, Error> {
        Pipeline::new(self, parse(self, text, define)?).measured()
    }
}

/// Ends the printing as soon as it has gone too far.
struct LimitedText(String);

impl Write for LimitedText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > MOST_BYTES { Err(fmt::Error) } else { Ok(()) }
    }
}

impl<P> Pipeline<P> {
    pub(super) fn new(passes: &Passes<P>, parsed: Parsed<P>) -> Self {
        Self(Arc::new(Parts { passes: passes.clone(), parsed, canonical: OnceCell::new() }))
    }

    /// Refuses a pipeline whose canonical text is too long to be read back.
    fn measured(self) -> Result<Self, Error> {
        if self.0.parsed.may_print_too_long {
            let mut canonical = LimitedText(String::new());
            write!(canonical, "{self}").map_err(|_| diagnose::prints_too_long())?;
            self.0.canonical.get_or_init(|| canonical.0);
        }
        Ok(self)
    }

    /// Reads a part of this pipeline, which remembers what the aliases became.
    #[cfg(feature = "reduce")]
    pub(super) fn with_text(&self, text: &str) -> Result<Self, Error> {
        let parsed = Parsed { replacements: self.replacements().clone(), ..parse(self.passes(), text, None)? };
        Self::new(self.passes(), parsed).measured()
    }

    /// Replaces each alias that has no fixed definition with the text that `define` gives for it.
    ///
    /// The text is a pipeline of the alias's level. It may be empty, and may name other aliases.
    /// If one of its passes needs `loop-mssa`, say, that takes the place of a plain `loop` around the alias.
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
        // Starting from the canonical text makes equal pipelines expand alike.
        match self.first_alias() {
            Some(_) => self.0.passes.parse_defining(self.canonical(), Some(&define)),
            None => Ok(self.clone()),
        }
    }

    /// The elements of the outermost level.
    pub fn elements(&self) -> Elements<'_, P> {
        Elements::of(&self.0.passes.index, &self.0.parsed.tree)
    }

    /// The first 100 warnings, which are for parameters that are deprecated.
    pub fn warnings(&self) -> &[Mistake] {
        &self.0.parsed.warnings
    }

    pub(super) fn passes(&self) -> &Passes<P> {
        &self.0.passes
    }

    pub(super) fn replacements(&self) -> &Replacements {
        &self.0.parsed.replacements
    }

    pub(super) fn first_alias(&self) -> Option<&str> {
        self.elements().descendants().find(|element| element.kind() == ElementKind::Alias).map(|alias| alias.written())
    }

    pub(super) fn canonical(&self) -> &str {
        self.0.canonical.get_or_init(|| self.to_string())
    }
}

impl<P: PassProvider> FromStr for Pipeline<P> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        P::registry().parse(text)
    }
}

impl<P: PassProvider> OptionValue for Pipeline<P> {
    const TYPE: ValueType = ValueType::in_language(
        "Pipeline",
        &Language {
            is_continued: |text| Self::parse(text).is_ok(),
            #[cfg(feature = "reduce")]
            divide: |text| Self::parse(text).ok().map(Self::into_pieces),
            ..Language::BRACKETED
        },
    );

    fn parse(text: &str) -> Result<Self, ValueError> {
        Ok(text.parse()?)
    }

    fn to_value(&self) -> Value<'_> {
        self.canonical().into()
    }

    fn __warnings(&self) -> &[Mistake] {
        self.warnings()
    }
}

impl<P: PassProvider> Default for Pipeline<P> {
    fn default() -> Self {
        Self::new(&P::registry(), Parsed::default())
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
