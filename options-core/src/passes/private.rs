//! What the code that `#[derive(PassRegistry)]` generates uses.

use std::borrow::Cow;

pub use once_cell::sync::OnceCell;

use super::descriptor::Parameters;
pub use super::descriptor::{PassDescriptor, PassKind};
pub use super::language::{Container, Language, Level};
pub use super::names::NameTable;
pub use super::registry::{Fill, PassRegistry, Passes};
use crate::compiler_options::CompilerOptions;
use crate::schema::Schema;
use crate::table::check::message::Message;
use options_table::name::fits_a_pipeline;

/// A variant's attributes.
pub struct Declaration {
    pub name: &'static str,
    pub docs: &'static str,
    pub level: &'static str,
    pub kind: PassKind,
    pub schema: Option<fn() -> &'static Schema>,
    pub needs: Option<&'static str>,
    pub definition: Option<&'static str>,
    pub is_required: bool,
    pub is_default: bool,
}

pub const fn descriptor(declaration: Declaration) -> PassDescriptor {
    let Declaration { name, docs, level, kind, schema, needs, definition, is_required, is_default } = declaration;
    let parameters = if let Some(schema) = schema { Parameters::Typed(schema) } else { Parameters::None };
    let (name, docs) = (Cow::Borrowed(name), Cow::Borrowed(docs));
    PassDescriptor { name, docs, level, kind, parameters, needs, definition, is_required, is_default }
}

pub fn parameters<T: CompilerOptions>(fill: &mut Fill<'_>) -> T {
    let mut parameters = T::__defaults();
    fill(T::schema(), &mut parameters);
    parameters
}

pub fn registry<P: PassRegistry>() -> Passes<P> {
    Passes::declared()
}

#[track_caller]
pub const fn check_name(name: &str) {
    assert!(fits_a_pipeline(name), "a name cannot be empty, or hold `,`, `(`, `)` or a space; use `-` between words");
}

#[track_caller]
pub const fn check_level(language: &Language, level: &str) {
    if language.level_index(level).is_some() {
        return;
    }
    let (mut message, mut levels) = (Message::new(), language.levels);
    message.push(&["there is no level `", level, "`; write one of"]);
    while let [known, rest @ ..] = levels {
        message.push(&[" \"", known.name, "\""]);
        if let Some(flavour) = known.flavour {
            message.push(&[", \"", flavour, "\""]);
        }
        message.push(&[if rest.is_empty() { "" } else { "," }]);
        levels = rest;
    }
    message.fail_if_any();
}

#[track_caller]
pub const fn check_need(language: &Language, level: &str, container: &str) {
    if matches!(language.level_index(level), Some(level) if !language.can_enclose(container, level)) {
        let mut message = Message::new();
        message.push(&["no container `", container, "` can hold a pass of the level `", level, "`"]);
        message.fail_if_any();
    }
}

/// A level and its flavour share their names, which the derive cannot know.
#[track_caller]
pub const fn check_apart(language: &Language, first: &str, second: &str, complaint: &str) {
    if let (Some(first), Some(second)) = (language.level_index(first), language.level_index(second)) {
        assert!(first != second, "{}", complaint);
    }
}
