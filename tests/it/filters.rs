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
    for invalid in ["~", "f(", "f)", "f(a,b", "f())", "f(()"] {
        assert!(MethodFilter::new(invalid).is_err(), "{invalid}");
    }
}

/// Also checks that the name matches itself.
#[track_caller]
fn check(name: &str, matching: &[&str], others: &[&str]) {
    let matches = |filter: &str| MethodFilter::new(filter).unwrap().matches(name);
    for pattern in matching.iter().chain([&name]) {
        assert!(matches(pattern), "`{pattern}` must match `{name}`");
    }
    for pattern in others {
        assert!(!matches(pattern), "`{pattern}` must not match `{name}`");
    }
}

#[test]
fn names_of_java() {
    check("hotspot.Foo.bar", &["bar", "Foo.*", "hot*.*"], &["hot*", "Foo"]);
    check("a.Foo.<init>(int)void", &["<init>", "Foo.<init>(int)", "Foo.*"], &["Foo", "init"]);
    check("a.Foo.cold", &["cold", "Foo.*"], &["Foo", "a.Foo"]);
    check("Foo.cold", &["cold", "Foo.*", "Foo"], &["Bar.*"]);
    check("Foo.part", &["part"], &["Foo"]);
    check("FooTest.adds two numbers()", &["adds*"], &["numbers"]);
    check("A.f(java.util.List<a.B>, int[])", &["f(List;int[])", "f(List<*>;)", "(;)"], &["f(B*;)", "f(;int)"]);
}

#[test]
fn names_of_cpp() {
    check("(anonymous namespace)::hot_a(int)", &["hot*", "hot_a(int)"], &["anonymous*", "hot_a()"]);
    check("a::(anonymous namespace)::B<int>::f()", &["a::B::f", "*(anonymous namespace)::B::f", "B::f"], &["a::f"]);
    check(
        "void hot<int>(int)",
        &["hot", "hot*", "hot<int>", "hot<*>(int)", "void h*(int)"],
        &["void*(int)", "hot<long>"],
    );
    check("hot<std::string>(int)", &["hot"], &["string*", "*string*", "std::*"]);
    check("Map<K,V>::get", &["get", "Map::get", "Map<K, V>::get", "x,Map<K,V>::*,y"], &["Map<V,K>::get", "V>::get"]);
    check(
        "std::vector<a::B, std::allocator<a::B> >::at(long) const",
        &["std::vector::at", "vector<*<a::B>>::at"],
        &["B*::at"],
    );
    check("std::string const& a::name[abi:cxx11]<int>() const &", &["a::name()", "name<int>"], &["std::*", "const*"]);
    check("std::enable_if<(1)<(2), void>::type f<1>(void (*)(int, int), ...)", &["f(;)"], &["type*", "f(;;)"]);
    check("decltype ({parm#1}->x) a::f<T>(T)", &["a::f(T)"], &["decltype*"]);
    check("void (*handler<int>(int))(char)", &["handler(int)"], &["void", "*(char)"]);
    check("non-virtual thunk to Foo::~Foo()@@LIB_3.4.1", &["Foo::~Foo()", "Foo::*"], &["Foo", "non*"]);
}

#[test]
fn operators_of_cpp() {
    check(
        "Foo::operator()(int)",
        &["operator()", "Foo::operator()", "operator()(int)"],
        &["operator()()", "operator[]"],
    );
    check(
        "Foo::operator<(Foo const&) const",
        &["operator<", "operator>,operator<", "operator<,operator>"],
        &["operator<<"],
    );
    check("S& std::operator<< <a::T>(S&, char)", &["std::operator<<", "operator<<(;char)"], &["operator<", "T*"]);
    check("bool operator<<T>(T, T)", &["operator<"], &["operator<<"]);
    check("Ptr<T>::operator->() const", &["Ptr::operator->"], &["operator-"]);
    check("Foo::operator,(int)", &["Foo::*", "operator,(int)"], &["Bar::operator,(int)"]);
    check("Foo::operator std::vector<int>() const", &["Foo::operator *", "operator std::vector<int>"], &["vector*"]);
    check("operator operator<", &[], &["operator<"]);
    check("operator new[](unsigned long)", &["operator new[]"], &["operator new", "new*"]);
}

#[test]
fn names_of_rust() {
    check("m::hot<alloc::string::String>", &["hot*", "m::hot"], &["String*", "string::*"]);
    check("m::Vec::<T>::hot::<fn(u8) -> a::B>", &["m::Vec::hot", "Vec<T>::hot<*>"], &["B*", "hot<u8>"]);
    check(
        "<alloc::vec::Vec<T,A> as core::ops::Drop>::drop",
        &["drop", "Vec::drop", "Drop::*", "alloc::*::*"],
        &["A::*"],
    );
    check("<&mut a::B as c::D<e::F>>::f", &["a::B::f", "D::f"], &["F::f", "F*::f"]);
    check("core::cmp::<impl core::Ord for u32>::max", &["u32::max", "Ord::max", "core::cmp::max"], &["u8::max"]);
    check("<app[1a2b]::Foo>::new", &["app::Foo::new"], &["app::new"]);
    check("app::{impl#0}::new", &["new"], &["app"]);
}

#[test]
fn a_closure_or_a_clone_belongs_to_its_function() {
    let names = [
        "hot.cold",
        "hot.cold.1",
        "hot.part.0",
        "hot.constprop.0.isra.0.cold",
        "hot.llvm.1234567",
        "hot.12",
        "hot@plt",
        "m::hot(int) [clone .part.0] [clone .cold]",
        "m::hot(int) (.isra.0)",
        "m::hot::h0123456789abcdef",
        "m::hot::{{closure}}::{{closure}}::h0123456789abcdef.llvm.42",
        "m::hot::<u8>::{closure#0}",
        "<T as U>::hot{{vtable.shim}}",
        "auto Foo::hot(int) const::{lambda(auto:1)#1}::operator()<int>(int) const",
        "hot(int)::$_0::operator()() const",
        "hot()::'lambda'(int)::operator()(int) const",
        "hot(int)::Local::get()",
    ];
    for name in names {
        check(name, &["hot", "hot*"], &["c*", "part*", "h0*", "m", "Foo", "?", "*.h0*"]);
    }
    check("hot_loop::{{closure}}", &["hot*", "*::{{closure}}"], &["hot"]);
    check("cold<hot()::{lambda()#1}>(int)", &["cold"], &["hot"]);
    check("hot()::Local cold<int>(int)", &["cold"], &["hot"]);
}

#[test]
fn a_clone_can_be_named() {
    for name in ["hot.cold", "hot.cold.1", "hot.part.0.cold", "a::hot(int) [clone .cold]", "hot(int) (.cold)"] {
        check(name, &["*.cold"], &["*.isra.*", "other.cold"]);
    }
    check("hot", &[], &["*.cold", "hot.cold", "hot.part.0"]);
    check("f(int) const [clone .cold]", &["f(int) const"], &["f(long) const"]);
    check("f(int)", &[], &["f(int) const", "f(int) [clone .cold]"]);
}

#[test]
fn the_text_of_a_filter_is_spelled_one_way() {
    let cases = [
        (" hot* , ~*.cold,", "hot*,~*.cold"),
        ("Map<K, V>::get", "Map<K,V>.get"),
        (r#""Map<K, V>::get", "f""#, r#""Map<K, V>.get",f"#),
    ];
    for (written, spelled) in cases {
        assert_eq!(MethodFilter::new(written).unwrap().to_string(), spelled);
    }
}

/// Each of these would take minutes if it were quadratic, and overflow the stack if it recursed.
#[test]
fn long_names_and_patterns_take_linear_time() {
    let filter = format!("{}b,*{}b*,{}b*.f,*b.f,f(*b)", "*a".repeat(50), "a".repeat(20_000), "a$".repeat(10_000));
    let filter = MethodFilter::new(&filter).unwrap();
    for unit in ["a", "a$", "a<", "a(", "a (*", "a()::", ".1"] {
        let name = unit.repeat(60_000 / unit.len());
        assert!(!filter.matches(&format!("b_{name}.f({name})")), "{unit}");
    }
}

#[test]
fn matching_does_not_allocate() {
    let filter = MethodFilter::new("Vec<*>::h?t(int;), *.part.*, ~void *").unwrap();
    let names = ["<a::Vec<T> as B>::hot(int, long)::{lambda()#1}::operator()()", "f.part.0"];
    assert_eq!(allocation_counter::measure(|| assert!(names.iter().all(|name| filter.matches(name)))).count_total, 0);
}

#[test]
fn a_filter_has_limits() {
    let refusal = |filter: String| MethodFilter::new(&filter).err().map(|error| error.to_string());
    assert_eq!(refusal("a".repeat(1 << 20)), None);
    assert!(refusal("a".repeat((1 << 20) + 1)).unwrap().contains("1 MiB"));
    assert_eq!(refusal(format!("*{}", "?".repeat(256))), None);
    assert!(refusal(format!("*{}", "?".repeat(257))).unwrap().contains("256 bytes"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_glob_agrees_with_its_regex(glob in "[abé*?]{1,6}", name in "[abé]{0,7}") {
        let regex = Regex::new(&glob.replace('?', ".").replace('*', ".*")).unwrap();
        prop_assert_eq!(MethodFilter::new(&glob).unwrap().matches(&name), regex.is_match(&name).unwrap());
    }

    #[test]
    fn a_class_agrees_with_its_regex(glob in "[ab*?]{1,5}", class in "[ab.]{1,7}") {
        let regex = Regex::new(&format!(r"(.*\.)?{}", glob.replace('?', ".").replace('*', ".*"))).unwrap();
        let is_match = MethodFilter::new(&format!("{glob}.f")).unwrap().matches(&format!("{class}.f"));
        prop_assert_eq!(is_match, regex.is_match(&class).unwrap());
    }

    #[test]
    fn any_name_matches_itself(name in r"a(operator|cold|::|\([a<,]?a\)|T<a, a>a|[a1é.:<>\[\]{}*?@$ -]){0,9}a") {
        prop_assert!(MethodFilter::new(&name).unwrap().matches(&name));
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

#[test]
fn a_bad_regex_names_the_cause() {
    let cases =
        [("[z-a]", "range"), ("(?=x)[z-a]", "range"), (r"\p{Nope}", "property not found"), ("(a", "parenthesis")];
    for (pattern, cause) in cases {
        let error = Regex::new(pattern).unwrap_err().to_string();
        assert!(error.contains(cause), "{pattern}: {error}");
    }
}

#[test]
fn a_costly_regex_is_refused() {
    let refusal = |pattern: &str| Regex::new(pattern).unwrap_err().to_string();
    for pattern in [&r"(?=\w{200}N)".repeat(200), r"\w{200}N", &r"(?=\w)".repeat(200), "((a{99}){99}){99}"] {
        assert!(refusal(pattern).contains("too large"), "{pattern}");
    }
    assert!(refusal(&"a".repeat(70_000)).contains("64 KiB"));
    assert!(refusal(&format!("{}a{}", "(a|".repeat(40), ")*".repeat(40))).contains("64 deep"));
    assert!(Regex::new(r"\w{64}").unwrap().is_match(&"é".repeat(64)).unwrap());
    assert!(Regex::new(r"(?i)\w+::[^\s:]+_\d{1,9}").unwrap().is_match("A::b_12").unwrap());
}
