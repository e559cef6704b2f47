//! Writes the module as Rust source. This stage cannot fail.
//!
//! Paths are written in full, so that under `include!` no `use` clashes with those around it.

mod docs;
mod enums;
mod languages;
mod literal;
mod output;
mod structs;

use proc_macro2::TokenStream;
use quote::quote;

use self::output::Output;
use super::model::{EventType, Module, ORIGIN, Value};

pub(super) fn module(module: &Module) -> String {
    let mut out = Output("// Generated from YAML by `options-tool import`.\n".to_owned());
    structs::options(&mut out, &module.options);
    if !module.languages.is_empty() {
        out.item(languages::for_language(&module.languages, &module.options.fields));
        languages::language_enum(&mut out, &module.languages);
    }
    for compound in &module.compounds {
        structs::compound(&mut out, compound);
    }
    for choices in &module.enums {
        enums::choices(&mut out, &choices.ident, &choices.description, &Vec::from_iter(&choices.variants));
    }
    if !module.events.is_empty() {
        enums::events(&mut out, &module.events);
    }
    for field in module.events.iter().flat_map(|event| &event.fields) {
        if let EventType::Choice(choices) = &field.ty {
            enums::choices(&mut out, &choices.ident, &choices.description, &Vec::from_iter(&choices.variants));
            out.item(enums::event_field_impl(&choices.ident));
        }
    }
    if uses_origin(module) {
        out.item(expand_origin());
    }
    out.0
}

fn uses_origin(module: &Module) -> bool {
    let fields = module.options.fields.iter().chain(module.compounds.iter().flat_map(|compound| &compound.fields));
    fields.flat_map(|field| &field.default).any(|value| matches!(value, Value::Text(text) if text.contains(ORIGIN)))
}

fn expand_origin() -> TokenStream {
    quote! {
        /// Puts the executable's folder in place of `$ORIGIN`.
        fn expand_origin(text: &str) -> String {
            let executable = std::env::current_exe().unwrap_or_default();
            let folder = executable.parent().unwrap_or(std::path::Path::new("."));
            text.replace(#ORIGIN, &folder.to_string_lossy())
        }
    }
}
