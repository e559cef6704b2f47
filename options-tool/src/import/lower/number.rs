//! Numbers and ranges.

use options_core::OptionValue;

use crate::diagnostic::{Result, quoted};
use crate::import::model::{Number, NumberType};
use crate::import::yaml::{Content, Node};

pub(super) static TYPES: [NumberType; 5] = [
    NumberType { cpp: "int", rust: "i32", bounds: Some([i32::MIN as i128, i32::MAX as i128]) },
    NumberType { cpp: "int32_t", rust: "i32", bounds: Some([i32::MIN as i128, i32::MAX as i128]) },
    NumberType { cpp: "uint32_t", rust: "u32", bounds: Some([0, u32::MAX as i128]) },
    NumberType { cpp: "uint64_t", rust: "u64", bounds: Some([0, u64::MAX as i128]) },
    NumberType { cpp: "double", rust: "f64", bounds: None },
];

/// Above this, a float may not be the integer that was written.
const LARGEST_EXACT_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Bounds the search for where a number ends.
const LONGEST_NUMBER: usize = 80;

impl NumberType {
    pub(super) fn value(&self, node: &Node) -> Result<Number> {
        let text = node.text("a number")?;
        let number = scalar(text).ok_or_else(|| node.expected("a number"))?;
        self.fit(number, text, node)
    }

    /// A list of two numbers, or text that has two.
    pub(super) fn range(&self, node: &Node) -> Result<[Number; 2]> {
        const WHAT: &str = "a range, such as `0-2` or `[0, 2]`";
        let [low, high] = match node.content() {
            Content::List(ends) if ends.len() == 2 => [self.value(&ends[0])?, self.value(&ends[1])?],
            Content::Text(text) => {
                let (low, high) = ends_of_range(text).ok_or_else(|| node.expected(WHAT))?;
                [self.fit(low, text, node)?, self.fit(high, text, node)?]
            }
            _ => return Err(node.expected(WHAT)),
        };
        if low > high { Err(node.diagnostic("the range is empty; put the smaller end first")) } else { Ok([low, high]) }
    }

    fn fit(&self, number: Number, text: &str, node: &Node) -> Result<Number> {
        let misfit =
            |holds: &str| node.diagnostic(format!("{} does not fit `{}`, which holds {holds}", quoted(text), self.cpp));
        match (number, self.bounds) {
            (Number::Integer(integer), None) => Ok(Number::Float(integer as f64)),
            (Number::Float(_), None) => Ok(number),
            (Number::Integer(integer), Some([least, most])) if (least..=most).contains(&integer) => Ok(number),
            (Number::Float(float), Some(_)) if float.fract() != 0.0 => Err(misfit("whole numbers")),
            (Number::Float(float), Some(_)) if float.abs() <= LARGEST_EXACT_FLOAT => {
                self.fit(Number::Integer(float as i128), text, node)
            }
            (_, Some([least, most])) => Err(misfit(&format!("{least} to {most}"))),
        }
    }
}

fn parse(text: &str) -> Option<Number> {
    i128::parse(text).map(Number::Integer).or_else(|_| f64::parse(text).map(Number::Float)).ok()
}

/// A number as ArkCompiler gets it: Ruby reads the scalar as YAML 1.1, and C++ compiles what is left as text.
fn scalar(text: &str) -> Option<Number> {
    let text = text.trim();
    if !text.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    // YAML groups digits with `_` or `,`, and C++ with `'`.
    let text = text.replace(['_', ',', '\''], "");
    let suffix: &[char] = if text.contains('.') { &['f', 'F', 'l', 'L'] } else { &['u', 'U', 'l', 'L'] };
    let text = text.trim_end_matches(suffix);
    let octal = i128::from_str_radix(text, 8).ok().filter(|_| text.trim_start_matches(['-', '+']).starts_with('0'));
    octal.map(Number::Integer).or_else(|| parse(text))
}

/// The two numbers in `1-64`, `1..64` or `[1, 64]`. ArkCompiler allows any text without digits around them.
fn ends_of_range(text: &str) -> Option<(Number, Number)> {
    let (low, rest) = leading_number(&text[start_of_number(text)?..])?;
    // The first dash separates, and is no sign.
    let rest = rest.trim_start().strip_prefix('-').unwrap_or(rest);
    let (high, rest) = leading_number(&rest[start_of_number(rest)?..])?;
    start_of_number(rest).is_none().then_some((low, high))
}

/// The offset of the first digit, or of the point or the sign before it.
fn start_of_number(text: &str) -> Option<usize> {
    let before = &text[..text.find(|c: char| c.is_ascii_digit())?];
    let before = before.strip_suffix('.').filter(|before| !before.ends_with('.')).unwrap_or(before);
    Some(before.strip_suffix('-').unwrap_or(before).len())
}

/// The longest number that the text starts with, and what follows it, such as `..` or a unit.
fn leading_number(text: &str) -> Option<(Number, &str)> {
    let splits = (1..=text.len().min(LONGEST_NUMBER)).rev().filter_map(|length| text.split_at_checked(length));
    let mut splits = splits.filter(|(number, _)| number.ends_with(|c: char| c.is_ascii_hexdigit()));
    let (number, rest) = splits.find_map(|(number, rest)| Some((parse(number)?, rest)))?;
    (!rest.starts_with(|c: char| c.is_ascii_digit())).then_some((number, rest))
}
