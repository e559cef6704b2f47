//! What aliases stand for, and the guards against those that never end.

use std::borrow::Cow;

use super::descriptor::PassDescriptor;
use super::diagnose;
use super::limits::MOST_EXPANDED_BYTES;
use super::scanner::Word;
use crate::error::Error;

/// Gives the definitions that are not fixed.
pub(super) type Define<'a, P> = &'a dyn Fn(&P) -> Option<String>;

pub(super) struct Expansion<'a, P> {
    define: Option<Define<'a, P>>,
    /// The aliases whose definitions are being read, as they were written, outermost first.
    unfinished: Vec<String>,
    expanded_bytes: usize,
}

impl<'a, P> Expansion<'a, P> {
    pub(super) fn new(define: Option<Define<'a, P>>) -> Self {
        Self { define, unfinished: Vec::new(), expanded_bytes: 0 }
    }

    /// Gives the text to read in place of an alias, before a call to [`finish`](Self::finish).
    ///
    /// There is none if the alias stays in the pipeline.
    pub(super) fn start(
        &mut self,
        alias: Word<'_>,
        descriptor: &PassDescriptor,
        value: &P,
    ) -> Result<Option<Cow<'static, str>>, Error> {
        let definition = match (descriptor.definition, self.define) {
            (Some(fixed), _) => Cow::Borrowed(fixed),
            (None, Some(define)) => define(value).ok_or_else(|| diagnose::undefined_alias(alias))?.into(),
            (None, None) => return Ok(None),
        };
        self.expanded_bytes += definition.len();
        if self.unfinished.iter().any(|outer| outer == alias.text) {
            return Err(diagnose::recursive_alias(alias).into());
        } else if self.expanded_bytes > MOST_EXPANDED_BYTES {
            return Err(diagnose::expands_too_far(alias).into());
        }
        self.unfinished.push(alias.text.to_owned());
        Ok(Some(definition))
    }

    pub(super) fn finish(&mut self) {
        self.unfinished.pop();
    }

    /// The alias whose definition is being read.
    pub(super) fn innermost(&self) -> Option<&str> {
        self.unfinished.last().map(String::as_str)
    }
}
