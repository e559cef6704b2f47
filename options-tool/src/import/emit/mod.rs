//! Writes the module as Rust source. This stage cannot fail.
//!
//! Paths are written in full, so that under `include!` no `use` clashes with those around it.

mod docs;
mod enums;
mod languages;
mod layout;
mod literal;
mod structs;

use proc_macro2::TokenStream;
use quote::quote;

use super::model::{Module, ORIGIN, Value};

pub(super) fn module(module: &Module) -> String {
    let mut code = String::from("// Generated from YAML by `options-tool import`.\n");
    // Item by item, so that only one syntax tree is in memory at a time.
    let mut print = |item| layout::print(item, &mut code);
    print(structs::options(&module.options));
    if !module.languages.is_empty() {
        print(languages::for_language(&module.languages, &module.options.fields));
        print(languages::language_enum(&module.languages));
    }
    for compound in &module.compounds {
        print(structs::compound(compound));
    }
    for choices in &module.enums {
        print(enums::choices(&choices.ident, &choices.description, &Vec::from_iter(&choices.variants)));
    }
    if !module.events.is_empty() {
        print(enums::events(&module.events));
    }
    if uses_origin(module) {
        print(expand_origin());
    }
    code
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
