//! Defaults, variables and how layers combine.

use options_core::MistakeKind::*;
use options_core::{CompilerOptions, Layer, Place};

use crate::fixtures::Cc;
use crate::support::{Folder, kinds};

#[test]
fn a_variable_beats_the_default_and_loses_to_a_flag_that_equals_it() {
    let parser = || Cc::parser().env_from([("CC_UNROLL_FACTOR", "4")]);
    assert_eq!(parser().resolve().unwrap().unroll_factor, 4);
    assert_eq!(parser().args(["--unroll-factor=6"]).resolve().unwrap().unroll_factor, 6);
}

#[test]
fn layers_keep_their_order_whatever_order_they_are_given_in() {
    let folder = Folder::new();
    let file = folder.write("a.toml", "link-arg = ['file']\nbias = 1\nopt-level = 1\nunroll = 2");
    let named = folder.write("b.toml", "link-arg = ['named']\nbias = 2");
    let options = Cc::parser()
        .args(["--link-arg=argument", "--unroll=4", &format!("--options-file={}", named.display())])
        .settings(["link-arg=setting"])
        .env_from([
            ("CC_LINK_ARG", "variable"),
            ("CCFLAGS", "--link-arg 'two words' -O0 --unroll=5"),
            ("CC_OPT_LEVEL", "3"),
        ])
        .file(file)
        .defaults(|options| options.link_arg.push("default".into()))
        .resolve()
        .unwrap();
    assert_eq!(options.link_arg, ["file", "named", "two words", "variable", "setting", "argument"]);
    assert_eq!((options.bias, options.opt_level, options.unroll_factor), (2, 3, 4));
    let origin = |name| folder.scrub(options.origin(name).unwrap());
    assert_eq!(["bias", "opt-level", "unroll"].map(origin), ["b.toml:2", "CC_OPT_LEVEL", "argument 2"]);
}

#[test]
fn a_minimum_holds_for_every_source() {
    let folder = Folder::new();
    let response = format!("@{}", folder.write("a.rsp", "--unroll=0").display());
    let error = Cc::parser()
        .args(["--unroll=0", &response, "--override=f => unroll=0"])
        .env_from([("CC_UNROLL_FACTOR", "0"), ("CCFLAGS", "--unroll=0")])
        .file(folder.write("a.toml", "unroll = 0"))
        .resolve()
        .unwrap_err();
    assert_eq!(kinds(&error), [OutOfRange; 6]);
    let origins: Vec<String> = error.mistakes().iter().map(|mistake| folder.scrub(mistake.origin())).collect();
    assert_eq!(origins, ["a.toml:1", "CCFLAGS", "CC_UNROLL_FACTOR", "argument 1", "a.rsp:1", "argument 3"]);
    assert!(Cc::from_args(["-v"]).unwrap().set("unroll", "0").is_err());
}

#[test]
fn variables() {
    let variables = [
        ("CC_DUMP_FOLDER", "x"),
        ("CC_LICM", ""),
        ("OUTPUT", "a.out"),
        ("CC_INLINE_MAX_DEPTH", "1"),
        ("CC_UNROLL", "3"),
        ("PATH", "/"),
    ];
    let options = Cc::parser().env_from(variables).resolve().unwrap();
    assert_eq!((options.dump.is_enabled(), options.dump.folder.to_str()), (false, Some("x")));
    assert_eq!(
        (options.output.as_deref(), options.inliner.max_depth, options.unroll_factor),
        (Some("a.out".as_ref()), 1, 3)
    );
    assert_eq!(options.was_set("licm"), Some(false));
    assert!(options.warnings().iter().map(|warning| warning.kind()).eq([options_core::MistakeKind::NoEffect]));
    let origin = options.origin("output").unwrap();
    assert_eq!((origin.layer(), origin.place()), (Layer::Environment, Some(&Place::Variable("OUTPUT".into()))));
}

#[test]
fn a_variable_that_names_no_option_warns() {
    let options =
        Cc::parser().env_from([("CC_UNROL_FACTOR", "4"), ("CC_INPUTS", "a.c"), ("CC_OUTPUT", "x")]).resolve().unwrap();
    let warnings: Vec<_> =
        options.warnings().iter().map(|warning| (warning.kind(), warning.suggestions().join(" "))).collect();
    assert_eq!(warnings, ["", "OUTPUT", "CC_UNROLL_FACTOR"].map(|meant| (UnknownVariable, meant.to_owned())));
    assert!(options.inputs.is_empty() && options.output.is_none());
}

#[test]
fn the_flags_variable_is_a_list_of_its_own() {
    let parse = |flags| Cc::parser().env_from([("CCFLAGS", flags)]).args(["-O1", "b.c"]).resolve();
    assert_eq!(kinds(&parse("--output").unwrap_err()), [MissingValue]);
    assert_eq!(kinds(&parse("-o 'a").unwrap_err()), [Syntax]);
    let options = parse("a.c -- x").unwrap();
    assert_eq!((options.opt_level, options.inputs.len(), options.program_args.len()), (1, 2, 1));
}

#[test]
fn a_run_time_default_is_a_default_and_comes_back_when_a_rule_lets_go() {
    let options = Cc::parser().defaults(|options| options.inliner.max_depth = 11).args(["-O0"]).resolve().unwrap();
    assert_eq!(options.inliner.max_depth, 0);
    let options = options.with(["-O1"]).unwrap();
    assert_eq!((options.inliner.max_depth, options.origin("inline-max-depth").unwrap().layer()), (11, Layer::Default));
}

#[test]
fn settings_from_another_parser_have_no_dashes() {
    let options = Cc::parser().settings(["opt-level=1", "no-licm", "dump:compact", "link-arg=a,b"]).resolve().unwrap();
    assert_eq!((options.opt_level, options.licm, options.dump.compact, options.link_arg.len()), (1, false, true, 1));
    let error = Cc::parser().settings(["licm", "opt-levle=1"]).resolve().unwrap_err();
    assert_eq!(
        error.to_string(),
        "error: unknown option `opt-levle`\n --> argument 2\n  = help: did you mean `opt-level`?"
    );
}
