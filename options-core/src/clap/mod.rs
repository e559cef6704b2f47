//! A struct of options inside a [clap] command.
//!
//! clap splits the command line and prints the help. What it finds goes to the same reader as any other argument, so
//! values, rules, variables and files mean what they do without clap.

mod arguments;
mod flags;
mod limits;
mod matches;
mod printing;

use std::fmt;
use std::ops::Deref;

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use self::matches::Line;
use crate::cli;
use crate::compiler_options::CompilerOptions;
use crate::parser::Parser;
use crate::resolved::{Resolved, View};

/// The id of the argument `--options-file`, for [`Command::mut_arg`] to give it another name or help.
///
/// ```
/// # use options_core::clap::{Embedded, OPTIONS_FILE};
/// # #[derive(options_core::CompilerOptions)] struct Options { lto: bool }
/// #[derive(clap::Parser)]
/// #[command(mut_arg(OPTIONS_FILE, |arg| arg.long("config")))]
/// struct Cli {
///     #[command(flatten)]
///     options: Embedded<Options>,
/// }
///
/// assert!(<Cli as clap::CommandFactory>::command().render_help().to_string().contains("--config <PATH>"));
/// ```
#[cfg(feature = "files")]
pub const OPTIONS_FILE: &str = "options:--options-file";

/// Options for `#[command(flatten)]`, in a command or any subcommand. It derefs to [`Resolved<T>`].
///
/// ```
/// use clap::Parser;
/// use options_core::CompilerOptions;
/// use options_core::clap::Embedded;
///
/// #[derive(Parser)]
/// enum Cli {
///     Build {
///         #[command(flatten)]
///         options: Embedded<Options>,
///         input: String,
///     },
/// }
///
/// #[derive(CompilerOptions)]
/// #[options(preset(opt_level = 0 => licm = false))]
/// struct Options {
///     #[option(short = 'O', default = 2)]
///     opt_level: u8,
///     #[option(default = true)]
///     licm: bool,
/// }
///
/// let Cli::Build { options, .. } = Cli::try_parse_from(["cc", "build", "-O0", "main.c"])?;
/// assert!(!options.licm);
/// assert_eq!(options.origin_of(|o| &o.licm).to_string(), "implied by opt-level=0");
/// # Ok::<(), clap::Error>(())
/// ```
///
/// Like [`parse`](CompilerOptions::parse), it reads the process's variables and the files of `--options-file`, and
/// prints warnings on standard error. Mistakes become a [`clap::Error`]. So does a declaration that clap cannot spell,
/// such as `spelling = "-isystem"`, on every parse.
#[derive(Clone)]
pub struct Embedded<T> {
    options: Resolved<T>,
    /// Kept so that an update can go on from them.
    lines: Vec<Line>,
}

impl<T> Embedded<T> {
    /// The options, to keep or to change.
    pub fn into_resolved(self) -> Resolved<T> {
        self.options
    }
}

impl<T> Deref for Embedded<T> {
    type Target = Resolved<T>;

    #[inline]
    fn deref(&self) -> &Resolved<T> {
        &self.options
    }
}

impl<T: fmt::Debug> fmt::Debug for Embedded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.options.fmt(f)
    }
}

impl<T: CompilerOptions> Args for Embedded<T> {
    fn augment_args(command: Command) -> Command {
        command.args(arguments::of(T::schema()))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: CompilerOptions> FromArgMatches for Embedded<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let lines = vec![Line::of(T::schema(), matches)];
        Ok(Self { options: T::parser().resolve_lines(&lines)?, lines })
    }

    /// The new arguments follow the earlier ones. After an error nothing has changed.
    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let lines = [&self.lines[..], &[Line::of(T::schema(), matches)]].concat();
        *self = Self { options: T::parser().resolve_lines(&lines)?, lines };
        Ok(())
    }
}

impl<T: CompilerOptions> Parser<T> {
    /// Resolves what clap matched for an [`Embedded<T>`], with this builder's defaults, files and variables.
    ///
    /// Unless it was given variables it reads the process's. It prints warnings on standard error.
    ///
    /// ```
    /// use clap::{Args, Command};
    /// use options_core::CompilerOptions;
    /// use options_core::clap::Embedded;
    ///
    /// #[derive(Clone, CompilerOptions)]
    /// struct Options {
    ///     jobs: usize,
    ///     lto: bool,
    /// }
    ///
    /// let matches = Embedded::<Options>::augment_args(Command::new("cc")).try_get_matches_from(["cc", "--lto"])?;
    /// let options = Options::parser().defaults(|options| options.jobs = 12).resolve_matches(&matches)?;
    /// assert_eq!((options.jobs, options.lto), (12, true));
    /// # Ok::<(), clap::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With every mistake in any layer, or with the text that a flag such as `--print-options` asks for.
    pub fn resolve_matches(self, matches: &ArgMatches) -> Result<Resolved<T>, clap::Error> {
        self.resolve_lines(&[Line::of(T::schema(), matches)])
    }

    fn resolve_lines(self, lines: &[Line]) -> Result<Resolved<T>, clap::Error> {
        let (Self { mut options, mut inputs }, schema) = (self, T::schema());
        limits::check(schema).map_err(|error| printing::refusal(ErrorKind::InvalidValue, &error))?;
        let outcome =
            cli::resolve(schema, &mut options, &mut inputs, &|reader| lines.iter().for_each(|line| line.read(reader)));
        match outcome.map_err(|error| printing::refusal(ErrorKind::ValueValidation, &error))? {
            (record, None) => Ok(Resolved::new(options, record)),
            (record, Some(request)) => {
                let schema = &schema.with_defaults(record.decisions.defaults(schema));
                let program = inputs.program_name.unwrap_or_else(cli::executable_name);
                Err(printing::answer(&request, View { schema, fields: &options, record: &record }, &program))
            }
        }
    }
}
