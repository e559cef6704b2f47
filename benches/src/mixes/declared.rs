//! A mix, declared for us and for gumdrop.

use super::mix::Booleans;
use crate::contenders::Library;
use crate::registry::{Declaration, Kind};

pub fn ours(options: &[Declaration], syntax: &str) -> String {
    let field = |option: &Declaration| {
        let default = if is_on(option) { "    #[option(default = true)]\n" } else { "" };
        default.to_owned() + &Library::Ours.field(option)
    };
    let (derive, fields) = (Library::Ours.derive(true), options.iter().map(field).collect::<String>());
    let outermost = format!("{derive}\n#[options(syntax = {syntax:?})]\npub struct Options");
    // gcc's own form is `-fname`, which is a family.
    let (structs, path) = if syntax == "gcc" {
        let family = "#[option(family, short = 'f')] flags: Flags";
        (format!("{outermost} {{ {family} }}\n{derive}\npub struct Flags {{\n{fields}}}\n"), "o.flags")
    } else {
        (format!("{outermost} {{\n{fields}}}\n"), "o")
    };
    source(Library::Ours, &structs, options.iter().map(|option| format!("{path}.{}", option.field)))
}

/// gumdrop has no negation. Its users declare only `no_flag` for a boolean that is on by default, and so does this.
pub fn gumdrop(options: &[Declaration], booleans: Booleans) -> String {
    let field = |option: &Declaration| {
        let takes_value = option.kind == Kind::Boolean && booleans == Booleans::Valued;
        let parse = if takes_value { "    #[options(parse(try_from_str))]\n" } else { "" };
        let field = format!("{}{}", if is_on(option) { "no_" } else { "" }, option.field);
        parse.to_owned() + &Library::Gumdrop.field(&Declaration { field, ..option.clone() })
    };
    let (derive, fields) = (Library::Gumdrop.derive(true), options.iter().map(field).collect::<String>());
    let values =
        options.iter().map(|option| format!("{}{}", if is_on(option) { "!o.no_" } else { "o." }, option.field));
    source(Library::Gumdrop, &format!("{derive}\npub struct Options {{\n{fields}}}\n"), values)
}

fn is_on(option: &Declaration) -> bool {
    option.kind == Kind::Boolean && option.default == "true"
}

fn source(library: Library, structs: &str, values: impl Iterator<Item = String>) -> String {
    let values: String = values.map(|value| format!("&{value}, ")).collect();
    let values = format!(
        "pub fn values(o: &Options) -> String {{
            let values: &[&dyn std::fmt::Debug] = &[{values}];
            format!(\"{{values:?}}\")
        }}\n"
    );
    [&library.choices(), structs, &library.parse(), &values].concat()
}
