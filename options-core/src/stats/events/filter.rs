//! Choosing events by name.

use super::descriptor::EventDescriptor;
use crate::error::{Error, Mistake, MistakeKind};
use crate::name;
use crate::text::quoted;

/// The events that a log writes.
pub(super) struct Filter {
    /// As they were given, for the enums that join the log later.
    pub(super) names: Box<[Box<str>]>,
    /// Whether each event of the log's own enum is written, by position.
    pub(super) is_kept: Box<[bool]>,
}

impl Filter {
    /// It passes over the names that are none of these events'.
    pub(super) fn new(names: Box<[Box<str>]>, events: &[EventDescriptor]) -> Self {
        let mut is_kept = vec![false; events.len()];
        for typed in &names {
            // An exact name keeps only its own event, even if another is spelled nearly the same.
            let is_exact = events.iter().any(|event| event.name() == &**typed);
            for (event, is_kept) in events.iter().zip(&mut is_kept) {
                *is_kept |= if is_exact { event.name() == &**typed } else { fits(typed, event) };
            }
        }
        Self { names, is_kept: is_kept.into() }
    }
}

/// Succeeds if the name is that of one of the events, and otherwise suggests the nearest.
pub(super) fn check_name<'e>(
    typed: &str,
    events: impl Iterator<Item = &'e EventDescriptor> + Clone,
) -> Result<(), Error> {
    if events.clone().any(|event| fits(typed, event)) {
        return Ok(());
    }
    let suggestions = name::suggest(typed.as_bytes(), events.map(EventDescriptor::name));
    let mistake = Mistake::new(MistakeKind::InvalidChoice, format!("unknown event {}", quoted(typed)));
    Err(mistake.with_text(typed.as_bytes()).with_suggestions(suggestions).into())
}

fn fits(typed: &str, event: &EventDescriptor) -> bool {
    name::pick(typed.as_bytes().trim_ascii(), [(event.name(), ())]).is_some()
}
