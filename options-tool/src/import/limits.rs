//! Bounds on the input, far above real use. Below them, time and memory are linear.

use super::place::Place;
use crate::diagnostic::Result;
use crate::file::MEBIBYTE;

pub(super) const LARGEST_FILE: usize = 16 * MEBIBYTE;

/// For lists and maps within each other, and for a chain of `$other-option`.
pub(super) const DEEPEST: usize = 32;

/// What a value adds to a size, besides its text.
pub(super) const VALUE_SIZE: usize = 16;

const LARGEST_EXPANSION: usize = 64 * MEBIBYTE;

/// Counts what a small file can multiply: aliases, references and language twins.
#[derive(Default)]
pub(super) struct Budget {
    spent: usize,
}

impl Budget {
    pub(super) fn spend(&mut self, size: usize, place: &Place) -> Result<()> {
        self.spent += size;
        if self.spent > LARGEST_EXPANSION {
            let limit = LARGEST_EXPANSION / MEBIBYTE;
            return Err(place.diagnostic(format!(
                "with aliases, references and language twins written out, the input is over the limit of {limit} MiB"
            )));
        }
        Ok(())
    }
}
