//! Text that a constant can put together.

use crate::name::same;
use crate::table::{Scope, Table};

const CAPACITY: usize = 2048;

pub(crate) struct Message {
    bytes: [u8; CAPACITY],
    length: usize,
    pub(crate) omitted: usize,
}

impl Message {
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; CAPACITY], length: 0, omitted: 0 }
    }

    /// Appends the pieces that fit.
    pub(crate) const fn push(&mut self, mut pieces: &[&str]) {
        while let [piece, rest @ ..] = pieces {
            if let Some((room, _)) = self.bytes.split_at_mut(self.length).1.split_at_mut_checked(piece.len()) {
                room.copy_from_slice(piece.as_bytes());
                self.length += piece.len();
            }
            pieces = rest;
        }
    }

    pub(crate) const fn push_byte(&mut self, byte: u8) {
        if self.length < CAPACITY {
            self.bytes[self.length] = byte;
            self.length += 1;
        }
    }

    /// Adds a line about one more mistake, or only counts it if it does not fit whole.
    pub(crate) const fn report(&mut self, pieces: &[&str]) {
        let mut line = Self::new();
        line.push(pieces);
        if self.length == 0 {
            self.push(&[line.as_str()]);
        } else if self.length + line.length < CAPACITY {
            self.push(&["\n", line.as_str()]);
        } else {
            self.omitted += 1;
        }
    }

    pub(crate) const fn as_bytes(&self) -> &[u8] {
        self.bytes.split_at(self.length).0
    }

    pub(crate) const fn as_str(&self) -> &str {
        match str::from_utf8(self.as_bytes()) {
            Ok(text) => text,
            Err(_) => "",
        }
    }

    #[track_caller]
    pub(crate) const fn fail_if_any(&self) {
        assert!(self.length == 0, "{}", self.as_str());
    }

    /// The fields that lead to an option, and the struct that declares it: `` `a.b` (in `cc::A`) ``.
    pub(crate) const fn declaration(root: &Table, id: u32) -> Self {
        let (owner, _) = Scope::root(root).owner_of(id);
        let mut text = Self::new();
        text.push(&["`", Self::path(root, id).as_str(), "` (in "]);
        let set = if let Some((index, _)) = root.group_of(id) { index } else { 0 };
        text.push(&[Self::owner(root, set, owner.table.declaring_type).as_str(), ")"]);
        text
    }

    /// A struct in one of the root's groups. In a registry it comes with its set: `` `cc::A`, part of `cc::Host` ``.
    pub(crate) const fn owner(root: &Table, group: usize, declaring_type: &str) -> Self {
        let mut text = Self::new();
        text.push(&["`", declaring_type, "`"]);
        if group < root.sets().len() {
            let set = root.sets()[group].table.declaring_type;
            if !same(set.as_bytes(), declaring_type.as_bytes()) {
                text.push(&[", part of `", set, "`"]);
            }
        }
        text
    }

    /// The fields that lead to an option: `inliner.max_depth`.
    pub(crate) const fn path(root: &Table, mut id: u32) -> Self {
        let (mut path, mut table) = (Self::new(), root);
        while let Some((_, group)) = table.group_of(id) {
            if !group.field.is_empty() {
                path.push(&[group.field, "."]);
            }
            (table, id) = (group.table, id - group.first_id);
        }
        path.push(&[table.field(table.row(id as usize))]);
        path
    }
}
