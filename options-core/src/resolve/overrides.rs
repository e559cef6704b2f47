//! Settings for some functions only.

use std::sync::Arc;

use super::{Engine, Input, Mark, Settings};
use crate::error::Mistakes;
use crate::sort;
use crate::table::Site;
use crate::table::layout::flag;
use crate::value::{MethodFilter, Value};

pub(crate) struct Override {
    pub(crate) filter: MethodFilter,
    pub(crate) settings: Settings,
    /// As it was written, for replay.
    pub(crate) text: Box<[u8]>,
    pub(crate) mark: Mark,
}

impl Engine<'_> {
    pub(crate) fn add_override(&mut self, added: Override) {
        for (site, _, mark) in
            added.settings.iter().filter(|(site, ..)| site.has(flag::EXPERIMENTAL | flag::DEPRECATED))
        {
            self.note_unstable(site, mark);
        }
        self.state.rare_mut().overrides.push(Arc::new(added));
    }

    pub(crate) fn apply_override(&mut self, index: usize) {
        let applied = Arc::clone(&self.state.overrides()[index]);
        for (site, input, _) in applied.settings.iter() {
            self.apply(site, input, Mark::overridden(index));
        }
    }

    /// Tries each new override now, so that a mistake does not wait for the function that it matches.
    ///
    /// The struct need not be `Clone`, so the trials run on a copy that is made from its values.
    #[inline(never)]
    pub(super) fn check_overrides(&mut self, runs_rules: bool) {
        // Layers may have been read out of order.
        let mut overrides = std::mem::take(&mut self.state.rare_mut().overrides);
        sort::by_key(&mut overrides[self.checked_overrides..], |added| self.state.layer(added.mark));
        self.state.rare_mut().overrides = overrides;

        let (schema, table) = (self.schema, self.table);
        let mut copy = self.state.defaults(schema);
        let mut trial = Engine::with_state(schema, &mut *copy, self.state.unmarked(schema));
        for id in 0..table.total() {
            trial.copy_explicit(&schema.root().site_of(id), self);
        }
        let mut mistakes = Mistakes::default();
        for tried in &self.state.overrides()[self.checked_overrides..] {
            trial.mistakes = Mistakes::default();
            for (site, input, mark) in tried.settings.iter() {
                trial.apply(site, input, mark);
            }
            if runs_rules {
                trial.settle();
            }
            for mistake in std::mem::take(&mut trial.mistakes).kept {
                let is_placed = mistake.origin() == &self.state.origin(schema, tried.mark);
                mistakes.add(|| if is_placed { mistake } else { trial.blame_override(mistake, tried) });
            }

            trial.forget_implied();
            let mut defaults = self.state.defaults(schema);
            for (site, ..) in tried.settings.iter() {
                if std::mem::replace(&mut trial.state.marks[site.id as usize], Mark::DEFAULT) != Mark::DEFAULT {
                    trial.fields.slot_mut(table, site).swap(defaults.slot_mut(table, site));
                }
            }
            tried.settings.iter().for_each(|(site, ..)| trial.copy_explicit(site, self));
        }
        self.mistakes.append(mistakes);
    }

    fn copy_explicit(&mut self, site: &Site, original: &Engine<'_>) {
        let mark = original.mark(site);
        if !mark.is_explicit() || self.mark(site).is_explicit() {
            return;
        }
        let value = original.value(site);
        match value.item_spellings().as_slice() {
            [] if value == Value::None => self.apply(site, Input::Negated, mark),
            [] => self.apply(site, Input::Empty, mark),
            items => items.iter().for_each(|item| self.apply(site, Input::Item(item), mark)),
        }
    }
}
