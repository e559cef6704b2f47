//! Cutting a pipeline down to the cause of a failure.

use std::collections::BTreeSet;

use options_core::passes::{Driver, DriverOptions, PassRegistry, Pipeline};
use options_core::{CompilerOptions, Error};

use crate::{parameters, sample};

/// The result, where a pipeline fails if its text has all of these, in order. No candidate may come twice.
#[track_caller]
fn reduce<P: PassRegistry>(text: &str, needles: &[&str]) -> String {
    let (pipeline, mut seen) = (text.parse::<Pipeline<P>>().unwrap(), BTreeSet::new());
    let result = pipeline.reduce(|candidate| {
        let text = candidate.to_string();
        assert!(!seen.is_empty() || *candidate == pipeline);
        assert!(seen.insert(text.clone()), "{text} came twice");
        needles.iter().try_fold(&*text, |rest, needle| Some(rest.split_once(needle)?.1)).is_some()
    });
    result.unwrap().to_string()
}

const NESTED: &str = "globalopt,coro-cond(cgscc(devirt<4>(inline,function<eager-inv;no-rerun>(dce,require<domtree>,\
    unroll<no-partial;count=8;O3>,loop-mssa(indvars,licm),dce,verify)))),verify";

#[test]
fn passes_parameters_and_containers_all_go() {
    for (needles, expected) in [
        (&["dce", "dce"][..], "function(dce,dce)"),
        (&["count=8"], "function(unroll<count=8;O2>)"),
        (&["require", "O3", "licm"], "function(require<domtree>,unroll<O3>,loop-mssa(licm))"),
        (&["devirt", "inline"], "cgscc(devirt<4>(inline))"),
        (&["no-rerun", "indvars"], "cgscc(function<no-rerun>(loop-mssa(indvars)))"),
        (&["function", "verify)"], "function(verify)"),
        (&[], ""),
    ] {
        assert_eq!(reduce::<sample::Pass>(NESTED, needles), expected);
    }
}

#[test]
fn only_valid_parameters_are_offered() {
    let text = r#"copy<3;quiet>,kinds<"text=a;b";keep=x;keep=y>"#;
    assert_eq!(
        reduce::<parameters::Pass>(text, &["copy", "a;b", "=y"]),
        r#"copy<3;no-quiet>,kinds<"text=a;b";keep=y;no-dump>"#
    );
}

#[test]
fn a_failure_that_another_pass_hides_is_reduced() {
    // `dce` undoes the harm of `inline`, and `globalopt` that of `dce`.
    let fails = |candidate: &Pipeline<sample::Pass>| {
        let has = |name| candidate.to_string().contains(name);
        has("inline") && (!has("dce") || has("globalopt"))
    };
    let pipeline = sample::parse("module(dce,verify,inline,indvars,globalopt)").unwrap();
    assert_eq!(pipeline.reduce(fails).unwrap().to_string(), "cgscc(inline)");
}

#[test]
fn a_start_that_does_not_fail_is_an_error_and_so_is_a_broken_test() {
    let pipeline = sample::parse(NESTED).unwrap();
    let error = pipeline.reduce(|_| false).unwrap_err();
    assert_eq!(error.to_string(), "error: there is nothing to reduce, as the start does not fail");

    let mut runs = 0;
    let outcome = pipeline.try_reduce::<Box<dyn std::error::Error>>(|_| {
        runs += 1;
        if runs == 3 { Err("no compiler".into()) } else { Ok(true) }
    });
    assert_eq!((outcome.unwrap_err().to_string(), runs), ("no compiler".to_owned(), 3));
}

#[test]
fn a_candidate_remembers_what_its_aliases_became() -> Result<(), Error> {
    use crate::flags::{Module, Unit, expanded};
    let options = DriverOptions::from_args(["--print-after=level"])?;
    let is_dumped = |candidate: &Pipeline<_>| {
        let mut log = Vec::new();
        Driver::new(candidate, &options).unwrap().run(&mut Module::new(), &Unit::Module, &mut log).unwrap();
        !log.is_empty()
    };
    assert_eq!(expanded("lower,level<2>,lower")?.reduce(is_dumped)?.to_string(), "function(pad)");
    Ok(())
}
