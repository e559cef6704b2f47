//! Typed events, and the log that writes them.

pub(super) mod descriptor;
pub(super) mod field;
