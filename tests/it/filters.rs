//! Method filters and regular expressions.

use options_core::{MethodFilter, Regex};
use proptest::prelude::*;

use crate::support::seeded;

#[test]
fn method_filters() {
    let cases = [
        ("*", "a.B.c(int)", true),
        ("", "f", false),
        ("f", "ff", false),
        ("f", "F", false),
        ("f?", "a::fé", true),
        ("B.f", "a.B.f", true),
        ("B.f", "a.AB.f", false),
        ("B::f", "a.Outer$B.f", true),
        ("B.", "a::B::anything", true),
        ("a.B.f", "x.a.B.f", false),
        ("a.B.f", "a::B::f", true),
        ("a.*.f", "a.b.c.D.f", true),
        ("*.f", "f", true),
        ("B*", "B.f", false),
        ("f()", "f", true),
        ("f()", "f(int)", false),
        ("f", "f(int)", true),
        ("f(int;String)", "A.f(int, java.lang.String)void", true),
        ("f(;long)", "f(Map<K, V>, long)", true),
        ("f(;)", "f(int)", false),
        ("~f", "g", true),
        ("~f", "f", false),
        (" f* , ~foo ", "foo", false),
        ("f*,~foo", "g", false),
    ];
    for (filter, function, expected) in cases {
        assert_eq!(MethodFilter::new(filter).unwrap().matches(function), expected, "`{filter}` on `{function}`");
    }
    for invalid in ["~", "f(", "f)", "f(a,b)", "f()x", "f(())"] {
        assert!(MethodFilter::new(invalid).is_err(), "{invalid}");
    }
}

#[test]
fn many_stars_do_not_take_exponential_time() {
    assert!(!MethodFilter::new(&format!("{}b", "*a".repeat(50))).unwrap().matches(&"a".repeat(2000)));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_glob_agrees_with_its_regex(glob in "[abé*?]{1,6}", name in "[abé]{0,7}") {
        let regex = Regex::new(&glob.replace('?', ".").replace('*', ".*")).unwrap();
        prop_assert_eq!(MethodFilter::new(&glob).unwrap().matches(&name), regex.is_match(&name).unwrap());
    }
}

#[test]
fn a_regex_matches_the_whole_text() {
    let matches = |pattern, text| Regex::new(pattern).unwrap().is_match(text).unwrap();
    assert!(matches("a|ab", "ab") && !matches("a|b", "ab") && !matches("a", "a\n") && matches("", ""));
    assert!(matches("[[:alpha:]]+1::.*", "Test1::main") && matches("(?x) a b # comment", "ab"));
    assert!(matches("(?!skip).*", "keep") && !matches("(?!skip).*", "skipped"));
    for invalid in ["(", "a)|(b", "a\\", "[a", "a{99999999}{99999}", r"a|b\g0\g0", r"(a|b\g<1>\g<1>)"] {
        assert!(Regex::new(invalid).is_err(), "{invalid}");
    }
}

#[test]
fn a_regex_that_backtracks_without_end_gives_an_error() {
    let error = Regex::new("(a|aa|(?=a)a)*(?=b)c").unwrap().is_match(&"a".repeat(100)).unwrap_err();
    assert!(error.to_string().contains("gave up"), "{error}");
}
