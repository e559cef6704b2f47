//! Help, reports and exports. Each is written from the public [`Schema`](crate::Schema) alone.

#[cfg(feature = "cli")]
mod help;
#[cfg(feature = "json")]
pub(crate) mod json;
#[cfg(feature = "cli")]
mod values;

#[cfg(feature = "cli")]
pub use self::help::Help;
#[cfg(feature = "json")]
pub use self::json::{descriptors_json, values_json};
#[cfg(feature = "cli")]
pub use self::values::Values;
