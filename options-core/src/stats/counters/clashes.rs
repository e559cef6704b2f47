//! Keys that two enums claim. The derive sees one enum, so a constant checks the rest of its chain.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::descriptor::{CounterTable, StatisticDescriptor};
use crate::error::{Error, Mistake, MistakeKind};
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

/// Enums that do not know each other meet only when their reports are merged.
pub(super) fn check_merged_keys(known: &[&CounterTable], added: &[&CounterTable]) -> Result<(), Error> {
    let mut owners = BTreeMap::new();
    for table in known.iter().chain(added).filter(|_| !added.is_empty()) {
        for key in table.counters.iter().map(StatisticDescriptor::key) {
            if let Some(owner) = owners.insert(key, table.declaring_type) {
                let other = table.declaring_type;
                let message = format!("`{owner}` and `{other}` both have the counter `{key}`; give one another group");
                return Err(Mistake::new(MistakeKind::Clash, message).into());
            }
        }
    }
    Ok(())
}
