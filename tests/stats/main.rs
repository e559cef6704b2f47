//! Statistics and events.

mod chain;
mod counters;
mod declarations;
mod event_descriptors;
mod event_faults;
mod event_formats;
mod files;
mod options;
mod reports;
mod support;
