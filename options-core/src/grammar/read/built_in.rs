//! Reading the built-in flags.

use std::path::PathBuf;

use super::names::Context;
use super::{Given, Lookup, Reader, Target};
use crate::items::Delimiters;
use crate::name;
use crate::schema::built_in::{Access, BuiltIn, ReferenceFormat, ShellName, ValuesFormat};
use crate::settings::{BuiltInProblem, Limit, Location, Operation, Problem};
use crate::table::Found;
use crate::value::scalar::parse_bool;
use crate::value::{MethodFilter, OptionValue};

/// What built-in flags ask for that is no setting.
#[derive(Default)]
pub(crate) struct Requests {
    pub(crate) print: Option<Request>,
    /// The files of `--options-file`, each with where it was named.
    pub(crate) files: Vec<(PathBuf, Location)>,
}

/// Something to print before exiting.
pub(crate) enum Request {
    Help { topic: String },
    Version,
    Values(ValuesFormat),
    Reference(ReferenceFormat),
    Completions(ShellName),
}

impl Reader<'_> {
    pub(super) fn built_in(&mut self, flag: BuiltIn, given: Given<'_>) {
        // A name in its value is not part of what was typed before that.
        self.head.clear();
        let text = match given {
            Given::Text(text) | Given::Item(text) => Some(text),
            Given::Nothing | Given::Negation => None,
            Given::NoItems => return,
        };
        if let Err(problem) = self.obey(flag, text, given == Given::Negation) {
            self.report(Problem::BuiltIn { flag, text: text.map(Vec::from), problem });
        }
    }

    fn obey(&mut self, flag: BuiltIn, text: Option<&[u8]>, is_negated: bool) -> Result<(), BuiltInProblem> {
        let value = || text.ok_or(BuiltInProblem::Form);
        let choice = || {
            name::pick(value()?.trim_ascii(), flag.flag().choices().iter().copied().zip(0_usize..))
                .ok_or(BuiltInProblem::Form)
        };
        let request = match flag {
            BuiltIn::UnlockExperimental => {
                let on = text.map_or(Some(!is_negated), parse_bool).ok_or(BuiltInProblem::Form)?;
                self.push(
                    Target::BuiltIn(BuiltIn::UnlockExperimental),
                    if on { Operation::Bare } else { Operation::Negate },
                    b"",
                );
                return Ok(());
            }
            BuiltIn::LiteralPaths => {
                let on = text.map_or(Some(!is_negated), parse_bool).ok_or(BuiltInProblem::Form)?;
                self.folder.take_if(|_| on);
                return Ok(());
            }
            _ if is_negated => return Err(BuiltInProblem::Form),
            BuiltIn::Override => {
                return self.optional.read_override.ok_or(BuiltInProblem::NothingToOverride)?(self, value()?);
            }
            BuiltIn::UnsetOption => return value().map(|name| self.unset(name, Operation::Unset)),
            BuiltIn::KeepDefault => return value().map(|name| self.unset(name, Operation::KeepDefault)),
            BuiltIn::OptionsFile => {
                let path = PathBuf::__from_bytes(value()?).map_err(BuiltInProblem::Value)?;
                self.requests.files.push((path, self.location));
                return Ok(());
            }
            BuiltIn::Help => Request::Help { topic: String::from_utf8_lossy(text.unwrap_or(b"")).into_owned() },
            BuiltIn::Version if text.is_some() => return Err(BuiltInProblem::Form),
            BuiltIn::Version => Request::Version,
            BuiltIn::PrintOptions if text.is_none() => Request::Values(ValuesFormat::Changed),
            BuiltIn::PrintOptions => Request::Values(ValuesFormat::ALL[choice()?]),
            BuiltIn::DescribeOptions => choice().map(|index| ReferenceFormat::ALL[index]).map(Request::Reference)?,
            BuiltIn::Completions => choice().map(|index| ShellName::ALL[index]).map(Request::Completions)?,
        };
        // Whoever asks for help gets it, whatever else they ask.
        if flag == BuiltIn::Help || !matches!(self.requests.print, Some(Request::Help { .. })) {
            self.requests.print = Some(request);
        }
        Ok(())
    }

    /// The files that `--options-file` has named so far.
    pub(crate) fn take_named_files(&mut self) -> Vec<(PathBuf, Location)> {
        std::mem::take(&mut self.requests.files)
    }

    /// Takes back all that was said of the option with this name, or all overrides.
    pub(crate) fn unset(&mut self, name: &[u8], operation: Operation) {
        match self.key(name) {
            Lookup::Plain(Target::Option(option)) if option.has_value() => {
                self.free_positional(&option);
                self.push(Target::Option(option), operation, b"");
            }
            Lookup::Plain(Target::BuiltIn(BuiltIn::Override)) => {
                self.push(Target::BuiltIn(BuiltIn::Override), Operation::Unset, b"")
            }
            Lookup::Plain(Target::BuiltIn(BuiltIn::UnlockExperimental)) => {
                self.push(Target::BuiltIn(BuiltIn::UnlockExperimental), Operation::Negate, b"")
            }
            Lookup::Plain(_) | Lookup::Negated(_) => self.refuse_name(name, Found::Nothing, &Context::ITEM),
            Lookup::Failed(_) => {}
        }
    }

    /// `FILTER => name=value,name,no-name`.
    pub(super) fn read_override(&mut self, text: &[u8]) -> Result<(), BuiltInProblem> {
        if self.settings.override_count() == Limit::OVERRIDES {
            self.refuse_excess(Limit::Overrides);
            return Ok(());
        }
        let mut arrows = memchr::memchr_iter(b'=', text).filter(|&at| text.get(at + 1) == Some(&b'>'));
        let arrow =
            arrows.find(|&at| !text[..at].ends_with(b"operator<")).ok_or(BuiltInProblem::OverrideWithoutArrow)?;
        let filter = MethodFilter::__from_bytes(&text[..arrow]).map_err(BuiltInProblem::OverrideFilter)?;
        if filter.is_empty() {
            return Err(BuiltInProblem::OverrideWithoutFilter);
        }
        let (start, faults_before) = (self.settings.len(), self.faults.count() + self.faults.warnings.len());
        self.nested(Access::Function).items(&text[arrow + 2..], None, Delimiters::COMMA);
        if self.settings.len() == start
            && self.faults.count() + self.faults.warnings.len() == faults_before
            && !self.faults.is_past_a_limit()
        {
            return Err(BuiltInProblem::OverrideWithoutSettings);
        }
        self.settings.enclose_in_override(start, filter, text, self.location);
        Ok(())
    }
}
