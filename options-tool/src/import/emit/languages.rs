//! `Language`, and the method that reads the options for one.

use super::code::Code;
use super::enums;
use crate::import::model::{Field, Language, Type};

pub(super) fn all(code: &mut Code, languages: &[Language], fields: &[Field]) {
    code.gap();
    code.block("impl Options", |code| {
        code.line("/// A copy in which each twin that was set for the language has replaced its common option.");
        code.line("#[allow(dead_code)]");
        code.line("#[must_use]");
        code.block("pub fn for_language(&self, language: Language) -> Self", |code| {
            code.line("let mut options = self.clone();");
            code.block("match language", |code| languages.iter().for_each(|language| arm(code, language, fields)));
            code.line("options");
        });
    });
    let variants = Vec::from_iter(languages.iter().map(|language| &language.variant));
    enums::choices(code, "Language", "The languages that have twins of some options.", &variants);
}

fn arm(code: &mut Code, language: &Language, fields: &[Field]) {
    code.block(format_args!("Language::{} =>", language.variant.ident), |code| {
        for twin in &language.twins {
            let (own, field) = (&fields[twin.own].ident, &fields[twin.common]);
            let (condition, assignment) = match field.ty {
                Type::Compound(_) => (format!("self.{own}.is_enabled()"), format!(".clone_from(&self.{own})")),
                _ if field.is_optional => (format!("self.{own}.is_some()"), format!(" = self.{own}")),
                _ if field.is_list || matches!(field.ty, Type::Text) => {
                    (format!("let Some(value) = &self.{own}"), ".clone_from(value)".to_owned())
                }
                _ => (format!("let Some(value) = self.{own}"), " = value".to_owned()),
            };
            code.block(format_args!("if {condition}"), |code| {
                code.line(format_args!("options.{}{assignment};", field.ident))
            });
        }
    });
}
