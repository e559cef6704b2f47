//! Options and choices that change their names, come and go; and the keys for layered files.

use std::path::{Path, PathBuf};

use options_core::MistakeKind::*;
use options_core::{CompilerOptions, Compound, FlagSet, OptionValue, Resolved};

use crate::support::{Folder, assert_refused, parsed};

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
enum Collector {
    #[option(renamed_from = "stw")]
    Serial,
    #[option(deprecated = "use `serial`")]
    Mark,
    #[option(experimental)]
    Concurrent,
}

#[derive(Clone, Debug, CompilerOptions)]
struct Dump {
    #[option(renamed_from = "dir")]
    folder: String,
}

#[derive(Clone, Debug, CompilerOptions)]
#[options(env_prefix = "CC_", removed(name = "fast", note = "it is always on", ignored))]
struct Options {
    #[option(renamed_from = "threads", renamed_from = "workers", per_function)]
    jobs: u32,
    #[option(default = true, renamed_from = "hoist")]
    licm: bool,
    #[option(sub_options, renamed_from = "trace")]
    dump: Compound<Dump>,
    #[option(default = Collector::Serial, per_function)]
    gc: Collector,
    #[option(replaces)]
    fallbacks: FlagSet<Collector>,
    #[option(replaces, per_function, validate = has_at_most_two)]
    targets: Vec<String>,
    #[option(relative_to_file, delimiter = ':')]
    include: Vec<PathBuf>,
    #[option(relative_to_file)]
    sysroot: Option<PathBuf>,
    output: PathBuf,
}

fn has_at_most_two(targets: &[String]) -> Result<(), &'static str> {
    if targets.len() <= 2 { Ok(()) } else { Err("there are more than two") }
}

fn warnings(options: &Resolved<Options>) -> Vec<&str> {
    options
        .warnings()
        .iter()
        .inspect(|warning| assert!(warning.is_warning()))
        .map(|warning| warning.message())
        .collect()
}

#[test]
fn an_old_name_works_in_every_source_and_warns_with_the_new_one() {
    let options = parsed::<Options>("--threads 4 --no-hoist --trace:dir=x --override=f=>Workers=1");
    assert_eq!((options.jobs, options.licm, &*options.dump.folder), (4, false, "x"));
    assert_eq!(
        warnings(&options)[..2],
        ["`--threads` is an old name; it is now `--jobs`", "`--no-hoist` is an old name; it is now `--licm`"]
    );
    assert_eq!((warnings(&options).len(), options.for_function("f").unwrap().jobs), (5, 1));
    assert_eq!(parsed::<Options>("--threads=4").fingerprint(), parsed::<Options>("--jobs=4").fingerprint());

    let folder = Folder::new();
    let file = folder.write("a.toml", "dump = true\n[trace]\nfolder = 'y'");
    let options = Options::parser().file(file).env_from([("CC_THREADS", "2")]).resolve().unwrap();
    assert_eq!((options.jobs, &*options.dump.folder), (2, "y"));
    let mut said = warnings(&options);
    said.sort_unstable();
    assert_eq!(
        said,
        ["`CC_THREADS` is an old name; it is now `CC_JOBS`", "`trace.folder` is an old name; it is now `dump.folder`"]
    );
    assert_eq!(Options::descriptor("jobs").unwrap().renamed_from(), ["threads", "workers"]);
}

#[test]
fn an_ignored_name_gives_a_warning_and_nothing_else() {
    for line in ["--fast", "--no-fast", "--fast=2", "--override=f=>fast"] {
        let options = parsed::<Options>(line);
        assert!(warnings(&options)[0].ends_with("fast` was removed, and is ignored: it is always on"), "{line}");
        assert_eq!(options.fingerprint(), parsed::<Options>("").fingerprint());
    }
    let folder = Folder::new();
    let options = Options::parser().file(folder.write("a.toml", "fast = [1]")).env_from([("CC_FAST", "1")]).resolve();
    assert_eq!(options.unwrap().warnings().len(), 2);
}

#[test]
fn a_choice_can_be_renamed_deprecated_or_experimental() {
    let options = parsed::<Options>("--gc=mark --gc=mark --gc=STW");
    let expected = [
        "`--gc` was given `mark`, which is deprecated: use `serial`",
        "`--gc` was given the old name `STW`; it is now `serial`",
    ];
    assert_eq!((options.gc, warnings(&options)), (Collector::Serial, expected.to_vec()));
    for line in ["--gc=concurrent", "--fallbacks=serial,+concurrent", "--override=f=>gc=concurrent"] {
        assert_refused::<Options>(line, Experimental);
        parsed::<Options>(&format!("{line} --unlock-experimental"));
    }
    assert!(parsed::<Options>("--fallbacks=-concurrent,-mark").warnings().is_empty());
    assert!(Options::schema().built_in_flags().any(|flag| flag.name() == "unlock-experimental"));
}

#[test]
fn with_replaces_a_higher_layer_starts_afresh() {
    let folder = Folder::new();
    let files =
        || Options::parser().file(folder.write("a", "targets = ['a']")).file(folder.write("b", "targets = ['b']"));
    assert_eq!(files().resolve().unwrap().targets, ["a", "b"]);
    let options =
        files().args(["--targets=c", "--targets=d", "--override=f => targets=e,targets=g"]).resolve().unwrap();
    assert_eq!(options.targets, ["c", "d"]);
    assert_eq!(options.for_function("f").unwrap().targets, ["e", "g"]);
    assert_eq!(options.with(["--targets=x"]).unwrap().with(["--targets=y"]).unwrap().targets, ["y"]);

    let set =
        |text| Options::parser().env_from([("CC_FALLBACKS", "mark")]).args([text]).resolve().unwrap().fallbacks.bits();
    assert_eq!(["--fallbacks=serial", "--fallbacks=+serial"].map(set), [1, 3]);
}

#[test]
fn a_path_can_be_relative_to_its_file_and_still_replays_from_anywhere() {
    let folder = Folder::new();
    let file = folder.write("config/cc.toml", "include = 'a:/b'\nsysroot = '../root'\noutput = 'out'");
    let options = Options::parser().file(file).args(["--include=c"]).resolve().unwrap();
    let config = folder.path().join("config");
    assert_eq!(options.include, [config.join("a"), "/b".into(), "c".into()]);
    assert_eq!((options.sysroot.clone(), &*options.output), (Some(config.join("../root")), Path::new("out")));

    let saved = folder.write("elsewhere/saved.toml", options.to_toml().unwrap());
    assert_eq!(Options::parser().file(saved).resolve().unwrap().fingerprint(), options.fingerprint());
}

#[test]
fn unknown_options_that_are_taken_leave_room_for_warnings() {
    #[derive(CompilerOptions)]
    struct Wrapper {
        #[option(renamed_from = "threads")]
        jobs: u32,
        #[option(unknown)]
        other: Vec<String>,
    }
    let args = (0..10_001).map(|number| format!("--x{number}")).chain(["--threads=2".to_owned()]);
    assert_eq!(Wrapper::from_args(args).unwrap().warnings().len(), 1);
}
