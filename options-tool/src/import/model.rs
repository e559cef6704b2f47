//! The Rust items to write, checked. Text from the files is still data.

use std::collections::BTreeSet;
use std::rc::Rc;

use proc_macro2::Ident;

use super::document::Name;

/// In a default, it stands for the executable's folder.
pub(super) const ORIGIN: &str = "$ORIGIN";

pub(super) struct Module {
    pub(super) options: Struct,
    pub(super) compounds: Vec<Rc<Struct>>,
    pub(super) enums: Vec<Rc<Enum>>,
    pub(super) languages: Vec<Language>,
    pub(super) events: Vec<Event>,
}

pub(super) struct Struct {
    pub(super) ident: Ident,
    pub(super) description: String,
    /// Names and descriptions.
    pub(super) tags: Vec<(String, String)>,
    pub(super) fields: Vec<Field>,
}

#[derive(Clone)]
pub(super) struct Field {
    pub(super) ident: Ident,
    pub(super) name: Name,
    pub(super) help: String,
    /// Of each item, in a list.
    pub(super) ty: Type,
    pub(super) is_list: bool,
    pub(super) is_optional: bool,
    /// A list's items, or one value. With none, the field has its type's default.
    pub(super) default: Vec<Value>,
    pub(super) range: Option<[Number; 2]>,
    pub(super) recommended: Option<[Number; 2]>,
    pub(super) possible_numbers: Vec<Number>,
    pub(super) delimiter: Option<char>,
    pub(super) has_hyphen_values: bool,
    pub(super) is_per_function: bool,
    pub(super) is_untracked: bool,
    pub(super) tags: Vec<String>,
}

impl Field {
    pub(super) fn is_switch(&self) -> bool {
        matches!(self.ty, Type::Bool | Type::Compound(_))
    }
}

#[derive(Clone)]
pub(super) enum Type {
    Bool,
    Number(&'static NumberType),
    Text,
    Choice(Rc<Enum>),
    Compound(Rc<Struct>),
}

pub(super) struct NumberType {
    pub(super) cpp: &'static str,
    pub(super) rust: &'static str,
    /// The least and the greatest, for an integer.
    pub(super) bounds: Option<[i128; 2]>,
}

/// The numbers of one option are all of one variant, so the derived order suits them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Number {
    Integer(i128),
    Float(f64),
}

#[derive(Clone, PartialEq)]
pub(super) enum Value {
    Bool(bool),
    Number(Number),
    Text(String),
    Choice { ty: Ident, variant: Ident },
}

pub(super) struct Enum {
    pub(super) ident: Ident,
    pub(super) description: String,
    pub(super) variants: Vec<Variant>,
    /// The ASCII punctuation in the variants' names, at which a list of them cannot be split.
    pub(super) punctuation: BTreeSet<char>,
}

pub(super) struct Variant {
    pub(super) ident: Ident,
    pub(super) name: String,
    /// The names of its members, if it is a group.
    pub(super) members: Vec<String>,
}

/// A value of the key `lang`. A twin is the copy of an option that counts for one language, such as `--lua.gc-type`.
pub(super) struct Language {
    pub(super) variant: Variant,
    pub(super) twins: Vec<Twin>,
}

/// The positions of a twin, and of the option that it copies, among the fields of `Options`.
pub(super) struct Twin {
    pub(super) own: usize,
    pub(super) common: usize,
}

pub(super) struct Event {
    pub(super) ident: Ident,
    pub(super) name: String,
    pub(super) description: String,
    pub(super) fields: Vec<EventField>,
}

pub(super) struct EventField {
    pub(super) ident: Ident,
    pub(super) name: String,
    pub(super) description: String,
    pub(super) ty: EventType,
}

pub(super) enum EventType {
    /// A number or `bool`, by its name in Rust.
    Primitive(&'static str),
    /// Borrowed, so that an event costs no allocation when events are off.
    Text,
    Choice(Enum),
}
