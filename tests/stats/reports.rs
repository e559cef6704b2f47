use options_core::stats::{Counters, Report};
use proptest::prelude::*;

use crate::support::{Stat, awkward_text, cell_text, read_csv, seeded};

fn sample() -> Report<Stat> {
    let mut counters = Counters::on();
    counters.enter_function("zeta");
    counters.record_labelled(Stat::Folded, "mul", 100);
    counters.record_labelled(Stat::Folded, "add", 20);
    counters.record(Stat::Depth, 3);
    counters.snapshot("simplify");
    counters.enter_function("alpha\n");
    counters.record(Stat::Folded, 3);
    counters.record(Stat::Depth, 2);
    counters.snapshot("lower");
    counters.leave_function();
    counters.increment(Stat::Loads);
    counters.report()
}

#[test]
fn rows_are_aligned_and_sorted_as_in_llvm() {
    let rows = "  1 gvn      - Loads deleted\n  3 licm     - Deepest loop nest\n123 peephole - Constants folded\n";
    assert_eq!(sample().rows().to_string(), rows);
}

#[test]
fn rows_can_show_every_part() {
    insta::assert_snapshot!(sample().rows().per_phase(true).per_function(true).per_label(true).unfired(true));
}

#[test]
fn counters_can_be_listed_before_they_fire() {
    let report = Counters::<Stat>::off().report();
    assert_eq!(report.rows().to_string(), "");
    assert_eq!(report.rows().unfired(true).to_string().lines().filter(|row| row.starts_with("0 ")).count(), 4);
}

#[test]
fn a_counter_with_no_description_shows_its_name() {
    let mut counters = Counters::<Stat>::on();
    counters.increment(Stat::Undocumented);
    assert_eq!(counters.report().rows().to_string(), "1 peephole - undocumented\n");
}

#[test]
fn json_is_one_flat_object() {
    let read = |report: Report<Stat>| serde_json::from_str::<serde_json::Value>(&report.to_json()).unwrap();
    assert_eq!(read(sample()), serde_json::json!({"gvn.NumGVNLoad": 1, "licm.depth": 3, "peephole.folded": 123}));
    assert_eq!(read(Counters::on().report()), serde_json::json!({}));
}

#[test]
fn json_marks_a_total_that_a_double_would_round() {
    let mut counters = Counters::<Stat>::on();
    counters.record(Stat::Depth, 1 << 53);
    counters.record(Stat::Folded, (1 << 53) + 1);
    let expected = serde_json::json!({
        "licm.depth": 1_u64 << 53,
        "peephole.folded": (1_u64 << 53) + 1,
        "lossy": true,
        "text": {"peephole.folded": "9007199254740993"},
    });
    assert_eq!(serde_json::from_str::<serde_json::Value>(&counters.report().to_json()).unwrap(), expected);
}

#[test]
fn csv_holds_every_count_once() {
    assert_eq!(
        read_csv(&sample().to_csv()),
        [
            ["phase", "function", "group", "name", "label", "kind", "value"],
            ["simplify", "zeta", "licm", "depth", "", "max", "3"],
            ["simplify", "zeta", "peephole", "folded", "add", "sum", "20"],
            ["simplify", "zeta", "peephole", "folded", "mul", "sum", "100"],
            ["lower", "alpha\n", "licm", "depth", "", "max", "2"],
            ["lower", "alpha\n", "peephole", "folded", "", "sum", "3"],
            ["", "", "gvn", "NumGVNLoad", "", "sum", "1"],
        ]
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_name_stays_one_cell_of_text(phase in awkward_text(), function in awkward_text(), label in awkward_text()) {
        let label: &str = label.leak();
        let mut counters = Counters::<Stat>::on();
        counters.enter_function(&function);
        counters.record_labelled(Stat::Folded, label, 7);
        counters.snapshot(&phase);
        let rows = read_csv(&counters.report().to_csv());
        let cells: Vec<_> = rows[1..].iter().flatten().map(|cell| cell_text(cell)).collect();
        prop_assert_eq!(cells, [&phase, &function, "peephole", "folded", label, "sum", "7"]);
    }
}
