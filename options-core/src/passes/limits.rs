//! The limits on a pipeline, which keep any text from exhausting the stack, the memory or the user's patience.

use std::cell::Cell;

/// It bounds the recursion of the parser, the printer and the driver.
pub(super) const DEEPEST: usize = 128;
/// It is low because the printer reads back what it prints, which multiplies the work at each depth.
pub(super) const DEEPEST_IN_PARAMETERS: usize = 1;
/// It holds for a text and for its canonical text, which could otherwise not be replayed.
pub(super) const MOST_BYTES: usize = 1 << 20;
pub(super) const MOST_ELEMENTS: usize = 20_000;
pub(super) const MOST_EXPANDED_BYTES: usize = 4 << 20;
pub(super) const MOST_WARNINGS: usize = 100;

/// Printing costs several times as much as parsing, so only a pipeline that is this large is measured by printing it.
pub(super) fn may_print_too_long(written_bytes: usize, elements: usize) -> bool {
    written_bytes > MOST_BYTES / 16 || elements > MOST_ELEMENTS / 10
}

thread_local! {
    /// This recursion passes through `OptionValue::parse`, which has no argument to carry a depth.
    static PIPELINES_BEING_READ: Cell<usize> = const { Cell::new(0) };
}

/// Counts as one pipeline being read, until it is dropped. Any other that starts meanwhile is in its parameters.
pub(super) struct Reading(());

impl Reading {
    pub(super) fn start() -> Option<Self> {
        let depth = PIPELINES_BEING_READ.get();
        (depth <= DEEPEST_IN_PARAMETERS).then(|| {
            PIPELINES_BEING_READ.set(depth + 1);
            Self(())
        })
    }
}

impl Drop for Reading {
    fn drop(&mut self) {
        PIPELINES_BEING_READ.set(PIPELINES_BEING_READ.get() - 1);
    }
}
