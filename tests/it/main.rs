//! The library as its users see it, in one binary so that it links once.

mod arguments;
mod changes;
#[cfg(unix)]
mod completions;
mod costs;
mod declarations;
mod descriptors;
mod errors;
mod files;
mod files_as_written;
mod filters;
mod fingerprint;
mod fixtures;
mod functions;
mod giving_way;
mod help;
mod hygiene;
mod layers;
mod model;
mod model_of_collections;
mod outputs;
mod pages;
mod plug_ins;
mod printed;
mod promises;
mod reducing;
mod registry;
mod replay;
mod rules;
mod settings;
mod support;
mod syntaxes;
mod tinyc;
mod values;
