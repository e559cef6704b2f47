//! Mistakes, as data.

mod display;
mod excerpt;

pub(crate) use self::excerpt::Excerpt;
use crate::origin::{Layer, Origin};
use crate::text::{listed, quoted};

/// The most mistakes that an [`Error`] holds. The rest are only counted.
const MOST_KEPT: usize = 100;

/// Every mistake that was found.
///
/// `Display` gives the message for people, and `{:#}` gives it with terminal colours.
///
/// ```
/// use options_core::{CompilerOptions, MistakeKind};
///
/// #[derive(Debug, CompilerOptions)]
/// struct Options {
///     unroll_factor: u8,
/// }
///
/// let error = Options::from_args(["--unrol-factor=2", "--unroll-factor=256"]).unwrap_err();
/// let [first, second] = error.mistakes() else { panic!() };
/// assert_eq!(first.kind(), MistakeKind::UnknownOption);
/// assert_eq!(first.suggestions(), ["unroll-factor"]);
/// assert_eq!((second.option(), second.text()), (Some("unroll-factor"), Some("256")));
/// ```
#[derive(Clone, PartialEq)]
pub struct Error(Box<Mistakes>);

impl Error {
    /// The first mistakes, up to 100, lowest layer first and then in the order written. There is at least one.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.0.kept
    }

    /// How many more there were.
    pub fn omitted(&self) -> usize {
        self.0.omitted
    }

    #[cfg(any(feature = "cli", feature = "passes"))]
    pub(crate) fn map(mut self, change: impl FnMut(Mistake) -> Mistake) -> Self {
        self.0.kept = self.0.kept.into_iter().map(change).collect();
        self
    }

    pub(crate) fn into_mistakes(self) -> Mistakes {
        *self.0
    }
}

impl std::error::Error for Error {}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self(Box::new(Mistakes { kept: vec![mistake], omitted: 0 }))
    }
}

/// Collects mistakes, and does not even build those past the limit.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mistakes {
    pub(crate) kept: Vec<Mistake>,
    pub(crate) omitted: usize,
}

impl Mistakes {
    pub(crate) fn add(&mut self, build: impl FnOnce() -> Mistake) {
        if self.kept.len() < MOST_KEPT {
            self.kept.push(build());
        } else {
            self.omitted += 1;
        }
    }

    pub(crate) fn append(&mut self, other: Self) {
        other.kept.into_iter().for_each(|mistake| self.add(|| mistake));
        self.omitted += other.omitted;
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.kept.len() + self.omitted
    }

    #[inline]
    pub(crate) fn into_result(self) -> Result<(), Error> {
        if self.kept.is_empty() { Ok(()) } else { Err(Error(Box::new(self))) }
    }
}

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
    /// The option is not `per_function`, and was set where only those can be.
    Restricted,
    /// `conflicts_with` is broken, or two `implies` disagree.
    Conflict,
    /// `requires` is broken.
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
    /// A warning: a deprecated option was set.
    Deprecated,
    /// A warning: a variable has the program's prefix but names no option.
    UnknownVariable,
}

/// One mistake in an [`Error`], or one of [`Resolved::warnings`](crate::Resolved::warnings).
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    kind: MistakeKind,
    message: String,
    option: Option<String>,
    text: Option<String>,
    origin: Origin,
    suggestions: Vec<String>,
    excerpt: Option<Excerpt>,
    notes: Vec<String>,
    help: Option<String>,
    /// Sorts mistakes that were not found in the order written.
    pub(crate) position: (u32, u32),
}

impl Mistake {
    /// What went wrong.
    pub fn kind(&self) -> MistakeKind {
        self.kind
    }

    /// The first line of the message.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The full name of the option, if the mistake is about a known one.
    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// The offending text, with U+FFFD for bytes that are not UTF-8.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Where it was written.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Up to three names or choices that may have been meant, best first.
    pub fn suggestions(&self) -> &[String] {
        &self.suggestions
    }

    pub(crate) fn new(kind: MistakeKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            option: None,
            text: None,
            origin: Origin::nowhere_in(Layer::Code),
            suggestions: Vec::new(),
            excerpt: None,
            notes: Vec::new(),
            help: None,
            position: (0, 0),
        }
    }

    pub(crate) fn about(self, option: &str) -> Self {
        Self { option: Some(option.to_owned()), ..self }
    }

    pub(crate) fn with_text(self, text: &[u8]) -> Self {
        Self { text: Some(String::from_utf8_lossy(text).into_owned()), ..self }
    }

    /// A caret that it already has is inside the value, and so is the more precise.
    pub(crate) fn at(self, origin: Origin, excerpt: Option<Excerpt>) -> Self {
        Self { origin, excerpt: self.excerpt.or(excerpt), ..self }
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds a "did you mean", in which `spell` writes each name as it would be typed.
    pub(crate) fn suggest(self, suggestions: Vec<String>, spell: impl Fn(&str) -> String) -> Self {
        if suggestions.is_empty() {
            return self;
        }
        let help = format!("did you mean {}?", listed(suggestions.iter().map(|name| quoted(spell(name))), "or"));
        Self { suggestions, ..self.help(help) }
    }
}
