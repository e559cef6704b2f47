//! Where a setting was written: an [`Origin`] that needs no allocation.

use std::path::Path;
use std::sync::Arc;

use super::Settings;
use crate::error::Excerpt;
use crate::origin::{Layer, Origin, Place};
use crate::schema::Schema;

/// Numbers of arguments and lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Default,
    /// The preset or `implies` at this place in the plan.
    Rule(u32),
    /// These bytes of one of the list's sources.
    Source {
        source: u32,
        line: u32,
        start: u32,
        /// No excerpt shows as much as this can hold.
        length: u16,
    },
    /// One of the `name=value` items that another parser collected.
    Item(u32),
    Argument(u32),
    /// An argument that another parser found, and did not say where.
    #[cfg_attr(not(feature = "clap"), allow(dead_code))]
    UnnumberedArgument,
    /// An argument of `with`.
    CodeArgument(u32),
    Code,
    /// The override with this number.
    Override(u32),
}

/// A variable or a file that settings were read from.
#[derive(Clone)]
pub(crate) enum Source {
    Variable {
        name: Arc<str>,
        holds_arguments: bool,
    },
    /// A TOML file, which is the layer `File`, or a response file, which has the layer of whatever named it.
    File {
        path: Arc<Path>,
        text: Arc<str>,
        layer: Layer,
    },
}

impl Settings {
    /// Returns its number.
    pub(crate) fn add_source(&mut self, source: Source) -> u32 {
        self.sources.push(source);
        self.sources.len() as u32 - 1
    }

    /// An empty list, in which this one's locations in variables and files mean the same.
    pub(crate) fn with_only_sources(&self) -> Self {
        Self { sources: self.sources.clone(), ..Self::default() }
    }

    /// The TOML and response files that were read.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources
            .iter()
            .filter_map(|source| if let Source::File { path, .. } = source { Some(&**path) } else { None })
    }

    pub(crate) fn layer(&self, location: Location) -> Layer {
        match location {
            Location::Default => Layer::Default,
            Location::Rule(_) => Layer::Implied,
            Location::Source { source, .. } => match self.sources[source as usize] {
                Source::Variable { .. } => Layer::Environment,
                Source::File { layer, .. } => layer,
            },
            Location::Item(_) | Location::Argument(_) | Location::UnnumberedArgument => Layer::CommandLine,
            Location::CodeArgument(_) | Location::Code | Location::Override(_) => Layer::Code,
        }
    }

    pub(crate) fn origin(&self, schema: &Schema, location: Location) -> Origin {
        let place = match location {
            Location::Default | Location::UnnumberedArgument | Location::Code => None,
            Location::Rule(rule) => Some(Place::Rule(schema.condition_of(rule as usize))),
            Location::Source { source, line, .. } => Some(match &self.sources[source as usize] {
                Source::Variable { name, .. } => Place::Variable(name.clone()),
                Source::File { path, .. } => Place::Line(path.clone(), line as usize),
            }),
            Location::Item(number) | Location::Argument(number) | Location::CodeArgument(number) => {
                Some(Place::Argument(number as usize))
            }
            Location::Override(number) => {
                Some(Place::Override(self.overrides[number as usize].filter.to_string().into()))
            }
        };
        Origin::new(self.layer(location), place)
    }

    pub(crate) fn excerpt(&self, location: Location) -> Option<Excerpt> {
        match location {
            Location::Source { source, start, length, .. } => match &self.sources[source as usize] {
                // The guard keeps the code for excerpts out of a program that cannot read files.
                Source::File { text, .. } if cfg!(feature = "files") => {
                    Some(Excerpt::new(text, start as usize..start as usize + usize::from(length)))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether both are in one TOML file, or both are single variables, so that neither comes first.
    pub(crate) fn are_unordered(&self, one: Location, other: Location) -> bool {
        let (Location::Source { source: a, .. }, Location::Source { source: b, .. }) = (one, other) else {
            return false;
        };
        let are_variables = [one, other].map(|location| self.layer(location)) == [Layer::Environment; 2];
        !self.is_argument(one) && !self.is_argument(other) && (a == b || are_variables)
    }

    /// Whether names are written there with their dashes.
    pub(crate) fn is_argument(&self, location: Location) -> bool {
        match location {
            Location::Argument(_) | Location::UnnumberedArgument | Location::CodeArgument(_) => true,
            Location::Source { source, .. } => match self.sources[source as usize] {
                Source::Variable { holds_arguments, .. } => holds_arguments,
                Source::File { layer, .. } => layer != Layer::File,
            },
            Location::Default | Location::Rule(_) | Location::Item(_) | Location::Code | Location::Override(_) => false,
        }
    }
}
