//! The options that the caller marks, by name or by tag.

use std::collections::BTreeSet;

use options_core::__private::suggest;

use crate::diagnostic::quoted;
use crate::import::model::{Field, Type};

#[derive(Clone, Debug, Default)]
pub(in crate::import) struct Selection {
    pub(in crate::import) names: BTreeSet<String>,
    pub(in crate::import) tags: BTreeSet<String>,
}

impl Selection {
    pub(super) fn includes(&self, full_name: &str, tags: &[&str]) -> bool {
        self.names.contains(full_name) || tags.iter().any(|&tag| self.tags.contains(tag))
    }

    /// Refuses a name or a tag that selects nothing. `key` is the attribute that the selection gives.
    pub(super) fn check<'f>(&self, key: &str, fields: impl Iterator<Item = &'f Field>) -> Result<(), String> {
        if self.names.is_empty() && self.tags.is_empty() {
            return Ok(());
        }
        let (mut names, mut tags) = (BTreeSet::new(), BTreeSet::new());
        for field in fields {
            names.insert(field.name.text.clone());
            tags.extend(field.tags.iter().cloned());
            if let Type::Compound(compound) = &field.ty {
                for child in &compound.fields {
                    names.insert(format!("{}.{}", field.name.text, child.name.text));
                    tags.extend(child.tags.iter().cloned());
                }
            }
        }
        for (what, wanted, known) in [("name", &self.names, names), ("tag", &self.tags, tags)] {
            if let Some(unknown) = wanted.difference(&known).next() {
                let nearest = suggest(unknown.as_bytes(), known.iter().map(String::as_str));
                let advice = nearest.first().map(|it| format!("; did you mean {}?", quoted(it))).unwrap_or_default();
                return Err(format!("no option has the {what} {}, which is to be `{key}`{advice}", quoted(unknown)));
            }
        }
        Ok(())
    }
}
