//! Statistics.

#[doc(hidden)]
pub mod __private {}
