//! The limits on a pipeline, which keep any text from exhausting the stack, the memory or the user's patience.

use std::cell::Cell;

/// It bounds the recursion of the parser, the printer and the driver.
pub(super) const DEEPEST: usize = 128;
/// It is low because a text that is wrong is tried at two levels, which doubles the work at each depth.
pub(super) const DEEPEST_IN_PARAMETERS: usize = 8;
pub(super) const MOST_EXPANDED_BYTES: usize = 4 << 20;
pub(super) const MOST_WARNINGS: usize = 100;

thread_local! {
    /// This recursion passes through `OptionValue::parse`, which has no argument to carry a depth.
    static VALUES_BEING_READ: Cell<usize> = const { Cell::new(0) };
}

/// Counts as one pipeline being read as the value of an option or a parameter, until it is dropped.
pub(super) struct ValueDepth(());

impl ValueDepth {
    pub(super) fn enter() -> Option<Self> {
        let depth = VALUES_BEING_READ.get();
        (depth < DEEPEST_IN_PARAMETERS).then(|| {
            VALUES_BEING_READ.set(depth + 1);
            Self(())
        })
    }
}

impl Drop for ValueDepth {
    fn drop(&mut self) {
        VALUES_BEING_READ.set(VALUES_BEING_READ.get() - 1);
    }
}
