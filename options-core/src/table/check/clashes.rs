//! Names and variables that two options claim, across `flatten` and across crates.
//!
//! A constant runs too slowly to compare every pair of names, or even to read each. So every name goes into a hash set
//! as its [`Digest`], and only two with equal digests are spelled out and compared. A name and its variable have one
//! digest, so the same set finds the clashes of both. Only a plug-in with an `env_prefix` of its own enters them apart.
//!
//! A row is known by its *serial*: its place when the rows of the outermost table are counted first, and then those of
//! each group in turn.

use std::ops::Range;

use options_table::name::{alike, negated, variable_byte};
use options_table::{Digest, Row, RowKind};

use super::message::Message;
use super::{first_bucket, with_capacity};
use crate::name::same;
use crate::table::{Scope, Table};

#[track_caller]
pub const fn names(root: &Table) {
    with_capacity!(capacity_for(root), in_room_for(root)).fail_if_any();
}

const fn in_room_for<const N: usize>(root: &Table) -> Message {
    find(root, &mut [None; N])
}

/// A power of two with room for a name and a variable for each row, and a free bucket.
pub(crate) const fn capacity_for(root: &Table) -> usize {
    (row_count(root) * 2 + 2).next_power_of_two()
}

const fn row_count(table: &Table) -> usize {
    let (mut count, mut groups) = (table.rows.len(), table.groups());
    while let [group, rest @ ..] = groups {
        count += row_count(group.table);
        groups = rest;
    }
    count
}

/// A line for each clash.
pub(crate) const fn find(root: &Table, set: &mut [Option<Claim>]) -> Message {
    let env_prefix = match root.program.env_prefix {
        Some(prefix) => Digest::EMPTY.then(prefix.as_bytes()),
        None => Digest::EMPTY,
    };
    let mut search =
        Search { root, set, env_prefix, next_serial: 0, group: None, flags_owner: root, found: Message::new() };
    search.visit(root, Step::Claim(env_prefix), true);
    search.next_serial = 0;
    search.visit(root, Step::FindNegations(None), true);
    let mut sets = root.sets();
    if sets.is_empty() {
        search.find_flags_variable(root);
    }
    while let [set, rest @ ..] = sets {
        search.find_flags_variable(set.table);
        sets = rest;
    }
    search.found
}

/// The prefix of an option's variable, if it is not the outermost struct's.
const fn plug_in_prefix(root: &Table, id: u32) -> Option<&'static str> {
    match (root.env_prefix_of(id), root.program.env_prefix) {
        (Some(own), Some(outer)) if same(own.as_bytes(), outer.as_bytes()) => None,
        (own, _) => own,
    }
}

/// A piece of text that a row needs for itself.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    digest: u64,
    serial: u32,
    text: Text,
}

#[derive(Clone, Copy)]
enum Text {
    /// The name, and the variable that follows from it.
    Name,
    /// The variable that `env` gives.
    OwnVariable,
    /// The variable that follows from the name and a plug-in's own `env_prefix`.
    PlugInVariable,
    /// The `x` of a name `no-x`. It is only looked for, and never entered in the set.
    Negated,
    /// The variable that `flags_env` gives. Likewise.
    FlagsVariable,
}

#[derive(Clone, Copy)]
enum Step {
    /// Enters every name. It has the digest of the prefixes so far.
    Claim(Digest),
    /// Likewise for the variables of a plug-in.
    ClaimVariables(Digest),
    /// Looks up the `x` of each `no-x`. It has the first byte of the prefixes so far, which rules out most tables.
    FindNegations(Option<u8>),
}

struct Search<'a> {
    root: &'a Table,
    set: &'a mut [Option<Claim>],
    env_prefix: Digest,
    next_serial: u32,
    /// The serials in the root's current group. A clash between two of them was reported where that is declared.
    group: Option<Range<u32>>,
    /// The struct whose `flags_env` is being looked for.
    flags_owner: &'a Table,
    found: Message,
}

impl<'a> Search<'a> {
    const fn visit(&mut self, table: &Table, step: Step, is_root: bool) {
        match step {
            Step::Claim(prefix) => self.claim_rows(table, prefix),
            Step::ClaimVariables(prefix) => self.claim_variables(table, prefix),
            Step::FindNegations(initial) => self.find_negations(table, initial),
        }
        self.next_serial += table.rows.len() as u32;
        let mut groups = table.groups();
        while let [group, rest @ ..] = groups {
            if is_root {
                self.group = Some(self.next_serial..self.next_serial + row_count(group.table) as u32);
                if let Step::Claim(_) = step
                    && group.first_id < group.end_id
                    && let Some(prefix) = plug_in_prefix(table, group.first_id)
                {
                    let first_serial = self.next_serial;
                    self.visit(group.table, Step::ClaimVariables(Digest::EMPTY.then(prefix.as_bytes())), false);
                    self.next_serial = first_serial;
                }
            }
            let inner = match (step, group.prefix().as_bytes()) {
                (Step::Claim(outer), prefix) => Step::Claim(outer.then(prefix)),
                (Step::ClaimVariables(outer), prefix) => Step::ClaimVariables(outer.then(prefix)),
                (Step::FindNegations(None), [initial, ..]) => Step::FindNegations(Some(*initial)),
                (Step::FindNegations(_), _) => step,
            };
            self.visit(group.table, inner, false);
            groups = rest;
        }
        if is_root {
            self.group = None;
        }
    }

    const fn claim_rows(&mut self, table: &Table, prefix: Digest) {
        let mut index = 0;
        while index < table.rows.len() {
            let is_positional = matches!(Row::decode_kind(&table.rows[index]), RowKind::Positional);
            let Digest { sum, scale } = if is_positional { self.env_prefix } else { prefix };
            let digest = sum.wrapping_add(scale.wrapping_mul(u64::from_le_bytes(table.digests[index])));
            self.meet(digest, Text::Name, self.next_serial + index as u32);
            index += 1;
        }
        let mut planned = table.planned;
        while let [index, rest @ ..] = planned {
            let row = table.row(u16::from_le_bytes(*index) as usize);
            if let Some(variable) = table.attributes[row.attributes as usize].variable {
                let digest = Digest::EMPTY.then(variable.as_bytes()).sum;
                self.meet(digest, Text::OwnVariable, self.next_serial + row.option as u32);
            }
            planned = rest;
        }
    }

    const fn claim_variables(&mut self, table: &Table, Digest { sum, scale }: Digest) {
        let mut index = 0;
        while index < table.option_count as usize {
            if table.attributes[table.row(index).attributes as usize].variable.is_none() {
                let digest = sum.wrapping_add(scale.wrapping_mul(u64::from_le_bytes(table.digests[index])));
                self.meet(digest, Text::PlugInVariable, self.next_serial + index as u32);
            }
            index += 1;
        }
    }

    const fn find_flags_variable(&mut self, owner: &'a Table) {
        if let Some(flags_env) = owner.program.flags_env {
            self.flags_owner = owner;
            self.meet(Digest::EMPTY.then(flags_env.as_bytes()).sum, Text::FlagsVariable, 0);
        }
    }

    const fn find_negations(&mut self, table: &Table, initial: Option<u8>) {
        let (text, mut index) = (table.text.as_bytes(), 0);
        while index < table.rows.len() && matches!(initial, None | Some(b'n' | b'N')) {
            let serial = self.next_serial + index as u32;
            if (initial.is_some() || matches!(text[Row::decode_text(&table.rows[index]) as usize], b'n' | b'N'))
                && let Some(positive) = negated(Claimant::at(self.root, serial).name.as_bytes())
            {
                self.meet(self.env_prefix.then(positive).sum, Text::Negated, serial);
            }
            index += 1;
        }
    }

    /// Compares a claim with all that have its digest.
    const fn meet(&mut self, digest: u64, text: Text, serial: u32) {
        let (claim, mask) = (Claim { digest, serial, text }, self.set.len() - 1);
        let mut index = first_bucket(digest, mask);
        while let Some(earlier) = self.set[index] {
            if earlier.digest == digest {
                self.compare(earlier, claim);
            }
            index = (index + 1) & mask;
        }
        if let Text::Name | Text::OwnVariable | Text::PlugInVariable = text {
            self.set[index] = Some(claim);
        }
    }

    const fn compare(&mut self, earlier: Claim, later: Claim) {
        let first = Claimant::at(self.root, earlier.serial);
        let (first_variable, one) = (first.variable(self.root, earlier.text), first.declaration.as_str());
        if let Text::FlagsVariable = later.text {
            if let (Some(variable), Some(flags_env)) = (&first_variable, self.flags_owner.program.flags_env)
                && same(variable.as_bytes(), flags_env.as_bytes())
            {
                let owner = self.flags_owner.declaring_type;
                self.found.report(&["the `flags_env` of `", owner, "` is also the variable of ", one, "; rename one"]);
            }
            return;
        }
        let second = Claimant::at(self.root, later.serial);
        let (name, other) = (second.name.as_str(), second.declaration.as_str());
        let is_unreported = match &self.group {
            Some(group) => earlier.serial < group.start || earlier.serial >= group.end,
            // The derive itself reports a name that the root's own fields use twice.
            None => matches!(later.text, Text::Negated),
        };
        match (earlier.text, later.text) {
            (Text::Name, Text::Negated) => {
                let turns_off = matches!(negated(name.as_bytes()), Some(x) if alike(first.name.as_bytes(), x));
                if turns_off && first.is_switch && is_unreported {
                    let ending = " is turned off; rename one";
                    self.found.report(&["the name `", name, "` of ", other, " is also how ", one, ending]);
                }
            }
            (Text::Name, Text::Name) if same(first.name.as_bytes(), name.as_bytes()) => {
                if is_unreported {
                    let advice = "; rename one, or flatten it with a `prefix`";
                    self.found.report(&["the name `", name, "` is used by both ", one, " and ", other, advice]);
                }
            }
            _ => {
                if let (Some(a), Some(b)) = (&first_variable, &second.variable(self.root, later.text))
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
    kind: RowKind,
    name: Message,
    declaration: Message,
    is_switch: bool,
    own_variable: Option<&'static str>,
    plug_in_prefix: Option<&'static str>,
}

impl Claimant {
    const fn at(root: &Table, serial: u32) -> Self {
        let (mut scope, mut index, mut name) = (Scope::root(root), serial as usize, Message::new());
        let mut outermost_group = None;
        while index >= scope.table.rows.len() {
            index -= scope.table.rows.len();
            let mut groups = scope.table.groups();
            while index >= row_count(groups[0].table) {
                index -= row_count(groups[0].table);
                groups = groups.split_at(1).1;
            }
            if outermost_group.is_none() {
                outermost_group = Some(root.groups().len() - groups.len());
            }
            name.push(&[groups[0].prefix()]);
            scope = scope.enter(&groups[0]);
        }
        let row @ Row { kind, .. } = scope.table.row(index);
        if let RowKind::Positional = kind {
            name = Message::new();
        }
        name.push(&[scope.table.name(row)]);
        if let RowKind::Removed | RowKind::Ignored = kind {
            let mut declaration = Message::new();
            let group = if let Some(group) = outermost_group { group } else { 0 };
            declaration.push(&["`removed(...)` of ", Message::owner(root, group, scope.table.declaring_type).as_str()]);
            return Self { kind, name, declaration, is_switch: false, own_variable: None, plug_in_prefix: None };
        }
        let option = scope.option_in(row);
        let is_switch = option.is_named() && option.value_type().is_switch();
        let declaration = Message::declaration(root, option.id());
        let (own_variable, plug_in_prefix) = (option.attributes.variable, plug_in_prefix(root, option.id()));
        Self { kind, name, declaration, is_switch, own_variable, plug_in_prefix }
    }

    const fn variable(&self, root: &Table, text: Text) -> Option<Message> {
        let mut variable = Message::new();
        let prefix = match (text, self.plug_in_prefix) {
            (Text::Name, None) => root.program.env_prefix,
            (Text::PlugInVariable, own) => own,
            _ => None,
        };
        match (text, self.kind, self.own_variable, prefix) {
            (Text::OwnVariable, _, Some(own), _) => variable.push(&[own]),
            (_, RowKind::Name, None, Some(prefix)) => {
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
