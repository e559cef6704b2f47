//! The library behind `options-tool`.

#![forbid(unsafe_code)]

pub mod pipeline;
