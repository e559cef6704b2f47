//! Defaults: for the target, united across plug-ins, and checked against the option's limits.

use std::collections::HashSet;

use super::Lowering;
use crate::diagnostic::{Result, quoted};
use crate::import::document::Declaration;
use crate::import::model::{Field, Type, Value};
use crate::import::yaml::{Content, Keys, Node};

impl<'a> Lowering<'a> {
    pub(super) fn set_default(&mut self, field: &mut Field, declaration: &'a Declaration) -> Result<()> {
        let for_target = match &declaration.target_defaults {
            Some(by_target) => self.for_target(by_target, field, !declaration.defaults.is_empty())?,
            None => None,
        };
        let mut written = Vec::from_iter(for_target);
        for node in declaration.defaults.iter().filter(|_| for_target.is_none()) {
            // Some of ArkCompiler's releases put the map of targets under `default` itself.
            let is_by_target = matches!(node.content(), Content::Map(_));
            written.extend(if is_by_target { self.for_target(node, field, false)? } else { Some(node) });
        }
        field.default = self.unite(&written, field)?;
        let is_limited =
            matches!(field.ty, Type::Choice(_)) || field.range.is_some() || !field.possible_numbers.is_empty();
        field.is_optional = is_limited && !field.is_list && field.default.is_empty();
        Ok(())
    }

    /// Checks every entry, so that a fault does not wait for the target that has it.
    fn for_target(&mut self, by_target: &'a Node, field: &Field, has_fallback: bool) -> Result<Option<&'a Node>> {
        let (mut own, mut common) = (None, None);
        for (target, value) in Keys::of(by_target, "a map from targets to defaults", self.notes)?.into_entries() {
            self.unite(&[value], field)?;
            let target = target.text("a target")?;
            if self.settings.target.as_deref() == Some(target) {
                own = Some(value);
            }
            if target == "default" {
                common = Some(value);
            }
        }
        if common.is_none() && !has_fallback {
            return Err(by_target.diagnostic("the defaults by target need a `default` entry, for all other targets"));
        }
        self.is_target_known |= own.is_some();
        Ok(own.or(common))
    }

    /// A later file adds its new items to a list, and must agree on any other value.
    fn unite(&mut self, written: &[&Node], field: &Field) -> Result<Vec<Value>> {
        let (mut values, mut earlier_items) = (Vec::new(), HashSet::new());
        for (index, node) in written.iter().enumerate() {
            if field.is_list {
                let items = node.list("a list as the default of `arg_list_t`, such as `[]`")?;
                let texts = items.iter().map(|item| item.text("an item of text")).collect::<Result<Vec<_>>>()?;
                for (item, _) in items.iter().zip(&texts).filter(|&(_, text)| !earlier_items.contains(text)) {
                    values.extend(self.value(item, field)?);
                }
                earlier_items.extend(texts);
            } else if index == 0 {
                values.extend(self.value(node, field)?);
            } else if self.value(node, field)?.as_ref() != values.first() {
                let (name, first) = (quoted(&field.name.text), written[0].place());
                let fault = format!("the `default` of {name} is not the one at {first}");
                return Err(node.diagnostic(format!("{fault}; a plug-in must agree with its module")));
            }
        }
        Ok(values)
    }

    /// `None` for a default that stands for no choice.
    fn value(&mut self, node: &Node, field: &Field) -> Result<Option<Value>> {
        let text = node.text("a single value as the default")?;
        let outside = |limit: &str| {
            format!("the default {} is outside the `{limit}` of {}", quoted(text), quoted(&field.name.text))
        };
        Ok(Some(match &field.ty {
            Type::Bool | Type::Compound(_) => Value::Bool(node.boolean()?),
            Type::Text => Value::Text(text.to_owned()),
            Type::Number(ty) => {
                let number = ty.value(node)?;
                self.budget.spend(field.possible_numbers.len(), node.place())?;
                if field.range.is_some_and(|[low, high]| number < low || high < number) {
                    return Err(node.diagnostic(outside("range")));
                }
                if !field.possible_numbers.is_empty() && !field.possible_numbers.contains(&number) {
                    return Err(node.diagnostic(outside("possible_values")));
                }
                Value::Number(number)
            }
            Type::Choice(choices) => {
                match self.choices.variant(choices, text) {
                    Some(variant) => Value::Choice { ty: choices.ident.clone(), variant: variant.ident.clone() },
                    None if matches!(text, "" | "none") => {
                        let outcome = if field.is_list { "it is left out" } else { "the field is an `Option`" };
                        self.notes.add(node.diagnostic(format!(
                            "{}; it stands for no value, so {outcome}",
                            outside("possible_values")
                        )));
                        return Ok(None);
                    }
                    None => return Err(node.diagnostic(outside("possible_values"))),
                }
            }
        }))
    }
}
