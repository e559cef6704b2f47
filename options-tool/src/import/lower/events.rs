//! `events`, and the types of their fields.

use super::Lowering;
use crate::diagnostic::{Result, quoted};
use crate::import::document::{EventDeclaration, EventFieldDeclaration, Name};
use crate::import::identifier::Scope;
use crate::import::model::{Event, EventField, EventType};

impl Lowering<'_> {
    pub(super) fn events(&mut self, declarations: &[EventDeclaration]) -> Result<Vec<Event>> {
        Name::check_distinct(declarations.iter().map(|event| &event.name), "event")?;
        let mut variants = Scope::of_variants();
        let events = declarations.iter().map(|EventDeclaration { name, description, fields }| {
            let (ident, fields) = (variants.claim(&name.text), self.event_fields(&name.text, fields)?);
            Ok(Event { ident, name: name.text.clone(), description: description.clone(), fields })
        });
        events.collect()
    }

    fn event_fields(&mut self, event: &str, declarations: &[EventFieldDeclaration]) -> Result<Vec<EventField>> {
        let mut idents = Scope::of_fields();
        let fields = declarations.iter().map(|field| {
            let (name, description) = (field.name.text.clone(), field.description.clone());
            Ok(EventField { ident: idents.claim(&name), name, description, ty: self.event_type(event, field)? })
        });
        fields.collect()
    }

    fn event_type(&mut self, event: &str, field: &EventFieldDeclaration) -> Result<EventType> {
        let written = field.ty.text("a type")?;
        if written == "enum" {
            let missing = || field.ty.diagnostic("a field of the type `enum` needs its values, as in `enum: [a, b]`");
            let values = field.values.as_ref().ok_or_else(missing)?;
            return self.enum_of_field(values, event, &field.name.text).map(EventType::Choice);
        }
        self.note_ignored(&field.values, "enum", "a field whose type is not `enum`");
        from_cpp(written).ok_or_else(|| {
            let known = "bool, an integer type such as uint32_t, float, double, const char* or enum";
            field.ty.diagnostic(format!("unknown type {} for an event's field; write {known}", quoted(written)))
        })
    }
}

fn from_cpp(written: &str) -> Option<EventType> {
    // `const char *` and `const char*` are one type, and an event only reads its fields.
    let words = written.split(|c: char| c.is_whitespace() || c == '&').filter(|&word| word != "const");
    let name: String = words.collect();
    Some(EventType::Primitive(match name.strip_prefix("std::").unwrap_or(&name) {
        "bool" => "bool",
        "int8_t" => "i8",
        "int16_t" | "short" => "i16",
        "int32_t" | "int" => "i32",
        "int64_t" | "long" | "longlong" => "i64",
        "uint8_t" => "u8",
        "uint16_t" | "unsignedshort" => "u16",
        "uint32_t" | "unsigned" | "unsignedint" => "u32",
        "uint64_t" | "unsignedlong" | "unsignedlonglong" => "u64",
        "ssize_t" | "intptr_t" | "ptrdiff_t" => "isize",
        "size_t" | "uintptr_t" | "void*" => "usize",
        "float" => "f32",
        "double" => "f64",
        "char*" | "string" | "string_view" | "PandaString" => return Some(EventType::Text),
        _ => return None,
    }))
}
