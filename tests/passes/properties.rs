//! What is printed reads back, and no text panics.

use std::fmt::Debug;

use options_core::passes::{AliasAnalyses, Elements, PassRegistry, Pipeline};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{parameters, sample};

const CASES: u32 = 2000;

/// Tries texts, and returns how many were valid.
fn try_texts<P: PassRegistry + Debug + PartialEq>(texts: impl Strategy<Value = String>) -> u32 {
    let config = Config { cases: CASES, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() };
    let valid = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&texts, |text| {
        if let Err(error) = text.parse::<AliasAnalyses<P>>() {
            prop_assert!(error.to_string().contains('^'));
        }
        match text.parse::<Pipeline<P>>() {
            Ok(pipeline) => {
                valid.set(valid.get() + 1);
                prop_assert_eq!(&pipeline.reduce(|candidate| *candidate == pipeline)?, &pipeline);
                for printed in [format!("{pipeline}"), format!("{pipeline:#}")] {
                    let copy: Pipeline<P> = printed.parse()?;
                    prop_assert_eq!(&copy, &pipeline);
                    prop_assert_eq!(passes(copy.elements()), passes(pipeline.elements()));
                }
            }
            Err(error) => prop_assert!(error.to_string().contains('^')),
        }
        Ok(())
    });
    outcome.unwrap();
    valid.get()
}

fn passes<P>(elements: Elements<'_, P>) -> Vec<&P> {
    elements.flat_map(|element| element.pass().into_iter().chain(passes(element.children()))).collect()
}

pub fn joined(
    parts: impl Strategy<Value = String>,
    most: usize,
    separator: &'static str,
) -> impl Strategy<Value = String> {
    vec(parts, 1..=most).prop_map(move |parts| parts.join(separator))
}

pub fn one_of(words: &'static str) -> impl Strategy<Value = String> {
    select(words.split(' ').map(str::to_owned).collect::<Vec<_>>())
}

#[test]
fn nested_pipelines_read_back() {
    let leaf =
        one_of("globalopt verify inline dce unroll unroll<O3;no-partial> indvars licm regalloc require<domtree>");
    let element = leaf.prop_recursive(4, 12, 2, |inner| {
        let names = "module coro-cond cgscc devirt<1> function function<eager-inv> function<no-rerun> loop loop-mssa";
        (one_of(names), joined(inner, 2, ",")).prop_map(|(name, contents)| format!("{name}({contents})"))
    });
    assert!(try_texts::<sample::Pass>(joined(element, 2, ", ")) > CASES / 10);
}

#[test]
fn parameters_read_back() {
    let pass = |name: &'static str, items: &'static str| {
        let text = r#"[a;"= <>:|é\n]{0,4}"#;
        let item = (one_of(items), text, any::<bool>()).prop_map(|(item, text, is_quoted)| {
            let item = item.replace('?', &text);
            if is_quoted { format!("\"{}\"", item.replace('"', "\"\"")) } else { item }
        });
        joined(item, 4, ";").prop_map(move |items| format!("{name}<{items}>"))
    };
    let passes = prop_oneof![
        pass(
            "kinds",
            "text=? keep=? no-keep path=? define=?=1 checks=+null checks=-null ratio=1e3 fast dump dump.all old"
        ),
        pass("defaults", "pattern=? limit=1 no-limit roots=? no-roots safe no-safe"),
        pass("rules", "level=0 level=1 budget=5 unlimited no-unlimited"),
        pass("print", "all no-all all=1"),
    ];
    assert!(try_texts::<parameters::Pass>(passes) > CASES / 2);
}

#[test]
fn no_text_panics() {
    let token = prop_oneof![
        4 => one_of("( ) , < > ; = \" no- function loop devirt require unroll dce licm domtree count O3 1 é \n \0"),
        1 => ".{0,3}",
    ];
    assert!(try_texts::<sample::Pass>(joined(token, 8, "")) < CASES);
}
