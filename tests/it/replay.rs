//! Options that are written out read back the same.

use options_core::{CompilerOptions, Error, MistakeKind, Quoting, Resolved};
use proptest::prelude::*;

use crate::fixtures::Cc;
use crate::support::{Folder, kinds, parsed, seeded};

fn text() -> impl Strategy<Value = String> {
    let pieces = ["a", "b", " ", "\"", "'", "\\", ",", ":", "=", "-", "@", "#", "\n", "\r", "\t", "é", "\u{feff}", "|"];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..5).prop_map(|pieces| pieces.concat())
}

/// An argument, and the name of the option that it sets.
pub fn argument() -> impl Strategy<Value = (&'static str, String)> {
    let one_of = |name: &'static str, words: &'static [&'static str]| {
        prop::sample::select(words).prop_map(move |word| (name, word.to_owned()))
    };
    let item = || text().prop_map(|text| format!("\"{}\"", text.replace('"', "\"\"")));
    prop_oneof![
        (0..4).prop_map(|level| ("opt-level", format!("-O{level}"))),
        any::<i32>().prop_map(|bias| ("bias", format!("--bias={bias}"))),
        (0.0..1.0).prop_map(|ratio: f64| ("ratio", format!("--inline-ratio={ratio}"))),
        one_of("licm", &["--licm", "--no-licm"]),
        one_of("fast-math", &["--fast-math"]),
        one_of("arch", &["--arch=AMD64", "--arch=arm64"]),
        one_of("lto", &["--lto", "--no-lto", "--lto=thin"]),
        one_of("features", &["--features=+atomics", "--features=-simd", "--features=", "--features=threads|simd"]),
        one_of("log", &["--log=", "--log=all,none", "--no-log"]),
        one_of("dump", &["--dump", "--no-dump", "--dump:no-final,no-arch", "--dump.compact"]),
        one_of("link-arg", &["--no-link-arg"]),
        one_of("override", &["--override=f*,~g => unroll=2,no-licm", "--override=h => \"dump.folder=a, b\""]),
        one_of("unlock", &["--unlock-experimental"]),
        text().prop_map(|text| ("output", format!("--output={text}"))),
        text().prop_map(|text| ("link-arg", format!("--link-arg={text}"))),
        (text(), text()).prop_map(|(key, value)| ("define", format!("--define={key}={value}"))),
        (item(), item()).prop_map(|(first, second)| ("include", format!("--include={first}:{second}"))),
        text().prop_map(|text| ("inputs", format!("x{text}"))),
    ]
}

fn options() -> impl Strategy<Value = Resolved<Cc>> {
    (prop::collection::vec(argument(), 0..8), prop::collection::vec(text(), 0..3)).prop_map(|(arguments, remainder)| {
        let words = arguments.into_iter().map(|(_, word)| word).chain(["--".to_owned()]).chain(remainder);
        Cc::from_args(words).unwrap()
    })
}

fn through_response_file(options: &Resolved<Cc>, quoting: Quoting) -> Result<Resolved<Cc>, Error> {
    let folder = Folder::new();
    let path = folder.write("a.rsp", options.to_response_file(quoting)?);
    Ok(Cc::parser().quoting(quoting).args([format!("@{}", path.display())]).resolve().unwrap())
}

fn through_toml(options: &Resolved<Cc>) -> Resolved<Cc> {
    let folder = Folder::new();
    Cc::parser().file(folder.write("a.toml", options.to_toml().unwrap())).resolve().unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_form_reads_back_or_is_refused_for_a_reason(options in options()) {
        let args = options.to_args().unwrap();
        let mut copies = vec![Cc::from_args(&args).unwrap(), through_toml(&options)];
        for quoting in [Quoting::Gnu, Quoting::Windows, Quoting::Lines] {
            let is_unwritable = |word: &str| {
                word.contains('\r') || quoting == Quoting::Lines && (word.starts_with(['#', '\u{feff}']) || word.contains('\n') || word.trim_ascii().is_empty())
            };
            match through_response_file(&options, quoting) {
                Ok(copy) => copies.push(copy),
                Err(error) => prop_assert!(args.iter().any(|word| is_unwritable(word.to_str().unwrap())), "{error}"),
            }
        }
        for copy in copies {
            prop_assert_eq!(&*copy, &*options);
            prop_assert_eq!(copy.fingerprint(), options.fingerprint());
        }
    }

    #[test]
    fn the_order_of_independent_options_changes_no_value(
        (arguments, shuffled) in prop::collection::vec(argument(), 0..10).prop_flat_map(|arguments| {
            let names: Vec<&str> = arguments.iter().map(|(name, _)| *name).collect();
            (Just(arguments), Just(names).prop_shuffle())
        })
    ) {
        let mut left = arguments.clone();
        let reordered = shuffled.iter().map(|name| left.remove(left.iter().position(|(other, _)| other == name).unwrap()).1);
        let reordered = Cc::from_args(reordered).unwrap();
        let original = Cc::from_args(arguments.iter().map(|(_, word)| word)).unwrap();
        prop_assert_eq!(&*reordered, &*original);
        prop_assert_eq!(reordered.fingerprint(), original.fingerprint());
    }
}

#[test]
fn a_space_a_quote_and_a_line_break_survive() {
    let options = Cc::from_args(["--link-arg=a \"b'\nc\\"]).unwrap();
    for quoting in [Quoting::Gnu, Quoting::Windows] {
        assert_eq!(through_response_file(&options, quoting).unwrap().link_arg, options.link_arg);
    }
    assert_eq!(through_toml(&options).link_arg, options.link_arg);
    assert_eq!(kinds(&options.to_response_file(Quoting::Lines).unwrap_err()), [MistakeKind::Unwritable]);
}

#[test]
fn only_explicit_settings_are_written() {
    assert_eq!(parsed::<Cc>("-O0 --unroll=6").to_args().unwrap(), ["--opt-level=0", "--unroll-factor=6"]);
}

#[test]
fn a_positional_that_looks_like_an_option_goes_after_the_dashes_if_it_can() {
    #[derive(CompilerOptions)]
    struct Options {
        huge: u64,
        #[option(positional)]
        files: Vec<String>,
    }
    let options = parsed::<Options>("--huge=0xffffffffffffffff a -- -b");
    assert_eq!(options.to_args().unwrap()[1..], ["--", "a", "-b"]);
    assert_eq!(options.to_toml().unwrap(), "huge = \"18446744073709551615\"\nfiles = [\"a\", \"-b\"]\n");

    for name in ["-b", "@b"] {
        let mut options = parsed::<Cc>("");
        options.set("inputs", name).unwrap();
        assert_eq!(options.to_args().unwrap_err().mistakes()[0].option(), Some("inputs"));
    }
}

#[cfg(unix)]
#[test]
fn a_path_that_is_not_utf8_fits_only_arguments() {
    use std::os::unix::ffi::OsStrExt;
    let word = std::ffi::OsStr::from_bytes(b"--output=\xff");
    let options = Cc::from_args([word]).unwrap();
    assert_eq!(options.to_args().unwrap(), [word]);
    assert!(options.to_toml().is_err() && options.to_response_file(Quoting::Gnu).is_err());
}
