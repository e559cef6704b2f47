//! The largest pipelines, and those that are larger.

use std::fmt::Debug;

use options_core::passes::{AliasAnalyses, PassRegistry, Pipeline};
use options_core::{Error, MistakeKind};

use crate::driver::{driver, run};
use crate::{parameters, sample};

const MIB: usize = 1 << 20;

fn list(word: &str, count: usize) -> String {
    vec![word; count].join(",")
}

#[track_caller]
fn limit<T: Debug>(outcome: Result<T, Error>) -> String {
    let error = outcome.unwrap_err();
    assert_eq!(error.mistakes()[0].kind(), MistakeKind::Limit);
    error.mistakes()[0].message().to_owned()
}

fn parse<P: PassRegistry>(text: &str) -> Result<Pipeline<P>, Error> {
    text.parse()
}

#[test]
fn elements_are_limited_and_inferred_containers_count() {
    assert_eq!(sample::parse(&list("globalopt", 20_000)).unwrap().elements().count(), 20_000);
    for text in [list("globalopt", 20_001), list("dce", 20_000), format!("module({})", list("licm", 6_667))] {
        assert_eq!(limit(sample::parse(&text)), "a pipeline can have at most 20000 passes and containers");
    }
}

#[test]
fn text_is_limited() {
    assert!(sample::parse(&("dce".to_owned() + &" ".repeat(MIB - 3))).is_ok());
    let text = "dce,".repeat(16 * MIB);
    assert_eq!(limit(sample::parse(&text)), "a pipeline can be at most 1 MiB long");
    assert_eq!(limit(text.parse::<AliasAnalyses<sample::Pass>>()), "a pipeline can be at most 1 MiB long");
}

#[test]
fn what_could_not_be_replayed_is_refused() {
    let text = format!("kinds<path={}>", format!("{}:", "a".repeat(19)).repeat(50_000));
    assert!(text.len() < MIB);
    assert_eq!(limit(parse::<parameters::Pass>(&text)), "a pipeline can be at most 1 MiB long");
}

#[test]
fn mistakes_are_still_placed_after_the_last_warning_that_is_kept() {
    let warnings = list("kinds<old>", 150);
    assert_eq!(parse::<parameters::Pass>(&warnings).unwrap().warnings().len(), 100);
    let error = parse::<parameters::Pass>(&format!("{warnings},\nkinds<ratio=x>")).unwrap_err();
    assert!(error.to_string().contains("at line 2, column 7"), "{error}");
}

#[test]
fn the_deepest_pipeline_fits_a_small_stack() {
    let text = format!("cgscc({}function(unroll<O3>){}", "devirt<0>(".repeat(126), ")".repeat(127));
    let work = move || {
        let pipeline = sample::parse(&text).unwrap();
        assert_eq!(sample::parse(&format!("{pipeline:#}")).unwrap(), pipeline);
        assert_eq!(run(&mut driver(&text, &["--print-changed", "--time-passes"])).0, "unroll:f unroll:g");
    };
    std::thread::Builder::new().stack_size(2 * MIB).spawn(work).unwrap().join().unwrap();
}
