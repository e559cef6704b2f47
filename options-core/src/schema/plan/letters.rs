//! Finding what may follow a dash by its first byte.

/// A list for each byte, up to the greatest that has one.
pub(super) struct ByLetter<T>(Vec<Vec<T>>);

impl<T> Default for ByLetter<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ByLetter<T> {
    pub(super) fn push(&mut self, letter: u8, item: T) {
        self.0.resize_with(self.0.len().max(usize::from(letter) + 1), Vec::new);
        self.0[usize::from(letter)].push(item);
    }

    #[inline]
    pub(super) fn near(&self, letter: u8) -> &[T] {
        self.0.get(usize::from(letter)).map_or(&[], Vec::as_slice)
    }
}
