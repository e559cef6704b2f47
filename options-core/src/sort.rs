//! Sorting for the cold paths. The standard sort is 10 KiB of code for each type and key; this is one copy for all.

use std::cmp::Ordering;

/// A stable sort.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let swaps = swaps(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    swaps.into_iter().for_each(|(a, b)| items.swap(a, b));
}

/// The indices below `count`, in order. Equal ones keep theirs.
#[inline(never)]
pub(crate) fn indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indices
}

/// The swaps that sort, found by following each cycle of the permutation.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps) = (indices(count, compare), Vec::new());
    for start in 0..count {
        let mut place = start;
        while sources[place] != start && sources[place] != place {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for digits in 0..4_usize.pow(6) {
            let mut items: Vec<(usize, u32)> = (0..6).map(|place| (digits / 4_usize.pow(place) % 4, place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
