//! One option: its type, and the keys that go with that type.

use std::collections::HashSet;

use proc_macro2::Ident;

use super::{Lowering, number};
use crate::diagnostic::{Result, quoted};
use crate::import::document::{Declaration, read_description, read_each};
use crate::import::model::{Field, Type};
use crate::import::yaml::Node;

impl<'a> Lowering<'a> {
    /// A sub-option's `full_name` starts with its parent's.
    pub(super) fn field(&mut self, declaration: &'a Declaration, full_name: &str, ident: Ident) -> Result<Field> {
        let (ty, is_list) = self.type_of(declaration, full_name)?;
        let mut tags = read_each(declaration.tags.as_ref(), "a list of tags", |tag| tag.text("a tag"))?;
        let mut seen = HashSet::new();
        tags.retain(|&tag| seen.insert(tag));
        let mut field = Field {
            ident,
            name: declaration.name.clone(),
            help: read_description(declaration.description.as_ref())?,
            ty,
            is_list,
            is_optional: false,
            default: Vec::new(),
            range: None,
            recommended: None,
            possible_numbers: Vec::new(),
            delimiter: None,
            has_hyphen_values: false,
            is_per_function: self.settings.per_function.includes(full_name, &tags),
            is_untracked: self.settings.untracked.includes(full_name, &tags),
            tags: tags.into_iter().map(str::to_owned).collect(),
        };
        field.has_hyphen_values = !field.is_switch() && self.unmet_hyphen_values.remove(full_name);
        self.set_ranges(&mut field, declaration)?;
        self.set_possible_values(&mut field, declaration, full_name)?;
        self.set_delimiter(&mut field, declaration)?;
        self.keep_choices_whole(&mut field);
        self.set_default(&mut field, declaration)?;
        if full_name == "help" {
            let note = "this option replaces the built-in `--help`, so the program must act on it";
            self.notes.add(field.name.place.diagnostic(note));
        }
        Ok(field)
    }

    /// The type of a value, and whether the option holds a list of them.
    fn type_of(&mut self, declaration: &'a Declaration, name: &str) -> Result<(Type, bool)> {
        let written = declaration.ty.as_ref().map(|node| Ok((node, node.text("a type")?))).transpose()?;
        match (written, declaration.sub_options.is_some()) {
            (None | Some((_, "bool")), true) => Ok((Type::Compound(self.compound(declaration, name)?), false)),
            (Some((node, _)), true) => {
                Err(node.diagnostic("an option with `sub_options` is on or off; remove its `type`"))
            }
            (None, false) => {
                Err(declaration.name.place.diagnostic(format!("{} needs a `type` or `sub_options`", quoted(name))))
            }
            (Some((_, "bool")), false) => Ok((Type::Bool, false)),
            (Some((_, "std::string")), false) => Ok((Type::Text, false)),
            (Some((_, "arg_list_t")), false) => Ok((Type::Text, true)),
            (Some((node, other)), false) => match number::TYPES.iter().find(|ty| ty.cpp == other) {
                Some(ty) => Ok((Type::Number(ty), false)),
                None => {
                    let (other, numbers) = (quoted(other), number::TYPES.each_ref().map(|ty| ty.cpp).join(", "));
                    Err(node
                        .diagnostic(format!("unknown type {other}; write bool, {numbers}, std::string or arg_list_t")))
                }
            },
        }
    }

    fn set_ranges(&mut self, field: &mut Field, declaration: &Declaration) -> Result<()> {
        let Type::Number(ty) = field.ty else {
            self.note_ignored(&declaration.range, "range", "an option that is no number");
            self.note_ignored(&declaration.recommended, "recommended_values", "an option that is no number");
            return Ok(());
        };
        field.range = declaration.range.as_ref().map(|range| ty.range(range)).transpose()?;
        // ArkCompiler never reads this key, so a file that it builds may have anything here.
        if let Some(recommended) = &declaration.recommended {
            match ty.range(recommended) {
                Ok(range) => field.recommended = Some(range),
                Err(fault) => {
                    self.notes
                        .add(recommended.diagnostic(format!("`recommended_values` is ignored: {}", fault.message())));
                }
            }
        }
        Ok(())
    }

    fn set_delimiter(&mut self, field: &mut Field, declaration: &Declaration) -> Result<()> {
        const WHAT: &str = "a delimiter: one ASCII character other than `\"`";
        match &declaration.delimiter {
            Some(node) if field.is_list => match *node.text(WHAT)?.as_bytes() {
                [delimiter] if delimiter != b'"' => field.delimiter = Some(delimiter.into()),
                _ => return Err(node.expected(WHAT)),
            },
            other => self.note_ignored(other, "delimiter", "an option that is no list"),
        }
        Ok(())
    }

    /// Without a delimiter ArkCompiler never splits a list, but the library splits one of choices at `,`.
    fn keep_choices_whole(&mut self, field: &mut Field) {
        let Type::Choice(choices) = &field.ty else { return };
        if field.is_list && field.delimiter.is_none() && choices.punctuation.contains(&',') {
            field.delimiter = ";:|/&%#!".chars().find(|delimiter| !choices.punctuation.contains(delimiter));
            let outcome = match field.delimiter {
                Some(delimiter) => format!("the list splits at `{delimiter}`"),
                None => "it must be typed in double quotes".to_owned(),
            };
            let note = format!("a choice of {} has a comma, so {outcome}", quoted(&field.name.text));
            self.notes.add(field.name.place.diagnostic(note));
        }
    }

    pub(super) fn note_ignored<'n>(&mut self, values: impl IntoIterator<Item = &'n Node>, key: &str, owner: &str) {
        for value in values {
            self.notes.add(value.diagnostic(format!("`{key}` is ignored on {owner}")));
        }
    }
}
