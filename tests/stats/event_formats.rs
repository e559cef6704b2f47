use std::cell::Cell;

use options_core::stats::{EventField, EventFormat, EventLog, Events};
use options_core::{MistakeKind, Value, ValueKind};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Event, Memory, awkward_text, cell_text, read_csv, seeded};

fn written<E: Events>(format: EventFormat, record: impl FnOnce(EventLog<E>)) -> String {
    let memory = Memory::default();
    record(EventLog::new(memory.clone(), format).unwrap());
    memory.text()
}

fn read_json(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn sample(log: EventLog<Event>) {
    let callee = String::from("List::len");
    log.record("List::sum", Event::Inlining { callee: &callee, cost: -5, is_hot: true });
    log.record("main", Event::CodeSink { block: 7, cost: 0.5 });
    log.record_with("main", || Event::GaveUp);
}

#[test]
fn ordinary_names_give_the_lines_of_ark() {
    assert_eq!(
        written(EventFormat::Ark, sample),
        "List::sum,inlining,callee:List::len,cost:-5,is_hot:1\nmain,code-sink,block:7,cost:0.5\nmain,gave-up\n"
    );
}

#[test]
fn json_lines_keep_types() {
    assert_eq!(
        read_json(&written(EventFormat::JsonLines, sample)),
        [
            json!({"function": "List::sum", "event": "inlining", "fields": {"callee": "List::len", "cost": -5, "is_hot": true}}),
            json!({"function": "main", "event": "code-sink", "fields": {"block": 7, "cost": 0.5}}),
            json!({"function": "main", "event": "gave-up", "fields": {}}),
        ]
    );
}

#[test]
fn csv_has_a_column_for_each_name_of_a_field() {
    assert_eq!(
        read_csv(&written(EventFormat::Csv, sample)),
        [
            ["function", "event", "callee", "cost", "is_hot", "block"],
            ["List::sum", "inlining", "List::len", "-5", "1", ""],
            ["main", "code-sink", "", "0.5", "", "7"],
            ["main", "gave-up", "", "", "", ""],
        ]
    );
}

#[test]
fn extreme_values_and_clashing_names_are_kept() {
    #[derive(Events)]
    enum Odd {
        Edge { function: u128, low: i128, tenth: f32, limit: f64, event: Option<bool> },
    }
    let record = |log: EventLog<Odd>| {
        log.record(
            "f",
            Odd::Edge { function: u128::MAX, low: i128::MIN, tenth: 0.1, limit: -f64::INFINITY, event: None },
        );
    };
    let (high, low) = (u128::MAX, i128::MIN);
    assert_eq!(
        written(EventFormat::Csv, record),
        format!("function,event,field:function,low,tenth,limit,field:event\nf,edge,{high},{low},0.1,'-inf,\n")
    );
    let fields = format!(r#"{{"function":{high},"low":{low},"tenth":0.1,"limit":"-inf","event":null}}"#);
    let text = format!(r#"{{"function":"{high}","low":"{low}"}}"#);
    assert_eq!(
        written(EventFormat::JsonLines, record),
        format!(r#"{{"function":"f","event":"edge","fields":{fields},"lossy":true,"text":{text}}}"#) + "\n"
    );
}

#[test]
fn json_marks_only_the_integers_that_a_double_would_round() {
    #[derive(Events)]
    enum Sized {
        Size { bytes: i64, ratio: f64 },
    }
    for (bytes, is_lossy) in [(1 << 53, false), (-(1 << 53), false), ((1 << 53) + 1, true), (-(1 << 53) - 1, true)] {
        let record = |log: EventLog<Sized>| log.record("f", Sized::Size { bytes, ratio: 1e300 });
        let line = read_json(&written(EventFormat::JsonLines, record)).remove(0);
        assert_eq!(line["fields"]["bytes"], bytes);
        assert_eq!(line.get("lossy"), is_lossy.then_some(&json!(true)));
        assert_eq!(line.get("text"), is_lossy.then_some(&json!({"bytes": bytes.to_string()})));
    }
}

#[test]
fn a_filter_keeps_only_the_named_events() {
    let text = written(EventFormat::Ark, |log| sample(log.only(["gave-up", "CODE_SINK"]).unwrap()));
    assert_eq!(text, "main,code-sink,block:7,cost:0.5\nmain,gave-up\n");
}

#[test]
fn a_misspelt_filter_is_an_error_with_a_suggestion() {
    let error = EventLog::<Event>::off().only(["inlinig"]).unwrap_err();
    assert_eq!(error.mistakes()[0].kind(), MistakeKind::InvalidChoice);
    assert_eq!(error.to_string(), "error: unknown event `inlinig`\n  = help: did you mean `inlining`?");
}

#[test]
fn fields_are_read_only_if_the_event_is_written() {
    struct Probe<'a>(&'a Cell<u32>);

    impl EventField for Probe<'_> {
        const KIND: ValueKind = ValueKind::Integer;

        fn to_field(&self) -> Value<'_> {
            self.0.replace(self.0.get() + 1).into()
        }
    }

    #[derive(Events)]
    enum Probed<'a> {
        Seen { reads: Probe<'a> },
    }

    let reads = Cell::new(0);
    let record = |log: EventLog<Probed>| log.record("f", Probed::Seen { reads: Probe(&reads) });
    record(EventLog::off());
    EventLog::<Probed>::off().record_with("f", || -> Probed { panic!("the event was built") });
    assert_eq!(written(EventFormat::Ark, |log| record(log.only([""; 0]).unwrap())), "");
    assert_eq!(written(EventFormat::Ark, record), "f,seen,reads:0\n");
    assert_eq!(reads.get(), 1);
}

#[test]
fn lines_of_eight_threads_never_interleave() {
    for prepare in [|log| log, EventLog::<Event>::buffered] {
        let text = written(EventFormat::Ark, |log| {
            let log = &prepare(log);
            std::thread::scope(|scope| {
                for thread in 0..8 {
                    let record = move |block| log.record(&thread.to_string(), Event::CodeSink { block, cost: 1.0 });
                    scope.spawn(move || (0..500).for_each(record));
                }
            });
        });
        assert_eq!(text.lines().count(), 4000);
        for thread in 0..8 {
            let own = text.lines().filter(|line| line.starts_with(&thread.to_string()));
            assert!(own.eq((0..500).map(|block| format!("{thread},code-sink,block:{block},cost:1.0"))));
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_reads_back_from_each_format(function in awkward_text(), callee in awkward_text(), cost: i32) {
        let record = |log: EventLog<Event>| log.record(&function, Event::Inlining { callee: &callee, cost, is_hot: false });

        let ark = read_csv(&written(EventFormat::Ark, record));
        let cells: Vec<_> = ark.iter().flatten().map(|cell| cell_text(cell)).collect();
        prop_assert_eq!(cells, [&function, "inlining", &format!("callee:{callee}"), &format!("cost:{cost}"), "is_hot:0"]);

        let csv = read_csv(&written(EventFormat::Csv, record));
        prop_assert!(csv.iter().map(Vec::len).eq([6, 6]));
        prop_assert_eq!([cell_text(&csv[1][0]), cell_text(&csv[1][2]), &csv[1][3]], [&function, &callee, &cost.to_string()]);

        let fields = json!({"callee": callee, "cost": cost, "is_hot": false});
        let expected = json!({"function": function, "event": "inlining", "fields": fields});
        prop_assert_eq!(read_json(&written(EventFormat::JsonLines, record)), [expected]);
    }
}
