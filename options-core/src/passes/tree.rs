//! A resolved pipeline, stored flat so that dropping it does not recurse.

use std::ops::Range;

use crate::error::Mistake;

/// What an [`Element`](super::Element) of a pipeline is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ElementKind {
    /// A pass.
    Pass,
    /// An alias that [`Pipeline::expand`](super::Pipeline::expand) has yet to replace.
    Alias,
    /// `require<analysis>`.
    Require,
    /// `invalidate<analysis>`.
    Invalidate,
    /// A container, which holds other elements.
    Container,
}

pub(super) struct Node {
    pub(super) kind: ElementKind,
    /// A container's nest in the index, or else an entry.
    pub(super) id: usize,
    /// Its word in the tree's text. That of an inferred container is empty.
    pub(super) written: Range<usize>,
    /// For a container, how many of the nodes that follow are inside it. For the rest, a place among the values.
    pub(super) link: usize,
}

pub(super) struct Tree<P> {
    /// Each container comes before its contents.
    pub(super) nodes: Vec<Node>,
    pub(super) values: Vec<P>,
    /// The source, followed by the definition of each alias that was replaced.
    pub(super) text: String,
    pub(super) source_length: usize,
    pub(super) warnings: Vec<Mistake>,
}

impl<P> Tree<P> {
    pub(super) fn new(source: &str) -> Self {
        const USUAL_ELEMENT_LENGTH: usize = 32;
        let expected = source.len() / USUAL_ELEMENT_LENGTH;
        Self {
            nodes: Vec::with_capacity(expected),
            values: Vec::with_capacity(expected),
            text: source.to_owned(),
            source_length: source.len(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn source(&self) -> &str {
        &self.text[..self.source_length]
    }
}
