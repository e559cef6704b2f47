//! What a type's name, and a range, say of the values that an option takes.

use std::cmp::Ordering;
use std::fmt;

use options_core::Number;
use serde_json::Value;

use super::description::{Condition, Declaration};

#[derive(Clone, Copy)]
pub(super) struct Type<'d> {
    pub(super) is_optional: bool,
    /// What comes before the item's name, such as `Vec<`. It is empty for a single value.
    pub(super) container: &'d str,
    pub(super) item: &'d str,
}

impl<'d> Type<'d> {
    pub(super) fn of(option: &'d Declaration) -> Self {
        let inside = |name: &'d str, head: &str| name.strip_prefix(head)?.strip_suffix('>');
        let optional = inside(&option.type_name, "Option<");
        let name = optional.unwrap_or(&option.type_name);
        let containers = ["Vec<", "BTreeMap<String, ", "FlagSet<"];
        let (container, item) = containers.iter().find_map(|&it| Some((it, inside(name, it)?))).unwrap_or(("", name));
        Self { is_optional: optional.is_some(), container, item }
    }

    pub(super) fn is_switch(self) -> bool {
        self.container.is_empty() && matches!(self.item, "bool" | "Compound" | "()")
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self.item, "String" | "Cow<str>")
    }

    pub(super) fn is_os_text(self) -> bool {
        matches!(self.item, "PathBuf" | "OsString")
    }

    pub(super) fn excludes_zero(self) -> bool {
        self.item.starts_with("NonZero")
    }

    /// What an integer type holds. A `usize` is taken to have 64 bits.
    pub(super) fn bounds(self) -> Option<Range> {
        let (sign, bits) = self.item.strip_prefix("NonZero").unwrap_or(self.item).split_at_checked(1)?;
        let bits: u32 = if bits == "size" { 64 } else { bits.parse().ok().filter(|bits| (8..=128).contains(bits))? };
        let (start, end) = match sign {
            "u" | "U" => (u8::from(self.excludes_zero()).into(), (u128::MAX >> (128 - bits)).into()),
            "i" | "I" => ((i128::MIN >> (128 - bits)).into(), (i128::MAX >> (128 - bits)).into()),
            _ => return None,
        };
        Some(Range { start: Some(start), end: Some(end), excludes_end: false })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Range {
    start: Option<Number>,
    end: Option<Number>,
    excludes_end: bool,
}

impl Range {
    fn new(ends: Option<&[Option<serde_json::Number>; 2]>, exact: Option<&Value>, excludes_end: bool) -> Self {
        let end = |at: usize| match exact.and_then(|ends| ends.get(at)?.as_str()) {
            Some(text) => number(text),
            None => number(&ends?[at].as_ref()?.to_string()),
        };
        Self { start: end(0), end: end(1), excludes_end }
    }

    /// The numbers that both the option's type and its `range` allow.
    pub(super) fn of(option: &Declaration) -> Self {
        let declared = Self::new(option.range.as_ref(), option.text.get("range"), option.range_excludes_end);
        let Some(bounds) = Type::of(option).bounds() else { return declared };
        let within = |end: Option<Number>| end.filter(|&end| bounds.contains(end));
        Self { start: within(declared.start).or(bounds.start), end: within(declared.end).or(bounds.end), ..declared }
    }

    pub(super) fn of_condition(condition: &Condition) -> Option<Self> {
        condition.range.as_ref().map(|ends| Self::new(Some(ends), None, condition.range_excludes_end))
    }

    fn contains(self, number: Number) -> bool {
        self.covers(Self { start: Some(number), end: Some(number), excludes_end: false })
    }

    /// Whether the value is within, if it is a number at all.
    pub(super) fn admits(self, value: &Value) -> bool {
        value.as_number().and_then(|it| number(&it.to_string())).is_none_or(|number| self.contains(number))
    }

    pub(super) fn covers(self, other: Self) -> bool {
        let covers_end = |end: Number| match other.end.and_then(|other| other.partial_cmp(&end)) {
            Some(Ordering::Less) => true,
            Some(Ordering::Equal) => other.excludes_end || !self.excludes_end,
            Some(Ordering::Greater) | None => false,
        };
        self.start.is_none_or(|start| other.start.is_some_and(|other| start <= other))
            && self.end.is_none_or(covers_end)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [start, end] = [self.start, self.end].map(|end| end.map(|end| end.to_string()).unwrap_or_default());
        write!(f, "{start}..{}{end}", if self.excludes_end || end.is_empty() { "" } else { "=" })
    }
}

fn number(text: &str) -> Option<Number> {
    let integer = text.parse::<u128>().map(Number::from).or_else(|_| text.parse::<i128>().map(Number::from));
    integer.or_else(|_| text.parse::<f64>().map(Number::from)).ok()
}
