//! Writes the module as rustfmt would lay it out. This stage cannot fail.
//!
//! Text from a file reaches the output only through `literal` and `docs`. Paths are written in full,
//! so that under `include!` no `use` clashes with those around it.

mod code;
mod docs;
mod enums;
mod languages;
mod literal;
mod structs;

use self::code::Code;
use super::model::{Module, ORIGIN, Value};

const EXPAND_ORIGIN: &str = r#"/// Puts the executable's folder in place of `$ORIGIN`.
fn expand_origin(text: &str) -> String {
    let executable = std::env::current_exe().unwrap_or_default();
    let folder = executable.parent().unwrap_or(std::path::Path::new("."));
    text.replace("$ORIGIN", &folder.to_string_lossy())
}"#;

pub(super) fn module(module: &Module) -> String {
    let mut code = Code::default();
    code.line("// Generated from YAML by `options-tool import`.");
    structs::options(&mut code, &module.options);
    if !module.languages.is_empty() {
        languages::all(&mut code, &module.languages, &module.options.fields);
    }
    for compound in &module.compounds {
        structs::compound(&mut code, compound);
    }
    for choices in &module.enums {
        enums::choices(&mut code, &choices.ident, &choices.description, &Vec::from_iter(&choices.variants));
    }
    if !module.events.is_empty() {
        enums::events(&mut code, &module.events);
    }
    let fields = module.options.fields.iter().chain(module.compounds.iter().flat_map(|compound| &compound.fields));
    if fields.flat_map(|field| &field.default).any(|value| matches!(value, Value::Text(text) if text.contains(ORIGIN)))
    {
        code.gap();
        code.line(EXPAND_ORIGIN);
    }
    code.into_text()
}
