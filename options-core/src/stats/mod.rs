//! Optimization statistics and typed events.
//!
//! Both are declared once, as an enum, and belong to a value that the compiler passes around.
//! Switched off, each costs one branch.
//!
//! | | Declare | Switch on | Collect | Write |
//! |---|---|---|---|---|
//! | How often | [`Statistics`] | [`StatisticsOptions`] | [`Counters`] | [`Report`] |
//! | What happened | [`Events`] | [`EventOptions`] | [`EventLog`] | [`EventFormat`] |
//!
//! ```
//! use options_core::CompilerOptions;
//! use options_core::stats::{Statistics, StatisticsOptions};
//!
//! #[derive(Statistics)]
//! enum Gvn {
//!     /// Loads deleted
//!     Loads,
//! }
//!
//! let options = StatisticsOptions::from_args(["--statistics"])?;
//! let mut counters = options.counters::<Gvn>();
//! counters.increment(Gvn::Loads);
//! assert_eq!(counters.report().rows().to_string(), "1 gvn - Loads deleted\n");
//! # Ok::<(), options_core::Error>(())
//! ```

// The two halves share the first two modules and nothing else.

mod cells;
mod json;

mod counters;
mod events;

pub use options_derive::{Events, Statistics};

pub use self::counters::collector::Counters;
pub use self::counters::descriptor::{Includes, StatisticDescriptor, Statistics};
pub use self::counters::ledger::Count;
pub use self::counters::options::{StatisticsFlag, StatisticsOptions};
pub use self::counters::report::Report;
pub use self::counters::rows::Rows;
pub use self::events::descriptor::{EventDescriptor, Events, FieldDescriptor};
pub use self::events::field::EventField;
pub use self::events::format::EventFormat;
pub use self::events::log::EventLog;
pub use self::events::options::{EventName, EventOptions};

/// What generated code uses.
#[doc(hidden)]
pub mod __private {
    pub use super::counters::clashes::check_keys;
    pub use super::counters::descriptor::{CounterTable, Reaches, Statistics, count, counter};
    pub use super::events::descriptor::{EventDescriptor, Events, Visitor, event, field};
    pub use super::events::field::EventField;
    pub use crate::value::Choice;
}
