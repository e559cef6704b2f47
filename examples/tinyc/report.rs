//! What the passes say about their work.

use options_core::stats::{Counters, EventLog, Events, Statistics};

#[derive(Statistics)]
pub enum Statistic {
    /// Operations replaced by their result
    #[statistic(group = "fold")]
    Operations,
    /// Branches whose condition was known
    #[statistic(group = "fold")]
    Branches,
    /// Calls replaced by their callee
    #[statistic(group = "inline")]
    Calls,
    /// Loops replaced by copies of their body
    #[statistic(group = "unroll")]
    Loops,
    /// Most copies of one body
    #[statistic(group = "unroll", max)]
    MostTrips,
    /// Instructions removed
    #[statistic(group = "dce")]
    Instructions,
    /// Functions removed
    #[statistic(group = "prune")]
    Functions,
}

#[derive(Events)]
pub enum Event<'a> {
    /// A call was replaced by its callee.
    Inlined { callee: &'a str, size: usize },
    /// A loop was replaced by copies of its body.
    Unrolled { trips: i64 },
}

pub struct Report {
    pub counters: Counters<Statistic>,
    pub events: EventLog<Event<'static>>,
}
