//! What the derive, the runtime and the importer of `options-core` must agree on.
//!
//! They pin this crate's exact version, and nothing in it is a stable interface.

#![forbid(unsafe_code)]

#[allow(missing_docs)]
pub mod layout;
pub mod name;
