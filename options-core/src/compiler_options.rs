//! The trait that the derive implements.

use std::ffi::OsStr;

use crate::engine;
use crate::error::Error;
use crate::parser::Parser;
use crate::resolved::{OptionSet, Resolved};
use crate::schema::{OptionDescriptor, Schema, Shared};
use crate::table::fields::{Declared, Fields};

/// A struct of options. [Derive it](macro@crate::CompilerOptions); it cannot be implemented by hand.
///
/// ```
/// use options_core::CompilerOptions;
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     /// Optimization level.
///     #[option(short = 'O', default = 2, range = 0..=3)]
///     opt_level: u8,
///     /// Hoist loop-invariant code.
///     #[option(default = true)]
///     licm: bool,
/// }
///
/// let options = Options::from_args(["-O3", "--no-licm"])?;
/// assert_eq!((options.opt_level, options.licm), (3, false));
/// # Ok::<(), options_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no options struct",
    label = "this needs `#[derive(CompilerOptions)]`"
)]
pub trait CompilerOptions: Declared {
    /// Everything that is declared about the options.
    fn schema() -> &'static Schema;

    /// A program's front door: reads the environment, the arguments and the files that they name.
    ///
    /// It prints warnings. On a mistake it prints the errors and exits with status 2. A built-in
    /// flag such as `--help` prints and exits with 0.
    #[cfg(feature = "cli")]
    fn parse() -> Resolved<Self> {
        Self::parser().parse()
    }

    /// Reads only these arguments, without a program name.
    ///
    /// It reads no file or variable, prints nothing and never exits, so with `response_files`
    /// an `@PATH` is a mistake. Of the built-in flags it knows `--override` and `--unlock-experimental`.
    ///
    /// # Errors
    ///
    /// With every mistake in the arguments.
    fn from_args(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Resolved<Self>, Error> {
        Resolved::from_args(Self::__defaults(), args)
    }

    /// A builder for run-time defaults, files, variables and arguments.
    fn parser() -> Parser<Self> {
        Parser::new(Self::__defaults())
    }

    /// Every option in declaration order, flattened ones and sub-options included.
    fn descriptors() -> &'static [OptionDescriptor] {
        Self::schema().descriptors()
    }

    /// The option with this name or alias.
    fn descriptor(name: &str) -> Option<&'static OptionDescriptor> {
        Self::schema().descriptor(name)
    }
}

impl<T: CompilerOptions> OptionSet for T {
    fn __schema(&self) -> Shared<Schema> {
        Shared::Static(T::schema())
    }

    fn __fields(&self) -> &dyn Fields {
        self
    }

    fn __fields_mut(&mut self) -> &mut dyn Fields {
        self
    }

    fn __into_fields(self: Box<Self>) -> Box<dyn Fields> {
        self
    }
}

/// The derived `Default`. It has no way to fail, so it applies the rules and makes no checks.
pub fn defaults_with_rules<T: CompilerOptions>() -> T {
    let (schema, mut options) = (T::schema(), T::__defaults());
    if !schema.plan().implications.is_empty() {
        engine::imply(schema, &mut options);
    }
    options
}
