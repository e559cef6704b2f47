//! The labelled counts that are not filed yet.

use super::descriptor::StatisticDescriptor;

const SLOT_BITS: u32 = 9;
const SLOTS: usize = 1 << SLOT_BITS;

/// A hash table of fixed size that finds a label by its address, so that counting never reads its text.
/// A `HashMap` with the same hash measured slower.
///
/// Equal labels at two addresses have two slots here, which meet when they are filed.
#[derive(Clone)]
pub(super) struct Labels {
    slots: [Slot; SLOTS],
    taken: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Slot {
    index: usize,
    label: &'static str,
    count: u64,
}

impl Slot {
    const FREE: Self = Self { index: usize::MAX, label: "", count: 0 };

    #[inline]
    fn holds(&self, index: usize, label: &'static str) -> bool {
        self.index == index && std::ptr::eq(self.label, label)
    }
}

impl Labels {
    pub(super) fn new() -> Self {
        Self { slots: [Slot::FREE; SLOTS], taken: Vec::new() }
    }

    /// The count, if it is in the first slot that it could have.
    #[inline]
    pub(super) fn peek(&mut self, counter: &StatisticDescriptor, label: &'static str) -> Option<&mut u64> {
        let slot = &mut self.slots[home(counter.index(), label)];
        slot.holds(counter.index(), label).then_some(&mut slot.count)
    }

    /// Whether it must be drained before the next [`entry`](Self::entry).
    pub(super) fn is_crowded(&self) -> bool {
        self.taken.len() >= SLOTS / 2
    }

    /// The count, which starts at 0.
    pub(super) fn entry(&mut self, counter: &StatisticDescriptor, label: &'static str) -> &mut u64 {
        let (index, mut at) = (counter.index(), home(counter.index(), label));
        while !self.slots[at].holds(index, label) {
            if self.slots[at].index == Slot::FREE.index {
                self.slots[at] = Slot { index, label, count: 0 };
                self.taken.push(at);
            } else {
                at = (at + 1) % SLOTS;
            }
        }
        &mut self.slots[at].count
    }

    /// Takes out each counter's index, label and count. It must be run to its end.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = (usize, &'static str, u64)> {
        let slots = self.taken.drain(..).map(|at| std::mem::replace(&mut self.slots[at], Slot::FREE));
        slots.map(|Slot { index, label, count }| (index, label, count))
    }
}

/// Fibonacci hashing, which spreads well the neighbouring addresses that literals have.
#[inline]
fn home(index: usize, label: &'static str) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let key = (label.as_ptr().addr() as u64).wrapping_add((index as u64) << 12);
    (key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOT_BITS)) as usize
}
