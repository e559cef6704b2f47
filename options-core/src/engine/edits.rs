//! `+x` and `-x`, which change the value that a set would otherwise have.

use super::{Cause, Engine};
use crate::table::OptionRef;
use crate::value::choice;
use crate::value::flag_set::{edit_spellings, split_sign};

/// What is done to a set that a rule may give a value. They are done again whenever that value changes.
#[derive(Clone, Copy)]
pub(super) struct Edits {
    pub(super) option: u32,
    /// The default or rule that is edited.
    pub(super) base: Cause,
    pub(super) added: u64,
    pub(super) removed: u64,
}

impl Engine<'_> {
    /// Notes an item of a set.
    pub(super) fn note_edit(&mut self, option: &OptionRef, text: &[u8], previous: Cause) {
        let (sign, name) = split_sign(text);
        let all = &mut self.decisions.edits;
        if sign.is_some() && previous.is_open() && self.schema.is_target(option.id()) {
            all.push(Edits { option: option.id(), base: Cause::DEFAULT, added: 0, removed: 0 });
        }
        if let Some(edits) = all.iter_mut().find(|edits| edits.option == option.id())
            && let Some(place) = choice::position(option.value_type().choices(), name)
        {
            let bit = 1 << place;
            let Edits { added, removed, .. } = *edits;
            (edits.added, edits.removed) =
                if sign == Some(false) { (added & !bit, removed | bit) } else { (added | bit, removed & !bit) };
        }
    }

    /// For a set whose value no longer depends on the rules.
    #[inline(never)]
    pub(super) fn forget_edits(&mut self, option: &OptionRef) {
        self.decisions.edits.retain(|edits| edits.option != option.id());
    }

    /// For an option that has just been given the value of a rule or its default. Its edits are done again.
    #[inline]
    pub(super) fn rebase(&mut self, option: &OptionRef, cause: Cause) {
        if let Some(edits) = self.decisions.decide_open(option.id(), cause) {
            self.redo_edits(option, edits);
        }
    }

    #[cold]
    fn redo_edits(&mut self, option: &OptionRef, Edits { added, removed, .. }: Edits) {
        // Each was accepted when it was first done.
        edit_spellings(option.value_type().choices(), added, removed)
            .for_each(|edit| drop(self.slot(option).add(edit.as_bytes(), None)));
    }
}
