//! Gathers the options of the plan from the tables of all structs.

use super::{Plan, Spelled};
use crate::table::{Attributes, Member, OptionRef, Role, Scope};
use crate::value::Shape;

impl Plan {
    /// It has no rules yet.
    pub(in crate::schema) fn new(root: Scope<'_>) -> Self {
        let mut plan = Self::default();
        plan.visit(root, None, &mut Vec::new());
        plan
    }

    /// `holder` is the id of the innermost family or compound around the table, and `path` has the groups that lead to it.
    fn visit(&mut self, scope: Scope<'_>, holder: Option<u32>, path: &mut Vec<usize>) {
        for member in scope.members(scope.table.planned.iter().map(|row| u16::from_le_bytes(*row))) {
            match member {
                Member::Option(row) => self.add_option(scope.option_in(row), holder),
                Member::Group(index, group) => {
                    let own = scope.holder_of_group(group).filter(|own| own.value_type().shape != Shape::Ordered);
                    if let Some(compound) = own.filter(|own| own.value_type().is_compound()) {
                        self.compounds.push((compound, scope.enter(group).ids()));
                    }
                    path.push(index);
                    self.visit(scope.enter(group), own.map(|own| own.id()).or(holder), path);
                    path.pop();
                }
            }
        }
        if scope.table.is_validated {
            self.validated.push(path.as_slice().into());
        }
    }

    fn add_option(&mut self, option: OptionRef, holder: Option<u32>) {
        let attributes @ &Attributes { role, short, spellings, variable, .. } = option.attributes;
        if let Some(short) = short {
            self.shorts.push(short as u8, (short, option));
        }
        spellings.iter().for_each(|text| self.spellings.push((text, Spelled::Option(option))));
        if role == Role::Remainder {
            self.remainder = Some(option);
        }
        if attributes.takes_unknown {
            self.takers.push((holder, option));
        }
        let is_checked = option.has_value() && (attributes.is_validated || attributes.has_computed_default);
        for (list, belongs) in [
            (&mut self.positionals, role == Role::Positional),
            (&mut self.with_variables, variable.is_some()),
            (&mut self.outputs, attributes.is_output),
            (&mut self.bare_words, attributes.is_bare_word),
            (&mut self.checked, is_checked),
        ] {
            list.extend(belongs.then_some(option));
        }
    }
}
