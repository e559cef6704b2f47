//! Which option of the new version each old one has become, and the changes found so far.

use std::collections::HashMap;
use std::fmt::Display;

use options_table::name::{alike, folded};
use serde_json::Value;

use super::Change;
use super::description::{Choice, Declaration, Description, Role};
use super::value_type::Type;
use crate::diagnostic::quoted;

pub(super) struct Comparison<'d> {
    pub(super) old: &'d Description,
    pub(super) new: &'d Description,
    pub(super) old_names: Names<'d>,
    pub(super) new_names: Names<'d>,
    /// By an old option's name.
    successors: HashMap<&'d str, &'d Declaration>,
    /// By a new option's name.
    predecessors: HashMap<&'d str, &'d Declaration>,
    changes: Vec<Change>,
}

impl<'d> Comparison<'d> {
    pub(super) fn new(old: &'d Description, new: &'d Description) -> Self {
        let (old_names, new_names) = (Names::of(old), Names::of(new));
        let (mut successors, mut predecessors) = (HashMap::new(), HashMap::new());
        for option in old.all() {
            let namesake = || new.all().find(|it| it.role != Role::Named && it.name == option.name);
            let positional = (option.role != Role::Named).then(namesake).flatten();
            if let Some(successor) = positional.or_else(|| new_names.find(&option.name)).or_else(namesake) {
                successors.insert(&*option.name, successor);
                predecessors.insert(&*successor.name, option);
            }
        }
        Self { old, new, old_names, new_names, successors, predecessors, changes: Vec::new() }
    }

    pub(super) fn successor(&self, old_name: &str) -> Option<&'d Declaration> {
        self.successors.get(old_name).copied()
    }

    pub(super) fn predecessor(&self, new_name: &str) -> Option<&'d Declaration> {
        self.predecessors.get(new_name).copied()
    }

    pub(super) fn existed(&self, new_name: &str) -> bool {
        self.predecessors.contains_key(new_name)
    }

    /// The choice that a word now means.
    pub(super) fn choice(&self, option: &'d Declaration, word: &str) -> Option<&'d Choice> {
        let find = |is_match: &dyn Fn(&str) -> bool| option.choices.iter().find(|it| it.names().any(is_match));
        find(&|name| name == word)
            .or_else(|| find(&|name| !self.new.is_exact() && alike(name.as_bytes(), word.as_bytes())))
    }

    /// An old value as the new version would write it.
    pub(super) fn translate(&self, value: &Value, successor: &'d Declaration) -> Value {
        let each = |value| self.translate(value, successor);
        match value {
            Value::String(word) => self.choice(successor, word).map_or(&**word, |choice| &choice.name).into(),
            Value::Array(items) => {
                let mut items: Vec<Value> = items.iter().map(each).collect();
                if Type::of(successor).container == "FlagSet<" {
                    items.sort_by_key(|item| successor.choices.iter().position(|choice| *item == *choice.name));
                }
                items.into()
            }
            Value::Object(entries) => entries.iter().map(|(key, value)| (key.clone(), each(value))).collect(),
            _ => value.clone(),
        }
    }

    /// `what` ends a sentence that starts with the name.
    pub(super) fn report(&mut self, is_breaking: bool, name: &str, what: impl Display) {
        self.note(is_breaking, format!("{} {what}", quoted(name)));
    }

    pub(super) fn note(&mut self, is_breaking: bool, text: String) {
        self.changes.push(Change { is_breaking, text });
    }

    pub(super) fn into_changes(mut self) -> Vec<Change> {
        self.changes.sort_by_key(|change| !change.is_breaking);
        self.changes
    }
}

/// The names that one version reads.
pub(super) struct Names<'d> {
    exact: HashMap<&'d str, &'d Declaration>,
    /// `None` where two options have names that are alike.
    alike: HashMap<String, Option<&'d Declaration>>,
}

impl<'d> Names<'d> {
    fn of(description: &'d Description) -> Self {
        let mut names = Self { exact: HashMap::new(), alike: HashMap::new() };
        for option in description.all().filter(|option| option.role == Role::Named) {
            for name in option.names() {
                names.exact.insert(name, option);
                if !description.is_exact() {
                    let known = names.alike.entry(folded(name)).or_insert(Some(option));
                    known.take_if(|known| known.name != option.name);
                }
            }
        }
        names
    }

    /// A description lists the other names of a compound or a family once, and not again for each member.
    pub(super) fn find(&self, name: &str) -> Option<&'d Declaration> {
        let listed = |name: &str| self.exact.get(name).copied().or_else(|| *self.alike.get(&folded(name))?);
        listed(name).or_else(|| {
            let (mut path, mut rest) = (String::new(), name);
            while let Some((part, tail)) = rest.split_once('.').filter(|_| path.len() <= LONGEST_PATH) {
                path.push_str(part);
                path = format!("{}.", listed(&path).map_or(&path, |holder| &holder.name));
                rest = tail;
            }
            listed(&(path + rest))
        })
    }
}

/// Far above any declared name. It keeps a damaged file from taking quadratic time.
const LONGEST_PATH: usize = 4096;
