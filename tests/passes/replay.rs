//! Nothing tells a pipeline from its canonical text.

use options_core::passes::{AliasAnalyses, Container, Language, Level, PassRegistry, Pipeline};
use options_core::{CompilerOptions, MistakeKind};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::properties::{joined, one_of};
use crate::sample::check;

#[derive(Debug, PassRegistry)]
#[passes(level = "loop")]
enum Pass {
    #[pass(level = "module")]
    Globalopt,
    #[pass(level = "function")]
    Dce,
    Indvars,
    #[pass(needs = "loop-mssa")]
    Licm,
    #[pass(needs = "loop")]
    Plain,
    #[pass(alias)]
    LoopOpts,
    #[pass(alias)]
    Nothing,
    #[pass(level = "function", alias = "dce,loop(loop-opts)")]
    Fixed,
    #[pass(level = "function", alias)]
    Misplaced,
}

fn expand(pipeline: &Pipeline<Pass>) -> Result<String, String> {
    let expanded = pipeline.expand(|alias| match alias {
        Pass::LoopOpts => Some("indvars,licm".to_owned()),
        Pass::Misplaced => Some("loop(licm)".to_owned()),
        _ => Some(String::new()),
    });
    expanded.map(|pipeline| pipeline.to_string()).map_err(|error| error.mistakes()[0].message().to_owned())
}

#[test]
fn an_alias_gets_the_container_that_its_passes_need() {
    #[derive(CompilerOptions)]
    struct Options {
        passes: Pipeline<Pass>,
    }
    let options = Options::from_args(["--passes=loop-opts"]).unwrap();
    let replayed = Options::from_args(options.to_args().unwrap()).unwrap();
    for pipeline in [&options.passes, &replayed.passes] {
        assert_eq!(expand(pipeline).unwrap(), "function(loop-mssa(indvars,licm))");
    }
}

#[test]
fn a_container_that_is_needed_or_that_a_definition_names_stays() {
    for text in ["plain,loop-opts", "misplaced"] {
        let message = expand(&text.parse().unwrap()).unwrap_err();
        assert_eq!(message, "`licm` needs `loop-mssa(...)` around it, and is in `loop(...)`");
    }
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn equal_pipelines_expand_alike(text in joined(element(), 3, ",")) {
        if let Ok(pipeline) = text.parse::<Pipeline<Pass>>() {
            prop_assert_eq!(expand(&pipeline), expand(&pipeline.to_string().parse()?));
        }
    }
}

fn element() -> impl Strategy<Value = String> {
    one_of("globalopt dce indvars licm plain loop-opts nothing fixed").prop_recursive(2, 6, 2, |inner| {
        (one_of("module function function<eager-inv> loop loop-mssa"), joined(inner, 2, ","))
            .prop_map(|(name, contents)| format!("{name}({contents})"))
    })
}

#[derive(CompilerOptions)]
struct Width {
    #[option(default = 4)]
    width: u8,
}

#[derive(CompilerOptions)]
struct Size {
    #[option(positional)]
    size: u8,
}

const GRAPHS: Language = Language::new(
    &[Level::new("graph"), Level::new("block"), Level::new("node")],
    &[
        Container::new("blocks", "graph", "block").with_parameters::<Width>(),
        Container::new("sorted", "graph", "block"),
        Container::new("tiles", "graph", "block").with_parameters::<Size>(),
        Container::new("tiles<1>", "graph", "block"),
        Container::new("nodes", "block", "node").with_parameters::<Size>(),
    ],
);

#[derive(Debug, PassRegistry)]
#[passes(language = GRAPHS, level = "block")]
enum Custom {
    #[pass(needs = "sorted")]
    Schedule,
    #[pass(needs = "tiles")]
    Block,
    #[pass(level = "node")]
    Fold,
    #[pass(alias)]
    Late,
}

#[test]
fn an_inferred_container_with_parameters_gives_way_too() {
    let expand = |text: &str| text.parse::<Pipeline<Custom>>()?.expand(|_| Some("schedule".to_owned()));
    check::<Custom>("late", "blocks<width=4>(late)");
    assert_eq!(expand("blocks<width=4>(late)").unwrap().to_string(), "sorted(schedule)");
    assert_eq!(expand("blocks<width=2>(late)").unwrap_err().mistakes()[0].kind(), MistakeKind::MisplacedPass);
}

#[test]
fn a_container_that_needs_a_parameter_is_not_inferred() {
    for text in ["fold", "block"] {
        assert_eq!(text.parse::<Pipeline<Custom>>().unwrap_err().mistakes()[0].kind(), MistakeKind::MissingArgument);
    }
}

#[test]
fn parameters_never_spell_another_container() {
    check::<Custom>("tiles<0x1>(block),tiles<1>(late)", "tiles<0x1>(block),tiles<1>(late)");
}

#[test]
fn default_alias_analyses_read_back_though_a_name_is_on_two_levels() {
    #[derive(Debug, PartialEq, PassRegistry)]
    enum Twice {
        #[pass(level = "module", name = "aa", alias_analysis)]
        Outer,
        #[pass(level = "function", name = "aa", alias_analysis, default)]
        Inner,
    }
    let replayed: AliasAnalyses<Twice> = AliasAnalyses::<Twice>::default().to_string().parse().unwrap();
    assert_eq!(replayed.as_slice(), [Twice::Inner]);
}
