//! What aliases stand for, and the guards against those that never end.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::descriptor::PassDescriptor;
use super::diagnose;
use super::limits::MOST_EXPANDED_BYTES;
use super::scanner::Word;
use crate::error::Error;

/// Gives the definitions that are not fixed.
pub(super) type Define<'a, P> = &'a dyn Fn(&P) -> Option<String>;

/// By the word of each alias that was replaced, the ids of the passes that took its place.
pub(super) type Replacements = BTreeMap<String, BTreeSet<usize>>;

pub(super) struct Expansion<'a, P> {
    define: Option<Define<'a, P>>,
    /// The aliases whose definitions are being read, outermost first, each with its passes so far.
    unfinished: Vec<(String, BTreeSet<usize>)>,
    pub(super) replacements: Replacements,
    pub(super) expanded_bytes: usize,
}

impl<'a, P> Expansion<'a, P> {
    pub(super) fn new(define: Option<Define<'a, P>>) -> Self {
        Self { define, unfinished: Vec::new(), replacements: Replacements::new(), expanded_bytes: 0 }
    }

    /// Whether the text is a canonical one whose aliases are being replaced, and no definition is being read.
    pub(super) fn is_in_canonical_text(&self) -> bool {
        self.define.is_some() && self.unfinished.is_empty()
    }

    /// The text to read in place of an alias. There is none if the alias stays in the pipeline.
    pub(super) fn definition(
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
        if self.unfinished.iter().any(|(outer, _)| outer == alias.text) {
            return Err(diagnose::recursive_alias(alias).into());
        } else if self.expanded_bytes > MOST_EXPANDED_BYTES {
            return Err(diagnose::expands_too_far(alias).into());
        }
        Ok(Some(definition))
    }

    pub(super) fn start(&mut self, alias: Word<'_>) {
        self.unfinished.push((alias.text.to_owned(), BTreeSet::new()));
    }

    pub(super) fn note_passes(&mut self, ids: impl IntoIterator<Item = usize>) {
        if let Some((_, passes)) = self.unfinished.last_mut() {
            passes.extend(ids);
        }
    }

    pub(super) fn finish(&mut self) {
        let Some((alias, passes)) = self.unfinished.pop() else { return };
        self.note_passes(passes.iter().copied());
        self.replacements.entry(alias).or_default().extend(passes);
    }

    /// The alias whose definition is being read.
    pub(super) fn innermost(&self) -> Option<&str> {
        self.unfinished.last().map(|(alias, _)| alias.as_str())
    }
}
