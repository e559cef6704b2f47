use std::io;
use std::process::{Command, Output};
use std::sync::{Arc, Mutex};

use options_core::stats::{Events, Statistics};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy, Debug, Statistics)]
#[statistics(group = "peephole")]
pub enum Stat {
    /// Constants folded
    ///
    /// Rows leave this paragraph out.
    Folded,
    /// Loads
    /// deleted
    #[statistic(group = "gvn", name = "NumGVNLoad")]
    Loads,
    /// Deepest loop nest
    #[statistic(group = "licm", max)]
    Depth,
    Undocumented,
}

#[derive(Events)]
pub enum Event<'a> {
    Inlining { callee: &'a str, cost: i32, is_hot: bool },
    CodeSink { block: u32, cost: f64 },
    GaveUp,
}

/// A writer whose output can be read while a log owns it. It takes a few bytes at a time, as a pipe may.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Vec<u8>>>);

impl Memory {
    pub fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

impl io::Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(&bytes[..bytes.len().min(7)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn read_csv(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.records().map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

/// The text that a cell stands for, which must be no formula.
pub fn cell_text(cell: &str) -> &str {
    assert!(!cell.starts_with(['=', '+', '-', '@', '\t', '\r', '\n']), "{cell:?} is a formula");
    cell.strip_prefix('\'').unwrap_or(cell)
}

pub fn awkward_text() -> impl Strategy<Value = String> {
    let characters = proptest::sample::select("a1:,\"'\n\r\t=+-@ \\\0é\u{2028}".chars().collect::<Vec<_>>());
    proptest::collection::vec(characters, 0..6).prop_map(String::from_iter)
}

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

/// Runs `child` in a process of its own, in a new folder, by running the current test again there.
pub fn in_child_process(child: impl FnOnce()) -> (Output, tempfile::TempDir) {
    const MARK: &str = "STATS_TEST_CHILD";
    if std::env::var_os(MARK).is_some() {
        child();
        std::process::exit(0);
    }
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]);
    (command.env(MARK, "1").current_dir(&folder).output().unwrap(), folder)
}
