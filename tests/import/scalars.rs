//! Numbers, ranges and flags mean what they mean to ArkCompiler's generators.

use crate::import;

/// The code for an option `x` with this type and this further line.
#[track_caller]
fn code(ty: &str, line: &str) -> String {
    import(&format!("options:\n- name: x\n  type: {ty}\n  {line}\n")).unwrap().code().to_owned()
}

#[test]
fn numbers() {
    for (ty, written, value) in [
        ("int", "0_10", "8"),
        ("int", "-0_1_0", "-8"),
        ("int", "'010'", "8"),
        ("int", "0x_1F", "31"),
        ("int", "0b1_01", "5"),
        ("int", "1,000", "1000"),
        ("int", "1'000", "1000"),
        ("int", "0_0", "0"),
        ("uint64_t", "010ULL", "8"),
        ("double", "0_10", "8.0"),
        ("double", "010.5", "10.5"),
        ("double", "1_000.5", "1000.5"),
        ("double", "0.5f", "0.5"),
        ("double", "1.0e+300", "1e300"),
    ] {
        let code = code(ty, &format!("default: {written}"));
        assert!(code.contains(&format!("#[option(default = {value})]")), "{written}: {code}");
    }
}

#[test]
fn ranges() {
    let whole =
        ["1-64", "1..64", "1...64", "1..=64", "1 - 64", "1 -64", "1 to 64", "1:64", "1,64", "'[1, 64]'", "01-064"];
    let others = [
        ("int", "-5..-1", "-5..=-1"),
        ("int", "-5--1", "-5..=-1"),
        ("int", "0x10..0x20", "16..=32"),
        ("int", "from 1 to 8 threads", "1..=8"),
        ("int", "1-64MB", "1..=64"),
        ("double", "1..64", "1.0..=64.0"),
        ("double", "0.5..1.5", "0.5..=1.5"),
        ("double", "-.5-.5", "-0.5..=0.5"),
    ];
    for (ty, written, range) in whole.map(|written| ("uint32_t", written, "1..=64")).into_iter().chain(others) {
        let code = code(ty, &format!("range: {written}"));
        assert!(code.contains(&format!("#[option(range = {range})]")), "{written}: {code}");
    }
}

#[test]
fn all_but_false_deprecates() {
    let is_kept = |value: &str| code("bool", &format!("deprecated: {value}")).contains("pub x");
    assert_eq!(["false", "No", "OFF", "~", "nUll", ""].map(is_kept), [true; 6]);
    assert_eq!(["true", "use b", "0", "n", "'false'", "''", "[b]", "{ since: 2 }"].map(is_kept), [false; 8]);
}
