//! What the engine remembers of a struct besides its values.

use std::sync::Arc;

use crate::schema::Schema;
use crate::settings::{Location, Settings};
use crate::table::fields::Fields;

pub(crate) type MakeDefaults = dyn Fn() -> Box<dyn Fields> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Decisions {
    /// By option id.
    causes: Vec<Cause>,
    /// How many of the settings have been applied.
    pub(super) applied: usize,
    /// The index of each override among the settings.
    pub(super) overrides: Vec<usize>,
    pub(super) is_unlocked: bool,
    /// The experimental and deprecated options that were set, each with where that first happened.
    pub(super) unstable: Vec<(u32, Location)>,
    /// Makes the defaults, if some were given at run time.
    pub(super) run_time_defaults: Option<Arc<MakeDefaults>>,
}

/// What gave an option its value: nothing, a rule or a setting. It has four bytes, because every option has one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cause(i32);

impl Cause {
    pub(super) const DEFAULT: Self = Self(0);

    /// The limits on settings and on declarations keep both kinds of index far below 2^31.
    pub(super) fn setting(index: usize) -> Self {
        Self(index as i32 + 1)
    }

    pub(super) fn rule(index: usize) -> Self {
        Self(!(index as i32))
    }

    pub(super) fn is_setting(self) -> bool {
        self.0 > 0
    }

    pub(super) fn as_setting(self) -> Option<usize> {
        usize::try_from(self.0 - 1).ok()
    }

    pub(super) fn as_rule(self) -> Option<usize> {
        usize::try_from(!self.0).ok()
    }
}

impl Decisions {
    /// For a struct in which every option has its default.
    pub(crate) fn new(schema: &Schema) -> Self {
        Self {
            causes: vec![Cause::DEFAULT; schema.table().total() as usize],
            applied: 0,
            overrides: Vec::new(),
            is_unlocked: false,
            unstable: Vec::new(),
            run_time_defaults: None,
        }
    }

    pub(crate) fn with_defaults(self, run_time_defaults: Option<Arc<MakeDefaults>>) -> Self {
        Self { run_time_defaults, ..self }
    }

    /// A struct of the defaults, with those given at run time.
    pub(crate) fn defaults(&self, schema: &Schema) -> Box<dyn Fields> {
        self.run_time_defaults.as_ref().map_or_else(|| schema.defaults(), |make| make())
    }

    pub(super) fn cause(&self, id: u32) -> Cause {
        self.causes[id as usize]
    }

    /// Returns the cause that it replaces.
    pub(super) fn decide(&mut self, id: u32, cause: Cause) -> Cause {
        std::mem::replace(&mut self.causes[id as usize], cause)
    }

    pub(crate) fn was_set(&self, id: u32) -> bool {
        self.cause(id).is_setting()
    }

    /// Where an option's value came from.
    pub(crate) fn location(&self, settings: &Settings, id: u32) -> Location {
        match (self.cause(id).as_setting(), self.cause(id).as_rule()) {
            (Some(index), _) => settings.get(index).location,
            (_, Some(rule)) => Location::Rule(rule as u32),
            (None, None) => Location::Default,
        }
    }

    /// The index of each override among the settings, in order.
    pub(crate) fn overrides(&self) -> &[usize] {
        &self.overrides
    }

    pub(crate) fn is_unlocked(&self) -> bool {
        self.is_unlocked
    }
}
