use std::collections::BTreeMap;

use options_core::stats::{Counters, Statistics};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Stat, seeded};

fn phases(counters: &Counters<Stat>) -> Vec<String> {
    counters.report().counts().iter().map(|count| count.phase().to_owned()).collect()
}

#[test]
fn counters_that_are_off_keep_nothing() {
    let mut counters = Counters::<Stat>::default();
    counters.enter_function("main");
    counters.increment(Stat::Folded);
    counters.record_labelled(Stat::Folded, "add", 1);
    counters.snapshot("early");
    assert!(!counters.is_enabled() && !counters.fork().is_enabled());
    assert_eq!(counters.report().counts(), []);
}

#[test]
fn a_report_can_be_cut_by_phase_function_and_label() {
    let mut counters = Counters::<Stat>::on();
    counters.enter_function("f");
    counters.record_labelled(Stat::Folded, "add", 1);
    counters.snapshot("early");
    counters.record(Stat::Folded, 10);
    counters.enter_function("g");
    counters.record_labelled(Stat::Folded, "add", 100);
    counters.leave_function();
    counters.record(Stat::Folded, 1000);

    let report = counters.report();
    let parts = [report.in_phase("early"), report.in_phase(""), report.in_function("f"), report.with_label("add")];
    assert_eq!(parts.map(|part| part.total(Stat::Folded)), [1, 1110, 11, 101]);
    assert_eq!(report.total(Stat::Folded), 1111);
    assert_eq!(report, counters.report(), "a report takes nothing away");
}

#[test]
fn sums_stop_at_the_largest_number() {
    let mut counters = Counters::<Stat>::on();
    for function in ["f", "g", "f"] {
        counters.enter_function(function);
        for _ in 0..2 {
            counters.record(Stat::Folded, u64::MAX - 1);
            counters.record_labelled(Stat::Folded, "add", u64::MAX - 1);
        }
    }
    let mut other = counters.fork();
    other.enter_function("f");
    other.record(Stat::Folded, 5);
    counters.merge(other);

    let report = counters.report();
    assert!(report.counts().iter().map(|count| count.value()).eq([u64::MAX; 4]));
    assert_eq!(report.total(Stat::Folded), u64::MAX);
    assert_eq!(report.rows().to_string(), "18446744073709551615 peephole - Constants folded\n");
}

#[test]
fn labels_are_told_apart_by_text_and_not_by_address() {
    let text = "addi add";
    let mut counters = Counters::<Stat>::on();
    for label in [&text[..3], &text[..4], &text[5..]] {
        counters.record_labelled(Stat::Folded, label, 1);
    }
    let report = counters.report();
    assert!(report.counts().iter().map(|count| (count.label(), count.value())).eq([("add", 2), ("addi", 1)]));
}

#[test]
fn thousands_of_labels_keep_their_own_counts() {
    let labels: Vec<&str> = (0..3000).map(|number| &*format!("{number:04}").leak()).collect();
    let mut counters = Counters::<Stat>::on();
    for _ in 0..2 {
        for (&label, value) in labels.iter().zip(1..) {
            counters.record_labelled(Stat::Depth, label, value);
            counters.record_labelled(Stat::Folded, label, value);
        }
    }
    let expected =
        [1, 2].into_iter().flat_map(|times| labels.iter().copied().zip((1..).map(move |value| value * times)));
    assert!(counters.report().counts().iter().map(|count| (count.label(), count.value())).eq(expected));
}

#[test]
fn eight_threads_merge_exactly() {
    let mut counters = Counters::<Stat>::on();
    let count = |thread: u64, mut fork: Counters<Stat>| {
        for round in 0..10_000 {
            fork.enter_function(["even", "odd"][round % 2]);
            fork.increment(Stat::Loads);
            fork.record_labelled(Stat::Folded, "add", thread);
            fork.record(Stat::Depth, thread * round as u64);
        }
        fork
    };
    let forks = (1..=8).map(|thread| (thread, counters.fork()));
    let workers: Vec<_> = forks.map(|(thread, fork)| std::thread::spawn(move || count(thread, fork))).collect();
    workers.into_iter().for_each(|worker| counters.merge(worker.join().unwrap()));

    let report = counters.report();
    let all = [Stat::Loads, Stat::Folded, Stat::Depth];
    assert_eq!(all.map(|stat| report.total(stat)), [80_000, 360_000, 8 * 9_999]);
    assert_eq!(all.map(|stat| report.in_function("even").total(stat)), [40_000, 180_000, 8 * 9_998]);
}

#[test]
fn phases_keep_their_order_however_threads_merge() {
    let run = |mut counters: Counters<Stat>, phases: &[&str]| {
        for phase in phases {
            counters.increment(Stat::Folded);
            counters.snapshot(phase);
        }
        counters
    };
    for order in [[0, 1], [1, 0]] {
        let mut main = run(Counters::on(), &["parse"]);
        let work: [&[&str]; 2] = [&["lower", "emit"], &["lower", "inline", "emit", "lower"]];
        let forks = order.map(|worker| run(main.fork(), work[worker]));
        forks.into_iter().for_each(|fork| main.merge(fork));
        assert_eq!(phases(&run(main, &["assemble"])), ["parse", "lower", "inline", "emit", "assemble"]);
    }
}

#[test]
fn a_phase_from_before_a_fork_keeps_its_place() {
    let mut main = Counters::<Stat>::on();
    for phases in [["parse", "lower"], ["emit", "parse"], ["lower", "assemble"]] {
        let mut fork = main.fork();
        for phase in phases {
            fork.increment(Stat::Folded);
            fork.snapshot(phase);
        }
        main.merge(fork);
    }
    assert_eq!(phases(&main), ["parse", "lower", "emit", "assemble"]);
}

#[test]
fn a_fork_costs_the_same_however_many_phases_came_before() {
    let mut main = Counters::<Stat>::on();
    let mut run_phase = |number: usize| {
        let mut fork = Counters::off();
        let allocated = allocation_counter::measure(|| fork = main.fork()).bytes_total;
        fork.increment(Stat::Folded);
        fork.snapshot(&number.to_string());
        main.merge(fork);
        allocated
    };
    let first = run_phase(0);
    assert!((1..4000).all(|number| run_phase(number) == first));
    assert!(phases(&main).into_iter().eq((0..4000).map(|number| number.to_string())));
}

#[test]
fn merging_into_counters_that_are_off_loses_nothing() {
    let (mut all, mut one) = (Counters::<Stat>::off(), Counters::on());
    one.increment(Stat::Loads);
    all.merge(one);
    all.merge(Counters::off());
    all.increment(Stat::Loads);
    assert_eq!(all.report().total(Stat::Loads), 2);
}

#[derive(Clone, Debug)]
enum Step {
    Record(Stat, Option<&'static str>, u64),
    Enter(&'static str),
    Snapshot(&'static str),
}

fn step() -> impl Strategy<Value = Step> {
    let (stat, label) = (select(&[Stat::Folded, Stat::Loads, Stat::Depth]), select(&[None, Some("add"), Some("")]));
    prop_oneof![
        4 => (stat, label, 0..9_u64).prop_map(|(stat, label, value)| Step::Record(stat, label, value)),
        1 => select(&["", "f", "g"]).prop_map(Step::Enter),
        1 => select(&["", "early", "late"]).prop_map(Step::Snapshot),
    ]
}

fn play(steps: &[Step]) -> Counters<Stat> {
    let mut counters = Counters::on();
    for step in steps {
        match *step {
            Step::Record(stat, None, value) => counters.record(stat, value),
            Step::Record(stat, Some(label), value) => counters.record_labelled(stat, label, value),
            Step::Enter(function) => counters.enter_function(function),
            Step::Snapshot(phase) => counters.snapshot(phase),
        }
    }
    counters
}

/// Works out each count by looking back for the function and ahead for the phase.
fn model(threads: &[Vec<Step>]) -> BTreeMap<[&'static str; 4], u64> {
    let mut counts = BTreeMap::new();
    for (steps, at) in threads.iter().flat_map(|steps| (0..steps.len()).map(move |at| (steps, at))) {
        let Step::Record(stat, label, value @ 1..) = steps[at] else { continue };
        let function =
            steps[..at].iter().rev().find_map(|step| if let Step::Enter(f) = step { Some(*f) } else { None });
        let phase = steps[at..].iter().find_map(|step| match step {
            Step::Snapshot(phase) if !phase.is_empty() => Some(*phase),
            _ => None,
        });
        let key = [phase, function, Some(stat.descriptor().key()), label].map(Option::unwrap_or_default);
        let count = counts.entry(key).or_default();
        *count = if matches!(stat, Stat::Depth) { value.max(*count) } else { value + *count };
    }
    counts
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn counts_agree_with_a_model_in_any_order_of_merging(
        threads in proptest::collection::vec(proptest::collection::vec(step(), 0..30), 1..4),
    ) {
        let merge = |mut all: Counters<Stat>, steps: &Vec<Step>| {
            all.merge(play(steps));
            all
        };
        let report = threads.iter().fold(Counters::on(), merge).report();
        let counts = report.counts().iter();
        let mut found: Vec<_> = counts.map(|c| ([c.phase(), c.function(), c.counter().key(), c.label()], c.value())).collect();
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(model(&threads)));
        prop_assert_eq!(report.to_csv(), threads.iter().rfold(Counters::on(), merge).report().to_csv());
    }
}
