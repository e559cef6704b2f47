//! Where implied values meet explicit ones, and one layer meets another.

use std::path::PathBuf;

use options_core::{CompilerOptions, Compound, FlagSet, Layer, MistakeKind, OptionValue};

use crate::support::{Folder, assert_refused, parsed};

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
enum Feature {
    Simd,
    Fma,
    Aes,
}

#[derive(Clone, Debug, CompilerOptions)]
struct Dump {
    folder: PathBuf,
}

#[derive(Clone, Debug, CompilerOptions)]
#[options(env_prefix = "CC_", flags_env = "CCFLAGS")]
#[options(preset(opt_level = 3 => threshold = 100, bonus = 5), preset(opt_level = 0 => fast_isel = true))]
#[options(preset(big = true => features = [Feature::Simd, Feature::Fma]))]
struct Options {
    #[option(short = 'O', default = 2)]
    opt_level: u8,
    #[option(default = true)]
    inline: bool,
    #[option(default = 7, requires(inline))]
    threshold: u32,
    #[option(requires(threshold))]
    bonus: u32,
    #[option(conflicts_with(global_isel))]
    fast_isel: bool,
    global_isel: bool,
    big: bool,
    features: FlagSet<Feature>,
    include: Vec<String>,
    #[option(per_function)]
    unroll: u32,
    #[option(sub_options)]
    dump: Compound<Dump>,
    #[option(positional)]
    input: Option<String>,
    #[option(positional)]
    output: Option<String>,
}

#[test]
fn an_implied_value_gives_way_to_what_is_explicit() {
    for line in ["-O3 --no-inline", "--no-inline -O3"] {
        let options = parsed::<Options>(line);
        assert_eq!((options.threshold, options.bonus), (7, 0));
        assert_eq!(options.origin("threshold").unwrap().layer(), Layer::Default);
    }
    assert!(!parsed::<Options>("-O0 --global-isel").fast_isel && parsed::<Options>("-O0 --no-global-isel").fast_isel);
    assert_refused::<Options>("--fast-isel --global-isel", MistakeKind::Conflict);
    assert_refused::<Options>("--threshold=1 --no-inline", MistakeKind::Requirement);
}

#[test]
fn signs_edit_an_implied_set() {
    let flags = |options: &Options| options.features.iter().collect::<Vec<_>>();
    let options = parsed::<Options>("--features=-fma,+aes --big");
    assert_eq!(flags(&options), [Feature::Simd, Feature::Aes]);
    assert_eq!(flags(&options.with(["--no-big"]).unwrap()), [Feature::Aes]);
    assert_eq!(options.to_args().unwrap(), ["--big=true", "--features=-fma,+aes"]);
    assert_eq!(flags(&parsed::<Options>("--big --features=aes,-fma")), [Feature::Aes]);
}

#[test]
fn set_replaces_a_collection_and_unset_brings_the_rules_back() {
    let mut options = parsed::<Options>("--include=a -O3 --threshold=1");
    options.set("include", "b").unwrap();
    options.unset("threshold").unwrap();
    assert_eq!((&*options.include, options.threshold), (&["b".to_owned()][..], 100));
    assert!(options.unset("treshold").unwrap_err().to_string().contains("threshold"));
    assert_eq!(options.was_set("treshold"), None);
}

#[test]
fn with_goes_on_to_the_next_positional() {
    let options = parsed::<Options>("in.c").with(["out.o"]).unwrap();
    assert_eq!((options.input.as_deref(), options.output.as_deref()), (Some("in.c"), Some("out.o")));
    assert_eq!(options.with(["third"]).unwrap_err().mistakes()[0].kind(), MistakeKind::UnexpectedArgument);
}

#[test]
fn a_replay_means_the_same_above_the_same_variables_and_files() {
    let folder = Folder::new();
    let file = folder.write("cc.toml", "include = ['usr']\noverride = ['f => unroll=2']\nbig = true");
    let parser = || Options::parser().file(&file).env_from([("CC_INCLUDE", "lib"), ("CCFLAGS", "in.c")]);
    let mut options = parser().args(["out.o"]).resolve().unwrap();
    options.unset("big").unwrap();
    let replayed = parser().args(options.to_args().unwrap()).resolve().unwrap();
    assert_eq!((&*replayed.include, replayed.big), (&["usr", "lib"].map(String::from)[..], false));
    assert_eq!(replayed.fingerprint(), options.fingerprint());
    assert_eq!(replayed.to_args().unwrap(), options.to_args().unwrap());

    let saved = folder.write("saved.toml", options.to_toml().unwrap());
    assert_eq!(Options::parser().file(&file).file(saved).resolve().unwrap().fingerprint(), options.fingerprint());
}

#[test]
fn a_conflict_with_a_variable_says_how_to_turn_it_off() {
    let parser = |args: &[&str]| Options::parser().env_from([("CC_FAST_ISEL", "1")]).args(args).resolve();
    let error = parser(&["--global-isel"]).unwrap_err();
    assert!(error.to_string().contains("add `--no-fast-isel`"), "{error}");
    assert!(parser(&["--global-isel", "--no-fast-isel"]).is_ok());
}

#[test]
fn a_sub_option_of_a_compound_that_is_off_gives_a_warning() {
    let options = parsed::<Options>("--dump.folder=out");
    let [warning] = options.warnings() else { panic!("{:?}", options.warnings()) };
    assert_eq!(warning.message(), "`--dump.folder` has no effect, because `dump` is off");
    assert_eq!(options.with(["--big"]).unwrap().warnings().len(), 1);
    assert!(options.with(["--dump"]).unwrap().warnings().is_empty());
    assert!(parsed::<Options>("--dump.folder=out --no-dump").warnings().is_empty());

    let file = Folder::new();
    let from_file = Options::parser().file(file.write("a.toml", "[dump]\nfolder = 'out'")).resolve().unwrap();
    assert_eq!(from_file.warnings()[0].kind(), MistakeKind::NoEffect);
}
