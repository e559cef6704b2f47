//! A program's front door. This is the only place that prints or exits.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process;

use anstream::{AutoStream, ColorChoice};

use crate::error::{Error, MistakeKind};
use crate::parser::{Inputs, Parser};
use crate::registry::{Registry, Sets};
use crate::render::{self, Help, Values};
use crate::resolve::State;
use crate::resolved::{OptionSet, Resolved, View};
use crate::schema::Schema;
use crate::schema::built_in::{Access, Purpose};
use crate::source::environment;
use crate::table::fields::Fields;

const BAD_INPUT: i32 = 2;
const WIDTH_IN_A_PIPE: usize = 100;

impl<T: OptionSet + Fields> Parser<T> {
    /// As [`CompilerOptions::parse`](crate::CompilerOptions::parse), with what the builder was given.
    ///
    /// Unless it was given variables it reads the process's, and likewise for arguments.
    pub fn parse(self) -> Resolved<T> {
        let Self { mut options, inputs } = self;
        let state = run(&options.__schema(), &mut options, inputs);
        Resolved::new(options, state)
    }
}

impl<T> Parser<T> {
    /// The name that help, the version and completions use, in place of the executable's: `cc build`.
    pub fn program_name(mut self, name: impl Into<String>) -> Self {
        self.inputs.program_name = Some(name.into());
        self
    }
}

impl Registry {
    /// As [`CompilerOptions::parse`](crate::CompilerOptions::parse).
    pub fn parse(&self) -> Resolved<Sets> {
        self.parser().parse()
    }
}

impl Error {
    /// Prints the mistakes on standard error, in colour on a terminal, and exits with status 2.
    pub fn exit(&self) -> ! {
        complain(self);
        process::exit(BAD_INPUT)
    }
}

fn run(schema: &Schema, fields: &mut dyn Fields, mut inputs: Inputs) -> State {
    inputs.variables.get_or_insert_with(|| environment::of_process(schema));
    inputs.args.get_or_insert_with(|| std::env::args_os().skip(1).collect());
    let mut reader = inputs.read(schema, fields, Access::Process);

    let program = || inputs.program_name.clone().unwrap_or_else(executable_name);
    let request = reader.requests().and_then(|requests| requests.print.take());
    match &request {
        None => {}
        Some((Purpose::PrintOptions, _)) => reader.engine.may_lack_positionals = true,
        Some((purpose, value)) => {
            if !matches!(purpose, Purpose::Help | Purpose::Version) {
                reader.engine.abandon().unwrap_or_else(|error| error.exit());
            }
            print_and_exit(|out, is_coloured| {
                describe(schema, &program(), *purpose, value.as_deref(), is_coloured, out)
            });
        }
    }
    let warnings = reader.engine.state.rare().map(|rare| rare.warnings.clone());
    for warning in warnings.unwrap_or_default() {
        complain(&warning);
    }
    let state = reader.engine.finish().unwrap_or_else(|error| {
        let usage = format!("the usage is `{} {}`; `--help` says more", program(), render::entry::usage(schema));
        error
            .map(
                |mistake| {
                    if mistake.kind() == MistakeKind::MissingArgument { mistake.with_help(&usage) } else { mistake }
                },
            )
            .exit()
    });
    if let Some((_, format)) = request {
        let view = View { schema, fields, state: &state };
        print_and_exit(|out, is_coloured| print_values(view, format.as_deref(), is_coloured, out));
    }
    state
}

fn describe(
    schema: &Schema,
    program: &str,
    purpose: Purpose,
    value: Option<&str>,
    is_coloured: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    match (purpose, value.unwrap_or("")) {
        (Purpose::Version, _) => writeln!(out, "{program} {}", schema.version().unwrap_or("")),
        #[cfg(feature = "json")]
        (Purpose::DescribeOptions, "json") => render::descriptors_json(schema, out),
        #[cfg(feature = "docs")]
        (Purpose::DescribeOptions, "markdown") => render::markdown(schema, program, out),
        #[cfg(feature = "docs")]
        (Purpose::DescribeOptions, "man") => render::man(schema, program, &today(), out),
        #[cfg(feature = "docs")]
        (Purpose::Completions, "bash") => render::completions(schema, program, render::Shell::Bash, out),
        #[cfg(feature = "docs")]
        (Purpose::Completions, "zsh") => render::completions(schema, program, render::Shell::Zsh, out),
        #[cfg(feature = "docs")]
        (Purpose::Completions, "fish") => render::completions(schema, program, render::Shell::Fish, out),
        (_, topic) => Help::new(schema, program).topic(topic).width(width()).coloured(is_coloured).write(out),
    }
}

fn print_values(view: View<'_, '_>, format: Option<&str>, is_coloured: bool, out: &mut dyn Write) -> io::Result<()> {
    #[cfg(feature = "files")]
    let mut save = |text: Result<String, Error>| out.write_all(text.unwrap_or_else(|error| error.exit()).as_bytes());
    match format {
        #[cfg(feature = "json")]
        Some("json") => render::json::write_values(view, out),
        #[cfg(feature = "files")]
        Some("args") => save(view.to_response_file(view.schema.response_files().unwrap_or(crate::Quoting::HOST))),
        #[cfg(feature = "files")]
        Some("toml") => save(view.to_toml()),
        _ => Values::of(view).all(format == Some("all")).coloured(is_coloured).write(out),
    }
}

fn executable_name() -> String {
    let path = std::env::args_os().next().unwrap_or_else(|| OsString::from("program"));
    let name = if cfg!(windows) { Path::new(&path).file_stem() } else { Path::new(&path).file_name() };
    name.unwrap_or(&path).to_string_lossy().into_owned()
}

/// A reproducible build gives its own date in `SOURCE_DATE_EPOCH`.
#[cfg(feature = "docs")]
fn today() -> String {
    use std::time::{Duration, SystemTime};
    let seconds = std::env::var("SOURCE_DATE_EPOCH").ok().and_then(|text| text.parse::<u32>().ok());
    let time =
        seconds.map_or_else(SystemTime::now, |seconds| SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.into()));
    humantime::format_rfc3339_seconds(time).to_string().chars().take("YYYY-MM-DD".len()).collect()
}

fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(WIDTH_IN_A_PIPE, |(width, _)| width.0.into())
}

/// A reader that has gone, as in `--help | head`, is no failure.
fn print_and_exit(print: impl FnOnce(&mut dyn Write, bool) -> io::Result<()>) -> ! {
    let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let mut text = Vec::new();
    let printed = print(&mut text, is_coloured).and_then(|()| {
        // Left to itself, the stream would strip what looks like colour from users' values.
        let mut stdout = AutoStream::always(io::stdout().lock());
        stdout.write_all(&text).and_then(|()| stdout.flush())
    });
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            complain(&format_args!("error: cannot write to standard output: {error}"));
            process::exit(1)
        }
        _ => process::exit(0),
    }
}

fn complain(message: &dyn std::fmt::Display) {
    let is_coloured = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let text = if is_coloured { format!("{message:#}\n") } else { format!("{message}\n") };
    // There is nowhere left to report a failure of standard error.
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}
