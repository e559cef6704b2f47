//! Files that are shared, replaced, linked or no files at all.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use options_core::stats::{EventFormat, EventLog, Events, StatisticsOptions};
use options_core::{CompilerOptions, Error};

use crate::support::{Event, Stat, read_csv};

const JSON: &str = "{\n\t\"peephole.folded\": 1\n}\n";

fn write_report(option: &str, path: &Path, function: &str) -> Result<(), Error> {
    let options = StatisticsOptions::from_args([format!("--{option}={}", path.display())])?;
    let mut counters = options.counters::<Stat>();
    counters.enter_function(function);
    counters.increment(Stat::Folded);
    options.write(&counters.report())
}

const WORKER: &str = "STATS_TEST_WORKER";

/// The current test, to be run again in the folder with `WORKER` set. A shell first runs `prelude`.
#[cfg(unix)]
fn worker(name: &str, folder: &Path, prelude: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{prelude} exec \"$@\""), "sh"]).arg(env::current_exe().unwrap());
    command.args([std::thread::current().name().unwrap(), "--exact"]);
    command.env(WORKER, name).current_dir(folder).stdout(Stdio::null());
    command
}

#[test]
#[cfg(unix)]
fn processes_share_files_and_a_pipe_without_losing_or_tearing_a_line() {
    use std::io::Read;

    const EVENTS: u32 = 3000;
    if let Ok(name) = env::var(WORKER) {
        let open = |path, format| {
            let log = EventLog::<Event>::create(path, format).unwrap();
            if name.starts_with("buffered") { log.buffered() } else { log }
        };
        let logs =
            [open("csv", EventFormat::Csv), open("ark", EventFormat::Ark), open("/dev/stderr", EventFormat::Ark)];
        for block in 0..EVENTS {
            logs.iter().for_each(|log| log.record(&name, Event::CodeSink { block, cost: 1.0 }));
        }
        return write_report("statistics-file", Path::new("rows"), "main").unwrap();
    }

    let (folder, names) = (tempfile::tempdir().unwrap(), ["plain-a", "plain-b", "buffered-a", "buffered-b"]);
    let (mut reader, writer) = std::io::pipe().unwrap();
    let workers = names.map(|name| worker(name, folder.path(), "").stderr(writer.try_clone().unwrap()).spawn());
    drop(writer);
    let mut piped = String::new();
    reader.read_to_string(&mut piped).unwrap();
    assert!(workers.into_iter().all(|worker| worker.unwrap().wait().unwrap().success()));

    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let csv = read("csv").strip_prefix("function,event,callee,cost,is_hot,block\n").unwrap().to_owned();
    for (text, fields) in [(csv, ",1.0,,#"), (read("ark"), "block:#,cost:1.0"), (piped, "block:#,cost:1.0")] {
        assert_eq!(text.lines().count(), names.len() * EVENTS as usize);
        for name in names {
            let expected =
                (0..EVENTS).map(|block| format!("{name},code-sink,{}", fields.replace('#', &block.to_string())));
            assert!(text.lines().filter(|line| line.starts_with(name)).eq(expected));
        }
    }
    assert_eq!(read("rows"), "1 peephole - Constants folded\n".repeat(names.len()));
}

#[test]
fn a_second_log_writes_under_the_header_that_the_file_has() {
    #[derive(Events)]
    enum Other {
        Spill { register: u8, block: u32, cost: i32 },
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let first = EventLog::<Event>::create(&file, EventFormat::Csv).unwrap();
    let second = EventLog::<Other>::create(&file, EventFormat::Csv).unwrap();
    second.record("f", Other::Spill { register: 3, block: 7, cost: -1 });
    first.record("g", Event::GaveUp);
    assert_eq!(
        read_csv(&fs::read_to_string(&file).unwrap()),
        [
            &["function", "event", "callee", "cost", "is_hot", "block"][..],
            &["f", "spill", "", "-1", "", "7", "register:3"],
            &["g", "gave-up", "", "", "", ""],
        ]
    );
}

#[test]
fn what_a_file_held_stays_and_its_unfinished_line_is_ended() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "main,inl").unwrap();
    EventLog::<Event>::create(&file, EventFormat::Csv).unwrap().record("f", Event::GaveUp);
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        "main,inl\nfunction,event,callee,cost,is_hot,block\nf,gave-up,,,,\n"
    );
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_keeps_the_old_report_and_leaves_no_part_of_a_line() {
    if env::var_os(WORKER).is_some() {
        let long_name = "f".repeat(5000);
        assert!(write_report("statistics-csv-file", Path::new("report"), &long_name).is_err());
        let log = EventLog::<Event>::create("log", EventFormat::Ark).unwrap();
        ["main", &long_name].iter().for_each(|function| log.record(function, Event::GaveUp));
        return assert!(log.finish().is_err());
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("report"), "old").unwrap();
    let output = worker("limited", folder.path(), "trap '' XFSZ; ulimit -f 1;").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(
        ["report", "log"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap()),
        ["old", "main,gave-up\n"]
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "a temporary file is left");
}

#[test]
#[cfg(unix)]
fn a_report_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, target, usual] = ["link", "target", "usual"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("target", &link).unwrap();
    fs::write(&usual, "").unwrap();
    write_report("statistics-json-file", &link, "main").unwrap();
    assert_eq!(mode(&target), mode(&usual));

    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    write_report("statistics-json-file", &link, "main").unwrap();
    assert_eq!((link.is_symlink(), mode(&target), &*fs::read_to_string(&target).unwrap()), (true, 0o640, JSON));
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_the_shell_opened_is_written_in_place() {
    if env::var_os(WORKER).is_some() {
        for path in ["/dev/stderr", "errors", "/dev/fd/3", "/dev/fd/3", "/dev/null"] {
            write_report("statistics-json-file", Path::new(path), "main").unwrap();
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    assert!(worker("redirected", folder.path(), "exec 2>errors 3>third;").status().unwrap().success());
    for name in ["errors", "third"] {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), JSON.repeat(2));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_given_no_control_character() {
    use std::io::{BufRead, BufReader};

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let terminal = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    let logs = [EventFormat::Ark, EventFormat::JsonLines].map(|format| EventLog::<Event>::create(&terminal, format));
    for log in logs.iter().flatten() {
        log.record("f\x1b[2J", Event::Inlining { callee: "g\u{9b}\u{202e}", cost: 0, is_hot: false });
    }
    write_report("statistics-csv-file", Path::new(&terminal), "f\x1b").unwrap();

    let shown: Vec<_> = BufReader::new(fs::File::from(screen)).lines().take(4).map(Result::unwrap).collect();
    assert_eq!(
        shown,
        [
            r"f\u{1b}[2J,inlining,callee:g\u{9b}\u{202e},cost:0,is_hot:0",
            r#"{"function":"f\u001b[2J","event":"inlining","fields":{"callee":"g\u009b\u202e","cost":0,"is_hot":false}}"#,
            "phase,function,group,name,label,kind,value",
            r",f\u{1b},peephole,folded,,sum,1",
        ]
    );
}
