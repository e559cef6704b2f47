//! Files and variables as people write them.

use options_core::MistakeKind::*;
use options_core::{CompilerOptions, Registry, render};

use crate::fixtures::Cc;
use crate::support::kinds;

#[derive(Clone, CompilerOptions)]
#[options(env_prefix = "LINT_", flags_env = "LINTFLAGS")]
struct Lint {
    strict: bool,
    width: u8,
    #[option(env = "COLUMNS")]
    columns: u8,
}

#[test]
fn a_plug_in_keeps_its_own_variables() {
    let mut registry = Registry::new();
    registry.add::<Cc>().unwrap().add::<Lint>().unwrap();
    let variables = [
        ("LINTFLAGS", "--width=1 --columns=2"),
        ("LINT_WIDTH", "3"),
        ("LINT_STRICT", "on"),
        ("CC_BIAS", "4"),
        ("CC_STRICT", "off"),
        ("LINT_BIAS", "5"),
    ];
    let options = registry.parser().env_from(variables).resolve().unwrap();
    let (cc, lint) = (options.of::<Cc>().unwrap(), options.of::<Lint>().unwrap());
    assert_eq!((lint.columns, lint.width, lint.strict, cc.bias), (2, 3, true, 4));
    assert_eq!(Vec::from_iter(options.warnings().iter().map(|it| it.origin().to_string())), ["CC_STRICT", "LINT_BIAS"]);

    let help = render::Help::new(registry.schema(), "cc").width(500).to_string();
    assert!(
        ["[env: LINT_STRICT]", "[env: CC_LICM]", "CCFLAGS", "LINTFLAGS"].iter().all(|it| help.contains(it)),
        "{help}"
    );
}

#[test]
fn also_under_a_host_that_has_none() {
    #[derive(Clone, CompilerOptions)]
    struct Host {
        jobs: u8,
    }
    let mut registry = Registry::new();
    let parser = registry.add::<Host>().unwrap().add::<Lint>().unwrap().parser();
    assert!(parser.env_from([("LINT_STRICT", "1")]).resolve().unwrap().of::<Lint>().unwrap().strict);
    assert_eq!(registry.schema().descriptor("jobs").unwrap().variable(), None);
}

#[test]
fn the_variables_of_plug_ins_may_not_clash() {
    #[derive(Clone, CompilerOptions)]
    #[options(env_prefix = "CC_OPT_", flags_env = "LINT_WIDTH")]
    struct Rival {
        level: u8,
        #[option(env = "LINTFLAGS")]
        extra: u8,
        #[option(env = "LINT_STRICT")]
        harsh: bool,
        /// With the host's prefix, its variable would be that of `dump.folder`.
        dump_folder: bool,
    }
    let mut registry = Registry::new();
    let error = registry.add::<Cc>().unwrap().add::<Lint>().unwrap().add::<Rival>().unwrap_err();
    assert_eq!(kinds(&error), [Clash; 4], "{error}");
    for (mistake, part) in error.mistakes().iter().zip(["`CC_OPT_LEVEL`", "`LINT_STRICT`", "::Lint` is", "::Rival` is"])
    {
        assert!(mistake.message().contains(part), "{error}");
    }
}
