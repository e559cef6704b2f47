//! A program's front door. Nothing else exits, or prints on behalf of a parse.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process;

use anstream::{AutoStream, ColorChoice};

use crate::engine;
use crate::error::{Error, MistakeKind};
use crate::grammar::read::{Reader, Request};
use crate::parser::{Inputs, Parser};
use crate::registry::{Registry, Sets};
use crate::render::{self, Help, Values};
use crate::resolved::{OptionSet, Record, Resolved, View};
use crate::schema::Schema;
use crate::schema::built_in::{self, Access};
use crate::settings::{Faults, Problem};
use crate::table::fields::Fields;

const BAD_INPUT: i32 = 2;
const WIDTH_IN_A_PIPE: usize = 100;

impl<T: OptionSet> Parser<T> {
    /// As [`CompilerOptions::parse`](crate::CompilerOptions::parse), with what the builder was given.
    ///
    /// Unless it was given variables it reads the process's, and likewise for arguments.
    pub fn parse(self) -> Resolved<T> {
        let Self { mut options, inputs } = self;
        let record = run(&options.__schema(), options.__fields_mut(), inputs);
        Resolved::new(options, record)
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

/// Resolves the inputs and what `more` reads, and prints the warnings. Also gives what a built-in flag asks to print.
pub(crate) fn resolve(
    schema: &Schema,
    fields: &mut dyn Fields,
    inputs: &mut Inputs,
    more: &dyn Fn(&mut Reader<'_>),
) -> Result<(Record, Option<Request>), Error> {
    inputs.fill_variables_from_process(schema);
    let (mut record, mut faults) = (inputs.new_record(schema), Faults::default());
    let request = inputs.read_with(Reader::new(schema, Access::Process, &mut record.settings, &mut faults), more).print;
    engine::resolve(schema, fields, &record.settings, &mut record.decisions, &mut faults, Access::Process);

    // A program that will only print can do without its positionals, or without any values at all.
    faults.kept.retain(|fault| match request {
        None => true,
        Some(Request::Values(_)) => !matches!(fault.problem, Problem::MissingPositional { .. }),
        Some(Request::Reference(_) | Request::Completions(_)) => fault.position != Faults::LAST,
        Some(Request::Help { .. } | Request::Version) => false,
    });
    let outcome = record.conclude(schema, faults);
    if let None | Some(Request::Values(_)) = request {
        record.warnings.iter().for_each(|warning| complain(warning));
    }
    outcome.map(|()| (record, request))
}

fn run(schema: &Schema, fields: &mut dyn Fields, mut inputs: Inputs) -> Record {
    inputs.fill_from_process(schema);
    let outcome = resolve(schema, fields, &mut inputs, &|_| {});
    let program = || inputs.program_name.clone().unwrap_or_else(executable_name);
    let (record, request) = outcome.unwrap_or_else(|error| {
        let usage = format!("the usage is `{} {}`; `--help` says more", program(), render::entry::usage(schema));
        error.map(|it| if it.kind() == MistakeKind::MissingArgument { it.with_help(&usage) } else { it }).exit()
    });
    if let Some(request) = request {
        let schema = &schema.with_defaults(record.decisions.defaults(schema));
        let view = View { schema, fields, record: &record };
        print_and_exit(|out, is_coloured| print(&request, view, &program(), is_coloured, out));
    }
    record
}

pub(crate) fn print(
    request: &Request,
    view: View<'_, '_>,
    program: &str,
    is_coloured: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let schema = view.schema;
    #[cfg(feature = "files")]
    let mut save = |text: Result<String, Error>| out.write_all(text.unwrap_or_else(|error| error.exit()).as_bytes());
    match *request {
        Request::Help { ref topic } => {
            Help::new(schema, program).topic(topic).width(width()).coloured(is_coloured).write(out)
        }
        Request::Version => writeln!(out, "{program} {}", schema.version().unwrap_or("")),
        Request::Values(format) => match format {
            built_in::ValuesFormat::Changed => Values::of(view).coloured(is_coloured).write(out),
            built_in::ValuesFormat::All => Values::of(view).all(true).coloured(is_coloured).write(out),
            #[cfg(feature = "json")]
            built_in::ValuesFormat::Json => render::json::write_values(view, out),
            #[cfg(feature = "files")]
            built_in::ValuesFormat::Args => {
                save(view.to_response_file(schema.response_files().unwrap_or(crate::Quoting::HOST)))
            }
            #[cfg(feature = "files")]
            built_in::ValuesFormat::Toml => save(view.to_toml()),
        },
        Request::Reference(format) => match format {
            #[cfg(feature = "json")]
            built_in::ReferenceFormat::Json => render::descriptors_json(schema, out),
            #[cfg(feature = "json")]
            built_in::ReferenceFormat::JsonSchema => render::json_schema(schema, out),
            #[cfg(feature = "docs")]
            built_in::ReferenceFormat::Markdown => render::markdown(schema, program, out),
            #[cfg(feature = "docs")]
            built_in::ReferenceFormat::Man => {
                render::man(schema, program, &today().unwrap_or_else(|error| error.exit()), out)
            }
        },
        Request::Completions(shell) => match shell {
            #[cfg(feature = "docs")]
            built_in::ShellName::Bash => render::completions(schema, program, render::Shell::Bash, out),
            #[cfg(feature = "docs")]
            built_in::ShellName::Zsh => render::completions(schema, program, render::Shell::Zsh, out),
            #[cfg(feature = "docs")]
            built_in::ShellName::Fish => render::completions(schema, program, render::Shell::Fish, out),
        },
    }
}

pub(crate) fn executable_name() -> String {
    let path = std::env::args_os().next().unwrap_or_else(|| OsString::from("program"));
    let name = if cfg!(windows) { Path::new(&path).file_stem() } else { Path::new(&path).file_name() };
    name.unwrap_or(&path).to_string_lossy().into_owned()
}

/// A reproducible build gives its own date in `SOURCE_DATE_EPOCH`.
#[cfg(feature = "docs")]
fn today() -> Result<String, Error> {
    use std::time::{Duration, SystemTime};

    use crate::error::Mistake;

    const END_OF_YEAR_9999: u64 = 253_402_300_799;
    let time = match std::env::var_os("SOURCE_DATE_EPOCH").filter(|text| !text.is_empty()) {
        None => SystemTime::now(),
        Some(text) => {
            let seconds = text.to_str().and_then(|text| text.parse().ok()).filter(|&it| it <= END_OF_YEAR_9999);
            let refusal = || {
                let text = crate::text::quoted(text.as_encoded_bytes());
                Mistake::new(MistakeKind::InvalidValue, format!("invalid value {text} for `SOURCE_DATE_EPOCH`"))
                    .with_help(format!("expected the seconds since 1970, in 0..={END_OF_YEAR_9999}"))
            };
            SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.ok_or_else(refusal)?)
        }
    };
    Ok(humantime::format_rfc3339_seconds(time).to_string().chars().take("YYYY-MM-DD".len()).collect())
}

pub(crate) fn width() -> usize {
    #[cfg(any(unix, windows))]
    if let Some((width, _)) = terminal_size::terminal_size_of(io::stdout()) {
        return width.0.into();
    }
    WIDTH_IN_A_PIPE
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
