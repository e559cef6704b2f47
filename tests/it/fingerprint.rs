//! The cache key.

use options_core::{CompilerOptions, Fingerprint};
use proptest::prelude::*;

use crate::fixtures::Cc;
use crate::replay::argument;
use crate::support::{parsed, seeded};

fn key(words: &[&str]) -> Fingerprint {
    Cc::from_args(words).unwrap().fingerprint()
}

/// The digest was worked out from the documented encoding, with another implementation of SHA-256.
#[test]
fn the_encoding_is_pinned() {
    #[derive(CompilerOptions)]
    struct Options {
        level: i32,
        fast: bool,
        names: Vec<String>,
        #[option(untracked)]
        verbose: bool,
    }
    let options = parsed::<Options>("--level=-300 --names=a --names=bc --verbose");
    assert_eq!(options.fingerprint().to_string(), "7d1d9a03b534fa58c7a2dcf260c9872ed21a64dbcbe36cd95969f081eb75d345");
    assert_eq!(
        options.values_fingerprint().to_string(),
        "2deba7789a7aa810e8879429e9a253a33057d51e6e7b04ceaf6b4afdaa455a0b"
    );
}

#[test]
fn a_field_with_no_attribute_is_tracked() {
    assert_ne!(key(&["--incremental"]), key(&["--no-incremental"]));
}

#[test]
fn it_covers_being_set_and_the_order_and_bounds_of_items() {
    assert_ne!(key(&[]), key(&["--licm"]));
    assert_ne!(key(&["a", "b"]), key(&["b", "a"]));
    assert_ne!(key(&["ab", "c"]), key(&["a", "bc"]));
    assert_ne!(key(&["a"]), key(&["--", "a"]));
}

#[test]
fn it_ignores_source_and_spelling() {
    let from_variable = Cc::parser().env_from([("CC_ARCH", "amd64"), ("CC_UNROLL_FACTOR", "0x8")]).resolve().unwrap();
    assert_eq!(from_variable.fingerprint(), key(&["--unroll", "8", "--ARCH=x86-64"]));
    assert_eq!(
        key(&["--override=A::f => unroll=0x8,licm"]),
        key(&["--override", " A.f=>licm=on, unroll-factor=2, Unroll=8"])
    );
    assert_eq!(key(&["--override=f => features=+SIMD"]), key(&["--override=f => features=+simd"]));
    assert_eq!(key(&["--override=f => log=all"]), key(&[]));
}

#[test]
fn it_covers_the_unlock_only_if_a_pragma_could_need_it() {
    #[derive(CompilerOptions)]
    struct Options {
        #[option(experimental)]
        new: bool,
    }
    assert_ne!(key(&["--unlock-experimental"]), key(&[]));
    assert_eq!(parsed::<Options>("--unlock-experimental").fingerprint(), parsed::<Options>("").fingerprint());
}

#[test]
fn it_covers_what_overrides_do_and_their_order() {
    let overrides = [
        &["f => licm"][..],
        &["g => licm"],
        &["f => no-licm"],
        &["f => licm", "* => no-licm"],
        &["* => no-licm", "f => licm"],
        &["f => features=simd"],
        &["f => features=+simd"],
        &["f => features=-simd"],
        &["f => features=-atomics"],
        &["f => no-features"],
        &[],
    ];
    let keys =
        overrides.map(|texts| Cc::from_args(texts.iter().flat_map(|text| ["--override", text])).unwrap().fingerprint());
    assert_eq!(std::collections::HashSet::from(keys).len(), overrides.len());
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn it_changes_exactly_when_a_tracked_option_does(base in prop::collection::vec(argument(), 0..6), (name, change) in argument()) {
        prop_assume!(name != "override" && name != "unlock");
        let before = Cc::from_args(base.iter().map(|(_, word)| word)).unwrap();
        let after = before.with([change]).unwrap();
        let has_changed = Cc::descriptors().iter().filter(|option| option.is_tracked()).any(|option| {
            option.value_in(&before) != option.value_in(&after) || before.was_set(option.name()) != after.was_set(option.name())
        });
        prop_assert_eq!(before.fingerprint() != after.fingerprint(), has_changed);
    }
}
