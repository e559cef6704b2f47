//! An output never names another file of the same run.

use std::path::PathBuf;

use options_core::stats::{EventOptions, StatisticsOptions};
use options_core::{CompilerOptions, Error, MistakeKind};

use crate::support::{Folder, kinds};

#[derive(CompilerOptions)]
#[options(response_files = "lines")]
struct Options {
    #[option(short = 'o', output)]
    output: Option<PathBuf>,
    #[option(flatten)]
    statistics: StatisticsOptions,
    #[option(flatten)]
    events: EventOptions,
    #[option(positional)]
    inputs: Vec<PathBuf>,
}

/// `~` is the folder.
fn run(folder: &Folder, line: &str) -> Result<(), Error> {
    let args = line.split(' ').map(|word| word.replace('~', folder.path().to_str().unwrap()));
    Options::parser().args(args).resolve().map(drop)
}

#[test]
fn an_output_that_would_destroy_a_file_is_refused() {
    let folder = Folder::new();
    std::fs::hard_link(folder.write("a.c", "int a;"), folder.path().join("hard")).unwrap();
    folder.write("o", "");
    folder.write("sub/keep", "");
    let same_id = format!("--events=~/%p -o ~/{}", std::process::id());
    let mut lines = vec![
        "--events=~/x --statistics-file=~/x",
        "--events=~/./y -o ~/sub/../y",
        "--events=~/a.c ~/a.c",
        "--events=~/new.c ~/new.c",
        "--options-file=~/o --events=~/o",
        "@~/o -o ~/o",
        "--statistics=csv-output --events=./statistics.csv",
        &same_id,
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("later", folder.path().join("link")).unwrap();
        lines.extend(["-o ~/hard ~/a.c", "-o ~/link --events=~/later"]);
    }
    for line in lines {
        assert_eq!(kinds(&run(&folder, line).expect_err(line)), [MistakeKind::Conflict], "{line}");
    }
    let error = run(&folder, "--events=~/a.c ~/a.c").unwrap_err();
    assert_eq!(
        folder.scrub(error.mistakes()[0].message()),
        "`--events` would write to `a.c`, which is the same file as `inputs` (argument 2)"
    );
}

#[test]
fn streams_and_devices_can_repeat() {
    let folder = Folder::new();
    let null = cfg!(unix).then_some("--events=/dev/null -o /dev/null /dev/null");
    for line in
        ["--events=- -o - -", "--events --statistics-file=/dev/stderr", "-o ~/a ~/b ~/b"].into_iter().chain(null)
    {
        run(&folder, line).expect(line);
    }
}
