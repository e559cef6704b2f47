//! Sorting for lists that are short or seldom sorted.

use std::cmp::Ordering;

/// As the slice's own `sort_by_key`, of which each use adds about 7 KiB to a program. This shares one copy.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for (one, other) in swaps_that_sort(items.len(), &|one, other| key(&items[one]).cmp(&key(&items[other]))) {
        items.swap(one, other);
    }
}

fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    let mut swaps = Vec::new();
    // Each cycle of the permutation is followed once, and its places are marked as done on the way.
    for start in 0..count {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            if source == place {
                break;
            }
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
    fn it_agrees_with_the_stable_sort_of_slices() {
        for seed in 0..4_usize.pow(6) {
            let mut items: Vec<(usize, u32)> = (0..6).map(|place| (seed / 4_usize.pow(place) % 4, place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
