//! The library behind `options-tool`.
//!
//! - [`import`] turns ArkCompiler's YAML option files into Rust, from a build script or any other program.
//! - [`pipeline`] checks LLVM pass pipelines.

#![forbid(unsafe_code)]

pub mod import;
pub mod pipeline;
