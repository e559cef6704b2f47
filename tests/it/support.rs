use std::path::{Path, PathBuf};
use std::process::Command;

use options_core::{CompilerOptions, Error, MistakeKind, Resolved};
use proptest::test_runner::{Config, RngSeed};

/// Parses words between spaces, which must be valid.
#[track_caller]
pub fn parsed<T: CompilerOptions>(line: &str) -> Resolved<T> {
    match T::from_args(line.split_whitespace()) {
        Ok(options) => options,
        Err(error) => panic!("`{line}` was refused:\n{error}"),
    }
}

#[track_caller]
pub fn refused<T: CompilerOptions>(line: &str) -> Error {
    T::from_args(line.split_whitespace()).err().unwrap_or_else(|| panic!("`{line}` was accepted"))
}

pub fn kinds(error: &Error) -> Vec<MistakeKind> {
    error.mistakes().iter().map(|mistake| mistake.kind()).collect()
}

#[track_caller]
pub fn assert_refused<T: CompilerOptions>(line: &str, kind: MistakeKind) {
    let error = refused::<T>(line);
    assert_eq!(kinds(&error), [kind], "`{line}` gave:\n{error}");
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// The text without this folder's path, which is different in every run.
    pub fn scrub(&self, text: impl ToString) -> String {
        text.to_string().replace(&format!("{}{}", self.path().display(), std::path::MAIN_SEPARATOR), "")
    }
}

/// Whether a program can be run. If not, it says that the test is skipped, or fails where CI should have installed it.
pub fn has_program(name: &str) -> bool {
    let is_there = Command::new(name).arg("--version").stdin(std::process::Stdio::null()).output().is_ok();
    assert!(is_there || std::env::var_os("OPTIONS_REQUIRE_PROGRAMS").is_none(), "`{name}` is not installed");
    if !is_there {
        say_skipped(&format!("a test that needs `{name}`, which is not installed"));
    }
    is_there
}

/// The test harness would hide an `eprintln!`.
pub fn say_skipped(what: &str) {
    std::io::Write::write_all(&mut std::io::stderr(), format!("SKIPPED {what}\n").as_bytes()).unwrap();
}
