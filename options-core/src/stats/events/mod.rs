//! Typed events, and the log that writes them.

pub(super) mod descriptor;
pub(super) mod field;

mod columns;
pub(super) mod format;

mod sink;

pub(super) mod log;

pub(super) mod options;
