#![forbid(warnings)]

use backend::{Backend, Event};
use renamed::stats::{Counters, EventFormat, EventLog, Statistics};

#[derive(Statistics)]
#[statistics(crate = renamed, continues = Backend)]
enum Driver {
    Files,
}

fn main() -> Result<(), renamed::Error> {
    let mut counters = Counters::<Driver>::on();
    middle::fold(&mut counters);
    counters.record(Backend::Spills, 2);
    counters.record(Driver::Files, 3);

    let report = counters.report();
    for counter in Driver::descriptors() {
        let count = report.counts().iter().find(|count| count.counter() == counter);
        println!("{} {} {}", counter.index(), counter.key(), count.map_or(0, |count| count.value()));
    }

    let log = EventLog::<Event>::create("-", EventFormat::Ark)?;
    log.record("main", Event::Spill { register: "r1" });
    log.finish()
}
