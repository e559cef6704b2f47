//! `events`.

use proc_macro2::Ident;

use crate::diagnostic::{Result, quoted};
use crate::import::document::{EventDeclaration, Name};
use crate::import::identifier::Scope;
use crate::import::model::{Event, EventField, EventType};
use crate::import::yaml::Node;

pub(super) fn all(declarations: &[EventDeclaration]) -> Result<Vec<Event>> {
    Name::check_distinct(declarations.iter().map(|event| &event.name), "event")?;
    let mut variants = Scope::of_variants();
    declarations.iter().map(|declaration| event(declaration, variants.claim(&declaration.name.text))).collect()
}

fn event(declaration: &EventDeclaration, ident: Ident) -> Result<Event> {
    let mut idents = Scope::of_fields();
    let fields = declaration.fields.iter().map(|(name, ty)| {
        Ok(EventField { ident: idents.claim(&name.text), name: name.text.clone(), ty: rust_type(ty)? })
    });
    let fields = fields.collect::<Result<_>>()?;
    Ok(Event { ident, name: declaration.name.text.clone(), description: declaration.description.clone(), fields })
}

fn rust_type(node: &Node) -> Result<EventType> {
    let written = node.text("a type")?;
    // `const char *` and `const char*` are one type, and an event only reads its fields.
    let words = written.split(|c: char| c.is_whitespace() || c == '&').filter(|&word| word != "const");
    Ok(EventType::Primitive(match &*words.collect::<String>() {
        "bool" => "bool",
        "int8_t" => "i8",
        "int16_t" => "i16",
        "int" | "int32_t" => "i32",
        "int64_t" => "i64",
        "uint8_t" => "u8",
        "uint16_t" => "u16",
        "uint32_t" => "u32",
        "uint64_t" => "u64",
        "size_t" => "usize",
        "float" => "f32",
        "double" => "f64",
        "char*" | "std::string" | "std::string_view" => return Ok(EventType::Text),
        _ => {
            let known = "bool, an integer type such as uint32_t, float, double or const char*";
            return Err(
                node.diagnostic(format!("unknown type {} for an event's field; write {known}", quoted(written)))
            );
        }
    }))
}
