//! Walking and printing a pipeline.

use std::borrow::Cow;
use std::fmt;

use super::descriptor::PassDescriptor;
use super::index::{Index, Leaf};
use super::language::Container;
use super::parameters::Values;
use super::scanner::Word;
use super::tree::{ElementKind, Node, Tree};
use crate::schema::Schema;
use crate::value::Value;

/// A pass, an analysis or a container in a [`Pipeline`](super::Pipeline).
///
/// `Display` writes its canonical text, with its contents; `{:#}` writes them as a tree.
///
/// ```
/// use options_core::Value;
/// use options_core::passes::{PassRegistry, Pipeline};
///
/// #[derive(Debug, PartialEq, PassRegistry)]
/// enum Pass {
///     #[pass(level = "cgscc")]
///     Inline,
/// }
///
/// let pipeline: Pipeline<Pass> = "devirt<4>(inline)".parse()?;
/// let cgscc = pipeline.elements().next().unwrap();
/// let devirt = cgscc.children().next().unwrap();
/// assert_eq!((devirt.name(), devirt.parameter("repeats")), ("devirt", Some(Value::from(4))));
/// assert_eq!(devirt.children().next().unwrap().pass(), Some(&Pass::Inline));
/// # Ok::<(), options_core::Error>(())
/// ```
pub struct Element<'a, P> {
    index: &'a Index,
    tree: &'a Tree<P>,
    node: &'a Node<P>,
    descendants: &'a [Node<P>],
}

/// The elements of a pipeline or a container, in order.
pub struct Elements<'a, P> {
    index: &'a Index,
    tree: &'a Tree<P>,
    /// Those of the elements that are left, and of their descendants.
    nodes: &'a [Node<P>],
}

impl<'a, P> Element<'a, P> {
    /// What it is.
    pub fn kind(&self) -> ElementKind {
        self.node.kind
    }

    /// The name of the container, pass, alias or analysis, without parameters.
    pub fn name(&self) -> &'a str {
        self.descriptor().map_or_else(|| self.container().name, PassDescriptor::name)
    }

    /// The level that it runs on; for a container, that of its contents.
    pub fn level(&self) -> &'static str {
        self.descriptor().map_or_else(|| self.container().inner, PassDescriptor::level)
    }

    /// The pass, alias or analysis, with its typed parameters. A container has none.
    pub fn pass(&self) -> Option<&'a P> {
        self.node.value.as_ref()
    }

    /// What is declared about the pass, alias or analysis. A container has none.
    pub fn descriptor(&self) -> Option<&'a PassDescriptor> {
        (self.kind() != ElementKind::Container).then(|| &self.index.passes[self.node.id])
    }

    /// What a container holds. Anything else holds nothing.
    pub fn children(&self) -> Elements<'a, P> {
        Elements { index: self.index, tree: self.tree, nodes: self.descendants }
    }

    /// The value of a typed parameter. This is how a container's are read; a pass's are also fields of its value.
    pub fn parameter(&self, name: &str) -> Option<Value<'static>> {
        Some(self.values()?.get(self.schema()?.descriptor(name)?).into_owned())
    }

    /// The text between the brackets as it was written, which is all there is of untyped parameters.
    pub fn written_parameters(&self) -> &'a str {
        Word::whole(self.written()).parameters_of(self.name()).map_or("", |parameters| parameters.text)
    }

    /// What the driver calls it: a pass's name, or an analysis with its verb.
    pub(super) fn label(&self) -> &'a str {
        if self.kind() == ElementKind::Pass { self.name() } else { self.written() }
    }

    pub(super) fn id(&self) -> usize {
        self.node.id
    }

    pub(super) fn container(&self) -> &'static Container {
        self.index.containers[self.node.id].declared
    }

    pub(super) fn written(&self) -> &'a str {
        self.tree.written(self.node)
    }

    pub(super) fn schema(&self) -> Option<&'static Schema> {
        self.descriptor().map_or_else(|| self.container().parameters(), PassDescriptor::parameters)
    }

    fn values(&self) -> Option<Values<'a>> {
        Values::read(self.schema()?, self.name(), Word::whole(self.written_parameters())).ok()
    }

    /// The name and parameters. What was written is the last resort, as it is sure to read back.
    pub(super) fn word(&self) -> Cow<'a, str> {
        let name = self.name();
        let spell = |parameters: String| match self.kind() {
            ElementKind::Container if parameters.is_empty() => name.to_owned(),
            _ => [name, "<", &parameters, ">"].concat(),
        };
        match self.values().and_then(|values| values.texts().map(spell).find(|word| self.is_named_by(word))) {
            Some(word) => word.into(),
            None if self.written().is_empty() => name.into(),
            None => self.written().into(),
        }
    }

    /// With its parameters, one name can spell another.
    fn is_named_by(&self, word: &str) -> bool {
        let (index, id) = (self.index, self.node.id);
        match self.kind() {
            ElementKind::Container => {
                index.container(Word::whole(word), index.containers[id].outer).is_some_and(|(found, _)| found == id)
            }
            _ => index.leaf(word, index.level_of(&index.passes[id])) == Some(Leaf { kind: ElementKind::Pass, id }),
        }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        f.write_str(&self.word())?;
        if self.kind() != ElementKind::Container {
            return Ok(());
        }
        f.write_str("(")?;
        new_line(f, depth + 1)?;
        self.children().write(f, depth + 1)?;
        new_line(f, depth)?;
        f.write_str(")")
    }
}

impl<'a, P> Elements<'a, P> {
    pub(super) fn of(index: &'a Index, tree: &'a Tree<P>) -> Self {
        Self { index, tree, nodes: &tree.nodes }
    }

    /// Every element at any depth, each container before its contents.
    pub(super) fn descendants(self) -> impl Iterator<Item = Element<'a, P>> {
        (0..self.nodes.len()).filter_map(move |start| Self { nodes: &self.nodes[start..], ..self }.next())
    }

    pub(super) fn write(self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        for (place, element) in self.enumerate() {
            if place > 0 {
                f.write_str(",")?;
                new_line(f, depth)?;
            }
            element.write(f, depth)?;
        }
        Ok(())
    }
}

fn new_line(f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
    if f.alternate() { write!(f, "\n{:1$}", "", depth * 2) } else { Ok(()) }
}

impl<'a, P> Iterator for Elements<'a, P> {
    type Item = Element<'a, P>;

    fn next(&mut self) -> Option<Self::Item> {
        let node = self.nodes.split_off_first()?;
        let descendants = self.nodes.split_off(..node.descendants)?;
        Some(Element { index: self.index, tree: self.tree, node, descendants })
    }
}

impl<P> Clone for Elements<'_, P> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<P> Clone for Element<'_, P> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<P> fmt::Display for Element<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl<P> fmt::Debug for Element<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl<P> fmt::Debug for Elements<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
