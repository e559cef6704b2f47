//! Matching what was typed against known names, and suggesting the nearest.

use options_table::name::{alike, fold};

pub(crate) const MOST_SUGGESTIONS: usize = 3;

/// `==`, for constants.
pub(crate) const fn same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && order(a, b).is_eq()
}

/// `cmp`, for constants.
pub(crate) const fn order(a: &[u8], b: &[u8]) -> std::cmp::Ordering {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let mut index = 0;
    while index < a.len() && index < b.len() {
        if a[index] != b[index] {
            return if a[index] < b[index] { Less } else { Greater };
        }
        index += 1;
    }
    if a.len() < b.len() {
        Less
    } else if a.len() > b.len() {
        Greater
    } else {
        Equal
    }
}

/// The candidate with exactly this name or, failing that, the only one with a name alike.
pub(crate) fn pick<'a, T: PartialEq>(typed: &[u8], candidates: impl IntoIterator<Item = (&'a str, T)>) -> Option<T> {
    let (mut found, mut is_ambiguous) = (None, false);
    for (name, candidate) in candidates {
        if name.as_bytes() == typed {
            return Some(candidate);
        }
        if alike(name.as_bytes(), typed) {
            is_ambiguous |= found.as_ref().is_some_and(|first| *first != candidate);
            found = Some(candidate);
        }
    }
    found.filter(|_| !is_ambiguous)
}

/// The few names that were most likely meant, best first: near spellings, names that end with
/// what was typed, and names that start with it.
pub fn suggest<'a>(typed: &[u8], names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut names = names.into_iter();
    nearest(typed, &mut || names.next())
}

#[inline(never)]
fn nearest<'a>(typed: &[u8], next_name: &mut dyn FnMut() -> Option<&'a str>) -> Vec<String> {
    let (typed, mut best) = (Typed::new(typed), Vec::<(usize, &str)>::new());
    for name in std::iter::from_fn(next_name) {
        if let Some(cost) = typed.cost(name.as_bytes()).filter(|_| best.iter().all(|&(_, known)| known != name)) {
            let place = best.partition_point(|&(other, known)| (other, known.len()) <= (cost, name.len()));
            best.insert(place, (cost, name));
            best.truncate(MOST_SUGGESTIONS);
        }
    }
    best.iter().take_while(|&&(cost, _)| cost <= best[0].0 + 1).map(|&(_, name)| name.to_owned()).collect()
}

/// Whether letter case and one slip of the fingers, or two in a long name, turn `name` into `typed`.
pub(crate) fn is_slip(typed: &[u8], name: &str) -> bool {
    let cutoff = most_slips(typed);
    typed.len().abs_diff(name.len()) <= cutoff && distance(typed, name.as_bytes(), cutoff).is_some()
}

/// The most edits that [`is_slip`] allows. It never falls as the text grows.
pub(crate) fn most_slips(typed: &[u8]) -> usize {
    usize::from(typed.len() >= 4) + usize::from(typed.len() >= 12)
}

struct Typed<'t> {
    text: &'t [u8],
    /// The most edits that still count as a near spelling.
    cutoff: usize,
}

impl<'t> Typed<'t> {
    fn new(text: &'t [u8]) -> Self {
        Self { text, cutoff: (text.len().max(3) / 3).min(4) }
    }

    /// An edit costs two, so that a prefix left off ranks between no edit and one.
    fn cost(&self, name: &[u8]) -> Option<usize> {
        const PREFIX_LEFT_OFF: usize = 1;
        const CUT_SHORT: usize = 5;
        let Self { text, cutoff } = *self;
        if text.is_empty() {
            return None;
        }
        let near = |name: &[u8], cutoff: usize| {
            let is_worth_measuring = text.len().abs_diff(name.len()) <= cutoff;
            is_worth_measuring
                .then(|| distance(text, name, cutoff))
                .flatten()
                .filter(|&edits| edits < name.len().max(text.len()))
        };
        let whole = near(name, cutoff).map(|edits| edits * 2);
        let tail_cutoff = (text.len() / 5).min(2);
        let tails = name.len().saturating_sub(text.len() + tail_cutoff).max(1)
            ..(name.len() + tail_cutoff + 1).saturating_sub(text.len()).min(name.len());
        let tail = tails
            .filter(|&start| starts_word(name, start))
            .filter_map(|start| near(&name[start..], tail_cutoff))
            .map(|edits| edits * 2 + PREFIX_LEFT_OFF);
        let head =
            (text.len() >= 3 && name.get(..text.len()).is_some_and(|head| alike(head, text))).then_some(CUT_SHORT);
        whole.into_iter().chain(tail).chain(head).min()
    }
}

fn starts_word(name: &[u8], index: usize) -> bool {
    name[index - 1].is_ascii_punctuation() || name[index].is_ascii_uppercase()
}

/// The edit distance, with a swap as one edit, if it is within the cutoff.
fn distance(a: &[u8], b: &[u8], cutoff: usize) -> Option<usize> {
    // The full measure is quadratic, so shared ends and hopeless pairs are dealt with first.
    let differ = |(a, b): (&u8, &u8)| fold(*a) != fold(*b);
    let shared = a.iter().zip(b).position(differ).unwrap_or(a.len().min(b.len()));
    let (a, b) = (&a[shared..], &b[shared..]);
    let shared = a.iter().rev().zip(b.iter().rev()).position(differ).unwrap_or(a.len().min(b.len()));
    let (a, b) = (&a[..a.len() - shared], &b[..b.len() - shared]);

    let mut surplus = [0_i32; 32];
    a.iter().for_each(|&byte| surplus[usize::from(fold(byte) % 32)] += 1);
    b.iter().for_each(|&byte| surplus[usize::from(fold(byte) % 32)] -= 1);
    if surplus.iter().map(|count| count.unsigned_abs() as usize).sum::<usize>() > cutoff * 2 {
        return None;
    }
    let [a, b] = [a, b].map(|text| text.iter().map(|&byte| char::from(fold(byte))).collect::<String>());
    Some(strsim::osa_distance(&a, &b)).filter(|&edits| edits <= cutoff)
}
