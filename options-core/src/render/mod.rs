//! Help, reports and exports, for any writer.
//!
//! The built-in flags print these. Each is written from what [`Schema`](crate::Schema) and
//! [`Resolved`](crate::Resolved) make public, so a program can write its own.

#[cfg(feature = "docs")]
mod completions;
#[cfg(any(feature = "cli", feature = "docs"))]
pub(crate) mod entry;
#[cfg(feature = "cli")]
mod help;
#[cfg(feature = "json")]
pub(crate) mod json;
#[cfg(feature = "json")]
mod json_schema;
#[cfg(feature = "docs")]
mod man;
#[cfg(feature = "docs")]
mod markdown;
#[cfg(feature = "cli")]
mod values;

#[cfg(feature = "docs")]
pub use self::{
    completions::{Shell, completions},
    man::man,
    markdown::markdown,
};
#[cfg(feature = "cli")]
pub use self::{help::Help, values::Values};
#[cfg(feature = "json")]
pub use self::{
    json::{descriptors_json, values_json},
    json_schema::json_schema,
};
