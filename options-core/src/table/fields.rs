//! The accessors that the derive writes, and how the engine reaches an option through them.

use std::any::Any;
use std::fmt::Display;
use std::path::PathBuf;

use super::{OptionRef, Table};
use crate::value::ValueError;
use crate::value::limits::Limits;
use crate::value::slot::Slot;

/// A struct of options, with its type erased. The derive implements it.
///
/// Indices come from the struct's own table, so a method that is not overridden is never called.
pub trait Fields: Any {
    fn __slot(&self, _type: u16, _slot: u16) -> &dyn Slot {
        unreachable()
    }

    fn __slot_mut(&mut self, _type: u16, _slot: u16) -> &mut dyn Slot {
        unreachable()
    }

    fn __group(&self, _group: usize) -> &dyn Fields {
        unreachable()
    }

    fn __group_mut(&mut self, _group: usize) -> &mut dyn Fields {
        unreachable()
    }

    /// Stores the typed value of a `bare`, a preset or an `implies`.
    fn __assign(&mut self, _number: u32) {}

    /// Adds an entry to an ordered list.
    fn __append(&mut self, _variant: u16, _text: &[u8], _limits: Option<&Limits>) -> Result<(), ValueError> {
        unreachable()
    }

    fn __validate_field(&self, _row: u16) -> Result<(), String> {
        Ok(())
    }

    /// The path that the function of an `output` gives.
    fn __output(&self, _row: u16) -> Option<PathBuf> {
        None
    }

    fn __validate(&self) -> Result<(), String> {
        Ok(())
    }

    /// In a registry, gives each copy of a shared struct the values of its original.
    fn __update_copies(&mut self) {}

    /// In a registry, the id of the option whose values were loaded as plug-ins.
    fn __plug_in_option(&self) -> Option<u32> {
        None
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is no options struct",
    label = "this needs `#[derive(CompilerOptions)]`"
)]
pub trait Declared: Fields + Sized {
    const TABLE: &'static Table;

    /// The declared defaults, before any rule.
    fn __defaults() -> Self;

    #[inline]
    fn __as_fields(this: &Self) -> &dyn Fields {
        this
    }

    #[inline]
    fn __as_fields_mut(this: &mut Self) -> &mut dyn Fields {
        this
    }
}

pub fn boxed_defaults<T: Declared>() -> Box<dyn Fields> {
    Box::new(T::__defaults())
}

pub fn verdict(result: Result<(), impl Display>) -> Result<(), String> {
    result.map_err(|reason| reason.to_string())
}

/// Stands where generated code has no value to give. It has a type, so that no lint calls what follows dead.
#[cold]
pub fn unreachable<T>() -> T {
    unreachable!("a table and its accessors disagree")
}

impl dyn Fields {
    /// The struct that declares an option, and the option's row there.
    #[inline]
    pub(crate) fn owner_of(&self, table: &Table, mut id: u32) -> (&dyn Fields, u16) {
        let (mut fields, mut table) = (self, table);
        while let Some((index, group)) = table.group_of(id) {
            (fields, table, id) = (fields.__group(index), group.table, id - group.first_id);
        }
        (fields, id as u16)
    }

    #[inline]
    pub(crate) fn owner_of_mut(&mut self, table: &Table, mut id: u32) -> &mut dyn Fields {
        let (mut fields, mut table) = (self, table);
        while let Some((index, group)) = table.group_of(id) {
            (fields, table, id) = (fields.__group_mut(index), group.table, id - group.first_id);
        }
        fields
    }

    pub(crate) fn slot(&self, table: &Table, option: &OptionRef) -> &dyn Slot {
        self.owner_of(table, option.id()).0.__slot(option.attributes.type_index, option.slot_index())
    }

    #[inline]
    pub(crate) fn slot_mut(&mut self, table: &Table, option: &OptionRef) -> &mut dyn Slot {
        self.owner_of_mut(table, option.id()).__slot_mut(option.attributes.type_index, option.slot_index())
    }

    /// The field of an option that this very struct declares.
    pub(crate) fn own_slot_mut(&mut self, option: &OptionRef) -> &mut dyn Slot {
        self.__slot_mut(option.attributes.type_index, option.slot_index())
    }

    /// Exchanges the values of all options with another struct of the same table.
    pub(crate) fn swap_options(&mut self, table: &Table, other: &mut dyn Fields) {
        table.valued_options().for_each(|option| self.slot_mut(table, &option).swap(other.slot_mut(table, &option)));
    }

    /// The struct at the end of a path of groups.
    pub(crate) fn at(&self, path: &[usize]) -> &dyn Fields {
        path.iter().fold(self, |fields, &group| fields.__group(group))
    }

    /// As [`at`](Self::at), to change it.
    pub(crate) fn descend(&mut self, path: &[usize]) -> &mut dyn Fields {
        path.iter().fold(self, |fields, &group| fields.__group_mut(group))
    }
}

/// Sets that met at run time: a struct with groups and no options of its own.
impl Fields for Vec<Box<dyn Fields>> {
    fn __group(&self, group: usize) -> &dyn Fields {
        &*self[group]
    }

    fn __group_mut(&mut self, group: usize) -> &mut dyn Fields {
        &mut *self[group]
    }
}
