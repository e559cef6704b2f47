//! `#[derive(Statistics)]` and `#[derive(Events)]`.
//!
//! Both emit their impl after a mistake too, so that uses of the enum add no errors of their own.

mod events;
mod statistics;
mod variants;

pub(crate) use self::events::expand as expand_events;
pub(crate) use self::statistics::expand as expand_statistics;
