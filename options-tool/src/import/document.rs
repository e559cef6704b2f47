//! A file's declarations, as written. Values are checked later, once plug-ins have added theirs.

use std::collections::HashMap;

use options_table::name::{self, Untypable};

use super::place::{Notes, Place};
use super::yaml::{Keys, Node};
use crate::diagnostic::{Result, quoted};

pub(super) struct Document {
    pub(super) place: Place,
    pub(super) module_name: Option<Node>,
    pub(super) description: String,
    pub(super) options: Vec<Declaration>,
    pub(super) events: Vec<EventDeclaration>,
    /// Names and descriptions.
    pub(super) tags: Vec<(Node, Node)>,
}

/// An option or a sub-option.
pub(super) struct Declaration {
    pub(super) name: Name,
    pub(super) ty: Option<Node>,
    pub(super) description: Option<Node>,
    pub(super) target_defaults: Option<Node>,
    pub(super) range: Option<Node>,
    pub(super) recommended: Option<Node>,
    pub(super) delimiter: Option<Node>,
    pub(super) tags: Option<Node>,
    pub(super) deprecated: Option<Node>,
    pub(super) sub_options: Option<SubOptions>,
    // These three have an entry for each file that gives the key.
    pub(super) defaults: Vec<Node>,
    pub(super) possible_values: Vec<Node>,
    pub(super) languages: Vec<Node>,
}

pub(super) struct SubOptions {
    pub(super) written: Node,
    pub(super) declarations: Vec<Declaration>,
}

pub(super) struct EventDeclaration {
    pub(super) name: Name,
    pub(super) description: String,
    /// Names and types.
    pub(super) fields: Vec<(Name, Node)>,
}

/// A name that a command line can hold.
#[derive(Clone)]
pub(super) struct Name {
    pub(super) text: String,
    pub(super) place: Place,
}

impl Document {
    pub(super) fn read(root: &Node, notes: &mut Notes) -> Result<Self> {
        let mut keys = Keys::of(root, "a map with a list of `options`", notes)?;
        if !keys.has("options") && !keys.has("events") {
            return Err(root.diagnostic("the file has no list of `options`"));
        }
        let (mut module_name, mut description) = (None, String::new());
        if let Some(module) = keys.take("module") {
            let mut keys = Keys::of(&module, "a map with the module's `name`", notes)?;
            module_name = keys.take("name");
            description = read_description(keys.take("description").as_ref())?;
            // It is C++'s. In Rust, whoever includes the module names it.
            keys.take("namespace");
            keys.note_the_rest(notes);
        }
        let options = Declaration::read_all(keys.take("options").as_ref(), notes)?;
        let events =
            read_each(keys.take("events").as_ref(), "a list of events", |event| EventDeclaration::read(event, notes))?;
        let mut tags = Vec::new();
        if let Some(described) = keys.take("tags") {
            let entries = Keys::of(&described, "a map from tags to their descriptions", notes)?.into_entries();
            tags.extend(entries.map(|(tag, description)| (tag.clone(), description.clone())));
        }
        keys.note_the_rest(notes);
        Ok(Self { place: root.place().clone(), module_name, description, options, events, tags })
    }
}

impl Declaration {
    fn read_all(list: Option<&Node>, notes: &mut Notes) -> Result<Vec<Self>> {
        let options = read_each(list, "a list of options", |option| Self::read(option, notes))?;
        Name::check_distinct(options.iter().map(|option| &option.name), "option")?;
        Ok(options)
    }

    fn read(node: &Node, notes: &mut Notes) -> Result<Self> {
        let mut keys = Keys::of(node, "an option", notes)?;
        let name = Name::read(&keys.require("name")?)?;
        let sub_options = match keys.take("sub_options") {
            Some(written) => Some(SubOptions { declarations: Self::read_all(Some(&written), notes)?, written }),
            None => None,
        };
        let declaration = Self {
            name,
            ty: keys.take("type"),
            description: keys.take("description"),
            target_defaults: keys.take("default_target_specific"),
            range: keys.take("range"),
            recommended: keys.take("recommended_values"),
            delimiter: keys.take("delimiter"),
            tags: keys.take("tags"),
            deprecated: keys.take("deprecated"),
            sub_options,
            defaults: Vec::from_iter(keys.take("default")),
            possible_values: Vec::from_iter(keys.take("possible_values")),
            languages: Vec::from_iter(keys.take("lang")),
        };
        // Neither changes what ArkCompiler accepts.
        keys.take("enum");
        keys.take("optional");
        keys.note_the_rest(notes);
        Ok(declaration)
    }

    pub(super) fn children(&self) -> &[Self] {
        self.sub_options.as_ref().map_or(&[], |sub_options| &sub_options.declarations)
    }
}

impl EventDeclaration {
    fn read(node: &Node, notes: &mut Notes) -> Result<Self> {
        let mut keys = Keys::of(node, "an event", notes)?;
        let name = Name::read(&keys.require("name")?)?;
        let description = read_description(keys.take("description").as_ref())?;
        let fields = read_each(keys.take("fields").as_ref(), "a list of fields", |field| {
            let mut keys = Keys::of(field, "an event's field", notes)?;
            let field = (Name::read(&keys.require("name")?)?, keys.require("type")?);
            keys.note_the_rest(notes);
            Ok(field)
        })?;
        Name::check_distinct(fields.iter().map(|(name, _)| name), "field")?;
        keys.note_the_rest(notes);
        Ok(Self { name, description, fields })
    }
}

impl Name {
    pub(super) fn read(node: &Node) -> Result<Self> {
        Self::new(node.text("a name")?.to_owned(), node.place())
    }

    /// Refuses what the derive would.
    pub(super) fn new(text: String, place: &Place) -> Result<Self> {
        let fault = match name::check(&text) {
            Ok(()) => return Ok(Self { text, place: place.clone() }),
            Err(Untypable::Empty) => "is empty".to_owned(),
            Err(Untypable::Signed(_)) => format!("cannot start with `{}`; the syntax adds that", &text[..1]),
            Err(Untypable::Separator(found)) => format!("cannot hold {found:?}; use `-` between words"),
            Err(Untypable::TooLong) => format!("is over the limit of {} bytes", name::LONGEST),
        };
        Err(place.diagnostic(format!("the name {} {fault}", quoted(&text))))
    }

    pub(super) fn check_distinct<'a>(names: impl Iterator<Item = &'a Self>, what: &str) -> Result<()> {
        let mut places = HashMap::new();
        for Self { text, place } in names {
            if let Some(first) = places.insert(text, place) {
                return Err(place.diagnostic(format!("the {what} {} is already declared at {first}", quoted(text))));
            }
        }
        Ok(())
    }
}

pub(super) fn read_description(node: Option<&Node>) -> Result<String> {
    Ok(node.map_or(Ok(""), |node| node.text("the text of a description"))?.trim().to_owned())
}

pub(super) fn read_each<'a, T>(
    list: Option<&'a Node>,
    what: &str,
    read: impl FnMut(&'a Node) -> Result<T>,
) -> Result<Vec<T>> {
    list.map_or(Ok(&[][..]), |list| list.list(what))?.iter().map(read).collect()
}
