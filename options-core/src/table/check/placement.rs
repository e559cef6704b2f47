//! Short flags used twice, and options that would take the same words.

use super::message::Message;
use crate::table::{OptionRef, Role, Scope, Table};

#[track_caller]
pub const fn shorts_and_positionals(root: &Table) {
    find(root).fail_if_any();
}

/// A line for each mistake.
pub(crate) const fn find(root: &Table) -> Message {
    let mut search = Search {
        root,
        group: 0,
        shorts: [None; MOST_SHORTS],
        last_positional: None,
        remainder: None,
        taker: None,
        found: Message::new(),
    };
    search.visit(Scope::root(root), true, false);
    search.found
}

const MOST_SHORTS: usize = 512;

/// An option, and a number that tells which of the outermost struct's groups holds it. The struct's own have 0.
#[derive(Clone, Copy)]
struct Seen {
    option: OptionRef,
    group: usize,
}

struct Search<'a> {
    root: &'a Table,
    group: usize,
    shorts: [Option<Seen>; MOST_SHORTS],
    last_positional: Option<Seen>,
    remainder: Option<Seen>,
    /// What takes the unknown options of the struct or family that is being visited.
    taker: Option<Seen>,
    found: Message,
}

impl Search<'_> {
    const fn visit(&mut self, scope: Scope<'_>, is_root: bool, is_in_compound: bool) {
        let (mut rows, mut groups) = (scope.table.planned, scope.table.groups());
        loop {
            let row = if let [row, ..] = rows { u16::from_le_bytes(*row) } else { u16::MAX };
            match (groups, rows) {
                ([group, rest @ ..], _) if group.options_before <= row => {
                    if is_root {
                        self.group = groups.len();
                    }
                    let has_own_names =
                        matches!(scope.holder_of_group(group), Some(it) if !it.value_type().is_ordered());
                    let outer_taker = if has_own_names { self.taker.take() } else { None };
                    self.visit(scope.enter(group), false, is_in_compound || is_root && has_own_names);
                    if has_own_names {
                        self.taker = outer_taker;
                    }
                    groups = rest;
                }
                (_, [_, rest @ ..]) => {
                    if is_root {
                        self.group = 0;
                    }
                    self.meet(scope.option_in(scope.table.row(row as usize)), is_in_compound);
                    rows = rest;
                }
                _ => return,
            }
        }
    }

    const fn meet(&mut self, option: OptionRef, is_in_compound: bool) {
        let seen = Seen { option, group: self.group };
        if let Some(short) = option.attributes.short {
            self.meet_short(short, seen);
        }
        if option.attributes.takes_unknown
            && let Some(first) = self.taker.replace(seen)
        {
            self.report(first, seen, " and ", " both take the unknown options; keep one");
        }
        if !option.is_named() && is_in_compound {
            let field = Message::declaration(self.root, option.id());
            self.found.report(&[field.as_str(), " is a sub-option, so it needs a name; it cannot be positional"]);
        } else if matches!(option.attributes.role, Role::Remainder) {
            if let Some(first) = self.remainder.replace(seen) {
                self.report(first, seen, " and ", " are both the remainder; keep one");
            }
        } else if matches!(option.attributes.role, Role::Positional)
            && let Some(before) = self.last_positional.replace(seen)
        {
            if before.option.takes_many() {
                self.report(before, seen, " takes all positionals, so ", " would get none; put the list last");
            } else if option.is_required() && !before.option.is_required() {
                self.report(before, seen, " is optional, so ", " after it cannot be required; swap them");
            }
        }
        if !option.is_named()
            && let (Some(trailing), Some(remainder)) = (self.last_positional, self.remainder)
            && trailing.option.attributes.is_trailing
        {
            self.report(
                trailing,
                remainder,
                " takes `--` and what follows it, so ",
                " cannot be the remainder; keep one",
            );
        }
    }

    const fn meet_short(&mut self, short: char, seen: Seen) {
        let mut index = 0;
        while let Some(first) = self.shorts[index] {
            // The derive itself reports a flag that one struct uses twice.
            if matches!(first.option.attributes.short, Some(taken) if taken == short) && first.group != seen.group {
                let (mut flag, mut ending) = ([0; 4], Message::new());
                ending.push(&[" both have the short flag `-", short.encode_utf8(&mut flag), "`; change one"]);
                return self.report(first, seen, " and ", ending.as_str());
            }
            index += 1;
            if index == MOST_SHORTS {
                return self.found.report(&["a program can have at most 512 short flags"]);
            }
        }
        self.shorts[index] = Some(seen);
    }

    /// A mistake within one group was reported where that is declared.
    const fn report(&mut self, first: Seen, second: Seen, between: &str, ending: &str) {
        if first.group != second.group || first.group == 0 {
            let (one, other) = (
                Message::declaration(self.root, first.option.id()),
                Message::declaration(self.root, second.option.id()),
            );
            self.found.report(&[one.as_str(), between, other.as_str(), ending]);
        }
    }
}
