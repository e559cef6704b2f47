//! A pipeline as data, in which every container is written out.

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

pub(super) struct Node<P> {
    pub(super) kind: ElementKind,
    /// Its place among the index's containers if it is one, and otherwise among the index's passes.
    pub(super) id: usize,
    /// Its name and parameters as they were written, which is nothing for an inferred container.
    pub(super) written: Box<str>,
    /// A container has children, and anything else has a value.
    pub(super) value: Option<P>,
    pub(super) children: Vec<Self>,
}

/// Builds a tree from its nodes, in the order that they are written.
pub(super) struct TreeBuilder<P> {
    pub(super) roots: Vec<Node<P>>,
    /// The containers around the next node, outermost first.
    pub(super) open: Vec<OpenContainer<P>>,
    pub(super) node_count: usize,
}

pub(super) struct OpenContainer<P> {
    pub(super) node: Node<P>,
    /// It was or might have been inferred, and no pass depends on which container it is.
    pub(super) is_replaceable: bool,
}

impl<P> TreeBuilder<P> {
    pub(super) fn new() -> Self {
        Self { roots: Vec::new(), open: Vec::new(), node_count: 0 }
    }

    pub(super) fn leaf(&mut self, kind: ElementKind, id: usize, written: &str, value: P) {
        self.push(Node { kind, id, written: written.into(), value: Some(value), children: Vec::new() });
    }

    pub(super) fn open(&mut self, id: usize, written: &str, is_replaceable: bool) {
        let node =
            Node { kind: ElementKind::Container, id, written: written.into(), value: None, children: Vec::new() };
        self.open.push(OpenContainer { node, is_replaceable });
    }

    /// A container that an alias left empty is dropped, since no text could say it.
    pub(super) fn close(&mut self) {
        if let Some(container) = self.open.pop().filter(|container| !container.node.children.is_empty()) {
            self.push(container.node);
        }
    }

    fn push(&mut self, node: Node<P>) {
        self.node_count += 1;
        self.open.last_mut().map_or(&mut self.roots, |parent| &mut parent.node.children).push(node);
    }
}
