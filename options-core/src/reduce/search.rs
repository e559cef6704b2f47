//! The order in which subsets are tried.
//!
//! Delta debugging halves blindly, and wastes runs whenever two culprits are in different halves. This search bisects
//! for the shortest prefix that still fails. The last part of that prefix is a culprit, so it is kept, and the search
//! goes on among the parts before it. That takes about `log2(parts)` runs for each culprit.
//!
//! Every subset that fails becomes the current one. So even if fewer parts can fail where more did not, the current
//! subset always fails, and a last round of single removals makes it minimal.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Fails,
    Passes,
    /// The parts make no candidate. Finding that out costs no run.
    Invalid,
}

type Test<'a, E> = dyn FnMut(&[usize]) -> Result<Verdict, E> + 'a;

/// Up to this many, it is likely that each culprit is the last.
const FEW_CULPRITS: usize = 4;

/// The last subset that fails the test is the result. There is none if the whole does not fail.
pub(super) fn minimize<E>(group_sizes: &[usize], test: &mut Test<'_, E>) -> Result<(), E> {
    let mut search = Search { current: (0..group_sizes.iter().sum()).collect(), test };
    if search.try_without(|_| false)? != Verdict::Fails {
        return Ok(());
    }
    let mut start = 0;
    for size in group_sizes {
        search.bisect_group(start..start + size)?;
        start += size;
    }
    while search.remove_singly()? {}
    Ok(())
}

struct Search<'a, 't, E> {
    /// The parts of the smallest subset that is known to fail, in rising order.
    current: Vec<usize>,
    test: &'a mut Test<'t, E>,
}

impl<E> Search<'_, '_, E> {
    fn try_without(&mut self, is_removed: impl Fn(&usize) -> bool) -> Result<Verdict, E> {
        let subset: Vec<usize> = self.current.iter().copied().filter(|part| !is_removed(part)).collect();
        let verdict = (self.test)(&subset)?;
        if verdict == Verdict::Fails {
            self.current = subset;
        }
        Ok(verdict)
    }

    fn bisect_group(&mut self, group: Range<usize>) -> Result<(), E> {
        let (mut suspects, mut culprits) = (group.clone(), 0);
        while !suspects.is_empty() {
            // A run that clears all suspects is worth trying once the failure has something else to come from.
            let may_be_done = (culprits > 0 || group.start > 0) && culprits <= FEW_CULPRITS;
            if may_be_done && self.try_without(|part| suspects.contains(part))? == Verdict::Fails {
                break;
            }
            // Where culprits are many, the next is likely to be about as far away as the others were apart.
            let stride = if culprits > FEW_CULPRITS { (group.end - suspects.end) / culprits } else { suspects.len() };
            match self.cut_end(suspects.clone(), stride)? {
                end if end == suspects.start => break,
                end => (suspects.end, culprits) = (end - 1, culprits + 1),
            }
        }
        Ok(())
    }

    /// Removes as many suspects from the end as it can, at most `stride` at first, and gives their new end.
    fn cut_end(&mut self, suspects: Range<usize>, mut stride: usize) -> Result<usize, E> {
        // The ends that are not ruled out. The subset fails when it ends at `open.end`.
        let mut open = suspects;
        'narrow: while !open.is_empty() {
            let wanted = open.start.midpoint(open.end).max(open.end.saturating_sub(stride));
            stride = stride.saturating_mul(2);
            for end in nearest_first(wanted, open.clone()) {
                match self.try_without(|part| (end..open.end).contains(part))? {
                    Verdict::Fails => open.end = end,
                    Verdict::Passes => open.start = end + 1,
                    Verdict::Invalid => continue,
                }
                continue 'narrow;
            }
            break;
        }
        Ok(open.end)
    }

    /// Tries to do without each part, and returns whether any could go.
    fn remove_singly(&mut self) -> Result<bool, E> {
        let count = self.current.len();
        let mut needed_for_validity = Vec::new();
        for part in self.current.clone() {
            if self.try_without(|&other| other == part)? == Verdict::Invalid {
                needed_for_validity.push(part);
            }
        }
        // Two parts that require each other can only go together.
        for (place, &first) in needed_for_validity.iter().enumerate() {
            for &second in &needed_for_validity[..place] {
                if self.current.len() == count {
                    self.try_without(|&part| part == first || part == second)?;
                }
            }
        }
        Ok(self.current.len() < count)
    }
}

fn nearest_first(center: usize, range: Range<usize>) -> impl Iterator<Item = usize> {
    let around = (1..range.len()).flat_map(move |distance| [center.checked_sub(distance), Some(center + distance)]);
    std::iter::once(center).chain(around.flatten().filter(move |number| range.contains(number)))
}
