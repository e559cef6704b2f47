//! Why text is no value.

use std::fmt;

/// Why text is not a value of some type.
///
/// Make one from a clause that reads well after "invalid value `x` for `--option`: ".
///
/// ```
/// let error = options_core::ValueError::from("it is no power of two");
/// assert_eq!(error.to_string(), "it is no power of two");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError(pub(crate) Box<Refusal>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The note on what was expected says enough.
    Malformed,
    OutOfRange,
    NotAChoice,
    NotUnicode,
    Because(String),
}

impl From<Refusal> for ValueError {
    #[cold]
    fn from(refusal: Refusal) -> Self {
        Self(Box::new(refusal))
    }
}

impl From<String> for ValueError {
    fn from(reason: String) -> Self {
        Refusal::Because(reason).into()
    }
}

impl From<&str> for ValueError {
    fn from(reason: &str) -> Self {
        reason.to_owned().into()
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match &*self.0 {
            Refusal::Malformed => "it is malformed",
            Refusal::OutOfRange => "it is out of range",
            Refusal::NotAChoice => "it is none of the choices",
            Refusal::NotUnicode => "it is not valid UTF-8",
            Refusal::Because(reason) => reason,
        })
    }
}

impl std::error::Error for ValueError {}
