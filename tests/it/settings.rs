//! The ordered list of settings, and comparing resolved options.

use options_core::{CompilerOptions, Operation, Resolved};

use crate::fixtures::Cc;
use crate::support::{Folder, parsed};

#[test]
fn settings_keep_their_order_and_each_its_origin() {
    let folder = Folder::new();
    let file = folder.write("a.toml", "include = [\n'a',\n'b']\nno-licm = true");
    let options = Cc::parser()
        .args(["--include=d:e", "-O", "1", "--override=f => licm", "--dump:compact", "--log=", "-O2"])
        .args([format!("--options-file={}", file.display())])
        .env_from([("CC_INCLUDE", "c")])
        .resolve()
        .unwrap()
        .with(["x.c"])
        .unwrap();
    let said = options.settings().map(|it| {
        format!("{} {:?} {} @ {}", it.option(), it.operation(), it.text().display(), folder.scrub(it.origin()))
    });
    assert_eq!(
        said.collect::<Vec<_>>(),
        [
            "include Value a @ a.toml:2",
            "include Value b @ a.toml:3",
            "licm Negate  @ a.toml:4",
            "include Value c @ CC_INCLUDE",
            "include Value d @ argument 1",
            "include Value e @ argument 1",
            "opt-level Value 1 @ argument 2",
            "override Value f => licm @ argument 4",
            "dump Bare  @ argument 5",
            "dump.compact Bare  @ argument 5",
            "log Clear  @ argument 6",
            "opt-level Value 2 @ argument 7",
            "inputs Value x.c @ code, argument 1",
        ]
    );
}

#[test]
fn an_override_that_is_applied_is_among_the_settings_and_a_rule_is_not() {
    let options = Cc::from_args(["--override=f => opt-level=0"]).unwrap();
    let last = options.for_function("f").unwrap().settings().nth(1).unwrap();
    assert_eq!((last.option(), last.operation()), ("opt-level", Operation::Value));
    assert_eq!(last.origin().to_string(), "override for f");
    assert_eq!(parsed::<Cc>("-O0").settings().count(), 1);
}

#[test]
fn resolved_options_compare_by_values_and_overrides() {
    assert_eq!(parsed::<Cc>("-O1 --licm"), parsed::<Cc>("--opt-level 0x1"));
    assert_ne!(parsed::<Cc>("-O1"), parsed::<Cc>("-O2"));
    assert_ne!(parsed::<Cc>("--override=f=>no-licm"), parsed::<Cc>(""));

    let level = |options: &dyn AsRef<Cc>| options.as_ref().opt_level;
    let options: Resolved<Cc> = parsed("-O3");
    assert_eq!(level(&options), 3);
}
