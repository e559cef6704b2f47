//! The descriptions of tags.

use std::collections::HashMap;

use crate::diagnostic::{Result, quoted};
use crate::import::document::read_description;
use crate::import::model::Field;
use crate::import::place::Notes;
use crate::import::yaml::{Content, Node};

/// Once a struct describes any tag, the derive wants all that its fields have.
pub(super) fn describe(written: &[(Node, Node)], fields: &[Field], notes: &mut Notes) -> Result<Vec<(String, String)>> {
    let (mut tags, mut positions) = (Vec::<(String, String)>::new(), HashMap::new());
    for (tag, description) in written {
        let name = tag.text("a tag")?;
        let description = read_description(Some(description).filter(|node| *node.content() != Content::Null))?;
        match tags.get(*positions.entry(name).or_insert(tags.len())) {
            None => tags.push((name.to_owned(), description)),
            Some((_, first)) if *first == description => {}
            Some(_) => {
                notes.add(tag.diagnostic(format!("the tag {} keeps the description of an earlier file", quoted(name))))
            }
        }
    }
    for field in fields.iter().filter(|_| !written.is_empty()) {
        for name in &field.tags {
            if *positions.entry(name).or_insert(tags.len()) == tags.len() {
                notes.add(
                    field.name.place.diagnostic(format!("the tag {} has no description under `tags`", quoted(name))),
                );
                tags.push((name.clone(), String::new()));
            }
        }
    }
    Ok(tags)
}
