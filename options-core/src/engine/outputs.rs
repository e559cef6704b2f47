//! Keeping an output from destroying another file of the same run.

use std::path::{Path, PathBuf};

use super::Engine;
use crate::paths::{Identity, identity_of_input, identity_of_output};
use crate::settings::{Faults, Problem};
use crate::sort::sort_by_key;
use crate::table::OptionRef;
use crate::text::os_str;
use crate::value::Value;

impl Engine<'_> {
    pub(super) fn check_outputs(&mut self) {
        let (plan, mut written) = (self.plan, Vec::<(Identity, &OptionRef, PathBuf)>::new());
        for option in &plan.outputs {
            let (owner, row) = self.fields.owner_of(self.table, option.id());
            let paths = owner.__output(row).map_or_else(|| self.paths(option), |path| vec![path]);
            written.extend(paths.into_iter().filter_map(|path| Some((identity_of_output(&path)?, option, path))));
        }
        if written.is_empty() {
            return;
        }
        sort_by_key(&mut written, |(identity, ..)| identity.clone());
        let writer_of = |path: &Path| {
            let identity = identity_of_input(path)?;
            written.binary_search_by(|(other, ..)| other.cmp(&identity)).ok().map(|index| &written[index])
        };
        let twice = written.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| (&pair[1], Some(pair[0].1)));
        let inputs = plan.positionals.iter().filter(|option| !option.attributes.is_output);
        let inputs = inputs.flat_map(|input| self.paths(input).into_iter().map(move |path| (path, input)));
        let over_inputs = inputs.filter_map(|(path, input)| Some((writer_of(&path)?, Some(input))));
        let over_options = self.settings.files().filter_map(|path| Some((writer_of(path)?, None)));
        for ((_, option, path), other) in twice.chain(over_inputs).chain(over_options).collect::<Vec<_>>() {
            let (path, other) = (
                path.as_os_str().as_encoded_bytes().into(),
                other.map(|other| self.cite(&self.schema.root().store_of(other))),
            );
            self.report(Problem::SameFile { output: option.id(), path, other }, option, Faults::LAST);
        }
    }

    /// The paths that an option holds. Those of a variant are entries of its list.
    fn paths(&self, option: &OptionRef) -> Vec<PathBuf> {
        let (owner, row) = self.schema.root().owner_of(option.id());
        let path = |item: &Value<'_>| match item {
            Value::Entry(name, value) => {
                os_str(&value.spelling()).filter(|_| name == owner.table.name(row)).map(PathBuf::from)
            }
            Value::None => None,
            _ => os_str(&item.spelling()).map(PathBuf::from),
        };
        match self.value(&self.schema.root().store_of(option)) {
            Value::List(items) => items.iter().filter_map(path).collect(),
            single => path(&single).into_iter().collect(),
        }
    }
}
