//! YAML as a tree whose values know their lines.
//!
//! A scalar stays text until the schema says what it should be, so `no` and `1.10` are not misread.

mod keys;
mod load;

use std::cell::OnceCell;
use std::rc::Rc;

pub(super) use self::keys::Keys;
pub(super) use self::load::load;
use super::limits::VALUE_SIZE;
use super::place::Place;
use crate::diagnostic::{Diagnostic, Result, quoted};

/// A value. An alias is the same value as its anchor, not a copy.
#[derive(Clone)]
pub(super) struct Node(Rc<Shared>);

struct Shared {
    content: Content,
    place: Place,
    /// Both as if every alias were written out.
    size: usize,
    depth: usize,
    alias: OnceCell<Box<str>>,
}

#[derive(PartialEq)]
pub(super) enum Content {
    Null,
    Text(Box<str>),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    fn new(content: Content, place: Place) -> Self {
        let add = |(size, depth): (usize, usize), child: &Self| (size + child.0.size, depth.max(child.0.depth + 1));
        let (size, depth) = match &content {
            Content::Null => (0, 0),
            Content::Text(text) => (text.len(), 0),
            Content::List(items) => items.iter().fold((0, 1), add),
            Content::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).fold((0, 1), add),
        };
        Self(Rc::new(Shared { content, place, size: size + VALUE_SIZE, depth, alias: OnceCell::new() }))
    }

    pub(super) fn content(&self) -> &Content {
        &self.0.content
    }

    pub(super) fn place(&self) -> &Place {
        &self.0.place
    }

    pub(super) fn size(&self) -> usize {
        self.0.size
    }

    /// The name by which aliases refer to it, if any do.
    pub(super) fn alias(&self) -> Option<&str> {
        self.0.alias.get().map(|alias| &**alias)
    }

    /// The same for an anchor and its aliases, and for nothing else.
    pub(super) fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub(super) fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        self.place().diagnostic(message)
    }

    /// The error for a value that is not `what` the schema has here.
    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let found = match self.content() {
            Content::Null => "no value".to_owned(),
            Content::Text(text) => quoted(text),
            Content::List(_) => "a list".to_owned(),
            Content::Map(_) => "a map".to_owned(),
        };
        self.diagnostic(format!("expected {what}, found {found}"))
    }

    pub(super) fn text(&self, what: &str) -> Result<&str> {
        if let Content::Text(text) = self.content() { Ok(text) } else { Err(self.expected(what)) }
    }

    pub(super) fn list(&self, what: &str) -> Result<&[Self]> {
        if let Content::List(items) = self.content() { Ok(items) } else { Err(self.expected(what)) }
    }

    pub(super) fn boolean(&self) -> Result<bool> {
        const WHAT: &str = "`true` or `false`";
        options_core::OptionValue::parse(self.text(WHAT)?).map_err(|_| self.expected(WHAT))
    }
}

/// Wherever they were written.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.content() == other.content()
    }
}
