//! The order in which rules decide options. A constant looks for cycles with it, and a parse follows it.

const NONE: u32 = u32::MAX;

/// A rule that starts from one option and sets another.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) from: u32,
    pub(crate) to: u32,
    next_from_same: u32,
}

impl Edge {
    pub(crate) const fn new(from: u32, to: u32) -> Self {
        Self { from, to, next_from_same: NONE }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// Greater than the rank of every option whose rules set this one.
    pub(crate) rank: u32,
    /// After a cycle was found: an option that sets this one, on the cycle or leading from it.
    pub(crate) cause: u32,
    undecided_causes: u32,
    first_edge: u32,
    next_ready: u32,
}

impl Node {
    pub(crate) const NEW: Self = Self { rank: 0, cause: NONE, undecided_causes: 0, first_edge: NONE, next_ready: NONE };
}

/// Some fields, by their keys alone. It may seem to hold others too, but asking is far cheaper than following a path.
///
/// Most options that rules set are in no condition, so they have no say in the order.
pub(crate) struct FieldFilter([bool; FieldFilter::SIZE]);

impl FieldFilter {
    const SIZE: usize = 4096;
    pub(crate) const NONE: Self = Self([false; Self::SIZE]);

    pub(crate) const fn insert(&mut self, path: &[u64]) {
        if let [.., key] = *path {
            self.0[key as usize % Self::SIZE] = true;
        }
    }

    pub(crate) const fn may_contain(&self, path: &[u64]) -> bool {
        matches!(*path, [.., key] if self.0[key as usize % Self::SIZE])
    }
}

/// Ranks the options by Kahn's algorithm, or returns one that is on a cycle.
pub(crate) const fn rank(edges: &mut [Edge], nodes: &mut [Node]) -> Result<(), u32> {
    let mut index = 0;
    while index < edges.len() {
        let Edge { from, to, .. } = edges[index];
        edges[index].next_from_same = nodes[from as usize].first_edge;
        nodes[from as usize].first_edge = index as u32;
        nodes[to as usize].undecided_causes += 1;
        index += 1;
    }

    let mut ready = NONE;
    while index > 0 {
        index -= 1;
        let node = &mut nodes[edges[index].from as usize];
        if node.undecided_causes == 0 && node.first_edge == index as u32 {
            (node.next_ready, ready) = (ready, edges[index].from);
        }
    }
    while ready != NONE {
        let decided = nodes[ready as usize];
        ready = decided.next_ready;
        let mut edge = decided.first_edge;
        while edge != NONE {
            let Edge { to, next_from_same, .. } = edges[edge as usize];
            let target = &mut nodes[to as usize];
            if target.rank <= decided.rank {
                target.rank = decided.rank + 1;
            }
            target.undecided_causes -= 1;
            if target.undecided_causes == 0 {
                (target.next_ready, ready) = (ready, to);
            }
            edge = next_from_same;
        }
    }
    find_cycle(edges, nodes)
}

const fn find_cycle(edges: &[Edge], nodes: &mut [Node]) -> Result<(), u32> {
    let (mut stuck, mut index) = (NONE, 0);
    while index < edges.len() {
        let Edge { from, to, .. } = edges[index];
        if nodes[from as usize].undecided_causes > 0 {
            (nodes[to as usize].cause, stuck) = (from, to);
        }
        index += 1;
    }
    if stuck == NONE {
        return Ok(());
    }
    // Every stuck option has a stuck cause, so this many steps back end on a cycle.
    while index > 0 {
        stuck = nodes[stuck as usize].cause;
        index -= 1;
    }
    Err(stuck)
}
