//! The adapters for clap and serde.

mod embedded;
mod sample;
mod snapshots;
mod value_types;
