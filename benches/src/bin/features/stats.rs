//! Counters and events, beside the shared atomic that LLVM counts with.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering};

use options_core::stats::{Counters, EventFormat, EventLog, Events, Statistics};

use crate::probe::Probe;
use crate::scratch_file;

/// Five enums of 28, for libFirm's 140 kinds.
macro_rules! chain {
    ($($name:ident $(: $parent:ident)?),*) => {$(
        #[derive(Clone, Copy, Statistics)]
        $(#[statistics(continues = $parent)])?
        #[allow(dead_code)]
        enum $name { A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Aa, Ab }
    )*};
}
chain!(First, Second: First, Third: Second, Fourth: Third, Last: Fourth);

#[derive(Events)]
enum Event<'a> {
    Peephole { name: &'a str, inst_id: u32, pc: u32 },
}

const OPCODES: [&str; 8] = ["add", "sub", "mul", "load", "store", "call", "phi", "select"];

pub fn cases(probe: &Probe) {
    static SHARED: AtomicU64 = AtomicU64::new(0);
    probe.case("a shared atomic, as LLVM counts", || || _ = black_box(&SHARED).fetch_add(1, Ordering::Relaxed));

    let in_function = |mut counters: Counters<Last>| {
        counters.enter_function("main");
        counters
    };
    for (name, make) in [("a counter that is off", Counters::off as fn() -> _), ("a counter that is on", Counters::on)]
    {
        probe.case(name, || {
            let mut counters = in_function(make());
            move || black_box(&mut counters).increment(Second::C)
        });
    }
    probe.case("a counter with a label", || {
        let (mut counters, mut round) = (in_function(Counters::on()), 0);
        move || {
            round = (round + 1) % OPCODES.len();
            black_box(&mut counters).record_labelled(Second::C, OPCODES[round], 1);
        }
    });
    probe.case("entering a function and counting once", || {
        let (mut counters, mut round) = (Counters::<Last>::on(), 0);
        move || {
            round = (round + 1) % OPCODES.len();
            counters.enter_function(OPCODES[round]);
            black_box(&mut counters).increment(Last::A);
        }
    });

    let to_file = || EventLog::create(scratch_file("events", ""), EventFormat::Ark).unwrap();
    let logs: [(&str, &dyn Fn() -> EventLog<Event<'static>>); 3] = [
        ("an event that is off", &EventLog::off),
        ("an event to a file", &to_file),
        ("an event to a file, buffered", &|| to_file().buffered()),
    ];
    for (name, open) in logs {
        probe.case(name, || {
            let log = open();
            move || black_box(&log).record("List::sum", Event::Peephole { name: "AddZero", inst_id: 7, pc: 0x40 })
        });
    }
}
