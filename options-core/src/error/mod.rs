//! Mistakes, as data.

mod display;
mod excerpt;
mod mistake;

pub use self::excerpt::Excerpt;
pub use self::mistake::{Mistake, MistakeKind};

/// The most mistakes that an [`Error`] holds. The rest are only counted.
pub(crate) const MOST_KEPT: usize = 100;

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

/// Adds mistakes. Those past the hundredth are only counted.
impl Extend<Mistake> for Error {
    fn extend<I: IntoIterator<Item = Mistake>>(&mut self, mistakes: I) {
        mistakes.into_iter().for_each(|mistake| self.0.add(|| mistake));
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
        if self.kept.is_empty() { Ok(()) } else { Err(self.into_error()) }
    }

    /// There must be at least one.
    pub(crate) fn into_error(self) -> Error {
        Error(Box::new(self))
    }
}
