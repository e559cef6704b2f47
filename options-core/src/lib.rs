//! Option registries for compilers.
//!
//! One struct is the only declaration. [`#[derive(CompilerOptions)]`](macro@CompilerOptions) turns it
//! into a static table of [descriptors](OptionDescriptor), and one runtime reads that table to parse,
//! check, print and document. Reading an option is reading a field.
//!
//! ```
//! use options_core::{CompilerOptions, OptionValue};
//!
//! /// An optimizing compiler.
//! #[derive(CompilerOptions)]
//! #[options(preset(opt_level = 0 => licm = false))]
//! struct Options {
//!     /// Optimization level.
//!     #[option(short = 'O', default = 2, range = 0..=3)]
//!     opt_level: u8,
//!
//!     /// Hoist loop-invariant code.
//!     #[option(default = true)]
//!     licm: bool,
//!
//!     /// Target architecture.
//!     #[option(default = Arch::Arm64)]
//!     arch: Arch,
//! }
//!
//! #[derive(Debug, PartialEq, OptionValue)]
//! enum Arch {
//!     Arm64,
//!     #[option(name = "x86_64", alias = "amd64")]
//!     X86_64,
//! }
//!
//! // A program calls `Options::parse()`, which also reads the environment and knows `--help`.
//! let options = Options::from_args(["-O0", "--arch=amd64"])?;
//! assert_eq!((options.licm, &options.arch), (false, &Arch::X86_64));
//! # Ok::<(), options_core::Error>(())
//! ```
//!
//! The whole [manual] is here, beside the API. Its [tutorial](manual::tutorial) goes from one struct to presets,
//! a config file and a cache key.
//!
//! | To | Start at |
//! |---|---|
//! | move from clap, `llvm::cl` or a `match` | the [recipes](manual::recipes) |
//! | look up a key of the derives | [Attributes](manual::attributes) |
//! | declare options | the derives [`CompilerOptions`](macro@CompilerOptions) and [`OptionValue`](macro@OptionValue) |
//! | parse them | the trait [`CompilerOptions`](trait@CompilerOptions), [`Parser`], [`Registry`] |
//! | explain, change, replay and hash them | [`Resolved`] |
//! | write help or a reference | [`Schema`], [`render`] |
//!
//! # Features
//!
//! A feature adds API and built-in flags. It never changes how valid input is read.
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (default) | `parse()`, help and `--print-options` |
//! | `json` | values and descriptors as JSON, and a JSON Schema of the TOML file |
//! | `files` | TOML and response files |
//! | `fingerprint` | a SHA-256 cache key |
//! | `docs` | Markdown, a man page and shell completions |
//! | `regex` | the value type `Regex` |
//! | `passes` | a pass registry, LLVM's pipeline language and a driver |
//! | `reduce` | cutting failing options or a failing pipeline down to the cause |
//! | `stats` | counters and events |
//! | `serde` | `Serialize` and `Deserialize` for [`Resolved`] and the provided value types |
//! | `full` | all of the above |
//! | `clap` | `clap::Embedded`, which puts a struct of options in a clap command |

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
// The features share most of the runtime, so only a build with all of them can tell what is unused.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

// The library declares some options of its own with the derive.
extern crate self as options_core;

// Each group of modules uses only itself and the groups above it.

mod items;
mod name;
mod paths;
mod prose;
mod sort;
mod style;
mod syntax;
mod text;

mod error;
mod origin;
#[cfg(any(feature = "passes", feature = "stats"))]
mod output;
mod value;

mod compound;
#[allow(missing_docs, reason = "only generated code sees most of its items")]
mod ordered;
mod schema;
#[expect(missing_docs, reason = "only generated code sees its items")]
mod table;

mod settings;

mod grammar;
mod source;

mod engine;
mod wording;

mod compiler_options;
mod parser;
mod resolved;

pub mod render;

mod linking;
mod registry;

#[cfg(feature = "reduce")]
mod reduce;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "passes")]
pub mod passes;
#[cfg(feature = "stats")]
pub mod stats;

#[cfg(feature = "clap")]
pub mod clap;
#[cfg(feature = "serde")]
mod serde;

// The root package runs the manual's examples, with every feature.
#[cfg(all(doc, not(doctest)))]
pub mod manual;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

/// Declares options: each field is one, and its doc comment is its help.
///
/// It implements [`CompilerOptions`](trait@CompilerOptions), and `Default` with the values that no
/// arguments give. These two examples have most of its keys, and
/// [Attributes](manual::attributes) explains all of them.
///
/// ```
/// # use std::path::PathBuf;
/// # use options_core::{CompilerOptions, Compound};
/// # #[derive(CompilerOptions)] struct Dump { compact: bool }
/// # #[derive(CompilerOptions)] struct Inliner { max_depth: u32 }
/// # fn is_even(_: &u32) -> Result<(), String> { Ok(()) }
/// # fn is_consistent(_: &Options) -> Result<(), String> { Ok(()) }
/// #[derive(CompilerOptions)]
/// #[options(prefix = "cc-", rename_all = "kebab-case", tags(perf = "Affects speed"))]
/// #[options(preset(opt_level = 0 => licm = false, inliner.max_depth = 0))]
/// #[options(removed(name = "fast", note = "use `-O3`"), validate = is_consistent, crate = options_core)]
/// // These count only on the outermost struct, as does `response_files`.
/// #[options(syntax = "gnu", version = "1.0", env_prefix = "CC_", flags_env = "CCFLAGS")]
/// struct Options {
///     #[option(short = 'O', default = 2, range = 0..=3, bare = 1, per_function)]
///     opt_level: u8,
///     #[option(default = true, tags(perf), audience = "expert", help = "Hoist invariants.")]
///     licm: bool,
///     #[option(name = "unroll", alias = "unroll-factor", value_name = "N")]
///     #[option(default = 4, recommended = 2..=8, validate = is_even, env = "UNROLL")]
///     unroll_factor: u32,
///     #[option(default = ["none"], possible_values("none", "all"), delimiter = ':', untracked)]
///     log: Vec<String>,
///     #[option(experimental, implies(licm = true), requires(inputs), conflicts_with(link_arg))]
///     pgo: bool,
///     #[option(hyphen_values, deprecated = "use the linker's own options")]
///     link_arg: Vec<String>,
///     #[option(sub_options)]
///     dump: Compound<Dump>,
///     #[option(flatten, prefix = "inline-")]
///     inliner: Inliner,
///     #[option(positional)]
///     inputs: Vec<PathBuf>,
///     #[option(remainder)]
///     program_args: Vec<String>,
///     #[option(skip)]
///     started: Option<std::time::Instant>,
/// }
///
/// assert_eq!(Options::from_args(["-O0", "--cc-inline-max-depth=3"])?.inliner.max_depth, 3);
/// # Ok::<(), options_core::Error>(())
/// ```
///
/// The second has the keys for the command line of a driver, which [Porting a driver](manual::drivers) explains.
///
/// ```
/// # use std::path::PathBuf;
/// # use options_core::{CompilerOptions, OrderedOptions};
/// # #[derive(OrderedOptions)] enum Macro { #[option(short = 'D')] Define(String) }
/// #[derive(CompilerOptions)]
/// #[options(syntax = "gcc", shorthand("-mhaswell" => machine.avx2 = true))]
/// struct Options {
///     #[option(spelling = "-MF", output)]
///     dependency_file: Option<PathBuf>,
///     #[option(short = 'v', count)]
///     verbose: u8,
///     #[option(family, short = 'm')]
///     machine: Machine,
///     #[option(ordered)]
///     macros: Vec<Macro>,
///     #[option(positional, trailing)]
///     program: Vec<String>,
/// }
///
/// #[derive(CompilerOptions)]
/// struct Machine {
///     avx: bool,
///     #[option(depends_on(avx))]
///     avx2: bool,
///     #[option(unknown)]
///     others: Vec<String>,
/// }
///
/// assert!(Options::from_args(["-DNDEBUG", "-mhaswell", "main.c", "--help"])?.machine.avx);
/// # Ok::<(), options_core::Error>(())
/// ```
pub use options_derive::CompilerOptions;
/// Makes a fieldless enum the choices of an option. A variant's doc comment is its help.
///
/// ```
/// use options_core::OptionValue;
///
/// #[derive(Debug, PartialEq, OptionValue)]
/// #[options(rename_all = "snake_case")] // The default is kebab-case.
/// enum Allocator {
///     /// Quick to run.
///     LinearScan,
///     #[option(name = "greedy", alias = "best", help = "Makes the fastest code.")]
///     GreedySplitting,
/// }
///
/// assert_eq!(Allocator::parse("Linear-Scan"), Ok(Allocator::LinearScan));
/// assert_eq!(Allocator::GreedySplitting.to_value().to_string(), "greedy");
/// ```
pub use options_derive::OptionValue;
/// Makes each variant of an enum an option, and all of them items of one list, in the order that they were written.
///
/// A variant has one field or none. It takes the keys of a field for spelling, help and values, and `positional` and
/// `unknown`.
///
/// ```
/// use options_core::{CompilerOptions, OrderedOptions};
///
/// #[derive(Debug, PartialEq, OrderedOptions)]
/// enum Input {
///     #[option(positional)]
///     File(String),
///     /// Link with a library.
///     #[option(short = 'l')]
///     Library(String),
///     #[option(spelling = "-Bstatic")]
///     Static,
/// }
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     #[option(ordered)]
///     inputs: Vec<Input>,
/// }
///
/// let options = Options::from_args(["a.o", "-Bstatic", "-lm"])?;
/// assert_eq!(options.inputs, [Input::File("a.o".into()), Input::Static, Input::Library("m".into())]);
/// # Ok::<(), options_core::Error>(())
/// ```
pub use options_derive::OrderedOptions;

pub use crate::compiler_options::CompilerOptions;
pub use crate::compound::Compound;
pub use crate::error::{Error, Excerpt, Mistake, MistakeKind};
pub use crate::ordered::OrderedOptions;
pub use crate::origin::{Layer, Origin, Place};
pub use crate::parser::Parser;
pub use crate::registry::{Registry, Sets};
#[cfg(feature = "fingerprint")]
pub use crate::resolved::Fingerprint;
pub use crate::resolved::{Difference, Global, OptionSet, Resolved, Setting};
pub use crate::schema::{BuiltInFlag, OptionDescriptor, Preset, PresetCondition, Schema, Section, Shorthand, Tag};
pub use crate::settings::Operation;
pub use crate::syntax::{Quoting, Syntax};
pub use crate::table::{Audience, Role};
#[cfg(feature = "regex")]
pub use crate::value::Regex;
pub use crate::value::choice::Choices;
pub use crate::value::slot::OptionField;
pub use crate::value::{
    Choice, Container, FlagSet, MethodFilter, Number, OptionValue, Range, Value, ValueError, ValueKind, ValueType,
};
