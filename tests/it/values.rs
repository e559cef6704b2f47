//! The grammar of values.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::num::{NonZeroI8, NonZeroU32};

use options_core::MistakeKind::{InvalidChoice, InvalidValue, OutOfRange, UnexpectedValue};
use options_core::{CompilerOptions, FlagSet, OptionValue, Value, ValueError, ValueKind, ValueType};
use proptest::prelude::*;

use crate::fixtures::{Arch, Cc, Feature};
use crate::support::{assert_refused, parsed, refused, seeded};

#[test]
fn booleans() {
    for text in ["true", "On", "YES", "y", "1", " true "] {
        assert_eq!(bool::parse(text), Ok(true), "{text}");
    }
    for text in ["False", "off", "no", "N", "0"] {
        assert_eq!(bool::parse(text), Ok(false), "{text}");
    }
    for text in ["", "01", "2", "tru", "truee", "t", "falsey"] {
        assert!(bool::parse(text).is_err(), "{text}");
    }
}

#[test]
fn integers() {
    let valid = [
        ("010", 10),
        ("+7", 7),
        ("-0", 0),
        ("0XfF", 255),
        ("-0o17", -15),
        ("0b1_01", 5),
        ("1_000", 1000),
        ("0x10k", 16 << 10),
        ("3M", 3 << 20),
        ("-8388608t", i64::MIN),
        (" 4 ", 4),
    ];
    for (text, value) in valid {
        assert_eq!(i64::parse(text), Ok(value), "{text}");
    }
    for text in
        ["", "-", "--1", "+-1", "0x", "0x_1", "_1", "1_", "1__0", "1_k", "k", "1kk", "1 k", "1.0", "1e3", "0b2", "٤"]
    {
        assert_eq!(i64::parse(text).unwrap_err().to_string(), "it is malformed", "{text}");
    }
}

#[test]
fn integers_never_wrap() {
    let is_out_of_range = |error: ValueError| error.to_string() == "it is out of range";
    assert!(is_out_of_range(i32::parse("2g").unwrap_err()));
    assert!(is_out_of_range(u8::parse("-1").unwrap_err()));
    assert!(is_out_of_range(u64::parse("16777216t").unwrap_err()));
    assert!(is_out_of_range(u128::parse(&"9".repeat(60)).unwrap_err()));
    assert!(is_out_of_range(u128::parse(&format!("{}k", u128::MAX / 1024 + 1)).unwrap_err()));
    assert!(is_out_of_range(i128::parse(&format!("-{}", i128::MIN.unsigned_abs() + 1)).unwrap_err()));
    assert!(is_out_of_range(NonZeroI8::parse("0").unwrap_err()));
    assert_eq!(u128::parse(&u128::MAX.to_string()), Ok(u128::MAX));
    assert_eq!(i128::parse(&i128::MIN.to_string()), Ok(i128::MIN));
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn integers_agree_with_the_standard_library(bits: i128, shift in 0..128_u32) {
        let number = bits >> shift;
        let sign = if number < 0 { "-" } else { "" };
        let magnitude = number.unsigned_abs();
        for text in [number.to_string(), format!("{sign}{magnitude:#x}"), format!("{sign}{magnitude:#o}"), format!("{sign}{magnitude:#b}")] {
            prop_assert_eq!(i128::parse(&text), Ok(number));
            prop_assert_eq!(u32::parse(&text).ok(), u32::try_from(number).ok());
            prop_assert_eq!(i64::parse(&text).ok(), i64::try_from(number).ok());
        }
    }

    #[test]
    fn floats_read_back(number in any::<f64>(), single in any::<f32>()) {
        prop_assert_eq!(f64::parse(&number.to_value().to_string()), Ok(number));
        prop_assert_eq!(f32::parse(&single.to_value().to_string()), Ok(single));
    }
}

#[test]
fn floats_are_finite() {
    assert_eq!(f64::parse(" +.5 "), Ok(0.5));
    for text in ["nan", "inf", "1e400", "1,5", "0x10", "1.2.3", ""] {
        assert!(f64::parse(text).is_err(), "{text}");
    }
    assert!(f32::parse("3.5e38").is_err());
}

const PAGE: u64 = 4096;

#[derive(CompilerOptions)]
struct Limited {
    #[option(default = 0.1, range = 0.0..=0.1)]
    single: f32,
    #[option(default = 0.5, range = 0..1)]
    fraction: f64,
    #[option(default = PAGE, range = PAGE..=1 << 40)]
    heap: u64,
    #[option(default = 0, range = -5..5)]
    signed: i8,
    #[option(range = 1..=u128::MAX)]
    huge: Option<u128>,
    #[option(default = 8, possible_values(8, 16, 32))]
    bits: u8,
    #[option(range = 1..=9, delimiter = ',')]
    digits: Vec<u8>,
    #[option(range = 1..=9)]
    weights: BTreeMap<String, u8>,
    #[option(possible_values("arm64", "x86_64"))]
    host: Option<Arch>,
    #[option(default = "aa", possible_values("aa", "AA", "b_c"))]
    word: Cow<'static, str>,
    #[option(default = NonZeroU32::MIN)]
    jobs: NonZeroU32,
    letter: Option<char>,
    decided: Option<bool>,
    #[option(delimiter = ',')]
    maybe: Option<Vec<String>>,
}

#[test]
fn ranges_include_and_exclude_their_ends() {
    let options =
        parsed::<Limited>("--single=0.1 --fraction=0.99 --heap=1t --signed=-5 --digits=1,9 --weights=a=9 --huge=1");
    assert_eq!((options.single, options.heap, options.signed), (0.1, 1 << 40, -5));
    for line in [
        "--single=0.11",
        "--fraction=1",
        "--heap=4095",
        "--heap=1025g",
        "--signed=5",
        "--digits=1,0",
        "--weights=a=10",
        "--huge=0",
        "--jobs=0",
    ] {
        assert_refused::<Limited>(line, OutOfRange);
    }
    assert_eq!(Limited::descriptor("signed").unwrap().range().unwrap().to_string(), "-5..=4");
}

#[test]
fn possible_values_take_their_declared_spelling() {
    assert_eq!(parsed::<Limited>("--word=B-C").word, "b_c");
    assert_eq!(parsed::<Limited>("--word=AA").word, "AA");
    assert_eq!(parsed::<Limited>("--bits=0x10").bits, 16);
    assert_eq!(parsed::<Limited>("--host=AMD64").host, Some(Arch::X86_64));
    for line in ["--word=Aa", "--word=", "--bits=12", "--host=risc-v", "--host=mips"] {
        assert_refused::<Limited>(line, InvalidChoice);
    }
}

#[test]
fn a_renamed_choice_works_by_its_alias_and_errors_list_the_choices() {
    assert_eq!(parsed::<Cc>("--arch=amd64").arch, Arch::X86_64);
    let message = refused::<Cc>("--arch=mips").to_string();
    assert!(["--arch", "mips", "arm64", "x86_64", "risc-v"].iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn negation() {
    let options = parsed::<Limited>("--no-decided --host=arm64 --no-host --digits=1 --no-digits --maybe=a --no-maybe");
    assert_eq!((options.decided, options.host, &options.digits, &options.maybe), (Some(false), None, &vec![], &None));
    assert_eq!(parsed::<Limited>("--decided").decided, Some(true));
    assert_eq!(parsed::<Limited>("--maybe=").maybe, Some(vec![]));
    assert_refused::<Limited>("--no-bits", UnexpectedValue);
    assert_refused::<Limited>("--no-decided=true", UnexpectedValue);
    assert_refused::<Limited>("--letter=ab", InvalidValue);
}

#[test]
fn the_first_mention_of_a_list_replaces_its_default_and_later_ones_append() {
    assert_eq!(parsed::<Cc>("").log, ["none"]);
    assert_eq!(parsed::<Cc>("--log=all --log=,inlining,,none,").log, ["all", "inlining", "none"]);
    assert_eq!(parsed::<Cc>("--log=all --log= --log=none").log, ["none"]);
    assert_eq!(Cc::from_args(["--link-arg=a, b", "--link-arg="]).unwrap().link_arg, ["a, b", ""]);
    assert_eq!(
        parsed::<Cc>("-DA=1 -D B=x=y -DA=2").define,
        [("A".into(), "2".into()), ("B".into(), "x=y".into())].into()
    );
    assert_refused::<Cc>("-DA", InvalidValue);
    assert_refused::<Cc>("--log=bogus --log=all", InvalidChoice);
}

#[test]
fn quoted_items_can_hold_anything() {
    let options = Limited::from_args([r#"--maybe= a ,"b,c" , "" ," ""d"" ",e"f"#]).unwrap();
    assert_eq!(options.maybe.as_deref().unwrap(), ["a", "b,c", "", " \"d\" ", "e\"f"]);
    assert_refused::<Limited>("--maybe=\"a", InvalidValue);
    assert_refused::<Limited>("--maybe=\"a\"b", InvalidValue);
}

#[test]
fn a_signed_flag_edits_and_a_plain_one_replaces() {
    let features = |line| parsed::<Cc>(line).features.iter().collect::<Vec<_>>();
    assert_eq!(features("--features=+simd --features=+atomics,-simd"), [Feature::Atomics]);
    assert_eq!(features("--features=+threads"), [Feature::Simd, Feature::Threads]);
    assert_eq!(features("--features=threads|atomics"), [Feature::Atomics, Feature::Threads]);
    assert_eq!(features("--features -simd"), []);
    assert_eq!(features("--no-features"), []);
    assert_refused::<Cc>("--features=simd,atomic", InvalidChoice);
    assert_eq!(refused::<Cc>("--features=+atomic").mistakes()[0].suggestions(), ["atomics"]);
}

#[test]
fn flags_have_their_discriminant_or_their_position() {
    #[derive(Clone, Copy, OptionValue)]
    #[options(rename_all = "snake_case")]
    enum Statistic {
        Enabled = 1,
        CountDag = 8,
        CsvOutput = 0x1000_0000,
    }
    assert_eq!(FlagSet::<Statistic>::parse("enabled|csv_output").unwrap().bits(), 0x1000_0001);
    let mut set = FlagSet::from(Feature::Threads) | Feature::Simd;
    assert_eq!(set.bits(), 0b101);
    assert!(set.contains(Feature::Simd) && !set.contains(set | Feature::Atomics));
    set.remove(Feature::Simd);
    assert_eq!(format!("{:?}", set & Feature::Threads), r#"{"threads"}"#);
}

#[test]
fn meaning_comes_from_the_trait() {
    #[derive(Default, PartialEq, Debug)]
    struct Toggle(bool);

    impl OptionValue for Toggle {
        const TYPE: ValueType = ValueType::new("Toggle", ValueKind::Boolean);

        fn parse(text: &str) -> Result<Self, ValueError> {
            bool::parse(text).map(Self)
        }

        fn to_value(&self) -> Value<'_> {
            self.0.into()
        }
    }

    type Budget = Option<u32>;
    type Switch = bool;

    #[derive(CompilerOptions)]
    struct Options {
        toggle: Toggle,
        #[option(range = 1..)]
        budget: Budget,
        switch: Switch,
        names: std::vec::Vec<String>,
    }

    let options = parsed::<Options>("--toggle --budget 3 --no-budget --switch --names a --names b");
    assert_eq!((&options.toggle, options.budget, options.switch), (&Toggle(true), None, true));
    assert_eq!(options.names, ["a", "b"]);
    assert_eq!(parsed::<Options>("--toggle --no-toggle").toggle, Toggle(false));
}
