//! The enums of choices, and `Event`.

use heck::{ToKebabCase, ToSnakeCase};

use super::code::{Code, Key};
use super::{docs, literal};
use crate::import::identifier::unraw;
use crate::import::model::{EVENT_TEXT, Event, EventField, Variant};

/// rustfmt puts a variant's fields on one line up to this width.
const WIDEST_FIELDS: usize = 35;

/// With more, a variant can be large enough for `clippy::large_enum_variant`.
const MOST_FIELDS_OF_A_SMALL_VARIANT: usize = 12;

/// A value of `rename_all`, and how the derive then names a variant.
type Case = (&'static str, fn(&str) -> String);

/// The first is the default.
const CASES: [Case; 3] =
    [("kebab-case", str::to_kebab_case), ("snake_case", str::to_snake_case), ("verbatim", str::to_owned)];

/// Of the names in a line of a group's doc comment.
const WIDEST_MEMBERS: usize = 70;

pub(super) fn choices(code: &mut Code, ident: &str, description: &str, variants: &[&Variant]) {
    code.gap();
    docs::write(code, description);
    code.line("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, options_core::OptionValue)]");
    // A variant's doc comment is its help, and the files have none to give.
    allow(code, &["missing_docs"], ident, &Vec::from_iter(variants.iter().map(|variant| &*variant.ident)));
    let misnamed =
        |(_, rename): &Case| variants.iter().filter(|variant| rename(&variant.ident) != variant.name).count();
    let (case, rename) = CASES.into_iter().min_by_key(misnamed).unwrap_or(CASES[0]);
    if case != CASES[0].0 {
        code.attribute("options", &[Key::value("rename_all", literal::string(case))]);
    }
    code.block(format_args!("pub enum {ident}"), |code| {
        for Variant { ident, name, members } in variants {
            let help = docs::write(code, &describe_group(members));
            code.attribute("option", &Vec::from_iter(renamed(&rename(ident), name).into_iter().chain(help)));
            code.line(format_args!("{ident},"));
        }
    });
}

fn describe_group(members: &[String]) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for member in members {
        width += member.len() + "``, ".len();
        if text.is_empty() {
            text.push_str("The group of ");
        } else if width <= WIDEST_MEMBERS {
            text.push_str(", ");
        } else {
            text.push_str(",\n");
            width = member.len();
        }
        text.extend(["`", member, "`"]);
    }
    text
}

pub(super) fn events(code: &mut Code, events: &[Event]) {
    code.gap();
    code.line("/// The events that the module reports.");
    code.line("#[derive(Clone, Debug, options_core::stats::Events)]");
    let mut lints = vec!["dead_code", "missing_docs"];
    if events.iter().any(|event| event.fields.len() > MOST_FIELDS_OF_A_SMALL_VARIANT) {
        lints.push("clippy::large_enum_variant");
    }
    allow(code, &lints, "Event", &Vec::from_iter(events.iter().map(|event| &*event.ident)));
    let borrows = events.iter().flat_map(|event| &event.fields).any(|field| field.ty == EVENT_TEXT);
    code.block(if borrows { "pub enum Event<'a>" } else { "pub enum Event" }, |code| {
        for each in events {
            event(code, each);
        }
    });
}

fn event(code: &mut Code, Event { ident, name, description, fields }: &Event) {
    code.gap();
    docs::write(code, &if description.is_empty() { format!("The `{name}` event.") } else { description.clone() });
    code.attribute("event", renamed(&ident.to_kebab_case(), name).as_slice());

    let declare = |field: &EventField| format!("{}: {}", field.ident, field.ty);
    let rename = |field: &EventField| renamed(unraw(&field.ident), &field.name);
    let joined = fields.iter().map(declare).collect::<Vec<_>>().join(", ");
    let line = format!("{ident} {{ {joined} }},");
    if fields.is_empty() {
        code.line(format_args!("{ident},"));
    } else if joined.len() <= WIDEST_FIELDS && code.fits(&line) && fields.iter().all(|field| rename(field).is_none()) {
        code.line(line);
    } else {
        code.between(format_args!("{ident} {{"), "},", |code| {
            for field in fields {
                code.attribute("event", rename(field).as_slice());
                code.line(format_args!("{},", declare(field)));
            }
        });
    }
}

/// The `name` key, unless the derive arrives at the name by itself.
fn renamed(derived: &str, name: &str) -> Option<Key> {
    (derived != name).then(|| Key::value("name", literal::string(name)))
}

/// Allows the lints, and Clippy's on names where these variants could set them off: the names are the file's.
fn allow(code: &mut Code, lints: &[&str], ident: &str, variants: &[&str]) {
    let all_share = |word: fn(&str) -> &str| variants.iter().all(|variant| word(variant) == word(variants[0]));
    let repeats = variants.iter().any(|variant| variant.starts_with(ident) || variant.ends_with(ident))
        || all_share(|variant| variant[1..].find(|c: char| !c.is_lowercase()).map_or(variant, |end| &variant[..=end]))
        || all_share(|variant| &variant[variant.rfind(char::is_uppercase).unwrap_or(0)..]);
    let is_acronym = |name: &&str| name.len() > 2 && name.chars().all(char::is_uppercase);
    let of_names = [
        (variants.len() > 2 && repeats).then_some("clippy::enum_variant_names"),
        variants.iter().chain([&ident]).any(is_acronym).then_some("clippy::upper_case_acronyms"),
    ];
    code.allow(lints.iter().copied().chain(of_names.into_iter().flatten()));
}
