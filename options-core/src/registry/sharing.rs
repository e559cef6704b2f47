//! Finding the structs that a new set has in common with the earlier ones.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::schema::Schema;
use crate::schema::copies::{Copies, GroupPath, StructCopy};
use crate::table::check::message::Message;
use crate::table::fields::Fields;
use crate::table::{Group, Table};

/// A struct is shared where its type and the prefix of its names are both the same.
struct Original {
    type_id: TypeId,
    prefix: String,
    path: GroupPath,
}

/// The table of a new set less what it shares, and all copies with the new ones.
pub(super) fn share(known: &Schema, set: &'static Table) -> (&'static Table, Copies) {
    let mut search = Search { originals: Vec::new(), copies: known.copies().clone(), path: Vec::new() };
    search.gather(known.table(), &*known.defaults(), "");
    search.path.push(known.table().groups().len());
    (search.without_copies(set, &*(set.defaults)(), "").unwrap_or(set), search.copies)
}

struct Search {
    originals: Vec<Original>,
    copies: Copies,
    path: Vec<usize>,
}

impl Search {
    fn gather(&mut self, table: &Table, fields: &dyn Fields, prefix: &str) {
        for (index, group) in flattened(table) {
            let (fields, prefix) = (fields.__group(index), [prefix, group.prefix()].concat());
            self.path.push(index);
            self.gather(group.table, fields, &prefix);
            if self.copies.0.iter().all(|copy| *copy.path != self.path) {
                self.originals.push(Original { type_id: type_of(fields), prefix, path: self.path.as_slice().into() });
            }
            self.path.pop();
        }
    }

    /// It is `None` if the table can stay as it is.
    fn without_copies(&mut self, table: &'static Table, fields: &dyn Fields, prefix: &str) -> Option<&'static Table> {
        let is_original = |it: &&Original| it.type_id == type_of(fields) && it.prefix == prefix;
        // One set that is added twice is a mistake, which the checks report.
        let is_second_set = |it: &Original| it.path.len() == 1 && self.path.len() == 1;
        if let Some(original) = self.originals.iter().find(is_original).filter(|it| !is_second_set(it)) {
            self.copies.0.push(StructCopy {
                path: self.path.as_slice().into(),
                original: original.path.clone(),
                table,
            });
            let &Table { declaring_type, program, defaults, .. } = table;
            return Some(made_once(table, &[], || Table { declaring_type, program, defaults, ..Table::EMPTY }));
        }
        let (mut groups, copies_before) = (table.groups().to_vec(), self.copies.0.len());
        for (index, group) in flattened(table) {
            self.path.push(index);
            let changed = self.without_copies(group.table, fields.__group(index), &[prefix, group.prefix()].concat());
            groups[index].table = changed.unwrap_or(group.table);
            self.path.pop();
        }
        if self.copies.0.len() == copies_before {
            return None;
        }
        crate::table::renumber(table.option_count, &mut groups);
        Some(made_once(table, &groups, || Table { groups: Cow::Borrowed(groups.clone().leak()), ..*table }))
    }
}

/// A group refers to a static table, so one that is made at run time is kept, and serves every registry that needs it.
fn made_once(declared: &'static Table, groups: &[Group], make: impl FnOnce() -> Table) -> &'static Table {
    static MADE: Mutex<BTreeMap<Vec<usize>, &'static Table>> = Mutex::new(BTreeMap::new());
    let sources = std::iter::once(declared).chain(groups.iter().map(|group| group.table));
    let key = sources.map(|table| std::ptr::from_ref(table).addr()).collect();
    MADE.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(|| Box::leak(Box::new(make())))
}

/// The groups whose names stand among the table's own. A compound and a family have names of their own.
pub(super) fn flattened(table: &Table) -> impl Iterator<Item = (usize, &Group)> {
    table.groups().iter().enumerate().filter(|(_, group)| group.holder.is_none())
}

fn type_of(fields: &dyn Fields) -> TypeId {
    (fields as &dyn Any).type_id()
}

/// Rules of different sets can form a cycle through a shared struct, which no compiler has seen whole.
pub(super) fn find_cycle(schema: &Schema) -> Option<String> {
    if schema.copies().0.is_empty() {
        return None;
    }
    let cycle = schema.find_cycle()?;
    let step = |&(option, owner): &(u32, usize)| {
        let set = schema.table().groups()[owner].table.declaring_type;
        format!("a rule of `{set}` sets {}", Message::declaration(schema.table(), option).as_str())
    };
    let steps: Vec<String> = cycle.iter().map(step).collect();
    Some(format!("these rules form a cycle: {}; remove one", steps.join(", from which ")))
}
