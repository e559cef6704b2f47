//! Structs that several sets of a registry flatten. The first is the original, which has the options.
//!
//! In the registry's table a copy has no options, so reading and help never meet it. Its fields only follow those of
//! the original, and rules that lead into it are led on to the original.

use crate::table::fields::Fields;
use crate::table::{OptionRef, Scope, Table};
use crate::value::slot::Slot;

/// The groups that lead to a struct.
pub(crate) type GroupPath = Box<[usize]>;

#[derive(Clone)]
pub(crate) struct StructCopy {
    pub(crate) path: GroupPath,
    pub(crate) original: GroupPath,
    /// The struct's table as it is declared.
    pub(crate) table: &'static Table,
}

/// In the order that they were added. An original may hold earlier copies, but never a later one.
#[derive(Clone, Default)]
pub(crate) struct Copies(pub(crate) Vec<StructCopy>);

impl Copies {
    /// The option that a rule of the struct at `owner` names. If the field that the rule names is in a copy, the path to
    /// the struct with that field comes too.
    pub(crate) fn follow(
        &self,
        root: Scope<'_>,
        owner: &[usize],
        fields: &[u64],
    ) -> Option<(OptionRef, Option<GroupPath>)> {
        let scope_at =
            |path: &[usize]| path.iter().fold(root, |scope, &group| scope.enter(&scope.table.groups()[group]));
        if self.0.is_empty() {
            return Some((scope_at(owner).follow(fields)?, None));
        }
        let (last, outer) = fields.split_last()?;
        let (mut named, mut real) = (owner.to_vec(), owner.to_vec());
        for field in outer {
            let group = scope_at(&real).table.groups().iter().position(|group| group.field_key == *field)?;
            named.push(group);
            real.push(group);
            if let Some(copy) = self.0.iter().find(|copy| *copy.path == real) {
                real = copy.original.to_vec();
            }
        }
        Some((scope_at(&real).follow(&[*last])?, (named != real).then(|| named.into())))
    }

    /// The field of an original that this one follows, or else this one.
    pub(crate) fn original_of<'a>(&self, sets: &'a dyn Fields, field: &'a dyn Slot) -> &'a dyn Slot {
        self.0.iter().rfold(field, |field, StructCopy { path, original, table }| {
            let is_the_field = |option: &OptionRef| {
                let slot = sets.at(path).slot(table, option);
                std::ptr::addr_eq(slot, field) && size_of_val(slot) == size_of_val(field)
            };
            table.valued_options().find(is_the_field).map_or(field, |option| sets.at(original).slot(table, &option))
        })
    }

    /// Gives each original the values that differ in one of its copies from what that had `before`.
    pub(crate) fn adopt_changes(&self, sets: &mut dyn Fields, before: &dyn Fields, spare: &mut dyn Fields) {
        for StructCopy { path, original, table } in self.0.iter().rev() {
            for option in table.valued_options() {
                let [old, new] = [before, sets].map(|sets| sets.at(path).slot(table, &option).value());
                if !old.is_identical(&new) {
                    // Two fields of one struct cannot be borrowed at once, so the value goes by way of a third.
                    let spare = spare.descend(path).slot_mut(table, &option);
                    sets.descend(path).slot_mut(table, &option).swap(spare);
                    sets.descend(original).slot_mut(table, &option).swap(spare);
                }
            }
        }
    }
}
