//! The example compiler, as a process.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use proptest::prelude::*;

use crate::support::{Folder, seeded};

const DEMO: &str = "examples/tinyc/demo.tiny";

/// `cargo test` builds the examples, but not if it is told to run one test binary.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let arguments = ["build", "--example=tinyc", "--example=c_driver", "--example=graal_help", "--message-format=json"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    messages.find_map(|message| Some(Path::new(message.unwrap()["executable"].as_str()?).parent()?.to_owned())).unwrap()
});

pub fn tinyc(args: &[&str]) -> Command {
    let mut command = Command::new(EXAMPLES.join("tinyc"));
    command.args(args).env_clear();
    command
}

/// The status, standard output and standard error.
pub fn outcome(command: &mut Command) -> (i32, String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[track_caller]
fn stdout(args: &[&str]) -> String {
    let (status, stdout, stderr) = outcome(&mut tinyc(args));
    assert_eq!((status, &*stderr), (0, ""), "{args:?}");
    stdout
}

#[test]
fn the_demo_gives_the_right_result_and_each_level_changes_its_ir() {
    let checksum = (0..6).fold((0..100).map(|i| i * i).sum::<i64>(), |hash, round| (hash * 31 + round) % 1009);
    let outputs = ["-O0", "-O1", "-O2", "-O3"].map(|level| stdout(&[level, DEMO]));
    for (index, output) in outputs.iter().enumerate() {
        assert!(output.ends_with(&format!("\n14\n{checksum}\nmain returned 0\n")), "{output}");
        assert!(!outputs[..index].contains(output));
    }
    assert_eq!(["--passes=default<O0>", "--passes=default<O1>"].map(|passes| stdout(&[passes, DEMO])), outputs[..2]);
}

#[test]
fn the_readme_shows_real_output() {
    let readme = std::fs::read_to_string("README.md").unwrap();
    let transcripts: Vec<&str> = readme.split("```console\n$ ").skip(1).collect();
    assert!(transcripts.len() >= 3);
    for transcript in transcripts {
        let (line, expected) = transcript.split_once("```").unwrap().0.split_once('\n').unwrap();
        let (example, args) = line.split_once(' ').unwrap();
        let (_, stdout, stderr) = outcome(Command::new(EXAMPLES.join(example)).args(args.split(' ')).env_clear());
        assert_eq!(stdout + &stderr, expected, "{line}");
    }
}

#[test]
fn bad_input_gets_status_2_and_nothing_on_standard_output() {
    let cases: [&[&str]; 10] = [
        &[],
        &["-O4", DEMO],
        &["--print-options", "--bogus"],
        &["--print-options=yaml"],
        &["--completions", "bash", "--bogus"],
        &["--describe-options"],
        &["--passes=fodl", DEMO],
        &["--print-after=fodl", DEMO],
        &["--events=.", DEMO],
        &["README.md"],
    ];
    for args in cases {
        let (status, stdout, stderr) = outcome(&mut tinyc(args));
        assert!((status, &*stdout) == (2, "") && stderr.starts_with("error: "), "{args:?}: {status} {stdout} {stderr}");
    }
}

#[test]
fn a_missing_argument_shows_the_usage() {
    assert!(outcome(&mut tinyc(&[])).2.contains("help: the usage is `tinyc [OPTIONS] <INPUT>`"));
}

#[test]
fn built_in_flags_need_no_positional() {
    let cases = [
        ("-h", "Usage: tinyc [OPTIONS] <INPUT>"),
        ("--help=debug", "--opt-bisect-limit"),
        ("--version", "tinyc 0.1.0"),
        ("--print-options", "Every option has its default."),
        ("--print-options=all", "unroll-max-trips"),
        ("--print-options=JSON", "\"fingerprint\""),
        ("--describe-options=json", "\"declaring_type\": \"tinyc::passes::unroll::Options\""),
        ("--describe-options=markdown", "# tinyc"),
        ("--describe-options=man", ".TH \"TINYC\" 1 \"20"),
        ("--completions=bash", "complete -F"),
        ("--completions=zsh", "#compdef tinyc"),
        ("--completions=fish", "complete --command 'tinyc'"),
    ];
    for (flag, expected) in cases {
        assert!(stdout(&[flag]).contains(expected), "{flag}");
    }
    assert_eq!(stdout(&["--bogus", "--help", "--version"]), stdout(&["--help"]));
    assert!(outcome(tinyc(&["--describe-options=man"]).env("SOURCE_DATE_EPOCH", "86400")).1.contains("\"1970-01-02\""));
}

#[test]
fn a_closed_pipe_is_quiet() {
    for args in [&["--help"][..], &["--describe-options=json"], &[DEMO]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let (status, _, stderr) = outcome(tinyc(args).stdout(writer).stderr(Stdio::piped()));
        assert_eq!((status, &*stderr), (0, ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_an_endless_file_are_errors() {
    let (status, _, stderr) = outcome(tinyc(&["--help"]).stdout(std::fs::File::create("/dev/full").unwrap()));
    assert!(status == 1 && stderr.contains("cannot write"), "{stderr}");
    let (status, _, stderr) = outcome(&mut tinyc(&["@/dev/zero", DEMO]));
    assert!(status == 2 && stderr.contains("16 MiB"), "{stderr}");
}

#[test]
fn colour_follows_the_environment() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let [help, error] = ["--help", "--bogus"].map(|flag| outcome(tinyc(&[flag]).envs(variables.iter().copied())));
        (help.1.contains('\u{1b}'), error.2.contains('\u{1b}'))
    };
    assert_eq!(is_coloured(&[("TERM", "xterm")]), (false, false));
    assert_eq!(is_coloured(&[("CLICOLOR_FORCE", "1")]), (true, true));
    assert_eq!(is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), (false, false));
}

#[test]
fn the_front_door_reads_variables_and_files_and_prints_warnings() {
    let variables = [("TINYCFLAGS", "--no-run"), ("TINYC_UNROLL_MAX_TRIPS", "9"), ("TINYC_UNROL", "0")];
    let (status, table, warnings) =
        outcome(tinyc(&["--options-file=examples/tinyc/release.toml", "--print-options"]).envs(variables));
    assert_eq!(status, 0);
    insta::assert_snapshot!(warnings + &table);
}

#[test]
fn printed_options_replay_the_run() {
    let folder = Folder::new();
    let args = [
        "--options-file=examples/tinyc/release.toml",
        "--passes=inline, unroll<max-trips=0x8>",
        "--dump:only=main|hot.*",
        DEMO,
    ];
    let saved = |form: &str| folder.write(form, stdout(&[&args[..], &[&format!("--print-options={form}")]].concat()));
    for replay in [format!("@{}", saved("args").display()), format!("--options-file={}", saved("toml").display())] {
        assert_eq!(stdout(&[&replay]), stdout(&args));
    }
}

#[test]
fn an_override_changes_one_function() {
    let ir = stdout(&["-O1", "--override=hot* => opt-level=3", "--no-run", DEMO]);
    let loops: Vec<bool> = ir.split_terminator("\n\n").map(|function| function.contains("for ")).collect();
    assert_eq!(loops, [false, true, false, false], "{ir}");
}

#[test]
fn statistics_and_events_count_what_fired() {
    let folder = Folder::new();
    let source = "fn twice(x) { return x + x; }
        fn unused() { return 0; }
        fn main() {
            if 1 < 0 { print 1; }
            for i in 3 { print twice(i); }
            return twice(5);
        }";
    let path = folder.write("a.tiny", source);
    let (_, events, rows) = outcome(tinyc(&["--statistics", "--events=-", "--no-dump", "--no-run"]).arg(&path));
    assert_eq!(events, "main,inlined,callee:twice,size:1\nmain,inlined,callee:twice,size:1\nmain,unrolled,trips:3\n");

    // Folded: the comparison, and the sum in each of three trips and in the last call.
    // Dead: the comparison's result; a counter, parameter, sum and result for each trip; and three for the last call.
    let expected = [
        (1 + 3 * 4 + 3, "dce"),
        (1, "fold"),
        (1 + 3 + 1, "fold"),
        (2, "inline"),
        (2, "prune"),
        (1, "unroll"),
        (3, "unroll"),
    ];
    let counts = rows.lines().map(|row| row.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
    assert_eq!(counts.collect::<Vec<_>>(), expected.map(|(count, group)| format!("{count} {group}")), "{rows}");
    assert_eq!(outcome(tinyc(&["--statistics=enabled", "-O0"]).arg(&path)).2, "");
}

#[test]
fn the_driver_bisects_and_dumps() {
    let (_, ir, log) = outcome(&mut tinyc(&["--passes=fold", "--opt-bisect-limit=3", "--print-after=fold", DEMO]));
    assert!(
        log.contains("BISECT: NOT running pass (4) fold on main") && log.matches("IR Dump After fold").count() == 3,
        "{log}"
    );
    assert!(ir.contains("6 * 7") && !stdout(&["--passes=fold", DEMO]).contains("6 * 7"));
}

#[test]
fn the_driver_finds_what_changed() {
    let folder = Folder::new();
    let trace = folder.write("trace.json", "old");
    let flags = ["--print-changed=diff-quiet", "--filter-print-funcs=main", "--verify-each", "--print-pipeline-passes"];
    let (status, ir, log) =
        outcome(tinyc(&flags).args(["--disable-pass=unroll", &format!("--time-trace={}", trace.display()), DEMO]));
    assert_eq!((status, ir), (0, stdout(&["--no-unroll", DEMO])));
    assert!(
        log.starts_with("function(inline,") && log.contains("\n# *** IR Dump After fold on main ***\n@@ "),
        "{log}"
    );
    assert_eq!(log.matches("IR Dump").count(), log.matches(" on main ***").count());
    assert!(std::fs::read_to_string(trace).unwrap().contains(r#""name":"prune""#));
}

#[test]
fn the_other_example_prints_its_own_help() {
    let (_, help, _) =
        outcome(Command::new(EXAMPLES.join("graal_help")).args(["-G:+Inline", "-XX:MaximumInliningSize=2k"]));
    insta::assert_snapshot!(help);
}

/// Over the variables `a` and `b`, and the functions before `f{functions}`.
fn expression(functions: usize) -> BoxedStrategy<String> {
    let leaf = prop::sample::select(&["a", "b", "0", "1", "2", "3", "9223372036854775807"][..]).prop_map(str::to_owned);
    leaf.prop_recursive(3, 8, 2, move |inner| {
        (inner.clone(), inner, 0..6 + functions).prop_map(|(left, right, choice)| match "+-*/%<".get(choice..=choice) {
            Some(operator) => format!("({left} {operator} {right})"),
            None => format!("f{}({left}, {right})", choice - 6),
        })
    })
    .boxed()
}

fn statements(functions: usize) -> impl Strategy<Value = String> {
    let start = prop::sample::select(&["a =", "b =", "let a =", "print"][..]);
    let simple = (start, expression(functions)).prop_map(|(start, value)| format!("{start} {value};"));
    let statement = simple.prop_recursive(2, 6, 3, move |inner| {
        (prop::collection::vec(inner, 0..3), expression(functions), 0..4).prop_map(|(body, value, choice)| match choice
        {
            0 => format!("if {value} {{ {} }}", body.concat()),
            1 => format!("for b in {value} % 3 {{ {} }}", body.concat()),
            trips => format!("for i in {trips} {{ a = a + i; {} }}", body.concat()),
        })
    });
    prop::collection::vec(statement, 0..4).prop_map(|statements| statements.join("\n"))
}

fn program() -> impl Strategy<Value = String> {
    let function = |index: usize| {
        (statements(index), expression(index))
            .prop_map(move |(body, result)| format!("fn f{index}(a, b) {{ {body} return {result}; }}\n"))
    };
    (function(0), function(1), function(2))
        .prop_map(|(f0, f1, f2)| format!("{f0}{f1}{f2}fn main() {{ print f1(7, 2); return f2(3, 5); }}"))
}

fn option() -> impl Strategy<Value = String> {
    let passes =
        prop::sample::select(&["fold", "inline", "unroll", "unroll<max-trips=3>", "dce", "prune", "default<O3>"][..]);
    let switches = ["--fold", "--no-fold", "--inline", "--no-inline", "--unroll", "--no-unroll", "--dce", "--no-dce"];
    prop_oneof![
        (0..4).prop_map(|level| format!("-O{level}")),
        prop::sample::select(switches.to_vec()).prop_map(str::to_owned),
        (0..200).prop_map(|size| format!("--inline-max-size={size}")),
        (0..5).prop_map(|trips| format!("--unroll-max-trips={trips}")),
        (0..3, 0..4).prop_map(|(function, level)| format!("--override=f{function} => opt-level={level}")),
        (0..25).prop_map(|limit| format!("--opt-bisect-limit={limit}")),
        prop::collection::vec(passes, 1..8).prop_map(|passes| format!("--passes={}", passes.join(","))),
    ]
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_program_gives_the_same_result_under_any_options(source in program(), options in prop::collection::vec(option(), 0..5)) {
        let folder = Folder::new();
        let path = folder.write("a.tiny", source);
        let run = |options: &[String]| outcome(tinyc(&["--no-dump"]).arg(&path).args(options));
        let ((status, expected, errors), (_, found, _)) = (run(&["-O0".to_owned()]), run(&options));
        prop_assert_eq!(status, 0, "{}", errors);
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn verbosity_counts_and_warnings_are_a_family() {
    let folder = Folder::new();
    let source = folder.write("a.tiny", "fn idle() { return 1; }\nfn main() { print 1; print 2; return 0; }\n");
    let said = |args: &[&str]| outcome(tinyc(args).arg(&source)).2;
    assert_eq!(said(&["-v"]), "functions parsed: 2\nfunctions optimized: 1\n");
    assert!(said(&["-vv"]).contains("\n  main: 2 instructions\n"));
    assert_eq!(said(&["-Wlarger-than=1"]), "warning: `main` has 2 instructions\n");
    assert_eq!(said(&["-Wunused"]), "warning: `idle` is never called\n");
    assert_eq!(said(&["-Wunused", "-Wno-unused"]), "");
}
