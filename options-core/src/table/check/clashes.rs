//! Names and variables that two options claim, across `flatten` and across crates.
//!
//! A constant runs slowly, so names meet in a hash set by digest, and only those with equal
//! digests are spelled out and compared.

use std::ops::Range;

use super::message::Message;
use super::with_capacity;
use crate::name::{alike, same};
use crate::table::layout::{Digest, Row, flag};
use crate::table::{Scope, Table};
use options_table::name::variable_byte;

#[track_caller]
pub const fn names(root: &Table) {
    with_capacity!(capacity_for(root), in_room_for(root)).fail_if_any();
}

const fn in_room_for<const N: usize>(root: &Table) -> Message {
    find(root, &mut [Claim::FREE; N])
}

/// A power of two with room for a name and a variable for each row, and a free bucket.
pub(crate) const fn capacity_for(root: &Table) -> usize {
    (name_count(root) * 2 + 2).next_power_of_two()
}

const fn name_count(table: &Table) -> usize {
    let (mut count, mut groups) = (table.rows.len(), table.groups());
    while let [group, rest @ ..] = groups {
        count += name_count(group.table);
        groups = rest;
    }
    count
}

/// A line for each clash.
pub(crate) const fn find(root: &Table, set: &mut [Claim]) -> Message {
    let start = match root.program.env_prefix {
        Some(prefix) => Digest::EMPTY.then(prefix.as_bytes()),
        None => Digest::EMPTY,
    };
    let mut search = Search { root, set, start, next: 0, member: None, is_second_pass: false, found: Message::new() };
    search.visit(root, start, None, true);
    (search.next, search.is_second_pass) = (0, true);
    search.visit(root, start, None, true);
    if let Some(flags_env) = root.program.flags_env {
        search.meet(Digest::EMPTY.then(flags_env.as_bytes()).sum, Use::FlagsVariable, 0);
    }
    search.found
}

#[derive(Clone, Copy)]
pub(crate) struct Claim {
    digest: u64,
    /// The row's place among all the rows of the program.
    ordinal: u32,
    purpose: Use,
}

impl Claim {
    pub(crate) const FREE: Self = Self { digest: 0, ordinal: 0, purpose: Use::Free };
}

#[derive(Clone, Copy)]
enum Use {
    Free,
    /// The name, and the variable that follows from it.
    Name,
    OwnVariable,
    /// These two only look at what others claim.
    Negation,
    FlagsVariable,
}

struct Search<'a> {
    root: &'a Table,
    set: &'a mut [Claim],
    start: Digest,
    next: u32,
    /// The ordinals of the root's current group. Clashes within it were reported where it is declared.
    member: Option<Range<u32>>,
    /// `no-x` is looked up once every `x` is in the set.
    is_second_pass: bool,
    found: Message,
}

impl Search<'_> {
    const fn visit(&mut self, table: &Table, prefix: Digest, initial: Option<u8>, is_root: bool) {
        if self.is_second_pass {
            self.look_for_negations(table, initial);
        } else {
            self.claim_rows(table, prefix);
        }
        self.next += table.rows.len() as u32;
        let mut groups = table.groups();
        while let [group, rest @ ..] = groups {
            if is_root {
                self.member = Some(self.next..self.next + name_count(group.table) as u32);
            }
            let initial =
                if let (None, [first, ..]) = (initial, group.prefix.as_bytes()) { Some(*first) } else { initial };
            self.visit(group.table, prefix.then(group.prefix.as_bytes()), initial, false);
            groups = rest;
        }
        if is_root {
            self.member = None;
        }
    }

    const fn claim_rows(&mut self, table: &Table, prefix: Digest) {
        let mut index = 0;
        while index < table.rows.len() {
            let Digest { sum, scale } =
                if Row::decode_flags(&table.rows[index]) & flag::UNNAMED == 0 { prefix } else { self.start };
            let digest = sum.wrapping_add(scale.wrapping_mul(u64::from_le_bytes(table.digests[index])));
            self.meet(digest, Use::Name, self.next + index as u32);
            index += 1;
        }
        let mut notable = table.notable;
        while let [index, rest @ ..] = notable {
            let row = table.row(u16::from_le_bytes(*index) as usize);
            if let Some(variable) = table.extras[row.extra as usize].variable {
                self.meet(Digest::EMPTY.then(variable.as_bytes()).sum, Use::OwnVariable, self.next + row.option as u32);
            }
            notable = rest;
        }
    }

    const fn look_for_negations(&mut self, table: &Table, initial: Option<u8>) {
        let (text, mut index) = (table.text.as_bytes(), 0);
        while index < table.rows.len() && matches!(initial, None | Some(b'n' | b'N')) {
            if initial.is_some() || matches!(text[Row::decode_text(&table.rows[index]) as usize], b'n' | b'N') {
                let ordinal = self.next + index as u32;
                if let [b'n' | b'N', b'o' | b'O', b'-' | b'_', rest @ ..] =
                    Claimant::at(self.root, ordinal).name.as_bytes()
                {
                    self.meet(self.start.then(rest).sum, Use::Negation, ordinal);
                }
            }
            index += 1;
        }
    }

    const fn meet(&mut self, digest: u64, purpose: Use, ordinal: u32) {
        let mask = self.set.len() - 1;
        let mut index = ((digest ^ digest >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & mask;
        while !matches!(self.set[index].purpose, Use::Free) {
            if self.set[index].digest == digest {
                self.compare(self.set[index], Claim { digest, ordinal, purpose });
            }
            index = (index + 1) & mask;
        }
        if let Use::Name | Use::OwnVariable = purpose {
            self.set[index] = Claim { digest, ordinal, purpose };
        }
    }

    const fn compare(&mut self, earlier: Claim, later: Claim) {
        let first = Claimant::at(self.root, earlier.ordinal);
        let first_variable = first.variable(self.root, earlier.purpose);
        if let Use::FlagsVariable = later.purpose {
            if let (Some(variable), Some(flags_env)) = (&first_variable, self.root.program.flags_env)
                && same(variable.as_bytes(), flags_env.as_bytes())
            {
                self.found.report(&[
                    "`flags_env` is also the variable of ",
                    first.declaration.as_str(),
                    "; rename one",
                ]);
            }
            return;
        }
        let second = Claimant::at(self.root, later.ordinal);
        let (name, one, other) = (second.name.as_str(), first.declaration.as_str(), second.declaration.as_str());
        let is_new = match &self.member {
            Some(member) => earlier.ordinal < member.start || earlier.ordinal >= member.end,
            // The derive itself reports a name that the root's own fields use twice.
            None => matches!(later.purpose, Use::Negation),
        };
        match (earlier.purpose, later.purpose) {
            (Use::Name, Use::Negation) => {
                let is_negation = alike(first.name.as_bytes(), name.split_at("no-".len()).1.as_bytes());
                if is_negation && first.is_switch && is_new {
                    self.found.report(&[
                        "the name `",
                        name,
                        "` of ",
                        other,
                        " is also how ",
                        one,
                        " is turned off; rename one",
                    ]);
                }
            }
            (Use::Name, Use::Name) if same(first.name.as_bytes(), name.as_bytes()) => {
                if is_new {
                    let advice = "; rename one, or flatten it with a `prefix`";
                    self.found.report(&["the name `", name, "` is used by both ", one, " and ", other, advice]);
                }
            }
            _ => {
                if let (Some(a), Some(b)) = (&first_variable, &second.variable(self.root, later.purpose))
                    && same(a.as_bytes(), b.as_bytes())
                {
                    let advice = "; give one its own `env = \"...\"`";
                    self.found.report(&["the variable `", a.as_str(), "` sets both ", one, " and ", other, advice]);
                }
            }
        }
    }
}

/// A row, spelled out.
struct Claimant {
    name: Message,
    declaration: Message,
    is_switch: bool,
    /// Whether the name is an option's first, which gives its variable.
    is_primary: bool,
    own_variable: Option<&'static str>,
}

impl Claimant {
    const fn at(root: &Table, ordinal: u32) -> Self {
        let (mut scope, mut index, mut name) = (Scope::root(root), ordinal as usize, Message::new());
        while index >= scope.table.rows.len() {
            index -= scope.table.rows.len();
            let mut groups = scope.table.groups();
            while index >= name_count(groups[0].table) {
                index -= name_count(groups[0].table);
                groups = groups.split_at(1).1;
            }
            name.push(&[groups[0].prefix]);
            scope = scope.enter(&groups[0]);
        }
        let row = scope.table.row(index);
        let is_named = row.flags & flag::UNNAMED == 0;
        if !is_named {
            name = Message::new();
        }
        name.push(&[scope.table.name(row)]);
        if row.flags & flag::REMOVED != 0 {
            let mut declaration = Message::new();
            declaration.push(&["`removed(...)` of `", scope.table.declaring_type, "`"]);
            return Self { name, declaration, is_switch: false, is_primary: false, own_variable: None };
        }
        let site = scope.site(row);
        Self {
            name,
            declaration: Message::declaration(root, site.id),
            is_switch: is_named && site.value_type.is_switch(),
            is_primary: is_named && index == row.option as usize,
            own_variable: site.extra.variable,
        }
    }

    const fn variable(&self, root: &Table, purpose: Use) -> Option<Message> {
        let mut variable = Message::new();
        match (purpose, self.own_variable, root.program.env_prefix) {
            (Use::OwnVariable, Some(own), _) => variable.push(&[own]),
            (Use::Name, None, Some(prefix)) if self.is_primary => {
                variable.push(&[prefix]);
                let mut rest = self.name.as_bytes();
                while let [byte, others @ ..] = rest {
                    variable.push_byte(variable_byte(*byte));
                    rest = others;
                }
            }
            _ => return None,
        }
        Some(variable)
    }
}
