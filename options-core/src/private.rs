//! What generated code and `options-tool` use. It is no public API: their versions are pinned so that it can change freely.

pub use std::borrow::Cow;
pub use std::default::Default;
pub use std::option::Option::{self, None, Some};
pub use std::path::PathBuf;
pub use std::result::Result::{self, Ok};
pub use std::string::String;

pub use crate::compiler_options::{CompilerOptions, defaults_with_rules};
pub use crate::compound::SubOptions;
pub use crate::linking::{SchemaByType, link, schema};
pub use crate::name::suggest;
pub use crate::ordered::{OrderedList, OrderedOptions, Unit, boxed_list, entry_type, entry_value, parse_entry};
#[cfg(feature = "passes")]
pub use crate::passes::__private as passes;
pub use crate::schema::{Schema, Shared};
#[cfg(feature = "stats")]
pub use crate::stats::__private as stats;
pub use crate::syntax::{Quoting, Syntax};
pub use crate::table::fields::{Declared, Fields, boxed_defaults, unreachable, verdict};
pub use crate::table::{Attributes, Group, Inherited, Program, Role, Rule, Table, Test, Uses, check, number_groups};
#[cfg(feature = "__decode")]
pub use crate::text::decode;
pub use crate::text::{Escaped, clipped_to};
pub use crate::value::choice::{Choices, choice, choice_type, choice_value, parse_choice};
pub use crate::value::limits::{Constant, Limits, range};
pub use crate::value::literal::{FromItems, FromText, assign};
pub use crate::value::number::{cast, float, integer};
pub use crate::value::slot::{Slot, Target};
pub use crate::value::{OptionValue, Value, ValueError, ValueType, parse_within};
