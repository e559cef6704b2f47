//! What a bad pipeline is told.

use crate::sample::parse;

fn messages(texts: &[&str]) -> String {
    texts.iter().map(|text| parse(text).unwrap_err().to_string()).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn syntax() {
    let texts = ["function(dce", "dce)", "function(dce)é", "dce,", "(dce)", "function", "dce(dce)", "dce inline"];
    insta::assert_snapshot!(messages(&texts));
}

#[test]
fn names() {
    let texts = [
        "dce,inlin",
        "unrol<O3>",
        "print<domtre>",
        "functon(dce)",
        "domtree",
        "require<domtre>",
        "require<dce>",
        "require",
    ];
    insta::assert_snapshot!(messages(&texts));
}

#[test]
fn levels() {
    insta::assert_snapshot!(messages(&[
        "function(inline)",
        "globalopt,require<domtree>",
        "dce,require<domtree>,globalopt",
        "dce,globalopt,loop(indvars)",
        "loop(licm)",
        "function<no-rerun>(dce)",
    ]));
}

#[test]
fn parameters() {
    insta::assert_snapshot!(messages(&[
        "unroll<partal;count=0>",
        "unroll<count=010>",
        "unroll<partial,O3>",
        "unroll<O3>x",
        "unroll<\"O3>",
        "indvars,unroll<O4>",
        "dce<fast>",
        "devirt(dce)",
    ]));
}

#[test]
fn a_long_text_is_not_echoed_whole() {
    let padding = "dce,".repeat(10_000);
    insta::assert_snapshot!(messages(&[&format!("{padding}dcf,{padding}dce"), "function(\n  dce,\n  d\u{1b}ce\n)"]));
    let long = "x".repeat(100_000);
    for text in [long.clone(), format!("unroll<{long}>"), format!("{long}(dce)"), format!("loop(unroll<{long}>)")] {
        assert!(!messages(&[&text]).contains(&long[..201]));
    }
}
