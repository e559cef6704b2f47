//! Spellings and shorthands that are used twice, across `flatten` and across crates.

use options_table::Digest;

use super::message::Message;
use super::{first_bucket, with_capacity};
use crate::name::same;
use crate::table::{Rule, Scope, Table};

#[track_caller]
pub const fn distinct_spellings(root: &Table) {
    with_capacity!(capacity_for(root), in_room_for(root)).fail_if_any();
}

const fn in_room_for<const N: usize>(root: &Table) -> Message {
    find(root, &mut [None; N])
}

/// A power of two that leaves half of the buckets free.
pub(crate) const fn capacity_for(root: &Table) -> usize {
    let mut counter = Search { root, set: &mut [], count: 0, group: 0, found: Message::new() };
    counter.visit(Scope::root(root), true);
    (counter.count * 2 + 1).next_power_of_two()
}

/// A line for each clash.
pub(crate) const fn find(root: &Table, set: &mut [Option<Claim>]) -> Message {
    let mut search = Search { root, set, count: 0, group: 0, found: Message::new() };
    search.visit(Scope::root(root), true);
    search.found
}

#[derive(Clone, Copy)]
pub(crate) struct Claim {
    text: &'static str,
    /// The id of an option, or the struct that declares a shorthand.
    owner: Result<u32, &'static str>,
    /// A number that tells which of the outermost struct's groups has it. The struct's own have 0.
    group: usize,
}

struct Search<'a> {
    root: &'a Table,
    /// With no room at all, the search only counts.
    set: &'a mut [Option<Claim>],
    count: usize,
    group: usize,
    found: Message,
}

impl Search<'_> {
    const fn visit(&mut self, scope: Scope<'_>, is_root: bool) {
        let (mut rows, mut rules, mut groups) = (scope.table.planned, scope.table.rules, scope.table.groups());
        while let [row, rest @ ..] = rows {
            let option = scope.option_in(scope.table.row(u16::from_le_bytes(*row) as usize));
            let mut spellings = option.attributes.spellings;
            while let [text, others @ ..] = spellings {
                self.meet(Claim { text, owner: Ok(option.id()), group: self.group });
                spellings = others;
            }
            rows = rest;
        }
        while let [rule, rest @ ..] = rules {
            if let Rule::Shorthand(text, _) = rule {
                self.meet(Claim { text, owner: Err(scope.table.declaring_type), group: self.group });
            }
            rules = rest;
        }
        while let [group, rest @ ..] = groups {
            if is_root {
                self.group = groups.len();
            }
            self.visit(scope.enter(group), false);
            groups = rest;
        }
    }

    const fn meet(&mut self, claim: Claim) {
        self.count += 1;
        let Some(mask) = self.set.len().checked_sub(1) else { return };
        let digest = Digest::EMPTY.then(claim.text.as_bytes()).sum;
        let mut index = first_bucket(digest, mask);
        while let Some(earlier) = self.set[index] {
            // A clash within one struct or one group was reported where that is declared.
            if earlier.group != claim.group && same(earlier.text.as_bytes(), claim.text.as_bytes()) {
                let (one, other) = (self.owner_of(earlier), self.owner_of(claim));
                let both = "` is used by both ";
                self.found.report(&[
                    "the spelling `",
                    claim.text,
                    both,
                    one.as_str(),
                    " and ",
                    other.as_str(),
                    "; change one",
                ]);
            }
            index = (index + 1) & mask;
        }
        self.set[index] = Some(claim);
    }

    const fn owner_of(&self, claim: Claim) -> Message {
        match claim.owner {
            Ok(option) => Message::declaration(self.root, option),
            Err(declaring_type) => {
                let mut owner = Message::new();
                let group = self.root.groups().len() - claim.group;
                owner.push(&["a shorthand of ", Message::owner(self.root, group, declaring_type).as_str()]);
                owner
            }
        }
    }
}
