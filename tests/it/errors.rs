//! Mistakes, as data and as messages.

use options_core::{CompilerOptions, MistakeKind, Place};

use crate::fixtures::Cc;
use crate::support::refused;

#[test]
fn all_mistakes_are_reported_at_once() {
    let line = "--unrol-factor 4 -O7 --arch=arm46 --log=all,inlinig --dump:compcat --dump=folder=x --licm=maybe --no-licm=1 \
                --no-bias --inline-ratio=1 --fast --only=f -licm --no-lcim --output --lto --incremental";
    insta::assert_snapshot!(refused::<Cc>(line));
}

#[test]
fn a_mistake_is_data() {
    let error = refused::<Cc>("-v --arch arm46");
    let [mistake] = error.mistakes() else { panic!("{error}") };
    assert_eq!(
        (mistake.kind(), mistake.option(), mistake.text()),
        (MistakeKind::InvalidChoice, Some("arch"), Some("arm46"))
    );
    assert_eq!(mistake.origin().place(), Some(&Place::Argument(2)));
    assert_eq!(mistake.suggestions(), ["arm64"]);
}

#[derive(CompilerOptions)]
#[options(prefix = "compiler-")]
struct Prefixed {
    licm: bool,
    licm_hoist_limit: u32,
    loop_unroll: bool,
    loop_unroll_factor: u32,
    loop_unroll_inst_limit: u32,
    lse: bool,
    cse: bool,
    inlining: bool,
    inlining_max_depth: u32,
}

#[test]
fn suggestions() {
    let cases = [
        ("--compiler-loop-unroll-fcator=1", "compiler-loop-unroll-factor"),
        ("--compiler-lcim", "compiler-licm"),
        ("--licm-hoist-limit=1", "compiler-licm-hoist-limit"),
        ("--licm-hiost-limit=1", "compiler-licm-hoist-limit"),
        ("--licm", "compiler-licm"),
        ("--MAX_DEPTH=1", "compiler-inlining-max-depth"),
        ("--compiler-inlin", "compiler-inlining"),
        ("--complier-lse", "compiler-lse"),
        ("--no-inlining", "no-compiler-inlining"),
        ("-compiler-cse", "compiler-cse"),
        ("compiler-cse", "compiler-cse"),
    ];
    for (typed, meant) in cases {
        assert_eq!(
            refused::<Prefixed>(typed).mistakes()[0].suggestions().first().map(String::as_str),
            Some(meant),
            "{typed}"
        );
    }
    for typed in ["--compiler-register-allocator", "--x", "--zzzz"] {
        assert_eq!(refused::<Prefixed>(typed).mistakes()[0].suggestions(), [""; 0], "{typed}");
    }
}

#[test]
fn a_hundred_mistakes_are_kept_and_twenty_shown() {
    let error = Cc::from_args(vec!["--bogus"; 250]).unwrap_err();
    assert_eq!((error.mistakes().len(), error.omitted()), (100, 150));
    assert_eq!(error.to_string().matches("unknown option").count(), 20);
    assert!(error.to_string().ends_with("error: and 230 more"));
}

#[test]
fn long_input_is_cut_and_control_characters_are_escaped() {
    let long = "é".repeat(100_000);
    for word in [format!("--{long}"), format!("--bias={long}"), format!("--dump:{long}"), format!("--override={long}")]
    {
        let message = Cc::from_args([word]).unwrap_err().to_string();
        assert!((190..=200).contains(&message.matches('é').count()), "{message}");
    }
    let message = Cc::from_args(["--bias=\u{1b}[2J\n\u{202e}"]).unwrap_err().to_string();
    assert!(message.contains(r"`\u{1b}[2J\n\u{202e}`"), "{message}");
}

#[test]
fn colour_is_only_for_the_alternate_form() {
    let error = refused::<Cc>("--bogus");
    assert!(format!("{error:#}").contains('\u{1b}') && !format!("{error} {error:?}").contains('\u{1b}'));
}
