//! The list of a registry's passes, for people.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::descriptor::{PassDescriptor, PassKind};
use super::index::Index;
use super::parameters::spellings;
use super::registry::Passes;
use crate::prose::summary;
use crate::schema::{OptionDescriptor, Role, Schema};
use crate::value::Value;

const HELP_COLUMN: usize = 32;

const SECTIONS: [(PassKind, &str); 4] = [
    (PassKind::Pass, "passes"),
    (PassKind::Alias, "aliases"),
    (PassKind::Analysis, "analyses"),
    (PassKind::AliasAnalysis, "alias analyses"),
];

/// What to write, and what it does.
type Row = (String, String);

impl<P> fmt::Display for Passes<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, (heading, rows)) in sections(&self.index).iter().filter(|(_, rows)| !rows.is_empty()).enumerate() {
            writeln!(f, "{}{heading}:", if place == 0 { "" } else { "\n" })?;
            rows.iter().try_for_each(|row| write_row(f, row))?;
        }
        Ok(())
    }
}

fn sections(index: &Index) -> Vec<(String, Vec<Row>)> {
    let mut sections = Vec::new();
    for (number, level) in index.language.levels.iter().enumerate() {
        for name in [level.name].into_iter().chain(level.flavour) {
            for (kind, plural) in SECTIONS {
                let members = index.passes.iter().filter(|pass| (pass.kind, pass.level) == (kind, name));
                sections.push((format!("{name} {plural}"), members.flat_map(pass_rows).collect()));
            }
        }
        let containers = index.containers.iter().filter(|container| container.outer == number).flat_map(|container| {
            let container = container.declared;
            let brackets = if container.parameters().is_some() { "<...>" } else { "" };
            rows(format!("{}{brackets}(...)", container.name), summary(container.help).into(), container.parameters())
        });
        sections.push((format!("{} containers", level.name), containers.collect()));
    }
    sections
}

fn pass_rows(pass: &PassDescriptor) -> Vec<Row> {
    let remarks = [
        pass.needs.map(|container| format!("needs: {container}")),
        pass.definition
            .map(|definition| format!("is: {}", definition.split_ascii_whitespace().collect::<Vec<_>>().join(" "))),
        pass.is_required.then(|| "required".to_owned()),
        pass.is_default.then(|| "default".to_owned()),
    ];
    let brackets = if pass.takes_parameters() { "<...>" } else { "" };
    rows(format!("{}{brackets}", pass.name()), remarked(&summary(&pass.help()), remarks), pass.parameters())
}

fn rows(usage: String, help: String, parameters: Option<&Schema>) -> Vec<Row> {
    let parameters = parameters.into_iter().flat_map(Schema::descriptors);
    [(usage, help)].into_iter().chain(parameters.map(parameter_row)).collect()
}

fn parameter_row(option: &OptionDescriptor) -> Row {
    let (name, value_type) = (option.name(), option.value_type());
    let choices: Vec<String> = option.possible_values().iter().map(Value::to_string).collect();
    let value = match option.value_name() {
        _ if !choices.is_empty() => choices.join("|"),
        declared => declared.unwrap_or(value_type.item_name()).to_uppercase(),
    };
    let usage = match option.role() {
        Role::Named if option.is_bare_word() => spellings(option).join("|"),
        Role::Named if option.omits_false() => name.to_owned(),
        Role::Named if value_type.is_switch() => format!("[no-]{name}"),
        Role::Named => format!("{name}={value}"),
        _ => name.to_uppercase(),
    };
    let default = Some(option.default_value()).filter(|default| !default.is_empty() && !option.is_required());
    let remarks = [
        option.range().map(|range| format!("range: {range}")),
        default.map(|default| format!("default: {default}")),
        option.deprecated().map(|note| format!("deprecated: {note}")),
    ];
    (format!("  {usage}"), remarked(&option.summary(), remarks))
}

fn remarked(help: &str, remarks: impl IntoIterator<Item = Option<String>>) -> String {
    let text = remarks.into_iter().flatten().fold(help.to_owned(), |text, remark| format!("{text} [{remark}]"));
    text.trim_start().to_owned()
}

fn write_row(f: &mut fmt::Formatter<'_>, (usage, help): &Row) -> fmt::Result {
    match HELP_COLUMN.checked_sub(usage.width() + "    ".len()) {
        _ if help.is_empty() => writeln!(f, "  {usage}"),
        Some(padding) => writeln!(f, "  {usage}{:padding$}  {help}", ""),
        None => writeln!(f, "  {usage}\n{:HELP_COLUMN$}{help}", ""),
    }
}
