//! What the derive, the runtime and the importer of `options-core` must agree on.
//!
//! They pin this crate's exact version, and nothing in it is a stable interface.

#![forbid(unsafe_code)]

mod digest;
pub mod index;
pub mod name;
mod row;

pub use self::digest::Digest;
pub use self::row::{ROW_SIZE, Row, RowKind};
