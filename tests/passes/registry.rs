//! Descriptors, registries that meet at run time, and the list of passes.

use std::sync::{LazyLock, RwLock};

use options_core::passes::{
    AliasAnalyses, Language, PassDescriptor, PassKind, PassProvider, PassRegistry, Passes, Pipeline,
};
use options_core::{CompilerOptions, MistakeKind};

use crate::sample::{self, Unroll};

#[derive(Debug, PartialEq, PassRegistry)]
#[passes(level = "function")]
enum Arm {
    /// Joins neighbouring loads.
    ///
    /// Only the first paragraph is listed.
    PairLoads(PairLoads),
    /// Counts cycles.
    #[pass(analysis)]
    Latency,
    #[pass(alias = "pair-loads,\n    pair-loads")]
    Twice,
}

#[derive(Debug, PartialEq, CompilerOptions)]
struct PairLoads {
    /// How far to look.
    #[option(default = 4, range = 1..=16, value_name = "N")]
    window: u8,
    #[option(flatten)]
    unroll: Unroll,
}

#[derive(Debug, PartialEq)]
enum Pass {
    Common(sample::Pass),
    Arm(Arm),
}

fn joined() -> Passes<Pass> {
    let mut passes = Passes::new(Language::LLVM);
    passes.add(Pass::Common).unwrap().add(Pass::Arm).unwrap();
    passes
}

#[test]
fn a_value_gives_back_its_name() {
    assert_eq!(sample::Pass::PrintDomtree.name(), "print<domtree>");
    let unroll = sample::Pass::Unroll(Unroll::default()).descriptor();
    assert_eq!((unroll.name(), unroll.level(), unroll.kind()), ("unroll", "function", PassKind::Pass));
    assert_eq!(unroll.parameters().unwrap().descriptors().len(), 3);
}

#[test]
fn a_target_s_passes_are_like_any_other() {
    let pipeline = joined().parse("globalopt,pair-loads<window=2>,function(require<latency>)").unwrap();
    assert_eq!(pipeline.to_string(), "globalopt,function(pair-loads<window=2;O2>),function(require<latency>)");
    let pass = pipeline.elements().nth(1).unwrap().children().next().unwrap().pass();
    assert_eq!(pass, Some(&Pass::Arm(Arm::PairLoads(PairLoads { window: 2, unroll: Unroll::default() }))));
    assert_eq!(joined().parse("pair-load").unwrap_err().mistakes()[0].suggestions(), ["pair-loads"]);
}

#[test]
fn a_copy_of_an_enum_s_registry_takes_more_passes() {
    let mut passes = Arm::passes().clone();
    let described = |level, name| [PassDescriptor::new(PassKind::Pass, level, name)];
    let clash = passes.add_described(described("function", "twice"), |_| Arm::Twice).unwrap_err();
    assert_eq!(clash.mistakes()[0].kind(), MistakeKind::Clash);

    passes.add_described(described("module", "pair-loads"), |_| Arm::Latency).unwrap();
    passes.add_described(described("module", "longer-than-the-others"), |_| Arm::Twice).unwrap();
    let pipeline = passes.parse("pair-loads,longer-than-the-others,function(pair-loads)").unwrap();
    assert_eq!(pipeline.to_string(), "pair-loads,longer-than-the-others,function(pair-loads<window=4;O2>)");
    let values: Vec<_> = pipeline.elements().map(|element| element.pass()).collect();
    assert_eq!(values, [Some(&Arm::Latency), Some(&Arm::Twice), None]);
}

static LOADED: LazyLock<RwLock<Passes<Pass>>> = LazyLock::new(|| Passes::new(Language::LLVM).into());

impl PassProvider for Pass {
    fn registry() -> Passes<Self> {
        LOADED.read().unwrap().clone()
    }
}

#[test]
fn an_option_knows_the_passes_that_were_loaded_before_it_is_read() {
    #[derive(Debug, CompilerOptions)]
    struct Options {
        passes: Pipeline<Pass>,
        aa_pipeline: AliasAnalyses<Pass>,
    }
    let options = |text: &str| Options::from_args(["--passes", text, "--aa-pipeline=tbaa"]);
    LOADED.write().unwrap().add(Pass::Common).unwrap();
    assert_eq!(options("dce,pair-loads").unwrap_err().mistakes()[0].kind(), MistakeKind::UnknownPass);

    LOADED.write().unwrap().add(Pass::Arm).unwrap();
    let first = options("dce, twice").unwrap();
    let replay = first.to_args().unwrap();
    assert_eq!(replay[0], "--passes=function(dce,pair-loads<window=4;O2>,pair-loads<window=4;O2>)");
    assert_eq!(Options::from_args(replay).unwrap().fingerprint(), first.fingerprint());
    assert_ne!(options("dce,pair-loads<window=2>,pair-loads").unwrap().fingerprint(), first.fingerprint());
    assert_eq!(options("pair-loads<window=17>").unwrap_err().mistakes()[0].kind(), MistakeKind::OutOfRange);
}

#[test]
fn a_failed_addition_changes_nothing() {
    let mut passes = joined();
    let described = |level, name| PassDescriptor::new(PassKind::Pass, level, name);
    let added = [
        described("function", "fresh"),
        described("loop-nest", "indvars"),
        described("block", "sink"),
        described("function", "a,b"),
        described("module", "hoist").needing("loop-mssa"),
    ];
    insta::assert_snapshot!(passes.add_described(added, |_| Pass::Arm(Arm::Twice)).unwrap_err());
    assert!(passes.parse("fresh").is_err());
    assert_eq!(passes.add(Pass::Arm).unwrap_err().mistakes()[0].kind(), MistakeKind::Clash);
}

#[test]
fn a_copied_descriptor_has_its_parameters_checked() {
    let mut passes = Passes::new(Language::LLVM);
    passes.add_described(Arm::DESCRIPTORS.to_vec(), |place| place).unwrap();
    assert_eq!(passes.parse("pair-loads<window=17>").unwrap_err().mistakes()[0].kind(), MistakeKind::OutOfRange);
}

#[test]
fn the_list_has_help_and_parameters() {
    insta::assert_snapshot!(joined());
}
