//! What the built-in flags do.

use std::path::PathBuf;

use super::Reader;
use crate::error::{Mistake, MistakeKind};
use crate::name;
use crate::resolve::overrides::Override;
use crate::resolve::{Input, Mark, Settings};
use crate::schema::BuiltInFlag;
use crate::schema::built_in::{Access, Purpose};
use crate::text::{listed, quoted};
use crate::value::scalar::parse_bool;
use crate::value::{MethodFilter, OptionValue};

#[derive(Default)]
pub(crate) struct Requests {
    /// The flag that asks to print and exit, and its value. A choice is in its declared spelling.
    pub(crate) print: Option<(Purpose, Option<String>)>,
    /// The files of `--options-file`, which are read once all arguments have been seen.
    pub(crate) files: Vec<(PathBuf, Mark)>,
}

impl Reader<'_> {
    #[inline(never)]
    pub(super) fn built_in(&mut self, flag: &'static BuiltInFlag, input: Input<&[u8]>, mark: Mark) {
        let text = match input {
            Input::Text(text) | Input::Item(text) => Some(text),
            Input::Bare | Input::Negated | Input::Empty => None,
        };
        let outcome = match (flag.purpose, text) {
            (_, None) if input == Input::Empty => Ok(()),
            (Purpose::UnlockExperimental, _) => match text.map_or(Some(input == Input::Bare), parse_bool) {
                Some(is_unlocked) => {
                    self.engine.unlock(is_unlocked, mark);
                    Ok(())
                }
                None => Err("expected true or false".to_owned()),
            },
            (_, None) if flag.needs_value() || input == Input::Negated => Err(expectation(flag)),
            (Purpose::Override, Some(text)) => self.read_override(text, mark),
            (Purpose::OptionsFile, Some(text)) => PathBuf::__from_bytes(text)
                .map(|path| self.rare().requests.files.push((path, mark)))
                .map_err(|error| error.to_string()),
            _ => self.request_print(flag, text),
        };
        if let Err(note) = outcome {
            self.engine.report(mark, &|engine| {
                let name =
                    if engine.state.is_argument(mark) { format!("`--{}`", flag.name()) } else { quoted(flag.name()) };
                let mistake = match text {
                    None => Mistake::new(MistakeKind::MissingValue, format!("{name} needs a value")),
                    Some(text) => {
                        let kind = if flag.choices().is_empty() {
                            MistakeKind::InvalidValue
                        } else {
                            MistakeKind::InvalidChoice
                        };
                        let mistake =
                            Mistake::new(kind, format!("{} is not valid for {name}", quoted(text))).with_text(text);
                        mistake.with_suggestions(name::suggest(text, flag.choices().iter().copied()))
                    }
                };
                mistake.with_option(flag.name()).with_note(&note)
            });
        }
    }

    fn request_print(&mut self, flag: &BuiltInFlag, text: Option<&[u8]>) -> Result<(), String> {
        let value = match text {
            None => None,
            Some(_) if flag.value_name().is_none() => return Err("it takes no value".to_owned()),
            Some(text) if flag.choices().is_empty() => Some(String::from_utf8_lossy(text).into_owned()),
            Some(text) => {
                let choices = flag.choices().iter().map(|&choice| (choice, choice));
                Some(name::pick(text.trim_ascii(), choices).ok_or_else(|| expectation(flag))?.to_owned())
            }
        };
        // Whoever asks for help gets it, whatever else they ask.
        if flag.purpose == Purpose::Help || !matches!(self.rare().requests.print, Some((Purpose::Help, _))) {
            self.rare().requests.print = Some((flag.purpose, value));
        }
        Ok(())
    }

    /// `FILTER => name=value,name,no-name`.
    fn read_override(&mut self, text: &[u8], mark: Mark) -> Result<(), String> {
        const FORM: &str = "expected `FILTER => name=value,name,no-name`";
        let arrow = text.windows(2).position(|pair| pair == b"=>").ok_or(FORM)?;
        let filter = MethodFilter::__from_bytes(&text[..arrow]).map_err(|error| format!("in the filter, {error}"))?;
        if filter.is_empty() {
            return Err(format!("{FORM}; the filter `*` matches every function"));
        }

        let access = std::mem::replace(&mut self.access, Access::Options);
        let deferred = self.engine.deferred.replace(Settings::default());
        let mistakes_before = self.engine.mistakes.count();
        self.engine.is_restricted = true;
        self.items(&text[arrow + 2..], None, mark);
        self.engine.is_restricted = false;
        self.access = access;
        let settings = std::mem::replace(&mut self.engine.deferred, deferred).unwrap_or_default();

        if settings.iter().next().is_none() && self.engine.mistakes.count() == mistakes_before {
            return Err(format!("{FORM}; this one sets nothing"));
        }
        self.engine.add_override(Override { filter, settings, text: text.into(), mark });
        Ok(())
    }
}

fn expectation(flag: &BuiltInFlag) -> String {
    match (flag.choices(), flag.value_name()) {
        ([], Some(value_name)) => format!("expected `--{}={value_name}`", flag.name()),
        ([], None) => format!("expected `--{}`", flag.name()),
        (choices, _) => format!("expected {}", listed(choices.iter().map(quoted), "or")),
    }
}
