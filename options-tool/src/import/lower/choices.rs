//! `possible_values`: enums for text, shared where the YAML shares a list, and plain lists for integers.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use proc_macro2::Ident;

use super::Lowering;
use crate::diagnostic::{Result, quoted};
use crate::import::document::Declaration;
use crate::import::identifier::Scope;
use crate::import::limits::{DEEPEST, VALUE_SIZE};
use crate::import::model::{Enum, Field, Number, Type, Variant};
use crate::import::yaml::{Content, Keys, Node};

const WHAT: &str = "a list of possible values, a map of groups or `$other-option`";

pub(super) struct Choices<'a> {
    /// What `$other-option` can name, deprecated options included.
    declarations: HashMap<String, &'a Declaration>,
    enums: Vec<Rc<Enum>>,
    /// By the identities of the lists that were united.
    shared: HashMap<Vec<usize>, Rc<Enum>>,
    /// By an enum's identifier: the position of each choice among its variants.
    positions: HashMap<Ident, HashMap<&'a str, usize>>,
}

/// A list or a map of groups, and the option that has it.
struct ChoiceList<'a, 'n> {
    node: &'a Node,
    owner: &'n str,
}

impl<'a> Choices<'a> {
    pub(super) fn among(options: &'a [Declaration]) -> Self {
        let mut declarations = HashMap::new();
        for option in options {
            let name = &option.name.text;
            declarations.extend(option.children().iter().map(|child| (format!("{name}.{}", child.name.text), child)));
            declarations.insert(name.clone(), option);
        }
        Self { declarations, enums: Vec::new(), shared: HashMap::new(), positions: HashMap::new() }
    }

    pub(super) fn variant<'e>(&self, choices: &'e Enum, name: &str) -> Option<&'e Variant> {
        Some(&choices.variants[*self.positions.get(&choices.ident)?.get(name)?])
    }

    pub(super) fn into_enums(self) -> Vec<Rc<Enum>> {
        self.enums
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn set_possible_values(
        &mut self,
        field: &mut Field,
        declaration: &'a Declaration,
        name: &str,
    ) -> Result<()> {
        let mut lists = Vec::new();
        self.gather(declaration, name, 0, &mut lists)?;
        match field.ty {
            _ if lists.is_empty() => self.note_ignored(
                &declaration.possible_values,
                "possible_values",
                "an option for which it lists nothing",
            ),
            Type::Text => field.ty = Type::Choice(self.enum_of(&lists)?),
            Type::Number(ty) if ty.bounds.is_some() => {
                let mut seen = HashSet::new();
                for ChoiceList { node, .. } in lists {
                    self.budget.spend(node.size(), &field.name.place)?;
                    for item in node.list("a list of integers")? {
                        if let number @ Number::Integer(integer) = ty.value(item)?
                            && seen.insert(integer)
                        {
                            field.possible_numbers.push(number);
                        }
                    }
                }
            }
            _ => self.note_ignored(
                &declaration.possible_values,
                "possible_values",
                "an option that is neither text nor an integer",
            ),
        }
        Ok(())
    }

    /// Collects the lists that an option unites, following `$other-option`.
    fn gather<'n>(
        &mut self,
        declaration: &'a Declaration,
        owner: &'n str,
        depth: usize,
        lists: &mut Vec<ChoiceList<'a, 'n>>,
    ) -> Result<()>
    where
        'a: 'n,
    {
        for node in &declaration.possible_values {
            self.budget.spend(VALUE_SIZE, node.place())?;
            match node.content() {
                Content::Text(reference) => {
                    let name = reference.strip_prefix('$').ok_or_else(|| node.expected(WHAT))?;
                    let other = self.choices.declarations.get(name).filter(|other| !other.possible_values.is_empty());
                    let Some(&other) = other else {
                        return Err(
                            node.diagnostic(format!("{} names no option with `possible_values`", quoted(reference)))
                        );
                    };
                    if depth == DEEPEST {
                        let fault = format!("leads in a circle, or past the limit of {DEEPEST} references");
                        return Err(node.diagnostic(format!("{} {fault}", quoted(reference))));
                    }
                    self.gather(other, name, depth + 1, lists)?;
                }
                Content::List(items) if items.is_empty() => {}
                Content::Map(groups) if groups.is_empty() => {}
                _ => lists.push(ChoiceList { node, owner }),
            }
        }
        Ok(())
    }

    fn enum_of(&mut self, lists: &[ChoiceList<'a, '_>]) -> Result<Rc<Enum>> {
        let identities: Vec<usize> = lists.iter().map(|list| list.node.identity()).collect();
        if let Some(shared) = self.choices.shared.get(&identities) {
            return Ok(Rc::clone(shared));
        }
        let mut variants = Variants { list: Vec::new(), positions: HashMap::new(), idents: Scope::of_variants() };
        for &ChoiceList { node, .. } in lists {
            self.budget.spend(node.size(), node.place())?;
            if let Content::List(items) = node.content() {
                variants.add_all(items)?;
                continue;
            }
            for (group, members) in Keys::of(node, WHAT, self.notes)?.into_entries() {
                let position = variants.add(group)?;
                let members = variants.add_all(members.list("a list of the group's members")?)?;
                variants.list[position].members.extend(members);
            }
        }
        let ChoiceList { node, owner } = lists[0];
        // An anchor's name fits all who share it, unless a plug-in has added to this option's copy.
        let name = node.alias().filter(|_| lists.len() == 1).unwrap_or(owner);
        let ident =
            self.types.claim(&if self.types.is_free(name) { name.to_owned() } else { format!("{name}-choice") });
        let new = Rc::new(Enum { ident, description: format!("The choices of `--{owner}`."), variants: variants.list });
        self.choices.positions.insert(new.ident.clone(), variants.positions);
        self.choices.shared.insert(identities, Rc::clone(&new));
        self.choices.enums.push(Rc::clone(&new));
        Ok(new)
    }
}

struct Variants<'a> {
    list: Vec<Variant>,
    positions: HashMap<&'a str, usize>,
    idents: Scope,
}

impl<'a> Variants<'a> {
    /// Returns its position. A choice may be listed again, by another group or by a plug-in.
    fn add(&mut self, node: &'a Node) -> Result<usize> {
        let name = node.text("a possible value")?;
        if name.trim() != name {
            return Err(node.diagnostic(format!(
                "the choice {} cannot be typed, as spaces around a choice are ignored",
                quoted(name)
            )));
        }
        Ok(*self.positions.entry(name).or_insert_with(|| {
            let ident = self.idents.claim(if name.is_empty() { "empty" } else { name });
            self.list.push(Variant { ident, name: name.to_owned(), members: Vec::new() });
            self.list.len() - 1
        }))
    }

    /// Returns their names.
    fn add_all(&mut self, nodes: &'a [Node]) -> Result<Vec<String>> {
        nodes.iter().map(|node| self.add(node).map(|position| self.list[position].name.clone())).collect()
    }
}
