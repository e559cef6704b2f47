//! Option registries for compilers.

#![forbid(unsafe_code)]

// The library declares some options of its own with the derive.
extern crate self as options_core;

// Each group of modules uses only itself and the groups above it.

mod items;
mod name;
mod prose;
mod sort;
mod style;
mod syntax;
mod text;

mod error;
mod origin;
mod value;

mod compound;
mod schema;
#[expect(missing_docs, reason = "only generated code sees its items")]
mod table;

mod resolve;

mod source;

mod compiler_options;
mod parser;
mod registry;
mod resolved;

pub mod render;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "passes")]
pub mod passes;
#[cfg(feature = "stats")]
pub mod stats;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use options_derive::{CompilerOptions, OptionValue};

pub use crate::compiler_options::CompilerOptions;
pub use crate::compound::Compound;
pub use crate::error::{Error, Mistake, MistakeKind};
pub use crate::origin::{Layer, Origin, Place};
pub use crate::parser::Parser;
pub use crate::registry::{Registry, Sets};
#[cfg(feature = "fingerprint")]
pub use crate::resolved::Fingerprint;
pub use crate::resolved::{Difference, Global, OptionSet, Resolved};
pub use crate::schema::{Audience, BuiltInFlag, OptionDescriptor, Preset, Role, Schema, Section, Tag};
pub use crate::syntax::{Quoting, Syntax};
#[cfg(feature = "regex")]
pub use crate::value::Regex;
pub use crate::value::{
    Choice, Container, FlagSet, MethodFilter, Number, OptionValue, Range, Value, ValueError, ValueKind, ValueType,
};
