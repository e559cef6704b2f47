//! `options-tool reduce`, with shell scripts in the place of `opt`.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const PIPELINE: &str = "globalopt,cgscc(devirt<4>(function<eager-inv>(dce,gvn<pre;x>,dce,sink))),default<O2>";

/// A new folder with a listing in it.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("reduce-{name}"));
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir(&folder).unwrap();
    let listing =
        "Module passes:\n  globalopt\nFunction passes:\n  dce\n  sink\nFunction passes with params:\n  gvn<pre>\n";
    std::fs::write(folder.join("passes.txt"), listing).unwrap();
    folder
}

/// The status, standard output and standard error.
fn reduce(folder: &Path, args: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_options-tool"));
    command.current_dir(folder).args(["reduce", "--listing=passes.txt", "--passes", PIPELINE]).args(args);
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// The script is given `-passes=PIPELINE` as `$1`.
fn with_script(folder: &Path, flags: &[&str], script: &str) -> (i32, String, String) {
    reduce(folder, &[flags, &["--", "sh", "-c", script, "sh", "-passes={}"]].concat())
}

#[test]
fn only_the_first_status_counts_as_the_failure() {
    let folder = folder("status");
    let script = r#"echo "$1" >> runs; echo noise; case $1 in -passes=*gvn*sink*) exit 3;; *dce*) exit 1;; esac"#;
    let (status, result, log) = with_script(&folder, &[], script);
    assert_eq!((status, &*result), (0, "function(gvn<pre;x>,sink)\n"));
    let runs = std::fs::read_to_string(folder.join("runs")).unwrap().lines().count();
    assert_eq!(log, format!("note: from 6 passes to 2 passes in {runs} runs (exit status: 3)\n"));
}

#[test]
fn a_crash_is_a_failure() {
    let (status, result, log) =
        with_script(&folder("crash"), &[], "case $1 in *default*) kill -KILL $$;; esac; exit 1");
    assert_eq!((status, &*result), (0, "default<O2>\n"));
    assert!(log.contains("SIGKILL") && log.contains("to look inside an alias"), "{log}");
}

#[test]
fn a_hang_is_reduced_and_leaves_no_process() {
    let folder = folder("hang");
    // The reader sees the end of the pipe only when every `sleep` that holds it has ended.
    assert!(Command::new("mkfifo").arg(folder.join("pipe")).status().unwrap().success());
    let holder = std::fs::File::options().read(true).write(true).open(folder.join("pipe")).unwrap();
    let mut reader = std::fs::File::open(folder.join("pipe")).unwrap();
    let script = "case $1 in *globalopt*) (sleep 60; echo survived) > pipe & wait;; esac";
    let (status, result, log) = with_script(&folder, &["--timeout=1"], script);
    assert_eq!((status, &*result), (0, "globalopt\n"));
    assert!(log.ends_with("(out of time)\n"), "{log}");
    drop(holder);
    assert_eq!(std::io::read_to_string(&mut reader).unwrap(), "");
}

#[test]
fn a_hang_is_not_taken_for_another_failure() {
    let script = "case $1 in *globalopt*) exit 1;; -passes=) sleep 60;; esac";
    let (status, result, log) = with_script(&folder("slow"), &["--timeout=1"], script);
    assert_eq!((status, &*result), (0, "globalopt\n"));
    assert!(log.contains("warning: 1 run reached the time limit"), "{log}");
}

#[test]
fn an_interruption_prints_the_best_so_far() {
    for signal in ["INT", "TERM"] {
        let script = format!("case $1 in *gvn*) exit 1;; *) kill -{signal} $PPID; sleep 60;; esac");
        let (status, result, log) = with_script(&folder("interrupted"), &[], &script);
        assert_eq!((status, &*result), (130, "globalopt,cgscc(devirt<4>(function<eager-inv>(dce,gvn<pre;x>)))\n"));
        assert_eq!(log, "note: interrupted after 2 runs; the pipeline that was printed is the best so far\n");
    }
}

#[test]
fn a_command_that_always_fails_is_pointed_out() {
    let (status, result, log) = with_script(&folder("always"), &[], "exit 1");
    assert_eq!((status, &*result), (0, "\n"));
    assert!(log.contains("warning: the command fails in the same way with no passes"), "{log}");
}

#[test]
fn what_cannot_be_reduced_is_an_error() {
    let folder = folder("errors");
    for (args, expected) in [
        (&["--", "true", "{}"][..], "the command succeeds on the whole pipeline"),
        (&["--", "./missing", "{}"], "cannot run `./missing`: "),
        (&["--", "false"], "no argument of the command has `{}`"),
        (&[], "a command is missing"),
        (&["--passes=dec", "--", "false", "{}"], "unknown pass `dec`"),
        (&["--timeout=0", "--", "false", "{}"], "--timeout"),
        (&["--timeout=nan", "--", "false", "{}"], "--timeout"),
    ] {
        let (status, result, log) = reduce(&folder, args);
        assert!(
            (status, &*result) == (2, "") && log.starts_with("error: ") && log.contains(expected),
            "{args:?}: {log}"
        );
    }
}

#[test]
fn the_command_needs_no_dashes_before_it() {
    let (status, result, _) =
        reduce(&folder("trailing"), &["sh", "-c", "case $0 in *sink*) exit 1;; esac", "{}", "--help"]);
    assert_eq!((status, &*result), (0, "function(sink)\n"));
}
