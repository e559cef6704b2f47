//! Builds the tree from the parser's events, within the limits and without recursion.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use granit_parser::{Event, Parser, ScalarStyle, Span, Tag};
use options_core::__private::Escaped;

use super::{Content, Node};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::import::limits::{Budget, DEEPEST, VALUE_SIZE};
use crate::import::place::Place;

pub(in crate::import) fn load(file: &Path, text: &str) -> Result<Node> {
    let file: Rc<Path> = file.into();
    let place = |line| Place { file: Rc::clone(&file), line };
    let mut loader = Loader { open: Vec::new(), anchors: HashMap::new(), budget: Budget::default(), text, root: None };
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            let (marker, cause) = (error.marker(), error.info());
            place(marker.line()).diagnostic(format!(
                "the YAML is broken at column {}: {}",
                marker.col() + 1,
                Escaped(cause.as_bytes())
            ))
        })?;
        loader.accept(event, span, place(span.start.line()))?;
    }
    loader.root.ok_or_else(|| Diagnostic::of_file(&file, "the file is empty; it needs a list of `options`"))
}

struct Loader<'a> {
    open: Vec<Collection>,
    anchors: HashMap<usize, Node>,
    budget: Budget,
    text: &'a str,
    root: Option<Node>,
}

/// A list or map whose end is still to come. A map's keys and values alternate.
struct Collection {
    children: Vec<Node>,
    anchor: usize,
    place: Place,
}

impl Loader<'_> {
    fn accept(&mut self, event: Event<'_>, span: Span, place: Place) -> Result<()> {
        match event {
            Event::Scalar { value: text, style, anchor_id: anchor, tag, .. } => {
                check_tag(tag.as_deref(), &place)?;
                self.budget.spend(VALUE_SIZE + text.len(), &place)?;
                let is_bare = matches!(style, ScalarStyle::Plain { .. }) && tag.is_none();
                let is_null = is_bare && matches!(&*text, "" | "~" | "null" | "Null" | "NULL");
                self.add(Node::new(if is_null { Content::Null } else { Content::Text(text.into()) }, place), anchor)
            }
            Event::SequenceStart { anchor_id: anchor, tag, .. }
            | Event::MappingStart { anchor_id: anchor, tag, .. } => {
                check_tag(tag.as_deref(), &place)?;
                self.make_room(VALUE_SIZE, 1, &place)?;
                self.open.push(Collection { children: Vec::new(), anchor, place });
                Ok(())
            }
            Event::SequenceEnd { .. } => self.close(|children| Ok(Content::List(children))),
            Event::MappingEnd { .. } => self.close(|children| entries(&children).map(Content::Map)),
            Event::Alias { anchor_id: anchor, .. } => {
                let node = self.anchors.get(&anchor).cloned();
                let node = node.ok_or_else(|| place.diagnostic("this alias is inside its own anchor"))?;
                self.make_room(node.0.size, node.0.depth, &place)?;
                if let Some(alias) = span.slice(self.text) {
                    node.0.alias.get_or_init(|| alias.trim_start_matches('*').into());
                }
                self.add(node, 0)
            }
            // The bounds of documents and of the stream.
            _ => Ok(()),
        }
    }

    fn make_room(&mut self, size: usize, depth: usize, place: &Place) -> Result<()> {
        if self.open.len() + depth > DEEPEST {
            return Err(place.diagnostic(format!("lists and maps are nested past the limit of {DEEPEST} levels")));
        }
        self.budget.spend(size, place)
    }

    fn close(&mut self, content: impl FnOnce(Vec<Node>) -> Result<Content>) -> Result<()> {
        let Collection { children, anchor, place } = self.open.pop().expect("the parser ends only what it started");
        self.add(Node::new(content(children)?, place), anchor)
    }

    /// Anchors are numbered from 1.
    fn add(&mut self, node: Node, anchor: usize) -> Result<()> {
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None if *node.content() == Content::Null => {}
            None if self.root.is_some() => {
                return Err(node.diagnostic("a second document starts here; give it its own file"));
            }
            None => self.root = Some(node),
        }
        Ok(())
    }
}

fn check_tag(tag: Option<&Tag>, place: &Place) -> Result<()> {
    let is_plain_data = |tag: &Tag| matches!(tag.core_suffix(), Some("str" | "int" | "float" | "bool" | "seq" | "map"));
    match tag {
        Some(tag) if !is_plain_data(tag) => Err(place.diagnostic(format!(
            "the tag {} is not supported; if it is text, put it in quotes",
            quoted(&tag.original())
        ))),
        _ => Ok(()),
    }
}

/// Pairs keys with values. A `<<` key brings in the entries of other maps whose keys are new.
fn entries(children: &[Node]) -> Result<Vec<(Node, Node)>> {
    let pairs = children.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone()));
    let is_merge = |(key, _): &(Node, Node)| matches!(key.content(), Content::Text(key) if &**key == "<<");
    let (merges, mut entries): (Vec<_>, Vec<_>) = pairs.partition(is_merge);
    if merges.is_empty() {
        return Ok(entries);
    }
    let mut keys: HashSet<&str> = children.iter().step_by(2).map(|key| key.text("a key")).collect::<Result<_>>()?;
    for (_, merged) in &merges {
        let maps = if let Content::List(maps) = merged.content() { maps } else { std::slice::from_ref(merged) };
        for map in maps {
            let Content::Map(inherited) = map.content() else { return Err(map.expected("a map to merge")) };
            for (key, value) in inherited {
                if keys.insert(key.text("a key")?) {
                    entries.push((key.clone(), value.clone()));
                }
            }
        }
    }
    Ok(entries)
}
