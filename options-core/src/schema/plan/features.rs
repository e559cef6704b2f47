//! Features: the booleans on either side of a `depends_on`.

use once_cell::sync::OnceCell;

use crate::table::OptionRef;

/// Sorted by id.
#[derive(Default)]
pub(crate) struct Features(Vec<Feature>);

/// Each pair has first what goes off with it, and then what goes on with it.
struct Feature {
    option: OptionRef,
    neighbours: [Vec<OptionRef>; 2],
    followers: [OnceCell<Vec<OptionRef>>; 2],
}

impl Features {
    pub(super) fn add(&mut self, option: OptionRef, dependency: OptionRef) {
        for (option, on, neighbour) in [(option, true, dependency), (dependency, false, option)] {
            let place = self.0.partition_point(|feature| feature.option.id() < option.id());
            if !self.contains(&option) {
                self.0.insert(place, Feature { option, neighbours: Default::default(), followers: Default::default() });
            }
            self.0[place].neighbours[usize::from(on)].push(neighbour);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// A number below [`count`](Self::count), if the option is a feature.
    pub(crate) fn place_of(&self, option: &OptionRef) -> Option<usize> {
        self.0.binary_search_by_key(&option.id(), |feature| feature.option.id()).ok()
    }

    #[inline]
    pub(crate) fn contains(&self, option: &OptionRef) -> bool {
        !self.0.is_empty() && self.place_of(option).is_some()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &OptionRef> {
        self.0.iter().map(|feature| &feature.option)
    }

    /// The features that go on, or off, when this option does, in any number of steps.
    pub(crate) fn followers(&self, option: &OptionRef, on: bool) -> &[OptionRef] {
        let Some(start) = self.place_of(option) else { return &[] };
        self.0[start].followers[usize::from(on)].get_or_init(|| {
            let (mut found, mut is_seen, mut pending) = (Vec::new(), vec![false; self.count()], vec![start]);
            while let Some(place) = pending.pop() {
                let neighbours = self.0[place].neighbours[usize::from(on)].iter();
                for next in neighbours.filter_map(|neighbour| self.place_of(neighbour)) {
                    if !std::mem::replace(&mut is_seen[next], true) {
                        found.push(self.0[next].option);
                        pending.push(next);
                    }
                }
            }
            found
        })
    }
}
