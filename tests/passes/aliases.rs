//! Aliases, fixed and defined late, and the list of alias analyses.

use options_core::passes::{AliasAnalyses, PassRegistry, Pipeline};
use options_core::{CompilerOptions, Error, MistakeKind};

use crate::sample::{self, check};

#[derive(PassRegistry)]
#[passes(level = "module")]
enum Pass {
    Globalopt,
    #[pass(level = "function")]
    Dce,
    #[pass(name = "default<O0>", alias = "")]
    Nothing,
    #[pass(name = "default<O1>", alias = "globalopt, cleanup")]
    Light,
    #[pass(level = "function", alias = "dce,dce")]
    Cleanup,
    #[pass(level = "function", alias = "")]
    Skip,
    #[pass(alias)]
    Tower(Tower),
}

#[derive(CompilerOptions)]
struct Tower {
    #[option(positional)]
    height: u32,
}

fn expand(text: &str, define: impl Fn(u32) -> String) -> Result<String, Error> {
    let expanded = text.parse::<Pipeline<Pass>>()?.expand(|alias| match alias {
        Pass::Tower(tower) => Some(define(tower.height)),
        _ => None,
    });
    expanded.map(|pipeline| pipeline.to_string())
}

#[test]
fn a_fixed_alias_leaves_no_trace() {
    check::<Pass>("default<O1>,dce", "globalopt,function(dce,dce),function(dce)");
    check::<Pass>("cleanup,dce", "function(dce,dce,dce)");
    check::<Pass>("default<O0>", "");
    check::<Pass>("cgscc(function(skip)),globalopt,skip", "globalopt");
}

#[test]
fn any_other_stays_until_it_is_expanded() {
    check::<Pass>("tower<0x2>,dce", "tower<2>,function(dce)");
    let define = |height| if height == 0 { "dce".to_owned() } else { format!("globalopt,tower<{}>", height - 1) };
    assert_eq!(expand("tower<2>,cleanup", define).unwrap(), "globalopt,globalopt,function(dce),function(dce,dce)");
}

#[test]
fn a_bad_definition_is_shown() {
    let undefined = "tower<1>".parse::<Pipeline<Pass>>().unwrap().expand(|_| None).unwrap_err();
    let misspelt = expand("tower<1>", |height| ["globalopt,dcf", "tower<0>"][height as usize].to_owned()).unwrap_err();
    insta::assert_snapshot!(format!("{undefined}\n\n{misspelt}"));
}

#[test]
fn aliases_that_recurse_or_multiply_are_refused() {
    let refusal = |define: fn(u32) -> String| {
        let error = expand("tower<60>", define).unwrap_err();
        assert_eq!(error.mistakes()[0].kind(), MistakeKind::Limit);
        error.mistakes()[0].message().to_owned()
    };
    assert_eq!(refusal(|_| "dce,tower<60>".to_owned()), "the alias `tower<60>` is part of its own definition");
    assert_eq!(refusal(|height| format!("tower<{}>", height + 1)), "a pipeline can be nested only 128 deep");
    let doubling =
        |height: u32| height.checked_sub(1).map_or(" ".repeat(500) + "dce", |h| format!("tower<{h}>,tower<{h}>"));
    assert_eq!(refusal(doubling), "aliases can expand to at most 4 MiB in all");
}

#[test]
fn alias_analyses_are_a_flat_list() {
    use sample::Pass::{BasicAa, GlobalsAa, Tbaa};
    let parse = str::parse::<AliasAnalyses<sample::Pass>>;
    assert_eq!(parse("tbaa, globals-aa,tbaa,").unwrap().as_slice(), [Tbaa, GlobalsAa, Tbaa]);
    assert_eq!(parse("").unwrap().as_slice(), []);
    assert_eq!(parse("default").unwrap().as_slice(), [GlobalsAa, BasicAa]);
    assert_eq!(AliasAnalyses::<sample::Pass>::default().to_string(), "globals-aa,basic-aa");
    insta::assert_snapshot!(parse("tba,default,domtree").unwrap_err());
}
