//! All that resolved options keep besides their struct, and the steps of a parse that fill it.

use crate::engine::{self, Decisions};
use crate::error::{Error, Mistake, MistakeKind};
use crate::grammar::read::Reader;
use crate::schema::Schema;
use crate::schema::built_in::Access;
use crate::settings::{Faults, Settings};
use crate::table::fields::Fields;
use crate::wording;

#[derive(Clone)]
pub(crate) struct Record {
    pub(crate) settings: Settings,
    pub(crate) decisions: Decisions,
    pub(crate) warnings: Vec<Mistake>,
}

impl Record {
    pub(crate) fn new(decisions: Decisions) -> Self {
        Self { settings: Settings::default(), decisions, warnings: Vec::new() }
    }

    /// Starts again for a struct of defaults, in the same memory. It must have read no file or variable.
    #[cfg(feature = "passes")]
    pub(crate) fn reset(&mut self, schema: &Schema) {
        self.settings.shrink_to([0; 3]);
        self.decisions.reset(schema);
        self.warnings.clear();
    }

    /// Reads a layer onto the settings, and resolves it.
    pub(crate) fn add_layer(
        &mut self,
        schema: &Schema,
        fields: &mut dyn Fields,
        access: Access,
        read: impl FnOnce(Reader<'_>),
    ) -> Result<(), Error> {
        let mut faults = Faults::default();
        self.settings.parsing_cost = 0;
        let mut reader = Reader::new(schema, access, &mut self.settings, &mut faults);
        let positionals = &schema.plan().positionals;
        if let Some(last) =
            positionals.iter().rposition(|option| self.decisions.was_set(schema.root().store_of(option).id()))
        {
            reader.skip_positionals(last + usize::from(!positionals[last].takes_many()));
        }
        read(reader);
        engine::resolve(schema, fields, &self.settings, &mut self.decisions, &mut faults, access);
        self.conclude(schema, faults)
    }

    /// Keeps the warnings, and gives the other faults as an error.
    pub(crate) fn conclude(&mut self, schema: &Schema, faults: Faults) -> Result<(), Error> {
        // These are about the final values, so each layer finds them anew.
        self.warnings.retain(|warning| warning.kind() != MistakeKind::NoEffect);
        self.warnings
            .extend(faults.warnings.iter().filter_map(|fault| wording::warning(schema, &self.settings, fault)));
        if faults.kept.is_empty() { Ok(()) } else { Err(wording::error(schema, &self.settings, faults)) }
    }

    /// The text of each override, as it was written.
    pub(crate) fn override_texts(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.decisions.overrides().iter().map(|&index| self.settings.text(self.settings.get(index)))
    }
}
