//! Everything that is declared about one pass.

use std::borrow::Cow;

use crate::prose;
use crate::schema::Schema;

/// What a registered name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PassKind {
    /// Something to run.
    Pass,
    /// A pipeline that the compiler defines, such as `default<O2>`.
    Alias,
    /// Something to compute or drop, with `require<name>` and `invalidate<name>`.
    Analysis,
    /// An analysis that can also be in [`AliasAnalyses`](super::AliasAnalyses).
    AliasAnalysis,
}

impl PassKind {
    /// Passes and aliases share one set of names, and analyses another.
    pub(super) const fn is_analysis(self) -> bool {
        matches!(self, Self::Analysis | Self::AliasAnalysis)
    }

    pub(super) const fn noun(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Alias => "alias",
            Self::Analysis => "analysis",
            Self::AliasAnalysis => "alias analysis",
        }
    }
}

/// Everything that is declared about a pass, an alias or an analysis.
///
/// The derive writes these. [`PassDescriptor::new`] makes one for a pass that is known only at run time.
///
/// ```
/// use options_core::passes::{PassKind, PassRegistry};
///
/// #[derive(PassRegistry)]
/// enum Pass {
///     /// Hoists what does not change.
///     #[pass(level = "loop", needs = "loop-mssa")]
///     Licm,
/// }
///
/// let licm = Pass::Licm.descriptor();
/// assert_eq!((licm.name(), licm.level(), licm.kind()), ("licm", "loop", PassKind::Pass));
/// assert_eq!((&*licm.help(), licm.needs()), ("Hoists what does not change.", Some("loop-mssa")));
/// ```
#[derive(Clone, Debug)]
pub struct PassDescriptor {
    pub(super) name: Cow<'static, str>,
    pub(super) docs: Cow<'static, str>,
    pub(super) level: &'static str,
    pub(super) kind: PassKind,
    pub(super) parameters: Parameters,
    pub(super) needs: Option<&'static str>,
    pub(super) definition: Option<&'static str>,
    pub(super) is_required: bool,
    pub(super) is_default: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Parameters {
    None,
    Typed(fn() -> &'static Schema),
    /// Any text, which is printed as it was written.
    Untyped,
}

impl PassDescriptor {
    /// Describes a pass for [`Passes::add_described`](super::Passes::add_described).
    pub fn new(kind: PassKind, level: &'static str, name: impl Into<Cow<'static, str>>) -> Self {
        Self {
            name: name.into(),
            docs: Cow::Borrowed(""),
            level,
            kind,
            parameters: Parameters::None,
            needs: None,
            definition: None,
            is_required: false,
            is_default: false,
        }
    }

    /// Gives it help.
    #[must_use]
    pub fn with_help(self, help: impl Into<Cow<'static, str>>) -> Self {
        Self { docs: help.into(), ..self }
    }

    /// Lets any text stand in brackets after the name. It is not checked, and is printed as it was written.
    #[must_use]
    pub fn with_untyped_parameters(self) -> Self {
        Self { parameters: Parameters::Untyped, ..self }
    }

    /// Names the container that it must be in.
    #[must_use]
    pub fn needing(self, container: &'static str) -> Self {
        Self { needs: Some(container), ..self }
    }

    /// How it is written in a pipeline.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its level, or that level's flavour, as it was declared.
    pub fn level(&self) -> &'static str {
        self.level
    }

    /// What it is.
    pub fn kind(&self) -> PassKind {
        self.kind
    }

    /// The whole doc comment, or the `help` attribute. It may be empty.
    pub fn help(&self) -> Cow<'_, str> {
        prose::unindent(&self.docs)
    }

    /// Its parameters, if they are typed.
    pub fn parameters(&self) -> Option<&'static Schema> {
        if let Parameters::Typed(schema) = self.parameters { Some(schema()) } else { None }
    }

    /// The container that it must be in.
    pub fn needs(&self) -> Option<&'static str> {
        self.needs
    }

    /// The pipeline that an alias stands for, if that is fixed.
    pub fn definition(&self) -> Option<&'static str> {
        self.definition
    }

    /// Whether it runs whatever `--opt-bisect-limit` and `--disable-pass` say.
    pub fn is_required(&self) -> bool {
        self.is_required
    }

    /// Whether it is among the alias analyses that `default` selects.
    pub fn is_default(&self) -> bool {
        self.is_default
    }

    pub(super) fn takes_parameters(&self) -> bool {
        !matches!(self.parameters, Parameters::None)
    }
}
