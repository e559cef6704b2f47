//! What the engine remembers of a struct besides its values.

use std::sync::Arc;

use super::edits::Edits;
use super::unstable::Unstable;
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
    /// The index at which the settings of the latest parse or change start.
    pub(super) latest_layer: usize,
    /// The index of each override among the settings.
    pub(super) overrides: Vec<usize>,
    pub(super) edits: Vec<Edits>,
    /// Whether any rule has given a value since they were last withdrawn.
    pub(super) has_implied: bool,
    pub(super) is_unlocked: bool,
    pub(super) unstable: Vec<Unstable>,
    /// Makes the defaults, if some were given at run time.
    pub(super) run_time_defaults: Option<Arc<MakeDefaults>>,
}

/// How much say the rules have in an option's value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    /// It has what the rules give it, or else its default.
    Open,
    /// A set that is open, and then has these flags added and removed. Each bit is the place of a choice.
    Edited { added: u64, removed: u64 },
    /// It has its default, whatever the rules say.
    KeptDefault,
    /// It has its value, whatever the rules say.
    Fixed,
}

/// What gave an option its value: nothing, a rule or a setting. It has four bytes, because every option has one.
///
/// The limits on settings and on declarations keep both kinds of index far below the two marks.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cause(u32);

impl Cause {
    pub(super) const DEFAULT: Self = Self(0);
    const SETTING: u32 = 1 << 31;
    const KEPT: u32 = 1 << 30;

    pub(super) fn setting(index: usize) -> Self {
        Self(index as u32 | Self::SETTING)
    }

    pub(super) fn rule(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    /// The same default or rule, whose value now stays whatever the rules say.
    pub(super) fn kept(self) -> Self {
        Self(self.0 | Self::KEPT)
    }

    pub(super) fn is_setting(self) -> bool {
        self.0 & Self::SETTING != 0
    }

    pub(super) fn is_open(self) -> bool {
        self.0 < Self::KEPT
    }

    pub(super) fn is_default(self) -> bool {
        self.0 & !Self::KEPT == 0
    }

    /// Whether the next item of a collection is added to those that it has.
    pub(super) fn is_fixed(self) -> bool {
        self.0 > Self::KEPT
    }

    pub(super) fn as_setting(self) -> Option<usize> {
        self.is_setting().then_some((self.0 & !Self::SETTING) as usize)
    }

    pub(super) fn as_rule(self) -> Option<usize> {
        ((self.0 & !Self::KEPT) as usize).checked_sub(1).filter(|_| !self.is_setting())
    }
}

impl Decisions {
    /// For a struct in which every option has its default.
    pub(crate) fn new(schema: &Schema) -> Self {
        Self::in_memory(Vec::new(), schema)
    }

    /// Starts again as [`new`](Self::new) does, in the same memory.
    #[cfg(feature = "passes")]
    pub(crate) fn reset(&mut self, schema: &Schema) {
        *self = Self::in_memory(std::mem::take(&mut self.causes), schema);
    }

    fn in_memory(mut causes: Vec<Cause>, schema: &Schema) -> Self {
        causes.clear();
        causes.resize(schema.table().total() as usize, Cause::DEFAULT);
        Self {
            causes,
            applied: 0,
            latest_layer: 0,
            overrides: Vec::new(),
            edits: Vec::new(),
            has_implied: false,
            is_unlocked: false,
            unstable: Vec::new(),
            run_time_defaults: None,
        }
    }

    pub(crate) fn with_defaults(self, run_time_defaults: Option<Arc<MakeDefaults>>) -> Self {
        Self { run_time_defaults, ..self }
    }

    pub(crate) fn with_defaults_of(self, other: &Self) -> Self {
        self.with_defaults(other.run_time_defaults.clone())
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

    pub(super) fn edits_of(&self, id: u32) -> Option<&Edits> {
        self.edits.iter().find(|edits| edits.option == id)
    }

    /// The default or rule behind an option that the rules can change. In an edited set, that is below the edits.
    pub(super) fn open_cause(&self, id: u32) -> Option<Cause> {
        Some(self.cause(id)).filter(|cause| cause.is_open()).or_else(|| Some(self.edits_of(id)?.base))
    }

    /// Replaces the [`open_cause`](Self::open_cause). Returns the edits that lie on top of it.
    pub(super) fn decide_open(&mut self, id: u32, cause: Cause) -> Option<Edits> {
        let own = &mut self.causes[id as usize];
        let edits = if own.is_open() { None } else { self.edits.iter_mut().find(|edits| edits.option == id) };
        let Some(edits) = edits else {
            *own = cause;
            return None;
        };
        edits.base = cause;
        Some(*edits)
    }

    pub(crate) fn standing(&self, id: u32) -> Standing {
        match self.cause(id) {
            cause if cause.is_open() => Standing::Open,
            cause if cause.is_default() => Standing::KeptDefault,
            _ => self
                .edits_of(id)
                .map_or(Standing::Fixed, |&Edits { added, removed, .. }| Standing::Edited { added, removed }),
        }
    }

    /// Whether a rule that may stop holding hides the option's default.
    pub(crate) fn is_implied(&self, id: u32) -> bool {
        self.open_cause(id).is_some_and(|cause| !cause.is_default())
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
