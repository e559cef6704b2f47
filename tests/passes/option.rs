//! A pipeline as the type of an option.

use options_core::passes::{AliasAnalyses, PassRegistry, Pipeline};
use options_core::{CompilerOptions, MistakeKind, OptionValue, Place};

use crate::sample::Pass;

#[derive(Debug, CompilerOptions)]
struct Options {
    passes: Option<Pipeline<Pass>>,
    aa_pipeline: AliasAnalyses<Pass>,
}

#[test]
fn it_is_replayed_and_fingerprinted_by_its_canonical_text() {
    let options = |text: &str| Options::from_args(["--passes", text, "--aa-pipeline=tbaa,"]).unwrap();
    let first = options("dce, unroll");
    assert_eq!(first.to_args().unwrap(), ["--passes=function(dce,unroll<O2>)", "--aa-pipeline=tbaa"]);
    assert_eq!(first.fingerprint(), options("module(function(dce,unroll<o2>))").fingerprint());
    assert_ne!(first.fingerprint(), options("dce,unroll<O3>").fingerprint());
}

#[test]
fn a_mistake_keeps_its_caret_and_suggestions() {
    let error = Options::from_args(["--aa-pipeline=tbaa", "--passes=dce,inlin"]).unwrap_err();
    let [mistake] = error.mistakes() else { panic!("{error}") };
    assert_eq!(
        (mistake.kind(), mistake.option(), mistake.text()),
        (MistakeKind::UnknownPass, Some("passes"), Some("inlin"))
    );
    assert_eq!(mistake.origin().place(), Some(&Place::Argument(2)));
    assert_eq!(mistake.suggestions(), ["inline"]);
    insta::assert_snapshot!(error);
}

#[test]
fn mistakes_past_the_limit_are_counted() {
    let error = Options::from_args([format!("--passes=unroll<{}>", "x;".repeat(150))]).unwrap_err();
    assert_eq!((error.mistakes().len(), error.omitted()), (100, 50));
}

#[test]
fn it_can_be_shared_between_threads() {
    let pipeline = Options::from_args(["--passes=dce"]).unwrap().into_inner().passes.unwrap();
    let copy = pipeline.clone();
    assert_eq!(std::thread::spawn(move || copy).join().unwrap(), pipeline);
}

#[derive(Debug, PassRegistry)]
#[passes(level = "function")]
enum Recursive {
    Dce,
    #[allow(dead_code)]
    Repeat(Repeat),
}

#[derive(Debug, CompilerOptions)]
struct Repeat {
    body: Option<Pipeline<Recursive>>,
}

#[test]
fn pipelines_within_parameters_have_a_limit() {
    let parse = |depth: usize| {
        format!("{}dce{}", "repeat<body=".repeat(depth), ">".repeat(depth)).parse::<Pipeline<Recursive>>()
    };
    for depth in [2, 10_000] {
        let error = parse(depth).unwrap_err();
        assert_eq!(error.mistakes()[0].kind(), MistakeKind::Limit, "{error}");
        assert!(error.to_string().contains("only 1 deep in parameters"), "{error}");
    }
    assert!(parse(1).is_ok());
    assert!(<Pipeline<Recursive> as OptionValue>::parse("repeat<body=dce>").is_ok());
}
