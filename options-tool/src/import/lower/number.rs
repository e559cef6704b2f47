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

impl NumberType {
    pub(super) fn value(&self, node: &Node) -> Result<Number> {
        let text = node.text("a number")?;
        let number = octal(text).or_else(|| parse(text)).ok_or_else(|| node.expected("a number"))?;
        self.fit(number, text, node)
    }

    /// `low-high` or `[low, high]`.
    pub(super) fn range(&self, node: &Node) -> Result<[Number; 2]> {
        const WHAT: &str = "a range, such as `0-2` or `[0, 2]`";
        let [low, high] = match node.content() {
            Content::List(ends) if ends.len() == 2 => [self.value(&ends[0])?, self.value(&ends[1])?],
            Content::Text(text) => {
                // The separator is among the first three dashes, even in `-1e-3-5`.
                let mut splits = text.match_indices('-').take(3).map(|(at, _)| (&text[..at], &text[at + 1..]));
                let ends = splits.find_map(|(low, high)| parse(low).zip(parse(high)));
                let (low, high) = ends.ok_or_else(|| node.expected(WHAT))?;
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

/// ArkCompiler reads its files as YAML 1.1, in which `010` is eight.
fn octal(text: &str) -> Option<Number> {
    let has_leading_zero = text.trim_start_matches(['-', '+']).starts_with('0');
    i128::from_str_radix(text, 8).ok().filter(|_| has_leading_zero).map(Number::Integer)
}
