//! The grammar of values as regular expressions, in the subset that all validators read alike.
//!
//! No pattern is anchored, and any two can be joined without brackets.

use crate::items::Delimiters;

pub(super) const ANY: &str = r"[\s\S]*";
pub(super) const SPACES: &str = r"[\t\n\f\r ]*";

pub(super) fn either(patterns: impl IntoIterator<Item = String>) -> String {
    format!("(?:{})", patterns.into_iter().collect::<Vec<_>>().join("|"))
}

pub(super) fn padded(pattern: &str) -> String {
    [SPACES, pattern, SPACES].concat()
}

pub(super) fn exactly(text: &str) -> String {
    text.chars().map(literal).collect()
}

/// The name in any letter case, with `_` for `-`.
pub(super) fn alike(name: &str) -> String {
    let class = |c: char| match c {
        '-' | '_' => "[-_]".to_owned(),
        _ if c.is_ascii_alphabetic() => format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase()),
        _ => literal(c),
    };
    name.chars().map(class).collect()
}

fn literal(c: char) -> String {
    if r"\^$.|?*+()[]{}".contains(c) { format!(r"\{c}") } else { c.into() }
}

pub(super) fn truth() -> String {
    either(["true", "on", "yes", "y", "1"].map(alike))
}

pub(super) fn boolean() -> String {
    padded(&either(["false", "off", "no", "n", "0"].map(alike).into_iter().chain([truth()])))
}

pub(super) fn integer(is_signed: bool, refuses_leading_zero: bool) -> String {
    let digits = |class: &str| format!("[{class}](?:_?[{class}])*");
    let decimal = if refuses_leading_zero { "0|[1-9](?:_?[0-9])*".to_owned() } else { digits("0-9") };
    let based = [("xX", "0-9a-fA-F"), ("oO", "0-7"), ("bB", "01")].map(|(base, it)| format!("0[{base}]{}", digits(it)));
    let number = either(based.into_iter().chain([decimal]));
    let signed = if is_signed { format!("[-+]?{number}") } else { format!(r"(?:\+?{number}|-0)") };
    padded(&format!("{signed}[kKmMgGtT]?"))
}

pub(super) fn float() -> String {
    padded(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
}

/// Any number of items between delimiters, each perhaps in quotes.
pub(super) fn split(item: &str, Delimiters(first, second): Delimiters) -> String {
    // An item that can hold any text could swallow a delimiter, and would make matching slow.
    if item.contains(ANY) {
        return ANY.to_owned();
    }
    let delimiters = format!(r"\x{first:02x}\x{second:02x}");
    // Spaces around an item belong to what separates it, so that there is one way to match them.
    let item = item.trim_start_matches(SPACES).trim_end_matches(SPACES);
    let filler = format!(r"[\t\n\f\r {delimiters}]*");
    let item = format!("(?:{item}|\"{}\")", padded(item));
    format!("{filler}(?:{item}(?:{SPACES}[{delimiters}]{filler}{item})*{filler})?")
}

/// The key of a map's item, with its `=`.
pub(super) fn map_key(delimiters: Option<Delimiters>) -> String {
    match delimiters {
        None => "[^=]*=".to_owned(),
        Some(Delimiters(first, _)) => format!(r#"(?:[^=\x{first:02x}\t\n\f\r "][^=\x{first:02x}]*)?="#),
    }
}
