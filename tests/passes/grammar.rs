//! Levels, containers and limits.

use options_core::MistakeKind;

use crate::sample::{Pass, check, parse};

#[track_caller]
fn check_all(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(text, canonical)| check::<Pass>(text, canonical));
}

#[test]
fn the_first_name_sets_the_level() {
    check_all(&[
        ("dce,instcombine", "function(dce,instcombine)"),
        ("globalopt,dce,dce", "globalopt,function(dce),function(dce)"),
        ("inline,indvars", "cgscc(inline,function(loop(indvars)))"),
        ("indvars,loop-flatten", "function(loop(indvars,loop-flatten))"),
        ("regalloc", "function(machine-function(regalloc))"),
        ("verify,dce", "verify,function(dce)"),
        ("dce,verify", "function(dce,verify)"),
        ("require<domtree>,print<domtree>", "function(require<domtree>,print<domtree>)"),
        ("invalidate<globals-aa>", "invalidate<globals-aa>"),
        ("loop(indvars),dce", "function(loop(indvars),dce)"),
    ]);
}

#[test]
fn what_fails_at_that_level_is_read_as_a_module_pipeline() {
    check_all(&[
        ("instcombine,inline", "function(instcombine),cgscc(inline)"),
        ("indvars,dce", "function(loop(indvars)),function(dce)"),
        ("dce,function<eager-inv>(dce)", "function(dce),function<eager-inv>(dce)"),
    ]);
}

#[test]
fn a_pass_gets_the_container_that_it_needs() {
    check_all(&[
        ("licm,indvars", "function(loop-mssa(licm,indvars))"),
        ("indvars,licm", "function(loop-mssa(indvars,licm))"),
        ("loop(loop-flatten),licm", "function(loop(loop-flatten),loop-mssa(licm))"),
        ("globalopt,licm", "globalopt,function(loop-mssa(licm))"),
        ("loop-mssa(loop(licm))", "function(loop-mssa(licm))"),
    ]);
}

#[test]
fn containers_are_printed_in_one_way() {
    check_all(&[
        ("module(module(dce),function(function(dce)))", "function(dce),function(dce)"),
        ("function<>(dce)", "function(dce)"),
        ("cgscc(function<no-rerun;eager-inv;>(dce))", "cgscc(function<eager-inv;no-rerun>(dce))"),
        ("devirt<0x10>(dce)", "cgscc(devirt<16>(function(dce)))"),
        ("devirt<-0>(inline)", "cgscc(devirt<0>(inline))"),
        ("coro-cond(module(dce))", "coro-cond(function(dce))"),
    ]);
}

#[test]
fn white_space_around_names_is_ignored() {
    check_all(&[
        (" function (\r\n\tdce ,\r\n loop(indvars) ) \n", "function(dce,loop(indvars))"),
        ("", ""),
        (" \n", ""),
    ]);
}

#[test]
fn what_llvm_refuses_is_refused() {
    use MistakeKind::{MisplacedPass, OutOfRange, Syntax, UnexpectedValue, UnknownOption, UnknownPass};
    for (text, kind) in [
        ("module(loop(indvars))", MisplacedPass),
        ("globalopt,require<domtree>", MisplacedPass),
        ("dce,regalloc", MisplacedPass),
        ("machine-function(machine-function(regalloc))", MisplacedPass),
        ("function(function<>(dce))", MisplacedPass),
        ("loop(loop-mssa(licm))", MisplacedPass),
        ("module(devirt<4>(dce))", MisplacedPass),
        ("function<no-rerun>(dce)", UnknownOption),
        ("devirt<2147483648>(dce)", OutOfRange),
        ("cgscc<>(inline)", UnexpectedValue),
        ("dce<>", UnexpectedValue),
        ("DCE", UnknownPass),
        ("repeat<2>(dce)", UnknownPass),
        ("function()", Syntax),
        ("(dce)", Syntax),
        ("dce)", Syntax),
    ] {
        assert_eq!(parse(text).unwrap_err().mistakes()[0].kind(), kind, "for {text:?}");
    }
}

#[test]
fn a_long_pipeline_reads_back_from_its_tree() {
    let text = vec!["cgscc(devirt<4>(inline,function<no-rerun>(unroll<no-partial;O3>,loop-mssa(licm))))"; 50].join(",");
    assert!(text.len() > 4000);
    check::<Pass>(&text, &text);
    assert!(format!("{:#}", parse(&text).unwrap()).lines().all(|line| line.len() < 40));
}

fn nested(container: &str, depth: usize, pass: &str) -> String {
    format!("{}{pass}{}", format!("{container}(").repeat(depth), ")".repeat(depth))
}

#[test]
fn nesting_is_limited() {
    check::<Pass>(&nested("function", 128, "dce"), "function(dce)");
    check::<Pass>(&nested("coro-cond", 128, "globalopt"), &nested("coro-cond", 128, "globalopt"));
    // The last would print one level deeper than can be read.
    for text in [nested("function", 129, "dce"), nested("module", 100_000, "dce"), nested("coro-cond", 128, "dce")] {
        let error = parse(&text).unwrap_err();
        assert_eq!(error.mistakes()[0].message(), "a pipeline can be nested only 128 deep");
        assert!(error.to_string().len() < 500);
    }
}
