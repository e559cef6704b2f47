//! `Serialize` and `Deserialize`. Nothing here needs a format that describes itself.

mod snapshot;
mod text;
mod values;
