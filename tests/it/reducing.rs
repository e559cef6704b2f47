//! Cutting options that fail down to the cause.

use std::collections::BTreeMap;
use std::ffi::OsString;

use options_core::passes::{PassRegistry, Pipeline};
use options_core::{
    CompilerOptions, Compound, Error, FlagSet, MistakeKind, OptionValue, OrderedOptions, Resolved, Value,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::{Folder, kinds, parsed, seeded};

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
#[options(env_prefix = "CC_", preset(opt_level = 1..=3 => licm = true, threshold = 50))]
#[options(preset(opt_level = 3 => gvn = true, unroll = true, vectorize = true, threshold = 200, polly = true))]
struct Cc {
    #[option(short = 'O', default = 1, per_function)]
    opt_level: u8,
    #[option(per_function)]
    licm: bool,
    #[option(per_function)]
    gvn: bool,
    #[option(per_function)]
    unroll: bool,
    vectorize: bool,
    #[option(default = 10, per_function)]
    threshold: u32,
    #[option(default = true)]
    verify: bool,
    #[option(experimental)]
    polly: bool,
    #[option(implies(reassociate = true))]
    fast_math: bool,
    reassociate: bool,
    #[option(depends_on(avx))]
    avx2: bool,
    #[option(depends_on(sse))]
    avx: bool,
    sse: bool,
    #[option(requires(profile))]
    pgo: bool,
    profile: Option<String>,
    #[option(default = ["std"], per_function)]
    include: Vec<String>,
    define: BTreeMap<String, u8>,
    #[option(default = [Check::Bounds, Check::Null], per_function)]
    checks: FlagSet<Check>,
    #[option(sub_options)]
    dump: Compound<Dump>,
    #[option(per_function)]
    passes: Pipeline<Pass>,
    #[option(ordered)]
    inputs: Vec<Input>,
    #[option(skip)]
    build_number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
enum Check {
    Bounds,
    Null,
    Overflow,
    Shift,
}

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
struct Dump {
    compact: bool,
}

#[derive(Clone, Debug, PartialEq, OrderedOptions)]
enum Input {
    #[option(positional)]
    File(String),
    #[option(short = 'l')]
    Library(String),
    Static,
}

#[derive(PassRegistry)]
#[passes(levels("function"), level = "function")]
enum Pass {
    Dce,
    Sink,
    Combine(#[expect(dead_code, reason = "no pass is run")] Combine),
}

#[derive(CompilerOptions)]
struct Combine {
    adds: bool,
    shifts: bool,
}

fn text(args: &[OsString]) -> String {
    args.join(" ".as_ref()).into_string().unwrap()
}

/// It checks that every candidate replays, and that none comes twice.
#[track_caller]
fn reduced(start: &Resolved<Cc>, fails: impl Fn(&Resolved<Cc>) -> bool) -> Resolved<Cc> {
    let mut seen = Vec::new();
    let cause = start.reduce(|candidate| {
        let args = candidate.to_args().unwrap();
        assert_eq!(Cc::from_args(&args).unwrap().fingerprint(), candidate.fingerprint(), "{args:?}");
        assert!(!seen.contains(&args), "{args:?} came twice");
        seen.push(args);
        fails(candidate)
    });
    assert_eq!(seen[0], start.to_args().unwrap());
    cause.unwrap()
}

#[track_caller]
fn cause(line: &str, fails: impl Fn(&Resolved<Cc>) -> bool) -> String {
    text(&reduced(&parsed(line), fails).to_args().unwrap())
}

#[test]
fn the_cause_of_a_level_is_the_switches_that_matter() {
    assert_eq!(cause("-O3", |it| it.gvn && it.vectorize), "--gvn=true --vectorize=true");
    assert_eq!(cause("-O3 --no-verify --sse", |it| it.unroll && !it.verify), "--unroll=true --verify=false");
    assert_eq!(cause("-O3 --no-gvn", |it| it.unroll && !it.gvn), "--unroll=true");
    assert_eq!(cause("-O3", |it| it.threshold > 100), "--threshold=200");
    assert_eq!(cause("--fast-math --gvn", |it| it.reassociate), "--reassociate=true");
    assert_eq!(cause("-O3 --sse", |_| true), "");
}

#[test]
fn what_a_level_takes_away_can_be_the_cause() {
    assert_eq!(cause("-O0 --gvn", |it| !it.licm), "--licm=false");
    assert_eq!(cause("-O0 --gvn", |it| it.opt_level == 0), "--opt-level=0");
}

#[test]
fn a_level_that_matters_stays_without_the_switches_that_do_not() {
    let (cause, defaults) = (reduced(&parsed("-O3 --sse"), |it| it.opt_level == 3 && it.gvn), parsed::<Cc>(""));
    let changed: Vec<String> = defaults.diff(&cause).into_iter().map(|it| it.name).collect();
    assert_eq!(changed, ["opt-level", "gvn"]);
}

#[test]
fn what_a_culprit_needs_stays() {
    assert_eq!(cause("--gvn --pgo --profile=p --unroll", |it| it.pgo), "--pgo=true --profile=p");
    assert_eq!(cause("--avx2 --gvn", |it| it.avx), "--avx=true --sse=true");
    assert_eq!(cause("-O3", |it| it.polly), "--unlock-experimental=true --polly=true");
    assert_eq!(cause("--unlock-experimental --polly --gvn", |it| it.gvn), "--gvn=true");
    assert_eq!(cause("--unlock-experimental --gvn", |it| it.gvn), "--gvn=true");
}

#[test]
fn collections_are_reduced_item_by_item() {
    let line = "--include=a --include=b --include=c --define=x=1 --define=y=2 --checks=-null,+overflow,+shift";
    assert_eq!(cause(line, |it| it.include.contains(&"b".into())), "--include=b");
    assert_eq!(cause(line, |it| !it.include.contains(&"std".into())), "--no-include");
    assert_eq!(cause(line, |it| it.define.contains_key("y")), "--define=y=2");
    assert_eq!(cause(line, |it| it.checks.contains(Check::Shift)), "--checks=bounds,null,shift");
    assert_eq!(cause(line, |it| !it.checks.contains(Check::Null)), "--checks=bounds");

    let entries = [Input::Static, Input::Library("m".into())];
    let start = parsed("a.o -lc --static b.o -lm c.o");
    assert_eq!(reduced(&start, |it| entries.iter().all(|entry| it.inputs.contains(entry))).inputs, entries);
}

#[test]
fn pipelines_are_reduced_to_passes_and_parameters() {
    let line = "--gvn --passes=dce,combine<adds;shifts>,sink,dce";
    assert_eq!(cause(line, |it| it.passes.to_string().contains(";shifts")), "--passes=combine<no-adds;shifts>");
}

#[test]
fn overrides_are_reduced_whole_and_setting_by_setting() {
    let overrides =
        ["cold => gvn", r#"hot* => unroll,no-licm,"include=a,b",checks=+shift,"passes=dce,sink,combine",threshold=1"#];
    let start = Cc::from_args(overrides.map(|text| format!("--override={text}"))).unwrap();
    let cause = |fails: fn(&Cc) -> bool| {
        text(&reduced(&start, |it| fails(&it.for_function("hot_loop").unwrap())).to_args().unwrap())
    };
    assert_eq!(cause(|it| it.unroll && !it.licm), "--override=hot* => unroll,no-licm");
    assert_eq!(cause(|it| it.include == ["a,b"]), r#"--override=hot* => "include=a,b""#);
    assert_eq!(cause(|it| it.checks.contains(Check::Shift)), "--override=hot* => checks=+shift");
    assert_eq!(cause(|it| it.passes.to_string().contains("dce,sink")), r#"--override=hot* => "passes=dce,sink""#);
}

#[test]
fn positionals_that_are_required_or_come_earlier_stay() {
    #[derive(Clone, CompilerOptions)]
    struct Copy {
        #[option(positional)]
        from: String,
        #[option(positional)]
        to: Option<String>,
        #[option(positional)]
        rest: Vec<String>,
        force: bool,
    }
    let start = parsed::<Copy>("a b c d --force");
    assert_eq!(start.reduce(|it| it.force).unwrap().to_args().unwrap(), ["--force=true", "a"]);
    assert_eq!(start.reduce(|it| it.rest.contains(&"d".into())).unwrap().to_args().unwrap(), ["a", "b", "d"]);
}

#[test]
fn a_driver_s_command_line_is_reduced() {
    #[derive(Clone, CompilerOptions)]
    #[options(syntax = "gcc", shorthand("-ffast-math" => flags.finite = true, flags.errno = false))]
    struct Gcc {
        #[option(family, short = 'f')]
        flags: Flags,
        #[option(short = 'v', count)]
        verbose: u8,
        #[option(unknown)]
        others: Vec<String>,
        #[option(positional, trailing)]
        program: Vec<String>,
    }
    #[derive(Clone, CompilerOptions)]
    struct Flags {
        #[option(per_function)]
        finite: bool,
        #[option(default = true, per_function)]
        errno: bool,
    }
    let start = parsed::<Gcc>("-v -ffast-math -Qx -v -Qy --override=f=>flags.errno,no-flags.finite a.out -v x");
    let cause = |fails: fn(&Resolved<Gcc>) -> bool| text(&start.reduce(fails).unwrap().to_args().unwrap());
    assert_eq!(cause(|it| !it.flags.errno && it.verbose == 2), "--flags.errno=false --verbose=2");
    assert_eq!(cause(|it| it.others.contains(&"-Qy".into())), "--others=-Qy");
    assert_eq!(cause(|it| it.program.contains(&"-v".into())), "-- -v");
    assert_eq!(
        cause(|it| it.flags.finite && !it.for_function("f").unwrap().flags.finite),
        "--flags.finite=true --override=f => no-flags.finite"
    );
}

#[test]
fn options_go_back_to_their_run_time_defaults() {
    let parser = Cc::parser().defaults(|it| (it.vectorize, it.build_number) = (true, 7));
    let start = parser.args(["--no-vectorize", "--gvn", "--unroll"]).resolve().unwrap();
    let cause = start.reduce(|it| it.gvn && it.build_number == 7).unwrap();
    assert_eq!((cause.vectorize, text(&cause.to_args().unwrap())), (true, "--gvn=true".into()));
}

#[test]
fn a_candidate_keeps_its_origins_and_means_the_same_above_the_same_sources() {
    let folder = Folder::new();
    let file = folder.write("cc.toml", "include = ['a', 'b']\nunroll = true\noverride = ['f => gvn']");
    let sources = || Cc::parser().file(&file).env_from([("CC_GVN", "1"), ("CC_SSE", "1")]);
    let cause = sources().resolve().unwrap().reduce(|candidate| {
        assert_eq!(&sources().args(candidate.to_args().unwrap()).resolve().unwrap(), candidate);
        candidate.gvn && candidate.include.contains(&"b".into())
    });
    let cause = cause.unwrap();
    assert_eq!(cause, parsed("--gvn --include=b"));
    assert_eq!(cause.origin("gvn").unwrap().to_string(), "CC_GVN");
    assert_eq!(folder.scrub(cause.origin("include").unwrap()), "cc.toml:1");
}

#[test]
fn a_start_that_does_not_fail_and_a_test_that_breaks_down_are_errors() {
    let (start, mut runs) = (parsed::<Cc>("-O3"), 0);
    assert_eq!(kinds(&start.reduce(|_| false).unwrap_err()), [MistakeKind::Validation]);
    let outcome = start.try_reduce(|_| -> Result<bool, Error> {
        runs += 1;
        Cc::from_args(["--bogus"].iter().filter(|_| runs == 3)).map(|_| true)
    });
    assert_eq!((kinds(&outcome.unwrap_err()), runs), (vec![MistakeKind::UnknownOption], 3));
}

const WORDS: &str = "-O0 -O2 -O3 --no-licm --gvn --no-gvn --unroll --no-vectorize --threshold=7 --no-verify --fast-math \
    --no-reassociate --avx2 --avx --no-sse --profile=p --pgo --include=a --include=b --define=x=1 --define=y=2 \
    --checks=-null --checks=+shift --dump:compact --passes=dce,sink a.o -lm --static";

/// Each way in which the options differ from those of an empty command line.
fn facts(options: &Resolved<Cc>) -> Vec<String> {
    let items = |value: &Value<'_>| value.to_string().split_terminator(',').map(str::to_owned).collect::<Vec<_>>();
    let mut facts = Vec::new();
    for difference in parsed::<Cc>("").diff(options) {
        let (name, before, after) = (difference.name, items(&difference.before), items(&difference.after));
        facts.extend(after.iter().filter(|item| !before.contains(item)).map(|item| format!("{name}={item}")));
        let lost = before.iter().filter(|item| name == "checks" && !after.contains(item));
        facts.extend(lost.map(|item| format!("{name}=-{item}")));
    }
    facts
}

fn starts() -> impl Strategy<Value = Resolved<Cc>> {
    let words = proptest::collection::vec(select(WORDS.split_whitespace().collect::<Vec<_>>()), 0..16);
    words.prop_filter_map("it breaks a rule", |words| Cc::from_args(words).ok())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_result_is_the_culprits_and_what_they_need(
        (start, culprits) in starts().prop_flat_map(|start| {
            let facts = facts(&start);
            let most = facts.len().min(4);
            (Just(start), subsequence(facts, 0..=most))
        })
    ) {
        let cause = reduced(&start, |candidate| culprits.iter().all(|it| facts(candidate).contains(it)));
        let mut expected = culprits.clone();
        // Level 0 withdraws a preset, which leaves its options with their declared defaults.
        let needs = [
            ("pgo=true", "profile=p"),
            ("avx2=true", "avx=true"),
            ("avx=true", "sse=true"),
            ("opt-level=0", "licm=false"),
            ("opt-level=0", "threshold=10"),
        ];
        for (option, needed) in needs {
            let is_replaced = needed == "threshold=10" && culprits.iter().any(|it| it.starts_with("threshold"));
            if expected.iter().any(|it| it == option) && !is_replaced {
                expected.push(needed.into());
            }
        }
        let mut found = facts(&cause);
        for list in [&mut found, &mut expected] {
            list.sort();
            list.dedup();
        }
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn the_result_fails_and_is_minimal_however_failures_are_scattered(start in starts(), seed: u8) {
        let fails = |it: &Resolved<Cc>| {
            let hash = facts(it).concat().bytes().fold(seed, |hash, byte| hash.rotate_left(3) ^ byte);
            **it == *start || hash % 3 == 0
        };
        let cause = reduced(&start, fails);
        prop_assert!(fails(&cause));
        for name in Cc::descriptors().iter().map(|option| option.name()) {
            let mut smaller = cause.clone();
            // Unsetting some options changes others too, which is more than one step.
            if smaller.unset(name).is_ok()
                && cause.diff(&smaller).len() == 1
                && smaller.get(name) == parsed::<Cc>("").get(name)
            {
                prop_assert!(!fails(&smaller), "{name} can go from {:?}", cause.to_args());
            }
        }
    }
}
