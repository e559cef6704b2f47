//! Keys that two enums of a chain claim. The derive sees one enum, so a constant checks the rest.

use std::cmp::Ordering;

use super::descriptor::CounterTable;
use crate::name::order;
use crate::table::check::message::Message;

#[doc(hidden)]
#[track_caller]
pub const fn check_keys(table: &CounterTable) {
    let (mut found, mut next) = (Message::new(), table.parent);
    while let Some(earlier) = next {
        report_shared(table, earlier, &mut found);
        next = earlier.parent;
    }
    found.fail_if_any();
}

/// Walks both tables in step, because a constant is too slow to compare every pair, or even to read every key.
const fn report_shared(later: &CounterTable, earlier: &CounterTable, found: &mut Message) {
    let (mut ours, mut theirs) = (later.by_digest, earlier.by_digest);
    while let ([our, our_rest @ ..], [their, their_rest @ ..]) = (ours, theirs) {
        let key = later.counters[our.1].key();
        let ordering = match (our.0, their.0) {
            (a, b) if a < b => Ordering::Less,
            (a, b) if a > b => Ordering::Greater,
            _ => order(key.as_bytes(), earlier.counters[their.1].key().as_bytes()),
        };
        match ordering {
            Ordering::Less => ours = our_rest,
            Ordering::Greater => theirs = their_rest,
            Ordering::Equal => {
                let owner = earlier.declaring_type;
                found.report(&["the counter `", key, "` is already used by `", owner, "`; choose another"]);
                ours = our_rest;
            }
        }
    }
}
