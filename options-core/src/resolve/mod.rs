//! The one engine: settings in, checked values and their origins out.

pub(crate) mod overrides;
mod report;
mod rules;
mod setting;
mod state;

pub(crate) use self::report::expectation;
pub(crate) use self::setting::{Input, Settings};
pub(crate) use self::state::{MakeDefaults, Mark, Source, SourceKind, State};
use crate::error::{Error, Mistakes};
use crate::schema::Schema;
use crate::search;
use crate::table::fields::Fields;
use crate::table::layout::flag;
use crate::table::{Site, Table};
use crate::value::number::refuse_leading_zero;
use crate::value::{Container, Value, ValueError, ValueKind};
use crate::{items, sort};

/// Applies settings to a struct as they come, lowest layer first.
pub(crate) struct Engine<'a> {
    pub(crate) schema: &'a Schema,
    pub(crate) table: &'a Table,
    fields: &'a mut dyn Fields,
    pub(crate) state: State,
    pub(crate) mistakes: Mistakes,
    /// While there is one, settings go here instead.
    pub(crate) deferred: Option<Settings>,
    /// Only `per_function` options may be set.
    pub(crate) is_restricted: bool,
    pub(crate) refuses_leading_zero: bool,
    /// The program will only print and exit, so it can do without its positionals.
    pub(crate) may_lack_positionals: bool,
    /// The overrides before this one have been checked.
    checked_overrides: usize,
}

impl<'a> Engine<'a> {
    /// Starts from a struct of defaults.
    #[inline]
    pub(crate) fn new(schema: &'a Schema, fields: &'a mut dyn Fields) -> Self {
        Self::with_state(schema, fields, State::new(schema))
    }

    /// Starts a new top layer on options that were resolved.
    pub(crate) fn reopen(schema: &'a Schema, fields: &'a mut dyn Fields, state: State) -> Self {
        let mut engine = Self::with_state(schema, fields, state);
        engine.forget_implied();
        engine
    }

    #[inline]
    pub(crate) fn with_state(schema: &'a Schema, fields: &'a mut dyn Fields, state: State) -> Self {
        Self {
            schema,
            table: schema.table(),
            fields,
            checked_overrides: state.overrides().len(),
            state,
            mistakes: Mistakes::default(),
            deferred: None,
            is_restricted: false,
            refuses_leading_zero: schema.syntax().refuses_leading_zero,
            may_lack_positionals: false,
        }
    }

    /// Nearly every argument switches a boolean or gives one value, so those are spared the other cases.
    #[inline(always)]
    pub(crate) fn submit_inline(&mut self, site: Site, input: Input<&[u8]>, mark: Mark) {
        let is_direct = !self.is_restricted && self.deferred.is_none();
        let is_plain = !site.has(flag::EXPERIMENTAL | flag::DEPRECATED | flag::VALIDATED);
        match input {
            Input::Bare if is_direct && is_plain && site.value_type.is_switch() && site.extra.bare.is_none() => {
                self.state.marks[site.id as usize] = mark;
                self.switch(site, true, mark);
            }
            Input::Negated if is_direct && is_plain && site.value_type.is_switch() => {
                self.state.marks[site.id as usize] = mark;
                self.switch(site, false, mark);
            }
            Input::Text(text)
                if is_direct && is_plain && !self.refuses_leading_zero && !site.value_type.is_collection() =>
            {
                self.state.marks[site.id as usize] = mark;
                self.store(site, text, mark);
            }
            _ => self.submit(&{ site }, input, mark),
        }
    }

    #[inline(never)]
    pub(crate) fn submit(&mut self, site: &Site, input: Input<&[u8]>, mark: Mark) {
        match &mut self.deferred {
            _ if self.is_restricted && !site.has(flag::PER_FUNCTION) => self.report_restricted(site, mark),
            Some(deferred) => deferred.push(*site, input, mark),
            None => self.apply(site, input, mark),
        }
    }

    pub(crate) fn apply(&mut self, site: &Site, input: Input<&[u8]>, mark: Mark) {
        let is_first = !std::mem::replace(&mut self.state.marks[site.id as usize], mark).is_explicit();
        if is_first && site.has(flag::EXPERIMENTAL | flag::DEPRECATED) {
            self.note_unstable(site, mark);
        }
        let mistakes_before = self.mistakes.count();
        let value_type = site.value_type;
        match input {
            Input::Text(text) if value_type.is_collection() => self.add_mention(site, text, is_first, mark),
            Input::Item(item) if value_type.is_collection() => self.add_item(site, item, is_first, mark),
            Input::Text(text) | Input::Item(text) => self.add(site, text, mark),
            Input::Bare => match site.extra.bare {
                Some(assignment) => self.assign_bare(site, assignment, is_first, mark),
                None if value_type.is_switch() => self.switch(*site, true, mark),
                None => self.report_missing_value(site, None, mark),
            },
            Input::Negated if value_type.is_switch() => self.switch(*site, false, mark),
            Input::Negated if value_type.is_negatable() => self.fields.slot_mut(self.table, site).negate(),
            Input::Negated => self.report_not_negatable(site, mark),
            Input::Empty => self.fields.slot_mut(self.table, site).clear(),
        }
        // A collection is validated once it is whole.
        if site.has(flag::VALIDATED) && !value_type.is_collection() && self.mistakes.count() == mistakes_before {
            self.validate(site);
        }
    }

    #[inline(always)]
    fn switch(&mut self, site: Site, on: bool, mark: Mark) {
        if let Err(error) = self.fields.slot_mut(self.table, &site).switch(on) {
            self.refuse(site.id, if on { b"true" } else { b"false" }, error, mark);
        }
    }

    #[inline(always)]
    fn store(&mut self, site: Site, text: &[u8], mark: Mark) {
        if let Err(error) = self.fields.slot_mut(self.table, &site).add(text, site.limits()) {
            self.refuse(site.id, text, error, mark);
        }
    }

    /// It takes only the id, so that its callers need not keep the whole site.
    #[cold]
    #[inline(never)]
    fn refuse(&mut self, id: u32, text: &[u8], error: ValueError, mark: Mark) {
        self.report_value(&self.schema.root().site_of(id), text, &error, mark);
    }

    fn add(&mut self, site: &Site, text: &[u8], mark: Mark) {
        match if self.refuses_leading_zero { check_leading_zero(site, text) } else { Ok(()) } {
            Ok(()) => self.store(*site, text, mark),
            Err(error) => self.refuse(site.id, text, error, mark),
        }
    }

    #[inline(never)]
    fn add_mention(&mut self, site: &Site, text: &[u8], mut is_first: bool, mark: Mark) {
        let Some(delimiters) = site.delimiters() else { return self.add_item(site, text, is_first, mark) };
        let mut is_empty = true;
        for item in items::split(text, delimiters) {
            match item.text {
                Ok(item) => self.add_item(site, &item, is_first, mark),
                Err(error) => self.report_value(site, &text[item.span], &error.to_string().into(), mark),
            }
            (is_first, is_empty) = (false, false);
        }
        if is_empty {
            self.fields.slot_mut(self.table, site).clear();
        }
    }

    #[inline(never)]
    fn add_item(&mut self, site: &Site, item: &[u8], is_first: bool, mark: Mark) {
        let edits_default =
            site.value_type.container() == Container::Set && matches!(item.trim_ascii(), [b'+' | b'-', ..]);
        if is_first && !edits_default {
            self.fields.slot_mut(self.table, site).clear();
        }
        self.add(site, item, mark);
    }

    #[inline(never)]
    fn assign_bare(&mut self, site: &Site, assignment: u32, is_first: bool, mark: Mark) {
        if is_first || !site.value_type.is_collection() {
            self.fields.owner_of_mut(self.table, site.id).__assign(assignment);
            self.check_limits(site);
        } else if let Some(bare) = self.schema.describe(site.id).bare() {
            // Like any later mention of a collection, it appends.
            bare.item_spellings().iter().for_each(|item| self.add(site, item, mark));
        }
    }

    #[cold]
    fn note_unstable(&mut self, site: &Site, mark: Mark) {
        if self.state.rare().is_none_or(|rare| rare.unstable.iter().all(|&(id, _)| id != site.id)) {
            self.state.rare_mut().unstable.push((site.id, mark));
            if site.has(flag::DEPRECATED) {
                self.warn_deprecated(site, mark);
            }
        }
    }

    /// Layers may be read out of order, so a lower one does not undo a higher one.
    pub(crate) fn unlock(&mut self, is_unlocked: bool, mark: Mark) {
        let layer = self.state.layer(mark);
        let unlock = &mut self.state.rare_mut().unlock;
        if unlock.is_none_or(|(highest, _)| highest <= layer) {
            *unlock = Some((layer, is_unlocked));
        }
    }

    pub(crate) fn value(&self, site: &Site) -> Value<'_> {
        self.fields.slot(self.table, site).value()
    }

    fn mark(&self, site: &Site) -> Mark {
        self.state.marks[site.id as usize]
    }

    /// Applies the rules and makes the final checks.
    #[inline]
    pub(crate) fn finish(&mut self) -> Result<State, Error> {
        if self.mistakes.count() > 0 || self.state.rare().is_some() || self.schema.plan().needs_settling {
            self.conclude()?;
        }
        Ok(std::mem::take(&mut self.state))
    }

    #[inline(never)]
    fn conclude(&mut self) -> Result<(), Error> {
        let found_in_input = self.mistakes.count();
        let is_complete = self.settle();
        if self.state.overrides().len() > self.checked_overrides {
            self.check_overrides(is_complete);
        }
        if found_in_input > 1 {
            self.sort_mistakes(found_in_input);
        }
        std::mem::take(&mut self.mistakes).into_result()
    }

    /// The mistakes in the input alone, for a program that will not use the values.
    #[cfg(feature = "cli")]
    pub(crate) fn abandon(mut self) -> Result<(), Error> {
        self.sort_mistakes(self.mistakes.count());
        self.mistakes.into_result()
    }

    #[cold]
    fn sort_mistakes(&mut self, count: usize) {
        let kept = &mut self.mistakes.kept;
        let count = count.min(kept.len());
        sort::by_key(&mut kept[..count], |mistake| (mistake.origin().layer(), mistake.position));
    }
}

#[inline(never)]
fn check_leading_zero(site: &Site, text: &[u8]) -> Result<(), ValueError> {
    match (site.value_type.kind(), site.value_type.container()) {
        (ValueKind::Integer, Container::Map) => {
            search::split_once(text, b'=').map_or(Ok(()), |(_, value)| refuse_leading_zero(value))
        }
        (ValueKind::Integer, _) => refuse_leading_zero(text),
        _ => Ok(()),
    }
}
