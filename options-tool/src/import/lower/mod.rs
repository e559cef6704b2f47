//! From declarations to Rust items. Whatever the derives would refuse is refused here, with its line.

mod choices;
mod clashes;
mod default;
mod events;
mod field;
mod number;
mod selection;
mod tags;
mod twins;

use std::collections::BTreeSet;
use std::rc::Rc;

use quote::format_ident;

use self::choices::Choices;
use self::selection::Selection;
use super::document::{Declaration, Document};
use super::identifier::Scope;
use super::limits::Budget;
use super::model::{Field, Module, Struct};
use super::place::Notes;
use crate::diagnostic::{Diagnostic, Result, quoted};

/// The module's own types, and those of the prelude, which it would hide from the code around an `include!`.
#[rustfmt::skip]
const RESERVED_TYPES: &[&str] = &[
    "Options", "Language", "Event", "CompilerOptions", "Self", "Box", "Clone", "Copy", "Debug", "Default", "Drop",
    "Extend", "From", "Into", "Iterator", "Option", "Result", "Send", "Sized", "String", "Sync", "Vec",
];

/// What the caller adds to the files.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) target: Option<String>,
    pub(super) hyphen_values: BTreeSet<String>,
    pub(super) per_function: Selection,
    pub(super) untracked: Selection,
}

/// What the options of a module share while each becomes a field.
struct Lowering<'a> {
    settings: &'a Settings,
    notes: &'a mut Notes,
    budget: Budget,
    types: Scope,
    choices: Choices<'a>,
    compounds: Vec<Rc<Struct>>,
    /// Whether any option has a default for `settings.target`.
    is_target_known: bool,
    /// The names in `settings.hyphen_values` that no option has had yet.
    unmet_hyphen_values: BTreeSet<String>,
}

pub(super) fn module(document: &Document, settings: &Settings, notes: &mut Notes) -> Result<Module> {
    let mut lowering = Lowering {
        settings,
        notes,
        budget: Budget::default(),
        types: Scope::of_types(RESERVED_TYPES),
        choices: Choices::among(&document.options),
        compounds: Vec::new(),
        is_target_known: false,
        unmet_hyphen_values: settings.hyphen_values.clone(),
    };
    let mut idents = Scope::of_fields();
    let common = lowering.fields(&document.options, None, &mut idents)?;
    for (key, selection) in [("per_function", &settings.per_function), ("untracked", &settings.untracked)] {
        let fields = common.iter().map(|(_, field)| field);
        selection.check(key, fields).map_err(|message| Diagnostic::of_file(&document.place.file, message))?;
    }
    let (fields, languages) = lowering.with_twins(common, &mut idents)?;
    clashes::check(&fields, &mut lowering.budget)?;
    lowering.check_settings(document)?;

    let description = match &document.module_name {
        _ if !document.description.is_empty() => document.description.clone(),
        Some(name) => format!("The options of the `{}` module.", name.text("the module's name")?),
        None => "The module's options.".to_owned(),
    };
    let tags = tags::describe(&document.tags, &fields, lowering.notes)?;
    let events = lowering.events(&document.events)?;
    Ok(Module {
        options: Struct { ident: format_ident!("Options"), description, tags, fields },
        compounds: lowering.compounds,
        enums: lowering.choices.into_enums(),
        languages,
        events,
    })
}

impl<'a> Lowering<'a> {
    /// The options that are not deprecated.
    fn fields(
        &mut self,
        declarations: &'a [Declaration],
        parent: Option<&str>,
        idents: &mut Scope,
    ) -> Result<Vec<(&'a Declaration, Field)>> {
        let mut fields = Vec::with_capacity(declarations.len());
        for declaration in declarations {
            let name = &declaration.name;
            let full_name = parent.map_or_else(|| name.text.clone(), |parent| format!("{parent}.{}", name.text));
            match &declaration.deprecated {
                Some(deprecated) if deprecated.is_truthy() => {
                    let advice = deprecated.text("advice").ok().filter(|_| deprecated.boolean().is_err());
                    let advice = advice.map(|advice| format!("; the file says {}", quoted(advice))).unwrap_or_default();
                    let note = format!("the deprecated option {} is left out{advice}", quoted(&full_name));
                    self.notes.add(name.place.diagnostic(note));
                }
                _ => fields.push((declaration, self.field(declaration, &full_name, idents.claim(&name.text))?)),
            }
        }
        Ok(fields)
    }

    fn compound(&mut self, declaration: &'a Declaration, name: &str) -> Result<Rc<Struct>> {
        for child in declaration.children() {
            if child.sub_options.is_some() {
                return Err(child.name.place.diagnostic("a sub-option cannot have `sub_options` of its own"));
            }
            self.note_ignored(&child.languages, "lang", "a sub-option");
        }
        let ident = self.types.claim(&format!("{name}-options"));
        let fields = self.fields(declaration.children(), Some(name), &mut Scope::of_fields())?;
        let fields: Vec<Field> = fields.into_iter().map(|(_, field)| field).collect();
        clashes::check(&fields, &mut self.budget)?;
        let description = format!("The sub-options of `--{name}`.");
        let compound = Rc::new(Struct { ident, description, tags: Vec::new(), fields });
        self.compounds.push(Rc::clone(&compound));
        Ok(compound)
    }

    /// A misspelt setting would otherwise do nothing.
    fn check_settings(&mut self, document: &Document) -> Result<()> {
        let of_file = |message: String| Diagnostic::of_file(&document.place.file, message);
        if let Some(target) = self.settings.target.as_ref().filter(|_| !self.is_target_known) {
            self.notes.add(of_file(format!("no option has a default for the target {}", quoted(target))));
        }
        match self.unmet_hyphen_values.first() {
            Some(name) => {
                Err(of_file(format!("{} cannot have hyphen values: no such option takes a value", quoted(name))))
            }
            None => Ok(()),
        }
    }
}
