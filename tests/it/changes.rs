//! Changed copies, and the options for one function.

use std::borrow::Cow;

use options_core::MistakeKind::*;
use options_core::{CompilerOptions, Layer, Resolved};

use crate::fixtures::Cc;
use crate::support::{kinds, parsed};

#[test]
fn resolved_options_can_be_shared_and_copied() {
    fn is_shareable<T: Send + Sync + Clone>(_: &T) -> bool {
        true
    }
    let options: Resolved<Cc> = parsed("-O1");
    assert!(is_shareable(&options) && is_shareable(&Cc::from_args(["--bogus"]).unwrap_err()));
}

#[test]
fn with_is_a_new_top_layer() {
    let base = parsed::<Cc>("-O0 --log=all --bias=1");
    let changed = base.with(["-O3", "--log=none"]).unwrap();
    assert_eq!((changed.licm, changed.unroll_factor, changed.bias, changed.log.len()), (true, 16, 1, 2));
    assert_eq!(
        ["opt-level", "bias", "licm"].map(|name| changed.origin(name).unwrap().layer()),
        [Layer::Code, Layer::CommandLine, Layer::Default]
    );
    let differences: Vec<String> =
        base.diff(&changed).iter().map(|it| format!("{}: {} -> {}", it.name, it.before, it.after)).collect();
    assert_eq!(
        differences,
        [
            "opt-level: 0 -> 3",
            "licm: false -> true",
            "unroll-factor: 6 -> 16",
            "log: all -> all,none",
            "inline-max-depth: 0 -> 5"
        ]
    );
}

#[test]
fn a_failed_set_changes_nothing() {
    let mut options = parsed::<Cc>("--lto --log=all");
    let before = options.clone();
    for (name, text, kind) in [
        ("incremental", "on", Conflict),
        ("log", "none,bogus", InvalidChoice),
        ("bogus", "1", UnknownOption),
        ("only", "f", Experimental),
    ] {
        assert_eq!(kinds(&options.set(name, text).unwrap_err()), [kind]);
        assert_eq!((&*options, options.fingerprint()), (&*before, before.fingerprint()));
    }
    options.set("opt-level", "0").unwrap();
    options.set("inputs", "-a.c").unwrap();
    assert_eq!((options.licm, options.get("inputs").unwrap().to_string()), (false, "-a.c".into()));
}

#[test]
fn restricted_text_reaches_only_per_function_options() {
    let options = parsed::<Cc>("");
    assert_eq!(options.with_restricted(["-O0", "--inline-ratio=0.1", "--dump:compact"]).unwrap().inliner.max_depth, 0);
    for word in ["--output=x", "--no-incremental", "a.c", "--unlock-experimental", "--override=* => licm"] {
        assert_eq!(kinds(&options.with_restricted([word]).unwrap_err()), [Restricted], "{word}");
    }
    assert_eq!(kinds(&options.with_restricted(["--only=f"]).unwrap_err()), [Experimental]);
    assert!(parsed::<Cc>("--unlock-experimental").with_restricted(["--only=f"]).is_ok());
}

#[test]
fn a_field_can_be_asked_about_by_its_type() {
    let options = parsed::<Cc>("--inline-ratio=0.5 --dump --dump.final --licm");
    assert!(options.was_field_set(|o| &o.inliner.ratio) && !options.was_field_set(|o| &o.inliner.max_depth));
    assert!(options.was_field_set(|o| &o.dump) && options.was_field_set(|o| &o.dump.r#final));
    assert!(!options.was_field_set(|o| &o.dump.folder) && !options.was_field_set(|o| &o.dump.compact));
    assert_eq!(options.clone().origin_of(|o| &o.licm).to_string(), "argument 4");
}

#[test]
fn overrides_that_match_apply_in_order_and_fire_presets() {
    let options = Cc::from_args([
        "--unroll=3",
        "--override=hot* => opt-level=0, log=all",
        "--override=*_loop=>unroll = 9,licm,\"log=none,all\"",
    ])
    .unwrap();
    let of = |name| {
        let options = options.for_function(name).unwrap();
        (options.opt_level, options.licm, options.unroll_factor, options.inliner.max_depth, options.log.len())
    };
    assert_eq!(of("app::hot_path"), (0, false, 3, 0, 1));
    assert_eq!(of("hot_loop"), (0, true, 9, 0, 3));
    assert_eq!(of("main"), (2, true, 3, 5, 1));
    assert!(matches!(options.for_function("main").unwrap(), Cow::Borrowed(_)));
    assert_eq!(options.for_function("hot").unwrap().origin("opt-level").unwrap().to_string(), "override for hot*");
}

#[test]
fn overrides_follow_the_order_of_their_layers() {
    let folder = crate::support::Folder::new();
    let options = Cc::parser()
        .args(["--override=f => unroll=3"])
        .env_from([("CC_OVERRIDE", "f,g => unroll=2")])
        .file(folder.write("a.toml", "override = 'f,g,h => unroll=1'"))
        .resolve()
        .unwrap();
    assert_eq!(["f", "g", "h"].map(|name| options.for_function(name).unwrap().unroll_factor), [3, 2, 1]);
}

#[test]
fn an_override_is_checked_at_start_up() {
    let cases = [
        ("f => unroll=0", OutOfRange),
        ("f => unrol=1", UnknownOption),
        ("f => bias=1", Restricted),
        ("f => unroll", MissingValue),
        ("f => unlock-experimental", Restricted),
        ("f unroll=1", InvalidValue),
        (" => unroll=1", InvalidValue),
        ("f =>", InvalidValue),
        ("f(int => licm", InvalidValue),
    ];
    for (text, kind) in cases {
        assert_eq!(kinds(&Cc::from_args(["--override", text]).unwrap_err()), [kind], "{text}");
    }
}

#[test]
fn an_override_is_checked_against_the_rules() {
    #[derive(Clone, Debug, CompilerOptions)]
    struct Options {
        #[option(per_function, conflicts_with(small))]
        fast: bool,
        #[option(per_function)]
        small: bool,
    }
    assert_eq!(kinds(&Options::from_args(["--fast", "--override=f => small"]).unwrap_err()), [Conflict]);
    assert!(Options::from_args(["--fast", "--override=f => no-fast", "--override=g => small,no-fast"]).is_ok());
    assert_eq!(
        kinds(&Options::from_args(["--fast", "--override=f => no-fast", "--override=g => small"]).unwrap_err()),
        [Conflict]
    );

    let options = Options::from_args(["--override=a* => fast", "--override=*z => small"]).unwrap();
    assert!(options.for_function("a").unwrap().fast);
    assert_eq!(kinds(&options.for_function("az").unwrap_err()), [Conflict]);
}
