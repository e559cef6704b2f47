//! Presets, `implies`, constraints, validators and the life cycle of an option.

use options_core::MistakeKind::*;
use options_core::{CompilerOptions, Compound, Layer};

use crate::fixtures::{Cc, Dump};
use crate::support::{assert_refused, kinds, parsed, refused};

#[test]
fn an_explicit_value_beats_a_rule_in_any_order() {
    assert!(parsed::<Cc>("--fast-math").finite && !parsed::<Cc>("-O0").licm);
    for line in ["--fast-math --no-finite -O0 --licm", "--licm -O0 --no-finite --fast-math"] {
        let options = parsed::<Cc>(line);
        assert_eq!((options.finite, options.licm, options.inliner.max_depth), (false, true, 0));
    }
}

#[test]
fn an_implied_value_says_why_and_was_not_set() {
    let options = parsed::<Cc>("-O0 --fast-math");
    assert_eq!(options.origin("inline-max-depth").unwrap().to_string(), "implied by opt-level=0");
    assert_eq!(options.origin("finite").unwrap().to_string(), "implied by fast-math");
    assert!(!options.was_set("finite").unwrap());
}

#[derive(CompilerOptions)]
#[options(preset(level = 1 => size = 1, own = 1))]
struct Inner {
    level: u8,
    size: u8,
    own: u8,
}

#[derive(CompilerOptions)]
#[options(preset(inner.size = 3 => late = true), preset(mode = "fast" => inner.level = 1, inner.size = 2, list = ["a"]))]
#[options(preset(mode = "fast" => inner.size = 3, dump = true, dump.folder = "fast", budget = 7))]
struct Outer {
    late: bool,
    #[option(default = "fast")]
    mode: String,
    #[option(implies(inner.size = 4))]
    small: bool,
    #[option(implies(inner.size = 5))]
    large: bool,
    #[option(implies(inner.size = 4))]
    tiny: Option<bool>,
    list: Vec<String>,
    budget: Option<u64>,
    #[option(flatten)]
    inner: Inner,
    #[option(sub_options)]
    dump: Compound<Dump>,
}

#[test]
fn rules_chain_and_default_applies_them() {
    let options = Outer::default();
    assert_eq!((options.inner.own, options.inner.size, options.late, options.budget), (1, 3, true, Some(7)));
    assert!(options.dump.is_enabled() && options.dump.folder.ends_with("fast"));
    assert_eq!(parsed::<Outer>("--mode=slow").inner.size, 0);
    assert_eq!(parsed::<Outer>("--list=b").list, ["b"]);
}

#[test]
fn implies_beats_presets_and_two_must_agree() {
    let options = parsed::<Outer>("--small --tiny");
    assert_eq!((options.inner.size, options.late), (4, false));
    let error = refused::<Outer>("--small --large");
    assert_eq!(
        error.mistakes()[0].message(),
        "`small` (argument 1) implies `size=4`, but `large` (argument 2) implies `size=5`"
    );
    assert_eq!(parsed::<Outer>("--small --large --size=9").inner.size, 9);
}

#[derive(CompilerOptions)]
struct Constrained {
    #[option(requires(profile), conflicts_with(debug))]
    pgo: bool,
    #[option(default = "default.prof")]
    profile: String,
    #[option(default = true, conflicts_with(pgo))]
    debug: bool,
    #[option(default = true, requires(pgo))]
    hints: bool,
    #[option(implies(pgo = true))]
    release: bool,
}

#[test]
fn constraints_ignore_what_holds_by_default() {
    assert!(parsed::<Constrained>("--pgo --profile=x").debug);
    assert!(parsed::<Constrained>("--no-pgo --debug").hints);
    assert_refused::<Constrained>("--pgo", Requirement);
    assert_refused::<Constrained>("--pgo --profile=", Requirement);
    assert_refused::<Constrained>("--hints", Requirement);
    assert_refused::<Constrained>("--pgo --profile=x --debug", Conflict);
    assert_eq!(
        refused::<Constrained>("--release").mistakes()[0].message(),
        "`pgo` (implied by release) requires `profile`, which is not set"
    );
}

#[test]
fn a_conflict_says_where_both_came_from() {
    let error = Cc::parser().env_from([("CC_LTO", "thin")]).args(["-v", "--incremental"]).resolve().unwrap_err();
    assert_eq!(error.mistakes()[0].message(), "`lto` (from CC_LTO) conflicts with `incremental` (argument 2)");
}

fn is_even(number: &u32) -> Result<(), &'static str> {
    if number.is_multiple_of(2) { Ok(()) } else { Err("it is odd") }
}

fn has_two(items: &[u8]) -> Result<(), String> {
    if items.len() != 1 { Ok(()) } else { Err(format!("{} is alone", items[0])) }
}

fn is_ordered(heap: &Heap) -> Result<(), &'static str> {
    if heap.least <= heap.most { Ok(()) } else { Err("the heap's least size is above its most") }
}

#[derive(Clone, CompilerOptions)]
#[options(validate = is_ordered)]
struct Heap {
    #[option(validate = is_even)]
    least: u32,
    #[option(default = 5 + 5, range = 1..=100)]
    most: u32,
    #[option(validate = has_two)]
    pair: Vec<u8>,
}

#[derive(Clone, CompilerOptions)]
#[options(preset(odd = true => heap.least = 3), preset(huge = true => heap.most = 100 + 1))]
struct Validated {
    odd: bool,
    huge: bool,
    #[option(flatten)]
    heap: Heap,
}

#[test]
fn every_final_value_is_checked_whatever_its_origin() {
    assert_eq!(parsed::<Validated>("--least=4 --pair=1 --pair=2").heap.least, 4);
    for line in ["--least=3", "--least=3 --least=4", "--least=12", "--pair=1", "--odd"] {
        assert_refused::<Validated>(line, Validation);
    }
    assert_refused::<Validated>("--huge", OutOfRange);
    assert_refused::<Validated>("--least=x", InvalidValue);

    let error = Validated::parser()
        .defaults(|options| (options.heap.least, options.heap.most) = (1, 0))
        .resolve()
        .err()
        .unwrap();
    assert_eq!(kinds(&error), [Validation, OutOfRange]);
    assert_eq!(error.mistakes()[0].origin().layer(), Layer::Default);
    let error = Cc::parser().defaults(|options| options.unroll_factor = 0).resolve().unwrap_err();
    assert_eq!(kinds(&error), [OutOfRange]);
}

#[test]
fn a_computed_default_is_checked_when_it_is_used() {
    #[derive(CompilerOptions)]
    struct Options {
        #[option(default = 2 - 2, range = 1..)]
        jobs: u32,
    }
    assert_refused::<Options>("", OutOfRange);
    assert_eq!(parsed::<Options>("--jobs=1").jobs, 1);
}

#[test]
fn a_deprecated_option_works_and_warns_once() {
    let options = parsed::<Cc>("-q --quiet");
    assert!(options.quiet);
    let warnings: Vec<String> = options.warnings().iter().map(ToString::to_string).collect();
    assert_eq!(warnings, ["warning: `--quiet` is deprecated: it is the default\n --> argument 1"]);
}

#[test]
fn a_removed_name_gives_its_note() {
    for line in ["--fast", "--no-fast", "--FAST=1"] {
        assert_refused::<Cc>(line, Removed);
    }
    assert!(refused::<Cc>("--fast").to_string().contains("`--fast` was removed: use `-O3`"));
    assert_eq!(kinds(&Cc::parser().env_from([("CC_FAST", "1")]).resolve().unwrap_err()), [Removed]);
}

#[test]
fn an_experimental_option_needs_the_unlock_from_any_source_in_any_order() {
    assert_refused::<Cc>("--only=f", Experimental);
    assert_refused::<Cc>("--unlock-experimental --only=f --no-unlock-experimental", Experimental);
    assert!(parsed::<Cc>("--only=f --unlock-experimental").only.matches("f"));
    assert!(Cc::parser().env_from([("CC_UNLOCK_EXPERIMENTAL", "1")]).args(["--only=f"]).resolve().is_ok());
    assert!(Cc::parser().env_from([("CC_ONLY", "f")]).args(["--unlock-experimental"]).resolve().is_ok());
    assert_eq!(kinds(&Cc::from_args(["--override=f => only=g"]).unwrap_err()), [Experimental]);
}
