//! Reads a map so that no entry is dropped in silence.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::{Content, Node};
use crate::diagnostic::{Result, quoted};
use crate::import::place::Notes;

/// The entries of a map that have not been taken yet.
pub(in crate::import) struct Keys<'a> {
    map: &'a Node,
    what: &'static str,
    entries: Vec<(&'a Node, &'a str, &'a Node)>,
}

impl<'a> Keys<'a> {
    /// `what` is what the map stands for, such as "an option".
    ///
    /// Of a repeated key the last counts, as in ArkCompiler. A second `name` or list of declarations is
    /// an error, because whole declarations would be lost.
    pub(in crate::import) fn of(map: &'a Node, what: &'static str, notes: &mut Notes) -> Result<Self> {
        let Content::Map(written) = map.content() else { return Err(map.expected(what)) };
        let mut entries: Vec<(&Node, &str, &Node)> = Vec::with_capacity(written.len());
        let mut positions = HashMap::with_capacity(written.len());
        for (key, value) in written {
            let name = key.text("a key")?;
            match positions.entry(name) {
                Entry::Vacant(free) => {
                    free.insert(entries.len());
                    entries.push((key, name, value));
                }
                Entry::Occupied(taken) => {
                    let (earlier, ..) = std::mem::replace(&mut entries[*taken.get()], (key, name, value));
                    let repeated = format!("the key {} is also on line {}", quoted(name), earlier.place().line);
                    match name {
                        "name" => {
                            return Err(key.diagnostic(format!("{repeated}; start each entry of a list with `- `")));
                        }
                        "options" | "sub_options" | "events" | "fields" => {
                            return Err(key.diagnostic(format!("{repeated}; join the two lists")));
                        }
                        _ => notes.add(key.diagnostic(format!("{repeated}; the last one counts"))),
                    }
                }
            }
        }
        Ok(Self { map, what, entries })
    }

    pub(in crate::import) fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|&(_, key, _)| key == name)
    }

    /// A key without a value counts as absent.
    pub(in crate::import) fn take(&mut self, name: &str) -> Option<Node> {
        let (.., value) = self.entries.remove(self.entries.iter().position(|&(_, key, _)| key == name)?);
        (*value.content() != Content::Null).then(|| value.clone())
    }

    pub(in crate::import) fn require(&mut self, name: &str) -> Result<Node> {
        self.take(name).ok_or_else(|| self.map.diagnostic(format!("{} needs a `{name}`", self.what)))
    }

    /// For a map whose keys are data.
    pub(in crate::import) fn into_entries(self) -> impl Iterator<Item = (&'a Node, &'a Node)> {
        self.entries.into_iter().map(|(key, _, value)| (key, value))
    }

    pub(in crate::import) fn note_the_rest(self, notes: &mut Notes) {
        for (key, name, _) in self.entries {
            notes.add(key.diagnostic(format!("the unknown key {} is ignored", quoted(name))));
        }
    }
}
