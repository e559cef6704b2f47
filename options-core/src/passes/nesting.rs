//! The limit on pipelines within the parameters of passes.

use std::cell::Cell;

use crate::error::{Error, Mistake, MistakeKind};

/// It is low because a text that is wrong is tried at two levels, which doubles the work at each depth.
const DEEPEST: u8 = 8;

thread_local! {
    /// This recursion passes through `OptionValue::parse`, which has no argument to carry a depth.
    static DEPTH: Cell<u8> = const { Cell::new(0) };
}

/// Counts as one pipeline being read, until it is dropped.
pub(super) struct Nesting(());

impl Nesting {
    pub(super) fn enter() -> Result<Self, Error> {
        if DEPTH.get() == DEEPEST {
            let message = format!("pipelines can be nested only {DEEPEST} deep in parameters");
            return Err(Mistake::new(MistakeKind::Limit, message).into());
        }
        DEPTH.set(DEPTH.get() + 1);
        Ok(Self(()))
    }
}

impl Drop for Nesting {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}
