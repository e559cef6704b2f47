//! Statistics and events.

mod event_descriptors;
