//! Parameters are read by the option engine, and print so that they read back.

use std::collections::BTreeMap;

use options_core::passes::{PassRegistry, Pipeline};
use options_core::{CompilerOptions, Compound, FlagSet, MistakeKind, OptionValue, Value};

use crate::sample::{self, OptLevel, Unroll, check};

#[derive(Debug, PartialEq, PassRegistry)]
#[passes(level = "module")]
pub enum Pass {
    Kinds(Kinds),
    Defaults(Defaults),
    Rules(Rules),
    Copy(Positionals),
    Print(Print),
    #[pass(name = "print<all>")]
    PrintAll,
}

#[derive(Debug, PartialEq, CompilerOptions)]
pub struct Kinds {
    text: Option<String>,
    keep: Vec<String>,
    #[option(delimiter = ':')]
    path: Vec<String>,
    define: BTreeMap<String, i32>,
    checks: FlagSet<Check>,
    ratio: Option<f64>,
    #[option(omit_false)]
    fast: bool,
    #[option(sub_options)]
    dump: Compound<Print>,
    #[option(deprecated = "it does nothing")]
    old: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
enum Check {
    Null,
    Bounds,
}

#[derive(Debug, PartialEq, CompilerOptions)]
pub struct Defaults {
    #[option(default = "f(a,b)")]
    pattern: String,
    #[option(default = Some(3))]
    limit: Option<u8>,
    #[option(default = ["main"])]
    roots: Vec<String>,
    #[option(default = true, omit_false)]
    safe: bool,
}

#[derive(Debug, PartialEq, CompilerOptions)]
#[options(preset(level = 0 => budget = 0))]
pub struct Rules {
    #[option(default = 2)]
    level: u8,
    #[option(default = 100, conflicts_with(unlimited))]
    budget: u32,
    unlimited: bool,
}

#[derive(Debug, PartialEq, CompilerOptions)]
pub struct Positionals {
    quiet: bool,
    #[option(positional)]
    times: u8,
}

#[derive(Debug, PartialEq, CompilerOptions)]
pub struct Print {
    #[option(omit_false)]
    all: bool,
}

#[test]
fn values_are_typed() {
    let pipeline =
        sample::parse("module(unroll<O3; count=0x10;no-partial>,unroll,unroll<O3; count=0x10;no-partial>)").unwrap();
    let passes: Vec<_> = pipeline.elements().flat_map(|function| function.children()).collect();
    let set = sample::Pass::Unroll(Unroll { partial: Some(false), count: Some(16), level: OptLevel::O3 });
    let unset = sample::Pass::Unroll(Unroll::default());
    assert_eq!(passes.iter().map(|element| element.pass().unwrap()).collect::<Vec<_>>(), [&set, &unset, &set]);
    assert_eq!(passes[0].to_string(), "unroll<no-partial;count=16;O3>");
    assert_eq!(passes[0].parameter("count"), Some(Value::from(16)));
    assert_eq!(passes[0].written_parameters(), "O3; count=0x10;no-partial");
}

#[test]
fn every_kind_of_value_prints() {
    check::<Pass>("kinds", "kinds<no-dump>");
    check::<Pass>("kinds<fast;ratio=2;dump:all>", "kinds<ratio=2.0;fast;dump;dump.all>");
    check::<Pass>(r#"kinds<"text=a;b ";keep=x;keep=>"#, r#"kinds<"text=a;b ";keep=x;keep=;no-dump>"#);
    check::<Pass>(r#"kinds<path=a:"b:c">"#, r#"kinds<path=a;path="b:c";no-dump>"#);
    check::<Pass>(
        "kinds<checks=bounds|null;define=b=2;define=a=1>",
        "kinds<define=a=1;define=b=2;checks=null;checks=bounds;no-dump>",
    );
    check::<Pass>("copy<0b11;quiet>", "copy<3;quiet>");
}

#[test]
fn what_differs_from_its_default_is_never_left_out() {
    check::<Pass>("defaults<no-safe;no-roots;no-limit;pattern=x>", "defaults<pattern=x;no-limit;no-roots;no-safe>");
}

#[test]
fn only_what_was_set_is_printed_if_the_whole_would_not_read_back() {
    check::<Pass>("defaults<safe;limit=0x5>", "defaults<limit=5;safe>");
    check::<Pass>("rules<level=0>", "rules<level=0;budget=0;no-unlimited>");
    check::<Pass>("rules<unlimited=yes>", "rules<unlimited>");
}

#[test]
fn parameters_never_spell_another_pass() {
    check::<Pass>("print<all=on>,print<all>", "print<all=on>,print<all>");
}

#[test]
fn rules_are_checked() {
    let error = "rules<budget=1;unlimited>".parse::<Pipeline<Pass>>().unwrap_err();
    assert_eq!(error.mistakes()[0].kind(), MistakeKind::Conflict);
}

#[test]
fn a_deprecated_parameter_warns() {
    let pipeline: Pipeline<Pass> = "kinds,kinds<old>".parse().unwrap();
    let messages: Vec<&str> = pipeline.warnings().iter().map(|warning| warning.message()).collect();
    assert_eq!(messages, ["`old` is deprecated: it does nothing"]);
    assert_eq!(pipeline.to_string(), "kinds<no-dump>,kinds<no-dump;old>");
}
