//! Passes.

#[doc(hidden)]
pub mod __private {}
