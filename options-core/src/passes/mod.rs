//! A registry of passes, LLVM's pipeline language, and a driver that runs pipelines.
//!
//! An enum that derives [`PassRegistry`](macro@PassRegistry) declares the passes. A [`Pipeline`] of
//! them is read from text, can be the type of an option, and is run by a [`Driver`].
//!
//! ```
//! use options_core::CompilerOptions;
//! use options_core::passes::{PassRegistry, Pipeline};
//!
//! #[derive(PassRegistry)]
//! enum Pass {
//!     /// Removes unused globals.
//!     #[pass(level = "module")]
//!     Globalopt,
//!     /// Unrolls loops.
//!     #[pass(level = "function")]
//!     Unroll(Unroll),
//! }
//!
//! #[derive(CompilerOptions)]
//! struct Unroll {
//!     /// Copies of the body.
//!     #[option(default = 4, range = 1..=64)]
//!     factor: u32,
//! }
//!
//! #[derive(CompilerOptions)]
//! struct Options {
//!     /// The passes to run.
//!     passes: Pipeline<Pass>,
//! }
//!
//! let options = Options::from_args(["--passes=globalopt,unroll"])?;
//! assert_eq!(options.passes.to_string(), "globalopt,function(unroll<factor=4>)");
//! # Ok::<(), options_core::Error>(())
//! ```

// Each group of modules uses only itself and the groups above it.

mod descriptor;
mod language;
mod limits;
mod llvm;
mod names;
mod scanner;
mod tree;

mod index;
mod parameters;
mod registry;

mod diagnose;
mod expansion;
mod parse;

mod alias_analyses;
mod element;
mod help;
mod pipeline;

mod driver;
#[cfg(feature = "reduce")]
mod reduce;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

/// Turns an enum into a registry: each variant is a pass, an alias or an analysis.
///
/// A variant's doc comment is its help. Its one field, if it has one, is a
/// [`CompilerOptions`](crate::CompilerOptions) struct of its parameters.
///
/// | `#[passes(...)]` on the enum | Meaning |
/// |---|---|
/// | `levels("module", "function")` | levels of your own, each inside the one before |
/// | `language = EXPR` | any [`Language`]. Without this or `levels`, [`Language::LLVM`] |
/// | `level = "function"` | the level of the variants that give none |
/// | `rename_all = "snake_case"` | how variants' names become passes'; the default is `kebab-case` |
/// | `crate = path` | a renamed dependency |
///
/// | `#[pass(...)]` on a variant | Meaning |
/// |---|---|
/// | `level = "loop"` | what it runs on |
/// | `name = "print<loops>"`, `help = "text"` | its spelling and text |
/// | `needs = "loop-mssa"` | the container that it must be in |
/// | `required` | `--opt-bisect-limit` neither counts nor skips it, and `--disable-pass` cannot name it |
/// | `alias = "a,b"` | it stands for this pipeline |
/// | `alias` | it stands for what [`Pipeline::expand`] is told |
/// | `analysis` | it is written `require<name>` or `invalidate<name>` |
/// | `alias_analysis` | an analysis that can also be in [`AliasAnalyses`]; with `default`, in their list `default` |
pub use options_derive::PassRegistry;

pub use self::alias_analyses::AliasAnalyses;
pub use self::descriptor::{PassDescriptor, PassKind};
pub use self::driver::{Compiler, Driver, DriverOptions, PassTime, PassTimes, PrintChanged};
pub use self::element::{Element, Elements};
pub use self::language::{Container, Language, Level};
pub use self::pipeline::Pipeline;
pub use self::registry::{PassProvider, PassRegistry, Passes};
pub use self::tree::ElementKind;
