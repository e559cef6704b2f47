//! Globs. Matching never allocates or recurses, and takes time in proportion to the glob and the name together.

use super::brackets::Groups;
use super::letters::{Detail, Letters};

/// A piece between stars is compared at every position if it has a `?`, so such a piece must be short.
pub(super) const LONGEST_PIECE_WITH_ANY: usize = 256;

/// `*` is any run of characters and `?` is one. The empty glob matches all.
#[derive(Clone, Copy)]
pub(super) struct Glob<'t>(pub(super) &'t str);

/// Where a piece may start.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Here,
    /// Here, or after a package or an outer class.
    AtPart,
    Anywhere,
}

impl Glob<'_> {
    /// Whether matching could take more than linear time.
    pub(super) fn is_too_slow(self) -> bool {
        self.0.contains('*')
            && self.0.split('*').any(|piece| piece.len() > LONGEST_PIECE_WITH_ANY && piece.contains('?'))
    }

    #[inline]
    pub(super) fn matches(self, name: &str, detail: Detail) -> bool {
        // Most names differ from most globs in their first letters.
        let letters = self.0.bytes().zip(name.bytes());
        let mut letters = letters.take_while(|(a, b)| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
        letters.all(|(a, b)| a == b) && self.matches_from(Start::Here, Letters::new(name, detail))
    }

    /// A glob without a `.` ignores packages and outer classes.
    pub(super) fn matches_type(self, name: &str, detail: Detail) -> bool {
        let glob = self.0.as_bytes();
        let is_qualified = glob.contains(&b'.') && Groups::top_level(glob).any(|at| glob[at] == b'.');
        self.matches_from(if is_qualified { Start::Here } else { Start::AtPart }, Letters::new(name, detail))
    }

    /// The earliest place for each piece leaves the most for the later ones, so nothing is tried again.
    fn matches_from(self, mut start: Start, mut name: Letters<'_>) -> bool {
        let mut pieces = self.0.split('*').peekable();
        while let Some(piece) = pieces.next() {
            if !piece.is_empty() {
                let Some(rest) = find(piece, name, start, pieces.peek().is_none()) else { return false };
                name = rest;
            }
            start = Start::Anywhere;
        }
        true
    }
}

/// What follows the first occurrence of the piece, by Rabin and Karp's rolling hash.
fn find<'t>(piece: &str, name: Letters<'t>, start: Start, must_end: bool) -> Option<Letters<'t>> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let extend = |hash: u64, letter: char| hash.wrapping_mul(BASE).wrapping_add(letter.into());
    let piece = Letters::new(piece, Detail::ALL);
    let rest_after = |mut name: Letters<'t>| {
        piece.clone().all(|wanted| name.next().is_some_and(|found| wanted == found || wanted == '?')).then_some(name)
    };
    if start == Start::Here {
        return rest_after(name).filter(|rest| !must_end || rest.clone().next().is_none());
    }

    let (mut window_start, mut window_end) = (name.clone(), name);
    let (mut wanted_hash, mut hash, mut oldest_weight, mut has_any) = (0, 0, 1_u64, false);
    for letter in piece.clone() {
        (wanted_hash, hash) = (extend(wanted_hash, letter), extend(hash, window_end.next()?));
        oldest_weight = oldest_weight.wrapping_mul(BASE);
        has_any |= letter == '?';
    }
    loop {
        let next = window_end.next();
        let is_placed = (start == Start::Anywhere || window_start.starts_part()) && (!must_end || next.is_none());
        if is_placed
            && (has_any || hash == wanted_hash)
            && let Some(rest) = rest_after(window_start.clone())
        {
            return Some(rest);
        }
        hash = extend(hash, next?).wrapping_sub(oldest_weight.wrapping_mul(window_start.next()?.into()));
    }
}
