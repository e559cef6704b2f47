//! The library behind `options-tool`.
//!
//! - [`diff`] compares two versions of a program's options.
//! - [`import`] turns ArkCompiler's YAML option files into Rust, from a build script or any other program.
//! - [`pipeline`] checks LLVM pass pipelines.
//!
//! Every error and note is a [`Diagnostic`].

#![forbid(unsafe_code)]

mod diagnostic;
pub mod diff;
mod file;
pub mod import;
pub mod pipeline;

pub use self::diagnostic::Diagnostic;
