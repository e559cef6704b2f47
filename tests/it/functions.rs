//! What differs between functions, and what tells two sets of options apart.

use std::borrow::Cow;

use options_core::{CompilerOptions, FlagSet, MethodFilter, MistakeKind, OptionValue, Regex, Resolved};

use crate::support::{kinds, parsed, refused};

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
enum Feature {
    Simd,
    Fma,
}

#[derive(Clone, Debug, CompilerOptions)]
#[options(preset(opt_level = 3 => fp = false, abi = 2), preset(opt_level = 0 => width = 1))]
struct Options {
    #[option(short = 'O', default = 2, per_function)]
    opt_level: u8,
    #[option(default = true, per_function)]
    fp: bool,
    #[option(untracked, implies(fp = true))]
    profile: bool,
    #[option(untracked)]
    verbose: bool,
    #[option(per_function)]
    width: u32,
    abi: u32,
    #[option(default = true, per_function)]
    inline: bool,
    #[option(per_function, requires(inline))]
    budget: u32,
    #[option(per_function)]
    define: Vec<String>,
    #[option(per_function)]
    features: FlagSet<Feature>,
    #[option(per_function)]
    fma: bool,
    #[option(per_function)]
    only: Option<Regex>,
    #[option(per_function)]
    callees: MethodFilter,
}

fn options(args: &[&str]) -> Resolved<Options> {
    Options::from_args(args).unwrap()
}

#[test]
fn an_untracked_option_whose_rule_reaches_a_tracked_one_is_in_the_key() {
    let key = |extra| options(&["--override=hot => opt-level=3", extra]).fingerprint();
    assert_ne!(key("--profile"), key("--verbose"));
    assert_eq!(key("--no-verbose"), key("--verbose"));
}

#[test]
fn a_run_time_default_that_a_rule_hides_is_in_the_key() {
    let with = |width| Options::parser().defaults(|it| it.width = width).args(["-O0"]).resolve().unwrap();
    assert_ne!(with(4).fingerprint(), with(16).fingerprint());
    assert_eq!(with(4).values_fingerprint(), with(16).values_fingerprint());
}

#[test]
fn an_override_for_another_function_changes_neither_key_of_this_one() {
    let (plain, tuned) = (options(&[]), options(&["--override=other => width=2"]));
    assert_eq!(tuned.for_function("f").unwrap().values_fingerprint(), plain.values_fingerprint());
    assert_eq!(tuned.for_function("f").unwrap().fingerprint(), plain.fingerprint());
}

#[test]
fn a_function_neither_fires_nor_withdraws_a_preset_for_the_whole_program() {
    let fired = options(&[]).with_restricted(["-O3"]).unwrap();
    assert_eq!((fired.fp, fired.abi, fired.was_set("abi")), (false, 0, Some(false)));
    assert_eq!(fired.to_args().unwrap(), ["--keep-default=abi", "--opt-level=3"]);

    let all = options(&["-O3", "--override=f => opt-level=1"]);
    let withdrawn = all.for_function("f").unwrap();
    assert_eq!((withdrawn.fp, withdrawn.abi), (true, 2));
    assert_eq!(withdrawn.origin("abi").unwrap().to_string(), "implied by opt-level=3");
    assert_eq!(withdrawn.to_args().unwrap(), ["--opt-level=1", "--abi=2"]);
}

#[test]
fn a_change_that_breaks_an_override_is_refused() {
    let mut options = options(&["--override=f => budget=9"]);
    assert_eq!(kinds(&options.set("inline", "false").unwrap_err()), [MistakeKind::Requirement]);
    assert!(options.set("override", "g => no-inline,budget=1").is_err());
    options.set("override", "h => width=3").unwrap();
    assert_eq!((options.settings().count(), options.for_function("h").unwrap().width), (2, 3));
    assert!(options.with(["--no-inline"]).is_err() && options.with_restricted(["--no-inline"]).is_err());
}

#[test]
fn the_options_of_a_function_have_no_overrides_left() {
    let all = options(&["--define=A", "--override=f => define=B"]);
    let own = all.for_function("f").unwrap();
    let replayed = Options::from_args(own.to_args().unwrap()).unwrap();
    assert_eq!(replayed.for_function("f").unwrap().define, ["A", "B"]);
    assert_eq!(own.for_function("f").unwrap().define, ["A", "B"]);
    assert_eq!(all.for_function("g").unwrap().for_function("f").unwrap().define, ["A"]);
}

#[test]
fn functions_that_match_the_same_overrides_share_one_result() {
    let all = options(&["--override=f* => only=a+b", "--override=*x => width=2"]);
    let [one, other, third] = ["f1", "f2", "fx"].map(|name| all.for_function(name).unwrap());
    assert!(matches!((&one, &other), (Cow::Borrowed(one), Cow::Borrowed(other)) if std::ptr::eq(*one, *other)));
    assert_eq!((one.width, third.width, third.only.is_some()), (0, 2, true));
}

#[test]
fn a_match_in_any_copy_or_thread_counts() {
    let all = options(&["--override=f => width=1", "--override=g => width=2"]);
    let copy = all.with(["--verbose"]).unwrap();
    std::thread::spawn(move || copy.for_function("g").unwrap().width).join().unwrap();
    assert!(all.unmatched_overrides().map(|it| it.origin().to_string()).eq(["argument 1"]));
}

#[test]
fn a_word_that_is_both_an_option_and_more_of_a_value_is_refused() {
    let error = refused::<Options>("--override=f=>features=simd,fma");
    assert!(error.to_string().contains(r#"write `"features=simd,fma"`"#), "{error}");
    let all = parsed::<Options>(r#"--override=f=>"features=simd,fma" --override=g=>fma,features=simd"#);
    let [f, g] = ["f", "g"].map(|name| all.for_function(name).unwrap());
    assert_eq!([(f.features.bits(), f.fma), (g.features.bits(), g.fma)], [(3, false), (1, true)]);
}

#[test]
fn brackets_and_operators_do_not_end_a_part_of_an_override() {
    let all = options(&["--override=operator<=> => callees=Map<K,V>::get,width=3"]);
    let own = all.for_function("Foo::operator<=>(Foo const&)").unwrap();
    assert!(own.callees.matches("Map<K,V>::get") && own.width == 3);
}

#[test]
fn many_overrides_of_a_long_list_are_tried_and_too_many_are_refused() {
    let many = |count| (0..count).flat_map(|n| [format!("--define=D{n}"), format!("--override=f{n} => define=X")]);
    assert_eq!(Options::from_args(many(16_000)).unwrap().for_function("f7").unwrap().define.len(), 16_001);
    assert_eq!(kinds(&Options::from_args(many(66_000)).unwrap_err()), [MistakeKind::Limit]);

    #[derive(Debug, CompilerOptions)]
    struct Checked {
        #[option(per_function, validate = is_short)]
        define: Vec<String>,
    }
    fn is_short(items: &[String]) -> Result<(), &'static str> {
        if items.len() < 20_000 { Ok(()) } else { Err("it is long") }
    }
    assert_eq!(kinds(&Checked::from_args(many(16_000)).unwrap_err()), [MistakeKind::Limit]);
}

#[test]
fn regular_expressions_have_a_limit_together() {
    let args = (0..10_000).map(|n| format!(r"--override=f => only=\w{{60}}{n}"));
    assert_eq!(kinds(&Options::from_args(args).unwrap_err()), [MistakeKind::Limit]);
}
