use std::fs;

use options_core::stats::{EventOptions, StatisticsOptions};
use options_core::{CompilerOptions, Error, MistakeKind};

use crate::support::{Event, Stat, in_child_process};

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
struct Options {
    #[option(flatten)]
    stats: StatisticsOptions,
    #[option(flatten)]
    events: EventOptions<Event<'static>>,
}

fn compile(args: &[&str]) -> Result<(), Error> {
    let options = Options::from_args(args)?;
    let (mut counters, log) = (options.stats.counters::<Stat>(), options.events.open()?);
    counters.enter_function("main");
    counters.record_labelled(Stat::Folded, "add", 2);
    log.record("main", Event::CodeSink { block: 1, cost: 2.0 });
    log.record("main", Event::GaveUp);
    counters.snapshot("simplify");
    options.stats.write(&counters.report())?;
    log.finish()
}

/// What a compilation prints on standard error, and each file that it leaves.
fn run(args: &[&str]) -> (String, Vec<String>) {
    let (output, folder) = in_child_process(|| compile(args).unwrap());
    assert!(output.status.success(), "{output:?}");
    let entries = fs::read_dir(&folder).unwrap().map(Result::unwrap);
    let show =
        |file: fs::DirEntry| format!("{}: {}", file.file_name().display(), fs::read_to_string(file.path()).unwrap());
    let mut files: Vec<_> = entries.map(show).collect();
    files.sort();
    (String::from_utf8(output.stderr).unwrap(), files)
}

const ROW: &str = "2 peephole - Constants folded\n";
const CSV: &str = "phase,function,group,name,label,kind,value\nsimplify,main,peephole,folded,add,sum,2\n";
const JSON: &str = "{\n\t\"peephole.folded\": 2\n}\n";

#[test]
fn nothing_is_written_by_default() {
    assert_eq!(run(&[]), (String::new(), vec![]));
}

#[test]
fn enabled_prints_rows() {
    assert_eq!(run(&["--statistics=enabled"]), (ROW.to_owned(), vec![]));
}

#[test]
fn the_option_works_bare() {
    assert_eq!(run(&["--statistics"]), (ROW.to_owned(), vec![]));
}

#[test]
fn a_flag_for_the_rows_turns_counting_on() {
    let rows = format!("{ROW}\nfunction main:\n{ROW}");
    assert_eq!(run(&["--statistics=per-function", "--statistics-json-file=s"]), (rows, vec![format!("s: {JSON}")]));
}

#[test]
fn a_flag_for_a_file_turns_counting_on() {
    assert_eq!(run(&["--statistics=csv-output"]), (String::new(), vec![format!("statistics.csv: {CSV}")]));
}

#[test]
fn a_path_turns_counting_on() {
    for arg in ["--statistics-file=a", "--statistics-csv-file=a", "--statistics-json-file=a"] {
        assert!(Options::from_args([arg]).unwrap().stats.counters::<Stat>().is_enabled());
    }
    assert!(!Options::from_args(["--statistics", "--no-statistics"]).unwrap().stats.counters::<Stat>().is_enabled());
    assert_eq!(run(&["--statistics-json-file=s"]), (String::new(), vec![format!("s: {JSON}")]));
}

#[test]
fn events_alone_go_to_standard_error_also_when_replayed() {
    let replayed = Options::from_args(["--events", "--events-only=gave-up"]).unwrap().to_args().unwrap();
    let replayed: Vec<_> = replayed.iter().map(|word| word.to_str().unwrap()).collect();
    assert_eq!(run(&replayed), ("main,gave-up\n".to_owned(), vec![]));
}

#[test]
fn the_next_word_is_never_taken_for_a_path_or_flag() {
    #[derive(CompilerOptions)]
    struct Driver {
        #[option(flatten)]
        options: Options,
        #[option(positional)]
        inputs: Vec<String>,
    }
    assert_eq!(Driver::from_args(["--events", "a.c", "--statistics", "b.c"]).unwrap().inputs, ["a.c", "b.c"]);
}

#[test]
fn a_path_can_hold_the_process_id() {
    let args =
        ["--events=%p.e", "--statistics-file=%p.r", "--statistics-csv-file=%p.c", "--statistics-json-file=%p-%p"];
    let (output, _) = in_child_process(|| {
        compile(&args).unwrap();
        let id = std::process::id();
        for name in [format!("{id}.e"), format!("{id}.r"), format!("{id}.c"), format!("{id}-{id}")] {
            assert!(fs::metadata(name).unwrap().len() > 0);
        }
    });
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn rows_and_events_are_appended_and_reports_replaced() {
    let args = ["--events=e", "--events-only=gave-up", "--statistics-file=r", "--statistics=csv-output,json-output"];
    let (_, folder) = in_child_process(|| (0..2).for_each(|_| compile(&args).unwrap()));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(["e", "r"].map(read), ["main,gave-up\n".repeat(2), ROW.repeat(2)]);
    assert_eq!(["statistics.csv", "statistics.json"].map(read), [CSV, JSON]);
}

#[test]
fn flags_add_reports_in_the_usual_files() {
    let files = vec![format!("statistics.csv: {CSV}"), format!("statistics.json: {JSON}")];
    assert_eq!(run(&["--statistics=enabled,csv_output|json-output"]), (ROW.to_owned(), files));
}

#[test]
fn paths_move_reports_and_ask_for_them() {
    let args = ["--statistics=enabled", "--statistics-file=a", "--statistics-csv-file=b", "--statistics-json-file=c"];
    assert_eq!(run(&args), (String::new(), vec![format!("a: {ROW}"), format!("b: {CSV}"), format!("c: {JSON}")]));
}

#[test]
fn flags_add_detail_to_the_rows() {
    let (rows, _) = run(&["--statistics=enabled,per-phase,per-function,per-label,unfired"]);
    for part in ["0 gvn ", "folded [add]\n", "\nfunction main:\n", "\nphase simplify:\n"] {
        assert!(rows.contains(part), "{part:?} is not in {rows}");
    }
}

#[test]
fn a_dash_is_standard_output() {
    let args = ["--statistics=enabled", "--statistics-file=-", "--statistics-json-file=-", "--events=-"];
    let (output, _) = in_child_process(|| compile(&args).unwrap());
    assert!(String::from_utf8(output.stdout).unwrap().ends_with(&format!("main,gave-up\n{ROW}{JSON}")));
}

#[test]
fn events_are_written_as_asked() {
    let (_, files) =
        run(&["--events=log", "--events-format=jsonl", "--events-only=gave-up,inlining", "--events-buffered"]);
    assert_eq!(files, ["log: {\"function\":\"main\",\"event\":\"gave-up\",\"fields\":{}}\n"]);
}

#[test]
fn a_misspelt_flag_or_event_is_an_error_with_a_suggestion() {
    let error =
        compile(&["--statistics=enabled,csv-ouput", "--events=-", "--events-only=gave-up,code-snik"]).unwrap_err();
    let suggestions: Vec<_> = error.mistakes().iter().map(|mistake| mistake.suggestions()).collect();
    assert_eq!(suggestions, [["csv-output"], ["code-sink"]]);
}

#[test]
fn an_option_that_would_do_nothing_is_an_error() {
    for arg in ["--events-format=csv", "--events-only=gave-up", "--events-buffered"] {
        assert_eq!(Options::from_args([arg]).unwrap_err().mistakes()[0].kind(), MistakeKind::Requirement);
    }
}

#[test]
fn one_report_cannot_overwrite_another() {
    let error =
        Options::from_args(["--statistics=enabled,csv-output", "--statistics-file=statistics.csv"]).unwrap_err();
    assert!(error.to_string().contains("would write to `statistics.csv`, which is the same file as"), "{error}");
}

#[test]
#[cfg(target_os = "linux")]
fn each_report_that_fails_is_a_mistake_and_the_rest_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let csv = format!("--statistics-csv-file={}", folder.path().display());
    let json = format!("--statistics-json-file={}", folder.path().join("json").display());
    let error = compile(&["--statistics=enabled", "--statistics-file=/dev/full", &csv, &json]).unwrap_err();
    let [full, directory] = error.mistakes() else { panic!("{error}") };
    assert!(full.message().starts_with("cannot write statistics to `/dev/full`: No space left"));
    assert!(directory.message().contains("Is a directory"));
    assert_eq!(fs::read_to_string(folder.path().join("json")).unwrap(), JSON);
}

#[test]
fn no_option_changes_the_fingerprint() {
    let statistics =
        ["--statistics=enabled", "--statistics-file=a", "--statistics-csv-file=b", "--statistics-json-file=c"];
    let events = ["--events=d", "--events-format=csv", "--events-only=gave-up", "--events-buffered"];
    assert_eq!(Options::descriptors().len(), statistics.len() + events.len());
    let all = Options::from_args([statistics, events].concat()).unwrap();
    let none = Options::from_args([""; 0]).unwrap();
    assert_ne!(all.events, none.events);
    assert_eq!(all.fingerprint(), none.fingerprint());
    assert_eq!(*Options::from_args(all.to_args().unwrap()).unwrap(), (*all).clone());
}
