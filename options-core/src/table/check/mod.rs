//! The checks of a declaration that need types or other crates. The derive calls them from constants.
//!
//! `#[track_caller]` makes rustc report a failure at the call, which has the span of the user's tokens.

mod attributes;
pub(crate) mod clashes;
mod cycles;
pub(crate) mod message;
pub(crate) mod placement;
pub(crate) mod spellings;

pub use self::attributes::*;
pub use self::clashes::names;
pub use self::cycles::{cycles, dependency_cycles, features_agree};
pub use self::placement::shorts_and_positionals;
pub use self::spellings::distinct_spellings;

/// A constant cannot allocate, so a check that needs room is compiled for a few sizes.
macro_rules! with_capacity {
    ($needed:expr, $check:ident($($argument:expr),*)) => {
        match $needed {
            ..=256 => $check::<256>($($argument),*),
            ..=4096 => $check::<4096>($($argument),*),
            ..=32_768 => $check::<32_768>($($argument),*),
            ..=262_144 => $check::<262_144>($($argument),*),
            _ => panic!("a program can have at most 131,072 names, and rules that set 262,144 options"),
        }
    };
}
use with_capacity;

/// Where a hash set of `mask + 1` buckets starts to look for a digest.
const fn first_bucket(digest: u64, mask: usize) -> usize {
    ((digest ^ digest >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & mask
}
