//! A hash of names that a constant can afford.

use crate::name::variable_byte;

/// A polynomial hash of a name as its variable spells it.
///
/// The digest of a prefix and a name follows from theirs in constant time. That lets a constant find clashes among
/// thousands of flattened names without reading their text.
#[derive(Clone, Copy, Debug)]
pub struct Digest {
    /// The hash.
    pub sum: u64,
    /// What the hash of any text that follows is multiplied by, before it is added.
    pub scale: u64,
}

impl Digest {
    /// The digest of no text.
    pub const EMPTY: Self = Self { sum: 0, scale: 1 };

    /// The digest of what it has taken in so far, followed by this text.
    #[must_use]
    pub const fn then(mut self, text: &[u8]) -> Self {
        let mut index = 0;
        while index < text.len() {
            self.sum = self.sum.wrapping_add(self.scale.wrapping_mul(variable_byte(text[index]) as u64));
            self.scale = self.scale.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            index += 1;
        }
        self
    }
}
