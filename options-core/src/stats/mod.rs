//! Optimization statistics and typed events.

mod events;

pub use options_derive::Events;

pub use self::events::descriptor::{EventDescriptor, Events, FieldDescriptor};
pub use self::events::field::EventField;

/// What generated code uses.
#[doc(hidden)]
pub mod __private {
    pub use super::events::descriptor::{EventDescriptor, Events, Visitor, event, field};
    pub use super::events::field::EventField;
    pub use crate::value::Choice;
}
