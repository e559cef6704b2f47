//! Enums that do not know each other, in one report and one log.

use std::{fs, thread};

use options_core::CompilerOptions;
use options_core::stats::{Counters, EventFormat, EventLog, EventOptions, Events, Report, Statistics};

use crate::support::{Event, Memory, Stat, in_child_process};

#[derive(Statistics)]
enum Tiling {
    Loops,
    #[statistic(max)]
    Depth,
}

#[derive(Statistics)]
#[statistics(continues = Stat)]
enum Vector {
    Loops,
}

#[derive(Events)]
enum TilingEvent {
    Tiled { depth: u8, block: u32 },
    GaveUp,
}

/// What a plug-in hands to a host that does not know its enum.
fn count<S: Statistics>(work: impl FnOnce(&mut Counters<S>)) -> Report {
    let (mut counters, mut report) = (Counters::on(), Report::new());
    counters.enter_function("main");
    work(&mut counters);
    report.merge(&counters.report()).unwrap();
    report
}

fn host() -> Report {
    count::<Stat>(|counters| {
        for phase in ["parse", "loops"] {
            counters.increment(Stat::Folded);
            counters.snapshot(phase);
        }
    })
}

fn tiling(depth: u64) -> Report {
    count::<Tiling>(|counters| {
        counters.increment(Tiling::Loops);
        counters.record(Tiling::Depth, depth);
        counters.snapshot("loops");
    })
}

fn vector() -> Report {
    count::<Vector>(|counters| {
        counters.record(Stat::Folded, 10);
        counters.snapshot("loops");
        counters.record_labelled(Vector::Loops, "i32", 4);
    })
}

#[test]
fn reports_of_threads_with_different_enums_merge_in_any_order() {
    let plug_ins: [fn() -> Report; 4] = [host, || tiling(3), || tiling(2), vector];
    let reports = plug_ins.map(thread::spawn).map(|worker| worker.join().unwrap());
    for order in [[0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 0, 2]] {
        let mut all = Report::new();
        order.iter().for_each(|&index| all.merge(&reports[index]).unwrap());
        assert_eq!(
            all.to_csv(),
            "phase,function,group,name,label,kind,value\n\
             parse,main,peephole,folded,,sum,1\n\
             loops,main,peephole,folded,,sum,11\n\
             loops,main,tiling,depth,,max,3\n\
             loops,main,tiling,loops,,sum,2\n\
             ,main,vector,loops,i32,sum,4\n"
        );
        let totals =
            serde_json::json!({"peephole.folded": 12, "tiling.depth": 3, "tiling.loops": 2, "vector.loops": 4});
        assert_eq!(serde_json::from_str::<serde_json::Value>(&all.to_json()).unwrap(), totals);
        assert_eq!(all.rows().unfired(true).to_string().lines().count(), Vector::COUNT + Tiling::COUNT);
        assert_eq!((all.total(Tiling::Loops), all.in_phase("loops").total(Stat::Folded)), (2, 11));
    }
}

#[test]
fn two_enums_with_one_key_are_an_error_that_names_both() {
    #[derive(Statistics)]
    #[statistics(group = "tiling")]
    enum Rival {
        Loops,
    }
    let mut all = tiling(1);
    let error = all.merge(&count::<Rival>(|counters| counters.increment(Rival::Loops))).unwrap_err();
    assert_eq!(
        error.mistakes()[0].message(),
        "`stats::plug_ins::Tiling` and `stats::plug_ins::Rival` both have the counter `tiling.loops`; give one another group"
    );
    assert_eq!(all, tiling(1));
}

#[test]
fn threads_with_different_enums_share_a_log_in_every_format() {
    let formats = [
        ("ark", "", ["f,code-sink,block:#,cost:1.0", "f,tiled,depth:2,block:#"]),
        ("csv", "function,event,callee,cost,is_hot,block,depth\n", ["f,code-sink,,1.0,,#,", "f,tiled,,,,#,2"]),
        (
            "json-lines",
            "",
            [
                r#"{"function":"f","event":"code-sink","fields":{"block":#,"cost":1.0}}"#,
                r#"{"function":"f","event":"tiled","fields":{"depth":2,"block":#}}"#,
            ],
        ),
    ];
    for (format, header, lines) in formats {
        let file = tempfile::NamedTempFile::new().unwrap();
        let args = [
            &format!("--events={}", file.path().display()),
            "--events-format",
            format,
            "--events-only=code_sink,tiled",
        ];
        let log: EventLog = EventOptions::from_args(args).unwrap().open().unwrap();
        let (host, plug_in) = (log.for_events::<Event>(), log.for_events::<TilingEvent>());
        thread::scope(|scope| {
            scope.spawn(|| (0..500).for_each(|block| host.record("f", Event::CodeSink { block, cost: 1.0 })));
            scope.spawn(|| (0..500).for_each(|block| plug_in.record("f", TilingEvent::Tiled { depth: 2, block })));
            host.record("f", Event::GaveUp);
            log.for_events::<TilingEvent>().record("f", TilingEvent::GaveUp);
        });
        log.finish().unwrap();

        let text = fs::read_to_string(&file).unwrap();
        let text = text.strip_prefix(header).unwrap();
        assert_eq!(text.lines().count(), 1000);
        for (event, line) in ["code-sink", "tiled"].into_iter().zip(lines) {
            let expected = (0..500).map(|block| line.replace('#', &block.to_string()));
            assert!(text.lines().filter(|line| line.contains(event)).eq(expected), "{format} {event}");
        }
    }
}

#[test]
fn an_enum_that_joins_after_the_header_loses_no_field() {
    let memory = Memory::default();
    let log: EventLog = EventLog::new(memory.clone(), EventFormat::Csv).unwrap().only(["gave-up", "tiled"]).unwrap();
    log.for_events::<Event>().record("f", Event::GaveUp);
    let late = log.for_events::<TilingEvent>();
    late.record("g", TilingEvent::Tiled { depth: 2, block: 7 });
    late.record("g", TilingEvent::GaveUp);
    assert_eq!(log.finish(), Ok(()));
    assert_eq!(
        memory.text(),
        "function,event,callee,cost,is_hot,block\nf,gave-up,,,,\ng,tiled,,,,7,depth:2\ng,gave-up,,,,\n"
    );
}

#[test]
fn a_name_that_no_enum_has_is_an_error_or_else_a_warning() {
    let (output, _) = in_child_process(|| {
        let open =
            |name| EventLog::new(Memory::default(), EventFormat::Ark).unwrap().only([name]).unwrap().for_events();
        let [asked, _forgotten]: [EventLog<TilingEvent>; 2] = ["tilde", "other"].map(open);
        assert_eq!(asked.finish().unwrap_err().mistakes()[0].suggestions(), ["tiled"]);
    });
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "warning: unknown event `other`\n");
}

#[test]
fn a_log_that_is_off_hands_out_logs_that_are_off() {
    assert!(!EventLog::off().for_events::<TilingEvent>().is_enabled());
}
