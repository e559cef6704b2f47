//! One mistake, and its parts.

use super::Excerpt;
use crate::origin::{Layer, Origin};
use crate::text::{listed, quoted};

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MistakeKind {
    /// No option has the name, or several have it but for letter case.
    UnknownOption,
    /// The name was declared as `removed`.
    Removed,
    /// The option needs a value and has none.
    MissingValue,
    /// The option does not take a value, or `no-`, in this form.
    UnexpectedValue,
    /// The text is no value of the option's type.
    InvalidValue,
    /// The number is outside the option's range or its type's.
    OutOfRange,
    /// The text is none of the option's choices.
    InvalidChoice,
    /// No positional is left for the argument.
    UnexpectedArgument,
    /// A required positional is absent.
    MissingArgument,
    /// An experimental option was set without `--unlock-experimental`.
    Experimental,
    /// The option is not `per_function`, and was set where only those can be; or a flag cannot be used there.
    Restricted,
    /// `conflicts_with` is broken, two `implies` disagree, or an output would overwrite another file.
    Conflict,
    /// `requires` or `depends_on` is broken.
    Requirement,
    /// A `validate` function refused.
    Validation,
    /// A file cannot be read or written.
    File,
    /// Text does not follow its grammar.
    Syntax,
    /// The input is past a stated limit.
    Limit,
    /// Settings cannot be written so that they read back the same.
    Unwritable,
    /// Two declarations that met at run time claim one name.
    Clash,
    /// A pipeline names no known pass, analysis or container.
    UnknownPass,
    /// A pipeline has a pass, analysis or container where it cannot run.
    MisplacedPass,
    /// A warning: an option or a choice is deprecated, was given by an old name, or is ignored.
    Deprecated,
    /// A warning: a variable has the program's prefix but names no option.
    UnknownVariable,
    /// A warning: a sub-option was set, and its compound is off.
    NoEffect,
    /// A warning: an option that was taken as unknown is nearly the name of a declared one.
    NearMiss,
}

/// One mistake in an [`Error`](crate::Error), or one of [`Resolved::warnings`](crate::Resolved::warnings).
///
/// Everything that `Display` writes has an accessor, so a compiler can show it among its own diagnostics. It can also
/// make one, to report its own checks in the same style:
///
/// ```
/// use options_core::{CompilerOptions, Mistake, MistakeKind};
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     target: String,
/// }
///
/// let options = Options::from_args(["--target=z80"])?;
/// let mistake = Mistake::new(MistakeKind::Validation, "this build has no back end for `z80`")
///     .with_origin(options.origin_of(|o| &o.target))
///     .with_help("rebuild with `--enable-z80`");
/// assert_eq!(
///     mistake.to_string(),
///     "error: this build has no back end for `z80`\n --> argument 1\n  = help: rebuild with `--enable-z80`",
/// );
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake(Box<Parts>);

/// They are boxed, so that each step of building a mistake moves one word.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    kind: MistakeKind,
    message: String,
    option: Option<String>,
    text: Option<String>,
    origin: Origin,
    suggestions: Vec<String>,
    excerpt: Option<Excerpt>,
    notes: Vec<String>,
    help: Option<String>,
}

// Building one is rare and has many callers, so the steps are kept out of line.
impl Mistake {
    /// A mistake with only a message, which should start in lower case and have no full stop.
    #[inline(never)]
    pub fn new(kind: MistakeKind, message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            kind,
            message: message.into(),
            option: None,
            text: None,
            origin: Origin::new(Layer::Code, None),
            suggestions: Vec::new(),
            excerpt: None,
            notes: Vec::new(),
            help: None,
        }))
    }

    /// What went wrong.
    pub fn kind(&self) -> MistakeKind {
        self.0.kind
    }

    /// Whether its kind is a warning, which does not stop a parse.
    pub fn is_warning(&self) -> bool {
        matches!(
            self.0.kind,
            MistakeKind::Deprecated | MistakeKind::UnknownVariable | MistakeKind::NoEffect | MistakeKind::NearMiss
        )
    }

    /// The first line of the message.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The full name of the option, if the mistake is about a known one.
    pub fn option(&self) -> Option<&str> {
        self.0.option.as_deref()
    }

    /// The offending text, with U+FFFD for bytes that are not UTF-8.
    pub fn text(&self) -> Option<&str> {
        self.0.text.as_deref()
    }

    /// Where it was written.
    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// Up to three names or choices that may have been meant, best first.
    pub fn suggestions(&self) -> &[String] {
        &self.0.suggestions
    }

    /// The line of a file or a pipeline that it points into.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    /// What else there is to know, such as what was expected.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Names the option that it is about.
    #[must_use]
    #[inline(never)]
    pub fn with_option(mut self, option: &str) -> Self {
        self.0.option = Some(option.to_owned());
        self
    }

    /// Gives the offending text.
    #[must_use]
    pub fn with_text(self, text: impl AsRef<[u8]>) -> Self {
        self.with_bytes(text.as_ref())
    }

    #[inline(never)]
    fn with_bytes(mut self, text: &[u8]) -> Self {
        self.0.text = Some(String::from_utf8_lossy(text).into_owned());
        self
    }

    /// Says where it was written.
    #[must_use]
    #[inline(never)]
    pub fn with_origin(mut self, origin: Origin) -> Self {
        self.0.origin = origin;
        self
    }

    /// Gives it a line to point into.
    #[must_use]
    pub fn with_excerpt(mut self, excerpt: Excerpt) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    /// Adds a note.
    #[must_use]
    #[inline(never)]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Says what to do about it.
    #[must_use]
    #[inline(never)]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Gives what may have been meant, and a "did you mean" as the help. With none, nothing changes.
    #[must_use]
    pub fn with_suggestions(self, suggestions: Vec<String>) -> Self {
        self.suggest(suggestions, &str::to_owned)
    }

    /// As [`with_suggestions`](Self::with_suggestions), where `spell` writes each name as it would be typed.
    pub(crate) fn suggest(mut self, suggestions: Vec<String>, spell: &dyn Fn(&str) -> String) -> Self {
        if suggestions.is_empty() {
            return self;
        }
        let help = format!("did you mean {}?", listed(suggestions.iter().map(|name| quoted(spell(name))), "or"));
        self.0.suggestions = suggestions;
        self.with_help(help)
    }

    /// Places it. An excerpt that it already has points inside the value, and so is the more precise.
    pub(crate) fn at(mut self, origin: Origin, excerpt: Option<Excerpt>) -> Self {
        self.0.excerpt = self.0.excerpt.take().or(excerpt);
        self.with_origin(origin)
    }
}
