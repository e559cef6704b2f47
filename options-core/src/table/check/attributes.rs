//! Whether an attribute suits its field's type, and a literal its option's limits.

use super::message::Message;
use crate::table::{OptionRef, Scope, Table};
use crate::value::limits::{Constant, Limits};
use crate::value::number::Repr;
use crate::value::{Container, Number, Range, ValueKind, ValueType};

const fn option_in(table: &Table, row: u16) -> OptionRef {
    Scope::root(table).option(row as u32)
}

const fn limits_of(option: OptionRef) -> &'static Limits {
    if let Some(limits) = option.limits() { limits } else { &Limits::NONE }
}

#[track_caller]
pub const fn range(table: &Table, row: u16) {
    let option = option_in(table, row);
    range_suits(limits_of(option).range, option.value_type());
    has_checked_default(option);
}

#[track_caller]
pub const fn recommended(table: &Table, row: u16) {
    let option = option_in(table, row);
    range_suits(option.attributes.recommended, option.value_type());
}

#[track_caller]
const fn range_suits(range: Option<&Range>, value_type: &ValueType) {
    let Some(range) = range else { return };
    let is_number = matches!(value_type.kind(), ValueKind::Integer | ValueKind::Float);
    assert!(is_number, "only numbers have a range; remove it, or use `possible_values` or `validate`");
    let range = range.for_kind(value_type.kind());
    if let Some(start) = range.start() {
        assert!(
            range.contains(start),
            "this range is empty; put the smaller end first, and use `..=` to include the end"
        );
        number_suits(start, value_type);
    }
    if let Some(end) = range.end() {
        number_suits(end, value_type);
    }
}

#[track_caller]
const fn number_suits(number: Number, value_type: &ValueType) {
    if matches!(value_type.kind(), ValueKind::Integer) {
        assert!(number.is_integer(), "this option is an integer; write whole numbers");
    }
    if let Some(bounds) = value_type.bounds {
        assert!(bounds.contains(number), "the field's type cannot hold this number; narrow it or widen the type");
    }
}

#[track_caller]
pub const fn possible_values(table: &Table, row: u16) {
    let option = option_in(table, row);
    let mut rest = limits_of(option).possible;
    while let [constant, others @ ..] = rest {
        match (*constant, option.value_type().kind()) {
            (Constant::Number(number), ValueKind::Integer) => number_suits(number, option.value_type()),
            (Constant::Text(_), ValueKind::Text | ValueKind::Path) => {}
            (Constant::Text(name), ValueKind::Choice) => is_a_choice(name, option.value_type()),
            (_, ValueKind::Integer) => panic!("this option is an integer; write its possible values without quotes"),
            (_, ValueKind::Boolean | ValueKind::Float) => {
                panic!("only text and integers have possible values; remove them")
            }
            _ => panic!("this option is text; write its possible values in quotes"),
        }
        rest = others;
    }
    if limits_of(option).range.is_none() {
        has_checked_default(option);
    }
}

#[track_caller]
const fn is_a_choice(name: &str, value_type: &ValueType) {
    let mut choices = value_type.choices();
    while let [choice, rest @ ..] = choices {
        if crate::name::same(choice.name().as_bytes(), name.as_bytes()) {
            return;
        }
        choices = rest;
    }
    let mut message = Message::new();
    message.push(&["`", value_type.item_name(), "` has no choice `", name, "`; list only its choices"]);
    message.fail_if_any();
}

#[track_caller]
const fn has_checked_default(option: OptionRef) {
    let starts_empty = option.value_type().is_optional() || option.takes_many();
    assert!(
        starts_empty || option.attributes.has_default || !option.is_named(),
        "an option with a range or possible values needs `default = ...`, or to be an `Option`"
    );
}

#[track_caller]
pub const fn delimiter(table: &Table, row: u16) {
    let option = option_in(table, row);
    let is_split = option.value_type().is_collection() || !option.has_value() && !option.value_type().is_switch();
    assert!(is_split, "only a list, map or set is split; remove `delimiter`");
}

#[track_caller]
pub const fn implies(table: &Table, row: u16) {
    let is_switch = option_in(table, row).value_type().is_switch();
    assert!(is_switch, "`implies` goes on a boolean or compound; use `#[options(preset(field = value => ...))]`");
}

#[track_caller]
pub const fn hyphen_values(table: &Table, row: u16) {
    assert!(!option_in(table, row).value_type().is_switch(), "a boolean takes no next word; remove `hyphen_values`");
}

#[track_caller]
pub const fn remainder(table: &Table, row: u16) {
    let is_list = matches!(option_in(table, row).value_type().container(), Container::List);
    assert!(is_list, "the remainder is a list; use `Vec<String>` or `Vec<OsString>`");
}

#[track_caller]
pub const fn trailing(table: &Table, row: u16) {
    let is_list = matches!(option_in(table, row).value_type().container(), Container::List);
    assert!(is_list, "`trailing` goes on a list; use `Vec<String>` or `Vec<OsString>`");
}

#[track_caller]
pub const fn unknown(table: &Table, row: u16) {
    let option = option_in(table, row);
    let is_text = matches!(option.value_type().kind(), ValueKind::Text | ValueKind::Path);
    let is_list = matches!(option.value_type().container(), Container::List) || !option.has_value();
    assert!(is_text && is_list, "`unknown` goes on a list of text, or on a variant that holds text");
}

#[track_caller]
pub const fn replaces(table: &Table, row: u16) {
    assert!(option_in(table, row).value_type().is_collection(), "a single value is always replaced; remove `replaces`");
}

#[track_caller]
pub const fn relative_to_file(table: &Table, row: u16) {
    assert!(
        holds_paths(option_in(table, row)),
        "`relative_to_file` goes on a `PathBuf`, or on an `Option` or a list of them"
    );
}

const fn holds_paths(option: OptionRef) -> bool {
    matches!(option.value_type().kind(), ValueKind::Path) && !matches!(option.value_type().container(), Container::Map)
}

#[track_caller]
pub const fn count(table: &Table, row: u16) {
    let value_type = option_in(table, row).value_type();
    assert!(
        matches!(value_type.kind(), ValueKind::Integer) && !value_type.is_collection(),
        "`count` goes on an integer"
    );
}

#[track_caller]
pub const fn variant(table: &Table, row: u16) {
    let value_type = option_in(table, row).value_type();
    assert!(
        !value_type.is_collection() && !value_type.is_optional(),
        "a variant holds one value, not a collection or an `Option`"
    );
}

#[track_caller]
pub const fn depends_on(table: &Table, option: &[u64], other: &[u64]) {
    let (Some(option), Some(other)) = (Scope::root(table).follow(option), Scope::root(table).follow(other)) else {
        return;
    };
    assert!(
        is_bool(option.value_type()) && is_bool(other.value_type()),
        "`depends_on` joins two fields of type `bool`"
    );
    assert!(
        !matches!((option.attributes.starts_on, other.attributes.starts_on), (Some(true), Some(false))),
        "this feature is off by default, and one that depends on it is on; change one default"
    );
}

const fn is_bool(value_type: &ValueType) -> bool {
    value_type.is_switch() && !value_type.is_optional() && crate::name::same(value_type.item_name().as_bytes(), b"bool")
}

/// A range in the condition of a preset.
#[track_caller]
pub const fn condition_range(table: &Table, path: &[u64], range: &Range) {
    if let Some(option) = Scope::root(table).follow(path) {
        assert!(!option.value_type().is_collection(), "a range is a condition on one number, not on a collection");
        range_suits(Some(range), option.value_type());
    }
}

#[track_caller]
pub const fn bare_word(table: &Table, row: u16) {
    let value_type = option_in(table, row).value_type();
    let is_choice = matches!(value_type.kind(), ValueKind::Choice) && !value_type.is_collection();
    assert!(is_choice, "`bare_word` goes on an enum that derives `OptionValue`");
}

#[track_caller]
pub const fn output(table: &Table, row: u16) {
    assert!(holds_paths(option_in(table, row)), "`output` goes on a `PathBuf`, or on an `Option` or a list of them");
}

#[track_caller]
pub const fn omit_false(table: &Table, row: u16) {
    let value_type = option_in(table, row).value_type();
    assert!(value_type.is_switch() && !value_type.is_optional(), "`omit_false` goes on a `bool`");
}

#[track_caller]
pub const fn response_files(_: &Table) {
    if !cfg!(feature = "files") {
        panic!("`response_files` needs the feature `files` of options-core");
    }
}

#[track_caller]
pub const fn path(table: &Table, path: &[u64]) {
    assert!(Scope::root(table).follow(path).is_some(), "this field is no option; a rule cannot name it");
}

/// The literals of a `default` or a `bare`.
#[track_caller]
pub const fn own_literals(table: &Table, row: u16, literals: &[Constant<'_>]) {
    are_within_limits(option_in(table, row), literals);
}

/// The literals that a preset or an `implies` gives the option at `path`.
#[track_caller]
pub const fn rule_literals(table: &Table, path: &[u64], literals: &[Constant<'_>]) {
    if let Some(option) = Scope::root(table).follow(path) {
        are_within_limits(option, literals);
    }
}

#[track_caller]
const fn are_within_limits(option: OptionRef, mut literals: &[Constant<'_>]) {
    let limits = limits_of(option);
    while let [literal, rest @ ..] = literals {
        // The literal is rounded to the field's type before it is stored.
        let literal = match *literal {
            Constant::Number(Number(Repr::Double(double)))
                if crate::name::same(option.value_type().item_name().as_bytes(), b"f32") =>
            {
                Constant::Number(Number(Repr::Single(double as f32)))
            }
            other => other,
        };
        assert!(limits.is_in_range(literal), "this value is outside the option's `range`; change one of them");
        assert!(
            limits.is_possible(literal),
            "this value is not among the option's `possible_values`; change one of them"
        );
        literals = rest;
    }
}
