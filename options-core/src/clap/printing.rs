//! Mistakes and answers as clap's errors, which is how clap has a program print and exit.

use std::ffi::OsStr;

use clap::Command;
use clap::error::ErrorKind;

use crate::cli;
use crate::error::Error;
use crate::grammar::read::{Given, Reader, Request, Target};
use crate::grammar::write::forms;
use crate::render::Help;
use crate::resolved::View;
use crate::schema::built_in::Access;
use crate::schema::{OptionDescriptor, Schema};
use crate::settings::{Faults, Settings};

pub(super) fn refusal(kind: ErrorKind, error: &Error) -> clap::Error {
    // clap writes the first label itself.
    let text = error.to_string();
    clap::Error::raw(kind, text.strip_prefix("error: ").unwrap_or(&text))
}

pub(super) fn answer(request: &Request, view: View<'_, '_>, program: &str) -> clap::Error {
    let mut text = Vec::new();
    match cli::print(request, view, program, false, &mut text) {
        Ok(()) => output(String::from_utf8_lossy(&text).into_owned()),
        Err(cause) => cause.into(),
    }
}

/// The list of members, if this value of a family asks for it.
pub(super) fn family_help(
    schema: &Schema,
    family: &OptionDescriptor,
    text: &OsStr,
    command: &Command,
) -> Option<clap::Error> {
    let (mut settings, mut faults) = (Settings::default(), Faults::default());
    let mut reader = Reader::new(schema, Access::Process, &mut settings, &mut faults);
    reader.give(Target::Option(family.option), Given::Text(text.as_encoded_bytes()));
    let Request::Help { topic } = reader.into_requests().print? else { return None };
    let help = Help::new(schema, command.get_name()).topic(&topic).width(cli::width());
    Some(output(redirect_help(schema, help.to_string())))
}

/// clap's `--help` takes no topic, so help must point to `-W help` where it would say `--help=wasm`.
pub(super) fn redirect_help(schema: &Schema, text: String) -> String {
    schema.families().fold(text, |text, family| {
        let (topic, own) = (format!("--help={}]", family.name()), forms::opening(schema, family).head());
        text.replace(&topic, &format!("{own}help]"))
    })
}

/// Text for standard output, and status 0. clap labels any error that is built directly, so this asks a command for help.
fn output(text: String) -> clap::Error {
    let command = Command::new("").override_help(text).no_binary_name(true);
    command.try_get_matches_from(["--help"]).expect_err("clap gives help as an error")
}
