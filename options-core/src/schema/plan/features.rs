//! Features: the booleans on either side of a `depends_on`.

use std::collections::{BTreeMap, BTreeSet};

use once_cell::sync::OnceCell;

use crate::table::OptionRef;

#[derive(Default)]
pub(crate) struct Features(BTreeMap<u32, Feature>);

/// Each pair has first what goes off with it, and then what goes on with it.
struct Feature {
    option: OptionRef,
    neighbours: [Vec<OptionRef>; 2],
    followers: [OnceCell<Vec<OptionRef>>; 2],
}

impl Features {
    pub(super) fn add(&mut self, option: OptionRef, dependency: OptionRef) {
        for (option, on, neighbour) in [(option, true, dependency), (dependency, false, option)] {
            let new = || Feature { option, neighbours: Default::default(), followers: Default::default() };
            self.0.entry(option.id()).or_insert_with(new).neighbours[usize::from(on)].push(neighbour);
        }
    }

    #[inline]
    pub(crate) fn contains(&self, option: &OptionRef) -> bool {
        !self.0.is_empty() && self.0.contains_key(&option.id())
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &OptionRef> {
        self.0.values().map(|feature| &feature.option)
    }

    /// The features that go on, or off, when this option does, in any number of steps.
    pub(crate) fn followers(&self, option: &OptionRef, on: bool) -> &[OptionRef] {
        let Some(feature) = self.0.get(&option.id()) else { return &[] };
        feature.followers[usize::from(on)].get_or_init(|| {
            let (mut found, mut seen, mut next) = (vec![*option], BTreeSet::new(), 0);
            while let Some(id) = found.get(next).map(OptionRef::id) {
                found.extend(self.0[&id].neighbours[usize::from(on)].iter().filter(|other| seen.insert(other.id())));
                next += 1;
            }
            found.split_off(1)
        })
    }
}
