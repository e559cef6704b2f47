//! The list of alias analyses, which has a flat language of its own.

use std::fmt;
use std::str::FromStr;

use super::descriptor::{PassDescriptor, PassKind};
use super::diagnose;
use super::limits::MOST_BYTES;
use super::registry::{PassProvider, Passes};
use super::scanner::Word;
use crate::error::{Error, Mistakes};
use crate::items::{self, Delimiters};
use crate::value::{Language, OptionValue, Value, ValueError, ValueType};

const DEFAULT: &str = "default";

/// Alias analyses in the order that they are asked: LLVM's `-aa-pipeline`. It can be the type of an option.
///
/// The text is names between commas, or `default` for those that are declared so. That list is also the `Default`.
///
/// ```
/// use options_core::passes::{AliasAnalyses, PassRegistry};
///
/// #[derive(Debug, PartialEq, PassRegistry)]
/// #[passes(level = "function")]
/// enum Pass {
///     #[pass(alias_analysis, default)]
///     BasicAa,
///     #[pass(alias_analysis)]
///     Tbaa,
/// }
///
/// let analyses: AliasAnalyses<Pass> = "tbaa,basic-aa".parse()?;
/// assert_eq!(analyses.as_slice(), [Pass::Tbaa, Pass::BasicAa]);
/// assert_eq!("default".parse::<AliasAnalyses<Pass>>()?.to_string(), "basic-aa");
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AliasAnalyses<P> {
    analyses: Vec<P>,
    canonical: String,
}

impl<P> AliasAnalyses<P> {
    /// The analyses, in order.
    pub fn as_slice(&self) -> &[P] {
        &self.analyses
    }
}

impl<P> Passes<P> {
    /// Reads a list of these alias analyses.
    ///
    /// # Errors
    ///
    /// With a caret at each name that is none, or if the text is longer than 1 MiB.
    pub fn parse_alias_analyses(&self, text: &str) -> Result<AliasAnalyses<P>, Error> {
        if text.len() > MOST_BYTES {
            Err(diagnose::too_long())
        } else if text.trim_ascii() == DEFAULT {
            Ok(self.default_alias_analyses())
        } else {
            Ok(self.alias_analyses(&self.alias_analysis_ids(text)?))
        }
    }

    fn alias_analysis_ids(&self, text: &str) -> Result<Vec<usize>, Error> {
        let (mut ids, mut mistakes) = (Vec::new(), Mistakes::default());
        let known = || self.descriptors().filter(|descriptor| is_alias_analysis(descriptor));
        for item in items::split(text.as_bytes(), Delimiters::COMMA) {
            let word = Word::within(text, item.span);
            match self.index.named(word.text).find(|(_, pass)| is_alias_analysis(pass)) {
                Some((id, _)) => ids.push(id),
                None => mistakes.add(|| diagnose::alias_analysis(&self.index, word, known())),
            }
        }
        mistakes.into_result().map(|()| ids)
    }

    fn default_alias_analyses(&self) -> AliasAnalyses<P> {
        let defaults = self.descriptors().enumerate().filter(|(_, descriptor)| descriptor.is_default());
        let ids: Vec<usize> = defaults.map(|(id, _)| id).collect();
        let mut list = self.alias_analyses(&ids);
        // A name means the analysis of its outermost level, which may not be the one that is a default.
        if self.alias_analysis_ids(&list.canonical) != Ok(ids) {
            list.canonical = DEFAULT.to_owned();
        }
        list
    }

    fn alias_analyses(&self, ids: &[usize]) -> AliasAnalyses<P> {
        let names: Vec<&str> = ids.iter().map(|&id| self.index.passes[id].name()).collect();
        let analyses = ids.iter().map(|&id| self.build(id, &mut |_, _| {})).collect();
        AliasAnalyses { analyses, canonical: names.join(",") }
    }
}

fn is_alias_analysis(descriptor: &PassDescriptor) -> bool {
    descriptor.kind == PassKind::AliasAnalysis && descriptor.name() != DEFAULT
}

impl<P: PassProvider> FromStr for AliasAnalyses<P> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        P::registry().parse_alias_analyses(text)
    }
}

impl<P: PassProvider> OptionValue for AliasAnalyses<P> {
    const TYPE: ValueType = ValueType::in_language(
        "AliasAnalyses",
        &Language { is_continued: |text| Self::parse(text).is_ok(), ..Language::BRACKETED },
    );

    fn parse(text: &str) -> Result<Self, ValueError> {
        Ok(text.parse()?)
    }

    fn to_value(&self) -> Value<'_> {
        self.canonical.as_str().into()
    }
}

impl<P: PassProvider> Default for AliasAnalyses<P> {
    fn default() -> Self {
        P::registry().default_alias_analyses()
    }
}

impl<P> fmt::Display for AliasAnalyses<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.canonical)
    }
}
