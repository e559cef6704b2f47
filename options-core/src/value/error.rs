//! Why text is no value.

use std::fmt;

use crate::error::Error;

/// Why text is not a value of some type.
///
/// Make one from a clause that reads well after "invalid value `x` for `--option`: ".
///
/// ```
/// let error = options_core::ValueError::from("it is no power of two");
/// assert_eq!(error.to_string(), "it is no power of two");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ValueError(pub(crate) Box<Refusal>);

impl Eq for ValueError {}

impl ValueError {
    /// Those that the value's own parser has worded.
    pub(crate) fn mistakes(&self) -> Option<&Error> {
        if let Refusal::Mistakes(error) = &*self.0 { Some(error) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    /// The note on what was expected says enough.
    Malformed,
    OutOfRange,
    NotAChoice,
    NotUnicode,
    Because(String),
    /// The text has a grammar of its own, whose parser has worded the mistakes.
    Mistakes(Error),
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

/// For a value with a grammar of its own, such as a pipeline. The mistakes keep their carets and suggestions.
impl From<Error> for ValueError {
    fn from(error: Error) -> Self {
        Refusal::Mistakes(error).into()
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
            Refusal::Mistakes(error) => error.mistakes()[0].message(),
        })
    }
}

impl std::error::Error for ValueError {}
