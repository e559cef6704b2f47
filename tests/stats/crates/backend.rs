//! Derives with the prelude gone, its names taken, and lints forbidden.

#![no_implicit_prelude]
#![forbid(warnings, missing_docs, unused_qualifications, unused_lifetimes)]

macro_rules! shadow {
    ($($name:ident)*) => { $(#[doc(hidden)] pub struct $name {})* };
}

shadow!(Option Some None Result Ok Err String Vec Default Fn Sized Table Includes Value);

/// Counters.
#[derive(::renamed::stats::Statistics)]
#[statistics(crate = ::renamed, continues = ::middle::Middle)]
pub enum Backend {
    /// Spills
    Spills,
}

/// Events.
#[derive(::renamed::stats::Events)]
#[events(crate = ::renamed)]
pub enum Event<'a> {
    /// A spill.
    Spill {
        /// What was spilled.
        register: &'a str,
    },
    /// A variant with the name of the trait's own type.
    Static,
}

/// No events yet.
#[derive(::renamed::stats::Events)]
#[events(crate = ::renamed)]
pub enum Nothing {}
