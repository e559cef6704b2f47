use std::io::{self, BufWriter};
use std::process::Output;
use std::{fs, thread};

use options_core::stats::{EventField, EventFormat, EventLog, Events};
use options_core::{MistakeKind, Value, ValueKind};

use crate::support::{Event, Memory, in_child_process};

/// Asks its closure before each write.
struct Faulty<F>(Memory, F);

impl<F: FnMut(&str) -> io::Result<()>> io::Write for Faulty<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1(&String::from_utf8_lossy(bytes))?;
        self.0.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A log whose writer meets the fault at any line of the function `bad`.
fn failing(memory: &Memory, fault: fn() -> io::Result<()>) -> EventLog<Event<'static>> {
    let check = move |lines: &str| if lines.contains("bad") { fault() } else { Ok(()) };
    EventLog::new(Faulty(memory.clone(), check), EventFormat::Ark).unwrap()
}

fn full() -> io::Result<()> {
    Err(io::Error::other("the disk is full"))
}

fn warnings(output: &Output) -> Vec<&str> {
    str::from_utf8(&output.stderr).unwrap().lines().filter(|line| line.starts_with("warning: ")).collect()
}

const WARNING: &str = "warning: cannot write events: the disk is full; no more events are written";

#[test]
fn an_exit_loses_no_event() {
    let (output, folder) = in_child_process(|| {
        let log = EventLog::<Event>::new(BufWriter::new(fs::File::create("log").unwrap()), EventFormat::Ark).unwrap();
        (0..1000).for_each(|_| log.record("main", Event::GaveUp));
        std::process::exit(3);
    });
    assert_eq!(output.status.code(), Some(3));
    assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), "main,gave-up\n".repeat(1000));
}

#[test]
fn a_failure_is_told_once_even_if_the_program_exits_without_asking() {
    let (output, _) = in_child_process(|| {
        let log = failing(&Memory::default(), full);
        (0..3).for_each(|_| log.record("bad", Event::GaveUp));
        std::process::exit(0);
    });
    assert_eq!(warnings(&output), [WARNING]);
}

#[test]
fn a_buffered_log_that_is_dropped_tells_of_a_failure() {
    let (output, _) = in_child_process(|| failing(&Memory::default(), full).buffered().record("bad", Event::GaveUp));
    assert_eq!(warnings(&output), [WARNING]);
}

#[test]
fn a_failure_ends_the_log_and_every_clone_returns_it() {
    in_child_process_successfully(|| {
        let memory = Memory::default();
        let log = failing(&memory, full);
        ["good", "bad", "late"].iter().for_each(|function| log.clone().record(function, Event::GaveUp));
        assert_eq!(log.finish().unwrap_err().to_string(), "error: cannot write events: the disk is full");
        assert_eq!(memory.text(), "good,gave-up\n");
    });
}

#[test]
fn a_writer_that_panics_is_a_failure_and_spares_other_threads() {
    in_child_process_successfully(|| {
        let log = failing(&Memory::default(), || panic!("in the writer"));
        assert!(thread::scope(|scope| scope.spawn(|| log.record("bad", Event::GaveUp)).join()).is_err());
        log.record("late", Event::GaveUp);
        assert_eq!(log.finish().unwrap_err().to_string(), "error: cannot write events: the writer panicked");
    });
}

/// Keeps the warning, which the test harness cannot capture, out of the tests' output.
fn in_child_process_successfully(child: impl FnOnce()) {
    let (output, _) = in_child_process(child);
    assert!(output.status.success() && warnings(&output).len() == 1, "{output:?}");
}

#[test]
fn a_panic_on_another_thread_leaves_the_log_whole() {
    struct Checked(u8);

    impl EventField for Checked {
        const KIND: ValueKind = ValueKind::Integer;

        fn to_field(&self) -> Value<'_> {
            assert_ne!(self.0, 0);
            self.0.into()
        }
    }

    #[derive(Events)]
    enum Risky {
        Step { number: Checked },
    }

    let memory = Memory::default();
    let log = EventLog::<Risky>::new(memory.clone(), EventFormat::Ark).unwrap();
    let step = |number| log.record("f", Risky::Step { number: Checked(number) });
    assert!(thread::scope(|scope| scope.spawn(|| [1, 0].map(step)).join()).is_err());
    step(2);
    assert_eq!((log.finish(), &*memory.text()), (Ok(()), "f,step,number:1\nf,step,number:2\n"));
}

#[test]
fn a_buffered_log_holds_back_little_and_only_whole_lines() {
    let memory = Memory::default();
    let log = EventLog::<Event>::new(memory.clone(), EventFormat::Ark).unwrap().buffered();
    (0..20_000).for_each(|_| log.record("main", Event::GaveUp));
    let (early, all) = (memory.text(), "main,gave-up\n".repeat(20_000));
    assert!(early.ends_with('\n') && (1..=64 * 1024).contains(&(all.len() - early.len())));
    assert_eq!((log.finish(), memory.text()), (Ok(()), all));
}

#[test]
fn a_file_that_cannot_be_opened_is_an_error_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("absent").join("log");
    let error = EventLog::<Event>::create(&path, EventFormat::Ark).unwrap_err();
    assert_eq!(error.mistakes()[0].kind(), MistakeKind::File);
    assert!(error.to_string().starts_with(&format!("error: cannot write events to `{}`: ", path.display())));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_is_an_error() {
    let is_full = |error: options_core::Error| error.to_string().contains("events to `/dev/full`: No space left");
    assert!(EventLog::<Event>::create("/dev/full", EventFormat::Csv).is_err_and(is_full));
    let log = EventLog::<Event>::create("/dev/full", EventFormat::Ark).unwrap().buffered();
    log.record("main", Event::GaveUp);
    assert!(log.finish().is_err_and(is_full));
}
