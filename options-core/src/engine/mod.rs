//! From settings to checked values. It knows the rules, and nothing of how a setting was spelled.

mod checks;
mod decisions;
mod edits;
mod features;
mod outputs;
mod overrides;
mod rules;
mod unstable;
mod whole_program;

use self::decisions::Cause;
pub(crate) use self::decisions::{Decisions, MakeDefaults, Standing};
pub(crate) use self::features::settle_defaults;
use crate::schema::Schema;
use crate::schema::built_in::{Access, BuiltIn};
use crate::schema::plan::Plan;
use crate::settings::{Faults, Location, Operation, Problem, Settings, Target};
use crate::table::fields::Fields;
use crate::table::{Inherited, LINKED, OptionRef, Table, Uses};
use crate::value::flag_set::split_sign;
use crate::value::slot::Slot;
use crate::value::{Container, Value, ValueError};

/// Brings a struct up to date with a list of settings: applies those that are new to it, then the rules, then the checks.
///
/// A first parse and a later change are the same call. The first starts from a struct of defaults and no decisions.
/// With [`Access::Function`], the new settings are for one function.
pub(crate) fn resolve(
    schema: &Schema,
    fields: &mut dyn Fields,
    settings: &Settings,
    decisions: &mut Decisions,
    faults: &mut Faults,
    access: Access,
) {
    let mut engine = Engine::new(schema, fields, settings, decisions, faults);
    if !engine.faults.is_past_a_limit() {
        match engine.optional.apply_for_function {
            Some(apply) if access == Access::Function => apply(&mut engine),
            _ => engine.apply_new_settings(),
        }
        engine.finish();
    }
}

/// Stores what the settings say in a struct of defaults, with no rules and no final checks.
pub(crate) fn apply(schema: &Schema, fields: &mut dyn Fields, settings: &Settings, faults: &mut Faults) -> Decisions {
    let mut decisions = Decisions::new(schema);
    Engine::new(schema, fields, settings, &mut decisions, faults).apply_new_settings();
    decisions
}

/// Applies the rules to a struct of defaults, with no checks.
pub(crate) fn imply(schema: &Schema, fields: &mut dyn Fields) {
    let (settings, decisions, faults) = (&Settings::default(), &mut Decisions::new(schema), &mut Faults::default());
    Engine::new(schema, fields, settings, decisions, faults).imply();
}

/// The steps that only some programs need.
pub(crate) struct Optional {
    imply: Step,
    withdraw_implied: Step,
    check_constraints: Option<fn(&mut Engine<'_>, bool)>,
    apply_for_function: Step,
    note_edit: StepForItem,
    set_followers: StepForSetting,
    redo_features: Step,
    append: StepForSetting,
    warn_of_idle_sub_options: Step,
    try_overrides: Option<fn(&mut Engine<'_>, bool)>,
    check_outputs: Step,
}

type Step = Option<fn(&mut Engine<'_>)>;
type StepForItem = Option<fn(&mut Engine<'_>, &OptionRef, &[u8], Cause)>;
type StepForSetting = Option<fn(&mut Engine<'_>, &OptionRef, usize)>;

impl Optional {
    pub(crate) const fn of(uses: Uses) -> Self {
        Self {
            imply: uses.link(Uses::RULES, |engine| engine.imply()),
            withdraw_implied: uses.link(Uses::RULES, |engine| engine.withdraw_implied()),
            check_constraints: uses.link(Uses::RULES, |engine, is_sound| engine.check_constraints(is_sound)),
            apply_for_function: uses.link(Uses::RULES, |engine| engine.apply_for_function()),
            note_edit: uses.link(Uses::RULES, |engine, set, text, previous| engine.note_edit(set, text, previous)),
            set_followers: uses.link(Uses::FEATURES, |engine, feature, index| engine.set_followers(feature, index)),
            redo_features: uses.link(Uses::FEATURES, |engine| engine.redo_features()),
            append: uses.link(Uses::FORMS, |engine, variant, index| engine.append(variant, index)),
            warn_of_idle_sub_options: uses.link(Uses::FORMS, |engine| engine.warn_of_idle_sub_options()),
            try_overrides: uses.link(Uses::OVERRIDES, |engine, is_sound| engine.try_overrides(is_sound)),
            check_outputs: uses.link(Uses::OUTPUTS, |engine| engine.check_outputs()),
        }
    }
}

struct Engine<'a> {
    optional: &'static Optional,
    schema: &'a Schema,
    table: &'a Table,
    plan: &'a Plan,
    fields: &'a mut dyn Fields,
    settings: &'a Settings,
    decisions: &'a mut Decisions,
    faults: &'a mut Faults,
}

impl<'a> Engine<'a> {
    fn new(
        schema: &'a Schema,
        fields: &'a mut dyn Fields,
        settings: &'a Settings,
        decisions: &'a mut Decisions,
        faults: &'a mut Faults,
    ) -> Self {
        let (optional, table, plan) = (schema.linked(), schema.table(), schema.plan());
        Self { optional, schema, table, plan, fields, settings, decisions, faults }
    }

    fn run(&mut self, step: Step) {
        if let Some(step) = step {
            step(self);
        }
    }

    fn apply_new_settings(&mut self) {
        let (settings, features, mut is_feature_unset) = (self.settings, &self.plan.features, false);
        self.run(self.optional.withdraw_implied);
        self.decisions.latest_layer = std::mem::replace(&mut self.decisions.applied, settings.len());
        for (index, setting) in settings.outermost(self.decisions.latest_layer) {
            match &setting.target {
                Target::Option(variant) if variant.is(Inherited::VARIANT) => {
                    self.optional.append.expect(LINKED)(self, variant, index)
                }
                Target::Option(option) if setting.is_superseded => self.note_if_unstable(option, index),
                Target::Option(option) => {
                    self.set(option, index);
                    match features.contains(option) {
                        true if setting.operation.takes_back() => is_feature_unset = true,
                        true => self.optional.set_followers.expect(LINKED)(self, option, index),
                        false => {}
                    }
                }
                Target::BuiltIn(BuiltIn::Override) if setting.operation.takes_back() => {
                    self.decisions.overrides.clear()
                }
                Target::BuiltIn(BuiltIn::Override) => self.add_override(index),
                Target::BuiltIn(_) => self.decisions.is_unlocked = setting.operation == Operation::Bare,
            }
        }
        if is_feature_unset {
            self.run(self.optional.redo_features);
        }
    }

    fn finish(&mut self) {
        let is_sound = self.apply_rules_and_check();
        self.run(self.optional.check_outputs);
        self.run(self.optional.warn_of_idle_sub_options);
        if !self.decisions.overrides.is_empty() {
            self.optional.try_overrides.expect(LINKED)(self, is_sound);
        }
    }

    /// Applies the setting at this index to its option.
    #[inline(always)]
    fn set(&mut self, option: &OptionRef, index: usize) {
        let setting = self.settings.get(index);
        let value_type = option.value_type();
        let previous = self.decisions.decide(option.id(), Cause::setting(index));
        self.note_if_unstable(option, index);
        let stored = match setting.operation {
            Operation::Value => {
                let text = self.settings.text(setting);
                if value_type.is_collection() {
                    self.make_way_for_item(option, text, previous, index);
                }
                self.slot(option).add(text, option.limits())
            }
            Operation::Bare if option.attributes.is_count => return self.count(option, index),
            Operation::Bare if option.attributes.bare.is_none() => self.slot(option).switch(true),
            Operation::Negate if value_type.is_switch() => self.slot(option).switch(false),
            Operation::Bare => return self.set_bare(option, previous, index),
            Operation::Negate | Operation::Clear | Operation::Unset | Operation::KeepDefault => {
                return self.reset(option, setting.operation, previous);
            }
        };
        match stored {
            Ok(()) if option.attributes.is_validated || value_type.may_warn => self.inspect(option, index),
            Ok(()) => {}
            Err(error) => self.refuse(option, index, error),
        }
    }

    #[cold]
    fn refuse(&mut self, option: &OptionRef, index: usize, error: ValueError) {
        let text = self.settings.text(self.settings.get(index)).into();
        self.report_at(Problem::InvalidValue { option: option.id(), text, error }, index, index);
    }

    /// Adds the entry of the setting at this index to its variant's list.
    fn append(&mut self, variant: &OptionRef, index: usize) {
        let (list, setting) = (self.schema.root().store_of(variant), self.settings.get(index));
        let previous = self.decisions.decide(list.id(), Cause::setting(index));
        if !self.keeps_items(&list, previous, index) {
            self.slot(&list).clear();
        }
        self.note_if_unstable(variant, index);
        self.note_if_unstable_choice(variant, index);
        let entries = self.fields.owner_of_mut(self.table, variant.id());
        let text = match (setting.operation, variant.attributes.bare) {
            (Operation::Bare, Some(assignment)) => return entries.__assign(assignment),
            (Operation::Bare, None) => &b"true"[..],
            (Operation::Negate, _) => b"false",
            _ => self.settings.text(setting),
        };
        if let Err(error) = entries.__append(variant.slot_index(), text, variant.limits()) {
            self.refuse(variant, index, error);
        }
    }

    #[inline(never)]
    fn count(&mut self, option: &OptionRef, index: usize) {
        let before = if let Value::Number(number) = self.value(option) { number.as_i128() } else { Some(0) };
        // Going through text gives it the checks of any other value. No type holds the text of infinity.
        let text = before.and_then(|count| count.checked_add(1)).map_or("inf".to_owned(), |count| count.to_string());
        match self.slot(option).add(text.as_bytes(), option.limits()) {
            Ok(()) => self.inspect(option, index),
            Err(error) => {
                self.report(Problem::InvalidValue { option: option.id(), text: text.into(), error }, option, index)
            }
        }
    }

    /// The first item replaces the default, unless it edits a set.
    #[inline(never)]
    fn make_way_for_item(&mut self, option: &OptionRef, text: &[u8], previous: Cause, index: usize) {
        let is_set = option.value_type().container() == Container::Set;
        if let Some(note_edit) = self.optional.note_edit.filter(|_| is_set) {
            note_edit(self, option, text, previous);
        }
        let is_edit = is_set && split_sign(text).0.is_some();
        if !is_edit && !self.keeps_items(option, previous, index) {
            self.forget_edits(option);
            self.slot(option).clear();
        }
    }

    /// Whether the setting at this index adds to the items that a collection has.
    fn keeps_items(&self, option: &OptionRef, previous: Cause, index: usize) -> bool {
        let layer = |index: usize| self.settings.layer(self.settings.get(index).location);
        let is_same_layer = |earlier: usize| earlier >= self.decisions.latest_layer && layer(earlier) == layer(index);
        if option.attributes.replaces { previous.as_setting().is_some_and(is_same_layer) } else { previous.is_fixed() }
    }

    #[inline(never)]
    fn set_bare(&mut self, option: &OptionRef, previous: Cause, index: usize) {
        if option.value_type().is_collection() && self.keeps_items(option, previous, index) {
            // Like any later setting of a collection, it appends. The limits are checked below.
            for item in self.schema.describe(option.id()).bare().iter().flat_map(|bare| bare.item_spellings()) {
                self.make_way_for_item(option, &item, previous, index);
                drop(self.slot(option).add(&item, None));
            }
        } else if let Some(assignment) = option.attributes.bare {
            self.forget_edits(option);
            self.fields.owner_of_mut(self.table, option.id()).__assign(assignment);
        }
        if self.is_within_limits(option, index) {
            self.inspect(option, index);
        }
    }

    /// For the operations after which nothing is left of earlier settings.
    #[inline(never)]
    fn reset(&mut self, option: &OptionRef, operation: Operation, previous: Cause) {
        self.forget_edits(option);
        match operation {
            Operation::Negate => self.slot(option).negate(),
            Operation::Clear => self.slot(option).clear(),
            _ => {
                if !previous.is_default() {
                    self.restore_default(option, &mut None);
                }
                let is_kept = operation == Operation::KeepDefault;
                self.decisions.decide(option.id(), if is_kept { Cause::DEFAULT.kept() } else { Cause::DEFAULT });
            }
        }
    }

    /// Validates a single value that has just been set, and passes on its warnings.
    #[inline(never)]
    fn inspect(&mut self, option: &OptionRef, index: usize) {
        if option.attributes.is_validated && !option.value_type().is_collection() {
            self.validate(option, index);
        }
        self.note_if_unstable_choice(option, index);
        for warning in self.slot(option).warnings().to_vec() {
            self.report(Problem::ValueWarning { option: option.id(), warning }, option, index);
        }
    }

    #[inline]
    fn slot(&mut self, option: &OptionRef) -> &mut dyn Slot {
        self.fields.slot_mut(self.table, option)
    }

    fn value(&self, option: &OptionRef) -> Value<'_> {
        self.fields.slot(self.table, option).value()
    }

    fn location(&self, option: &OptionRef) -> Location {
        self.decisions.location(self.settings, option.id())
    }

    /// Reports a problem where the option's value came from. `position` is that of a [`Fault`](crate::settings::Fault).
    #[cold]
    fn report(&mut self, problem: Problem, option: &OptionRef, position: usize) {
        let is_own =
            |&index: &usize| self.settings.get(index).target.option().is_some_and(|own| own.id() == option.id());
        match self.decisions.cause(option.id()).as_setting().filter(is_own) {
            Some(index) => self.report_at(problem, index, position),
            None => self.faults.add(problem, self.location(option), position),
        }
    }

    /// Reports a problem with the setting at this index.
    #[cold]
    fn report_at(&mut self, problem: Problem, index: usize, position: usize) {
        let setting = self.settings.get(index);
        self.faults.add_typed(problem, setting.location, position, self.settings.head(setting));
    }
}
