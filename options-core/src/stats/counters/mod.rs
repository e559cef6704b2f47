//! Counters, and the reports on them.

pub(super) mod clashes;
pub(super) mod descriptor;
mod labels;
pub(super) mod ledger;

pub(super) mod rows;

pub(super) mod report;

pub(super) mod collector;

pub(super) mod options;
