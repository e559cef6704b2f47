//! Sets that meet at run time.

use options_core::render::Help;
use options_core::{CompilerOptions, MistakeKind, Registry};

use crate::fixtures::{Cc, Inliner};
use crate::support::kinds;

/// A plug-in.
#[derive(Clone, CompilerOptions)]
#[options(prefix = "lint-", preset(level = 2 => strict = true))]
struct Lint {
    #[option(short = 'W', per_function)]
    level: u8,
    strict: bool,
}

fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.add::<Cc>().unwrap().add::<Lint>().unwrap();
    registry
}

#[test]
fn sets_share_sources_rules_and_overrides() {
    let options = registry()
        .parser()
        .defaults(|sets| sets.of_mut::<Cc>().unwrap().bias = 7)
        .env_from([("CC_LINT_LEVEL", "2")])
        .args(["-O0", "--override=f => lint-level=0,opt-level=1"])
        .resolve()
        .unwrap();
    let (cc, lint) = (options.of::<Cc>().unwrap(), options.of::<Lint>().unwrap());
    assert_eq!((cc.bias, cc.licm, lint.strict), (7, false, true));
    assert!(std::ptr::eq(options.of::<Inliner>().unwrap(), &cc.inliner));
    assert_eq!(options.origin_of(|sets| &sets.of::<Lint>().unwrap().level).to_string(), "CC_LINT_LEVEL");

    let for_f = options.for_function("f").unwrap();
    assert!(for_f.of::<Cc>().unwrap().licm && for_f.of::<Lint>().unwrap().strict);
    assert_eq!(options.to_args().unwrap().len(), 3);
}

#[test]
fn sets_share_help_and_errors() {
    let registry = registry();
    let help = Help::new(registry.schema(), "cc").to_string();
    assert!(help.starts_with("An optimizing compiler.") && help.contains("A plug-in:\n  -W, --lint-level"), "{help}");
    assert_eq!(registry.from_args(["--strict"]).unwrap_err().mistakes()[0].suggestions(), ["lint-strict"]);
    assert!(Registry::new().from_args(["--x"]).is_err());
}

#[test]
fn a_clash_names_both_declarations_and_changes_nothing() {
    #[derive(Clone, CompilerOptions)]
    struct Rival {
        lint_strict: u8,
        no_licm: bool,
        dump_folder: bool,
        #[option(short = 'W')]
        warn: bool,
        #[option(positional)]
        file: Option<String>,
    }
    let mut registry = registry();
    let error = registry.add::<Rival>().unwrap_err();
    assert_eq!(kinds(&error), [MistakeKind::Clash; 5]);
    insta::assert_snapshot!(error);
    assert!(registry.from_args(["--lint-strict"]).unwrap().of::<Rival>().is_none());
}

#[test]
fn every_clash_of_a_large_set_is_whole() {
    let error = registry().add::<Cc>().map(drop).unwrap_err();
    assert!(error.mistakes().len() + error.omitted() >= Cc::descriptors().len());
    assert!(error.mistakes().iter().all(|mistake| mistake.message().contains("; ")), "{error}");
}
