//! `per_function` and `untracked`, which the caller adds to the files.

use options_core::CompilerOptions;
use options_tool::import::{Importer, Source};

#[rustfmt::skip]
#[path = "fixtures/marked.rs"]
#[allow(unreachable_pub, dead_code)]
mod marked;

fn importer() -> Importer {
    Importer::new(Source::text("marked.yaml", include_str!("fixtures/marked.yaml")))
}

#[test]
fn marked_options_can_be_overridden_or_leave_the_fingerprint_alone() {
    let importer =
        importer().per_function("unroll").per_function_tag("perf").untracked("gc.log").untracked_tag("debug");
    assert_eq!(importer.import().unwrap().code(), include_str!("fixtures/marked.rs"));

    let parse = |arg| marked::Options::from_args([arg]);
    let options = parse("--override=hot => unroll=8,lua.unroll=2,inline").unwrap();
    let hot = options.for_function("hot").unwrap();
    assert_eq!((hot.unroll, hot.lua_unroll, hot.inline), (8, Some(2), true));
    assert!(parse("--override=hot => gc").is_err());

    let plain = marked::Options::from_args([""; 0]).unwrap().fingerprint();
    let is_tracked = |arg| parse(arg).unwrap().fingerprint() != plain;
    assert_eq!(["--dump:folder=x", "--gc.log", "--gc", "--inline"].map(is_tracked), [false, false, true, true]);
}

#[test]
fn a_name_or_tag_that_selects_nothing_is_an_error() {
    let error = |importer: Importer| importer.import().unwrap_err().to_string();
    assert_eq!(
        error(importer().per_function("unrol")),
        "marked.yaml: no option has the name `unrol`, which is to be `per_function`; did you mean `unroll`?"
    );
    assert!(error(importer().untracked("folder")).ends_with("did you mean `dump.folder`?"));
    assert!(error(importer().untracked_tag("debgu")).ends_with("is to be `untracked`; did you mean `debug`?"));
    assert!(error(importer().per_function_tag("zzz")).ends_with("the tag `zzz`, which is to be `per_function`"));
}
