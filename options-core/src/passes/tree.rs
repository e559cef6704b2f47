//! A pipeline as data, in which every container is written out.

use std::ops::Range;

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

/// The nodes in the order that they are written, each container before its contents.
pub(super) struct Tree<P> {
    pub(super) nodes: Vec<Node<P>>,
    /// The words of all the nodes. They are kept together, so that a parse does not allocate for each.
    words: String,
}

pub(super) struct Node<P> {
    pub(super) kind: ElementKind,
    /// Its place among the index's containers if it is one, and otherwise among the index's passes.
    pub(super) id: usize,
    word: Range<usize>,
    /// A container has descendants, and anything else has a value.
    pub(super) value: Option<P>,
    /// How many of the nodes that follow are inside it.
    pub(super) descendants: usize,
}

impl<P> Tree<P> {
    pub(super) const EMPTY: Self = Self { nodes: Vec::new(), words: String::new() };

    /// A node's name and parameters as they were written, which is nothing for an inferred container.
    pub(super) fn written(&self, node: &Node<P>) -> &str {
        &self.words[node.word.clone()]
    }

    #[inline]
    fn push(&mut self, kind: ElementKind, id: usize, written: &str, value: Option<P>) {
        let start = self.words.len();
        self.words.push_str(written);
        self.nodes.push(Node { kind, id, word: start..self.words.len(), value, descendants: 0 });
    }
}

/// Builds a tree from its nodes, in the order that they are written.
pub(super) struct TreeBuilder<P> {
    tree: Tree<P>,
    /// The containers around the next node, outermost first.
    pub(super) open: Vec<OpenContainer>,
}

pub(super) struct OpenContainer {
    /// Its place among the index's containers.
    pub(super) id: usize,
    /// It was or might have been inferred, and no pass depends on which container it is.
    pub(super) is_replaceable: bool,
    /// Its place among the nodes.
    node: usize,
}

impl<P> TreeBuilder<P> {
    pub(super) fn with_capacity(nodes: usize, bytes: usize) -> Self {
        Self { tree: Tree { nodes: Vec::with_capacity(nodes), words: String::with_capacity(bytes) }, open: Vec::new() }
    }

    pub(super) fn node_count(&self) -> usize {
        self.tree.nodes.len()
    }

    pub(super) fn leaf(&mut self, kind: ElementKind, id: usize, written: &str, value: P) {
        self.tree.push(kind, id, written, Some(value));
    }

    pub(super) fn open(&mut self, id: usize, written: &str, is_replaceable: bool) {
        self.open.push(OpenContainer { id, is_replaceable, node: self.node_count() });
        self.tree.push(ElementKind::Container, id, written, None);
    }

    /// Puts an inferred container, for good, in the place of the open one at this depth.
    pub(super) fn replace(&mut self, depth: usize, id: usize) {
        let open = &mut self.open[depth];
        let node = &mut self.tree.nodes[open.node];
        (open.id, open.is_replaceable) = (id, false);
        (node.id, node.word) = (id, 0..0);
    }

    /// A container that an alias left empty is dropped, since no text could say it.
    pub(super) fn close(&mut self) {
        let Some(OpenContainer { node, .. }) = self.open.pop() else { return };
        match self.node_count() - node - 1 {
            0 => self.tree.nodes.truncate(node),
            descendants => self.tree.nodes[node].descendants = descendants,
        }
    }

    pub(super) fn finish(self) -> Tree<P> {
        self.tree
    }
}
