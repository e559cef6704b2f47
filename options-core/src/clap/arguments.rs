//! From flags to clap's arguments. They only collect text: no default, choice or requirement is clap's to enforce.

use std::ffi::{OsStr, OsString};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, Command, ValueHint};

use super::flags::{self, Flag, Meaning, Takes};
use super::matches::NO_VALUE;
use super::{limits, printing};
use crate::grammar::write::Writer;
use crate::render::entry::embedded;
use crate::schema::{Audience, OptionDescriptor, Role, Schema};
use crate::value::{Value, ValueKind};

pub(super) fn of(schema: &'static Schema) -> impl Iterator<Item = Arg> {
    flags::of(schema).into_iter().map(move |flag| explained(schema, &flag, shaped(&flag)))
}

/// Every mention is appended, because only then does clap keep its place among the others.
fn shaped(flag: &Flag<'_>) -> Arg {
    let arg = Arg::new(flag.id()).action(ArgAction::Append).value_parser(Verbatim::default());
    let arg = match (flag.role(), flag.word.strip_prefix("--")) {
        (Role::Named, Some(name)) => arg.long(name.to_owned()),
        (Role::Named, None) => arg.short(flag.word.chars().last()),
        _ => arg,
    };
    match flag.takes {
        Takes::Nothing => arg.num_args(0).default_missing_value(NO_VALUE),
        Takes::MaybeValue => arg.num_args(0..=1).require_equals(true).default_missing_value(NO_VALUE),
        Takes::Value => arg.num_args(1),
    }
}

fn explained(schema: &'static Schema, flag: &Flag<'static>, arg: Arg) -> Arg {
    match flag.meaning {
        Meaning::Option(option) if option.role() == Role::Named => {
            // A family stands for its members, and variants for their list.
            let is_hidden = option.family().is_some() && option.short().is_none() || option.value_type().is_ordered();
            let arg = with_value(schema, option, arg).short(option.short());
            if is_hidden { arg.hide(true) } else { with_help(schema, option, arg) }
        }
        Meaning::Option(option) => {
            let arg = with_help(schema, option, with_value(schema, option, arg));
            let arg = if option.option.takes_many() { arg.num_args(1..) } else { arg.action(ArgAction::Set) };
            arg.trailing_var_arg(option.is_trailing()).last(option.role() == Role::Remainder)
        }
        Meaning::OtherName(option) if flag.takes != Takes::Nothing => with_value(schema, option, arg).hide(true),
        Meaning::OtherName(_) => arg.hide(true),
        Meaning::Unlisted => arg.value_name("VALUE").hide(true),
        Meaning::Shorthand(shorthand) => {
            let settings: Vec<_> = shorthand.settings().iter().map(|(name, value)| format!("{name}={value}")).collect();
            arg.help(format!("Sets {}.", settings.join(", ")))
        }
        Meaning::BuiltIn(kind) => {
            let built_in = kind.flag();
            let suggestions = built_in.choices().iter().map(PossibleValue::new).collect();
            arg.value_parser(Verbatim { suggestions, family: None })
                .value_name(built_in.value_name().unwrap_or("BOOL"))
                .value_hint(if built_in.value_name() == Some("PATH") { ValueHint::FilePath } else { ValueHint::Other })
                .help(built_in.help())
                .hide(schema.built_in_flags().all(|useful| useful.kind != kind))
        }
    }
}

fn with_value(schema: &'static Schema, option: &'static OptionDescriptor, arg: Arg) -> Arg {
    let suggest = |(name, help): (String, String)| PossibleValue::new(name).help(help);
    let suggestions = embedded::suggestions(schema, option).into_iter().map(suggest).collect();
    let family = option.value_type().is_family().then_some((schema, option));
    let takes_next_word = option.role() == Role::Named && !option.option.stands_alone();
    arg.value_parser(Verbatim { suggestions, family })
        .value_name(embedded::value_name(option))
        .value_hint(if option.value_type().kind() == ValueKind::Path { ValueHint::AnyPath } else { ValueHint::Other })
        .hide_possible_values(true)
        .allow_hyphen_values(takes_next_word && option.takes_hyphen_values())
        .allow_negative_numbers(takes_next_word && !limits::has_digit_flag(schema))
}

fn with_help(schema: &Schema, option: &OptionDescriptor, arg: Arg) -> Arg {
    let is_on = *option.default_value() == Value::Bool(true);
    let off = if is_on { format!(" [off: {}]", Writer::Native(schema).negation(option)) } else { String::new() };
    let [short, long] = embedded::texts(schema, option).map(|text| printing::redirect_help(schema, text) + &off);
    let arg = arg.help(short).long_help(long).hide_short_help(option.audience() != Audience::User);
    match embedded::heading(schema, option) {
        Some(heading) => arg.help_heading(heading),
        None => arg,
    }
}

/// Takes any text, and tells completions what to offer.
#[derive(Clone, Default)]
struct Verbatim {
    suggestions: Vec<PossibleValue>,
    family: Option<(&'static Schema, &'static OptionDescriptor)>,
}

impl TypedValueParser for Verbatim {
    type Value = OsString;

    /// `-W help` is answered here, before clap can complain of the program's required arguments.
    fn parse_ref(&self, command: &Command, _: Option<&Arg>, text: &OsStr) -> Result<OsString, clap::Error> {
        let help = self.family.and_then(|(schema, family)| printing::family_help(schema, family, text, command));
        help.map_or_else(|| Ok(text.to_owned()), Err)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.suggestions.is_empty()).then(|| Box::new(self.suggestions.iter().cloned()) as _)
    }
}
