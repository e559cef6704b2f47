//! Which keys go on which fields.

use darling::util::Flag;
use proc_macro2::Span;

use super::attr::FieldAttrs;
use super::model::Role::{Compound, Family, Flattened, Named, Ordered, Positional, Remainder, Skipped};
use super::model::{Field, Kind, Role};
use crate::key::{Errors, Key};

const VALUES: &[Role] = &[Named, Positional, Remainder];
const SWITCHES: &[Role] = &[Named, Compound];
const SPELLED: &[Role] = &[Named, Compound, Family];
const OPTIONS: &[Role] = &[Named, Compound, Positional, Remainder, Ordered];
const ROWS: &[Role] = &[Named, Compound, Positional, Remainder, Ordered, Family];
const ROWS_AND_GROUPS: &[Role] = &[Named, Compound, Positional, Remainder, Ordered, Family, Flattened];

/// What a key is for, which decides whether a variant can have it.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Spelling,
    /// A variant with no field cannot have it.
    Value,
    /// No variant can have it.
    Field,
}

pub(super) fn suit_role(field: &Field<'_>, errors: &mut Errors) {
    let role_key = match field.role {
        Positional => "positional",
        Remainder => "remainder",
        Compound => "sub_options",
        Family => "family",
        Ordered => "ordered",
        Flattened => "flatten",
        _ => "skip",
    };
    for (key, span, roles, purpose) in keys(&field.attrs) {
        let Some(span) = span else { continue };
        let message = match (field.kind, purpose) {
            (Kind::Variant | Kind::UnitVariant, Use::Field) => {
                format!("a variant cannot have `{key}`; it goes on a field")
            }
            (Kind::UnitVariant, Use::Value) => format!("`{key}` needs a value; write `{}(T)`", field.identifier),
            _ if roles.contains(&field.role) => continue,
            _ if field.role == Named && key == "prefix" => format!("`{key}` needs `flatten`; add it or use `name`"),
            _ if field.role == Named => format!("`{key}` needs `positional`; add it"),
            _ => format!("`{key}` does not go with `{role_key}`; remove one of them"),
        };
        errors.at(span, message);
    }
    let FieldAttrs { bare, hyphen_values, count, unknown, delimiter, .. } = &*field.attrs;
    let clashes = [
        (bare.is_some(), hyphen_values, "an option with `bare` never takes the next word; remove `hyphen_values`"),
        (count.is_present(), hyphen_values, "an option with `count` never takes the next word; remove `hyphen_values`"),
        (bare.is_some(), count, "a mention without a value either counts or gives `bare`; remove one"),
        (delimiter.is_some(), unknown, "unknown options are taken whole; remove `delimiter`"),
    ];
    for (_, key, message) in clashes.into_iter().filter(|(has_other, key, _)| *has_other && key.is_present()) {
        errors.at(key.span(), message);
    }
}

/// Each key, where it is written if it is, and the roles that can have it.
fn keys(attrs: &FieldAttrs) -> Vec<(&'static str, Option<Span>, &'static [Role], Use)> {
    fn key<T>(key: &Option<Key<T>>) -> Option<Span> {
        key.as_ref().map(|key| key.span)
    }
    fn word(flag: &Flag) -> Option<Span> {
        flag.is_present().then(|| flag.span())
    }

    // No `..`: a new key must be given its roles here.
    #[rustfmt::skip]
    let FieldAttrs {
        name, alias, short, spelling, value_name, help, default, range, recommended, possible_values, delimiter, bare,
        tags, audience, experimental, deprecated, env, untracked, per_function, implies, requires, depends_on,
        conflicts_with, validate, output, hyphen_values, bare_word, omit_false, prefix, sub_options, flatten, positional,
        remainder, family, ordered, trailing, unknown, count, renamed_from, replaces, relative_to_file, skip,
    } = attrs;
    vec![
        ("name", key(name), ROWS, Use::Spelling),
        ("alias", alias.first().map(|alias| alias.span), SPELLED, Use::Spelling),
        ("short", key(short), SPELLED, Use::Spelling),
        ("spelling", spelling.first().map(|spelling| spelling.span), SPELLED, Use::Spelling),
        ("value_name", key(value_name), &[Named, Positional, Remainder, Family], Use::Value),
        ("help", key(help), ROWS_AND_GROUPS, Use::Spelling),
        ("default", key(default), &[Named, Compound, Positional, Remainder, Ordered, Skipped], Use::Field),
        ("range", key(range), VALUES, Use::Value),
        ("recommended", key(recommended), VALUES, Use::Value),
        ("possible_values", key(possible_values), VALUES, Use::Value),
        ("delimiter", key(delimiter), &[Named, Family], Use::Value),
        ("bare", key(bare), &[Named], Use::Value),
        ("tags", key(tags), ROWS, Use::Spelling),
        ("audience", key(audience), ROWS_AND_GROUPS, Use::Spelling),
        ("experimental", word(experimental), ROWS_AND_GROUPS, Use::Spelling),
        ("deprecated", key(deprecated), ROWS_AND_GROUPS, Use::Spelling),
        ("env", key(env), SPELLED, Use::Field),
        ("untracked", word(untracked), ROWS_AND_GROUPS, Use::Field),
        ("per_function", word(per_function), &[Named, Compound, Family, Ordered, Flattened], Use::Field),
        ("implies", key(implies), SWITCHES, Use::Field),
        ("requires", key(requires), OPTIONS, Use::Field),
        ("depends_on", key(depends_on), &[Named], Use::Field),
        ("conflicts_with", key(conflicts_with), OPTIONS, Use::Field),
        ("validate", key(validate), OPTIONS, Use::Value),
        ("output", key(output), &[Named, Positional], Use::Field),
        ("hyphen_values", word(hyphen_values), &[Named, Family], Use::Value),
        ("bare_word", word(bare_word), &[Named], Use::Field),
        ("omit_false", word(omit_false), &[Named], Use::Field),
        ("prefix", key(prefix), &[Flattened], Use::Field),
        ("sub_options", word(sub_options), &[Compound], Use::Field),
        ("flatten", word(flatten), &[Flattened], Use::Field),
        ("positional", word(positional), &[Positional], Use::Value),
        ("remainder", word(remainder), &[Remainder], Use::Field),
        ("family", word(family), &[Family], Use::Field),
        ("ordered", word(ordered), &[Ordered], Use::Field),
        ("trailing", word(trailing), &[Positional], Use::Field),
        ("unknown", word(unknown), &[Named], Use::Value),
        ("count", word(count), &[Named], Use::Field),
        ("renamed_from", renamed_from.first().map(|old| old.span), &[Named, Compound, Family, Ordered], Use::Spelling),
        ("replaces", word(replaces), &[Named, Positional, Remainder, Ordered], Use::Field),
        ("relative_to_file", word(relative_to_file), VALUES, Use::Value),
        ("skip", word(skip), &[Skipped], Use::Field),
    ]
}
