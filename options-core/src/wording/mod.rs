//! The one place where what reading and resolving find wrong is put into words.

mod expectation;
mod files;
mod names;

use self::expectation::{expectation, expectation_of_flag};
use crate::error::{Error, Mistake, MistakeKind as Kind, Mistakes};
use crate::grammar::write::Writer;
use crate::items::{self, Delimiters};
use crate::name;
use crate::origin::{Layer, Place};
use crate::schema::built_in::BuiltIn;
use crate::schema::{OptionDescriptor, Role, Schema};
use crate::settings::{BuiltInProblem, Cited, Fault, Faults, Limit, Location, Problem, Settings, Target};
use crate::sort::sort_by_key;
use crate::text::{clipped, quoted};
use crate::value::flag_set::split_sign;
use crate::value::{Choice, Container, Refusal, Value, ValueError, ValueKind};

/// The faults, in the order written. There must be one.
#[cold]
pub(crate) fn error(schema: &Schema, settings: &Settings, Faults { mut kept, omitted, .. }: Faults) -> Error {
    let mut mistakes = Mistakes { omitted, ..Mistakes::default() };
    sort_by_key(&mut kept, |fault| fault.position);
    for fault in &kept {
        let wording = Wording::of(schema, settings, fault);
        match &fault.problem {
            // A value with a grammar of its own, such as a pipeline, may have several mistakes.
            Problem::InvalidValue { option, error, .. } if error.mistakes().is_some() => {
                let (inner, context) =
                    (error.mistakes().into_iter(), format!("in the value of {}", wording.name(*option)));
                for mistake in inner.clone().flat_map(Error::mistakes) {
                    let mistake = mistake.clone().with_note(&context).with_option(schema.describe(*option).name());
                    mistakes.add(|| wording.place(mistake));
                }
                mistakes.omitted += inner.map(Error::omitted).sum::<usize>();
            }
            _ => mistakes.add(|| mistake(schema, settings, fault)),
        }
    }
    mistakes.into_error()
}

/// Not every unknown option that was taken is worth one.
pub(crate) fn warning(schema: &Schema, settings: &Settings, fault: &Fault) -> Option<Mistake> {
    let is_idle = |warning: &Mistake| warning.kind() == Kind::NearMiss && warning.suggestions().is_empty();
    Some(mistake(schema, settings, fault)).filter(|warning| !is_idle(warning))
}

fn mistake(schema: &Schema, settings: &Settings, fault: &Fault) -> Mistake {
    let wording = Wording::of(schema, settings, fault);
    wording.place(wording.say())
}

struct Wording<'a> {
    schema: &'a Schema,
    settings: &'a Settings,
    fault: &'a Fault,
    /// Spells names as they are written where the fault is.
    writer: Writer<'a>,
}

impl<'a> Wording<'a> {
    fn of(schema: &'a Schema, settings: &'a Settings, fault: &'a Fault) -> Self {
        let writer = if settings.is_argument(fault.location) { Writer::Native(schema) } else { Writer::Items };
        Self { schema, settings, fault, writer }
    }

    /// Says where the fault is, and which override led to it if that is elsewhere.
    fn place(&self, mut mistake: Mistake) -> Mistake {
        let (settings, mut location) = (self.settings, self.fault.location);
        if let Some((index, tried)) =
            self.fault.under_override.and_then(|index| Some((index, settings.override_at(index)?)))
            && let written_at = settings.get(index).location
            && written_at != location
        {
            let (filter, origin) = (quoted(tried.filter.to_string()), settings.origin(self.schema, written_at));
            mistake = mistake.with_note(format!("under the override for {filter} ({origin})"));
            if location == Location::Default {
                location = written_at;
            }
        }
        mistake.at(settings.origin(self.schema, location), settings.excerpt(location))
    }

    fn say(&self) -> Mistake {
        match self.fault.problem {
            Problem::UnknownName { lead, ref name, holder, access, is_ambiguous } => {
                self.unknown_name(lead, name, holder, access, is_ambiguous)
            }
            Problem::UnknownShort { ref word, ref flag, access } => self.unknown_short(word, flag, access),
            Problem::TakenAsUnknown { lead, ref name, holder } => self.near_miss(lead, name, holder),
            Problem::UnknownEntry { list, ref name } => self.unknown_entry(list, name),
            Problem::UnknownVariable { ref name } => self.unknown_variable(name),
            Problem::ExtraPositional { ref word, follows_switch } => self.extra_positional(word, follows_switch),
            Problem::PastedDash { ref word, dash } => names::pasted_dash(word, dash),
            Problem::UnreadResponseFile { ref word } => files::unread_response_file(word),
            Problem::Removed { ref typed, note, is_ignored } => {
                let (kind, fate) =
                    if is_ignored { (Kind::Deprecated, ", and is ignored") } else { (Kind::Removed, "") };
                Mistake::new(kind, format!("{} was removed{fate}: {note}", quoted(typed))).with_text(typed)
            }
            Problem::Renamed { ref typed, option } => {
                let is_variable =
                    self.writer.is_items() && self.settings.layer(self.fault.location) == Layer::Environment;
                let new =
                    self.option(option).variable().filter(|_| is_variable).map_or_else(|| self.name(option), quoted);
                let mistake =
                    Mistake::new(Kind::Deprecated, format!("{} is an old name; it is now {new}", quoted(typed)));
                mistake.with_text(typed).with_option(self.option(option).name())
            }
            Problem::RenamedChoice { option, ref typed, choice } => {
                let predicate = format!("was given the old name {}; it is now `{}`", quoted(typed), choice.name());
                self.about(option, Kind::Deprecated, &predicate).with_text(typed)
            }
            Problem::NegationWithValue { ref typed, ref value, subject } => {
                self.unexpected_value(typed, value, subject, "takes no value")
            }
            Problem::NoSubOptions { ref typed, ref items, subject } => {
                self.unexpected_value(typed, items, subject, "has no sub-options; a value follows `=`, not `:`")
            }
            Problem::SignOnValue { option } => {
                self.expecting(option, Kind::MissingValue, "is no boolean, so it takes `=value` and no sign")
            }
            Problem::MissingValue { option, ref next } => {
                let mistake = self.expecting(option, Kind::MissingValue, "needs a value");
                match (next, self.option(option).value_type().kind()) {
                    (Some(next), ValueKind::Text | ValueKind::Path) => {
                        mistake.with_help(format!("if {} is the value, join it to the name with `=`", quoted(next)))
                    }
                    _ => mistake,
                }
            }
            Problem::NotNegatable { option } => {
                self.expecting(option, Kind::UnexpectedValue, "cannot be turned off; give it a value")
            }
            Problem::NotPerFunction { option } => self
                .about(option, Kind::Restricted, "cannot be set for one function")
                .with_note("it holds for the whole program"),
            Problem::BadlyQuotedItem { ref item, error } => {
                Mistake::new(Kind::Syntax, format!("the item {} is not valid: {error}", quoted(item))).with_text(item)
            }
            Problem::UnclosedQuoteInVariable { ref name, ref text } => {
                let message = format!("{} has a quote that is never closed", quoted(name));
                Mistake::new(Kind::Syntax, message).with_text(text).with_note(format!("it is {}", quoted(text)))
            }
            Problem::BuiltIn { flag, ref text, ref problem } => self.built_in(flag, text.as_deref(), problem),
            Problem::AmbiguousItem { ref item, ref word, option } => {
                let (name, shown) = (self.name(option), quoted(word));
                let whole = items::join([[item, &b","[..], word].concat()], Delimiters::COMMA);
                Mistake::new(
                    Kind::Syntax,
                    format!("a comma ends the value of {name} here, but {shown} could be more of it"),
                )
                .with_text(word)
                .with_option(self.option(option).name())
                .with_help(format!("if it is, write {}; if it is an option, put it first", quoted(whole)))
            }
            Problem::Limit(limit) => Mistake::new(Kind::Limit, excess(limit)),
            Problem::NamedTwice { option, ref first, ref second } => self.named_twice(option, first, second),
            Problem::File(ref problem) => self.file(problem),

            Problem::InvalidValue { option, ref text, ref error } => self.invalid_value(option, text, error),
            Problem::InvalidField { option, ref text, ref reason } => {
                let message = format!("{} is not valid for {}: {}", quoted(text), self.typed(option), clipped(reason));
                Mistake::new(Kind::Validation, message).with_text(text).with_option(self.option(option).name())
            }
            Problem::InvalidStruct { ref reason } => Mistake::new(Kind::Validation, clipped(reason)),
            Problem::MissingPositional { option } => {
                let mistake =
                    Mistake::new(Kind::MissingArgument, format!("the argument {} is missing", self.name(option)));
                mistake.with_option(self.option(option).name()).with_note(expectation(self.option(option)))
            }
            Problem::Experimental { option, choice } => self
                .about(option, Kind::Experimental, &format!("{}is experimental", given(choice)))
                .with_help("add `--unlock-experimental` to use it"),
            Problem::Deprecated { option, choice } => {
                let note = choice.map_or(self.option(option).deprecated(), Choice::deprecated).unwrap_or("");
                self.about(option, Kind::Deprecated, &format!("{}is deprecated: {note}", given(choice)))
            }
            Problem::ValueWarning { option, ref warning } => {
                let mistake = warning.clone().with_note(format!("in the value of {}", self.name(option)));
                mistake.with_option(self.option(option).name())
            }
            Problem::CompoundIsOff { option, compound } => {
                let name = self.option(compound).name();
                let setting = if self.writer.is_items() {
                    format!("set `{name}` too")
                } else {
                    format!("add `{}`", self.writer.switch(name, true))
                };
                self.about(option, Kind::NoEffect, &format!("has no effect, because `{name}` is off"))
                    .with_help(setting)
            }
            Problem::SameFile { output, ref path, other } => {
                let victim = match other {
                    Some(other) => format!("the same file as {}", self.cite(other)),
                    None => "a file that options were read from".to_owned(),
                };
                self.about(output, Kind::Conflict, &format!("would write to {}, which is {victim}", quoted(path)))
                    .with_text(path)
                    .with_help("give it another path")
            }
            Problem::Conflict { option, other } => {
                let message = format!("{} conflicts with {}", self.cite(option), self.cite(other));
                let mistake = Mistake::new(Kind::Conflict, message).with_option(self.option(option.0).name());
                self.with_way_out(mistake, [option, other])
            }
            Problem::Requirement { option, other } => {
                let lacking = match self.option(other.0) {
                    unset if other.1 == Location::Default => format!("`{}`, which is not set", unset.name()),
                    switch if switch.value_type().is_switch() => format!("{}, which is off", self.cite(other)),
                    _ => format!("{}, which is empty", self.cite(other)),
                };
                let message = format!("{} requires {lacking}", self.cite(option));
                Mistake::new(Kind::Requirement, message).with_option(self.option(option.0).name())
            }
            Problem::Dependency { on, off } => {
                let message = format!("{} is on, but depends on {}, which is off", self.cite(on), self.cite(off));
                Mistake::new(Kind::Requirement, message).with_option(self.option(on.0).name())
            }
            Problem::Disagreement { option, ref claims } => {
                let name = self.option(option).name();
                let [one, other] =
                    claims.each_ref().map(|(by, value)| format!("{} implies `{name}={value}`", self.cite(*by)));
                let mistake = Mistake::new(Kind::Conflict, format!("{one}, but {other}"));
                mistake.with_option(name).with_help(format!("set `{name}` yourself"))
            }
        }
    }

    fn option(&self, id: u32) -> &'a OptionDescriptor {
        self.schema.describe(id)
    }

    /// The option as it is typed, in backticks.
    fn name(&self, id: u32) -> String {
        quoted(self.writer.option(self.option(id)))
    }

    /// The option that the fault is about, as it was typed.
    fn typed(&self, id: u32) -> String {
        match &*self.fault.head {
            [] => self.name(id),
            [head @ .., b' ' | b'='] | head => quoted(head),
        }
    }

    fn name_of(&self, subject: Target) -> &'a str {
        match subject {
            Target::Option(option) => self.option(option.id()).name(),
            Target::BuiltIn(flag) => flag.name(),
        }
    }

    /// An option and the source of its value: `` `lto` (from CC_LTO) ``.
    fn cite(&self, Cited(id, location): Cited) -> String {
        let origin = self.settings.origin(self.schema, location);
        let from = if matches!(origin.place(), Some(Place::Variable(_) | Place::Line(..))) { "from " } else { "" };
        format!("`{}` ({from}{origin})", self.option(id).name())
    }

    /// A variable or a file is easy to forget, so this says how an argument takes back what it set.
    fn with_way_out(&self, mistake: Mistake, rivals: [Cited; 2]) -> Mistake {
        let [one, other] = rivals.map(|Cited(id, location)| (self.settings.layer(location), id));
        let (layer @ (Layer::File | Layer::Environment), id) = one.min(other) else { return mistake };
        let (option, writer) = (self.option(id), Writer::Native(self.schema));
        let word = match option.value_type().is_negatable() && option.role() == Role::Named {
            true => writer.negation(option),
            false => format!("{}={}", writer.built_in(BuiltIn::UnsetOption), option.name()),
        };
        let source = if layer == Layer::File { "file" } else { "variable" };
        mistake.with_help(format!("to turn off what the {source} sets, add {}", quoted(word)))
    }

    /// A message that starts with the option's name.
    fn about(&self, id: u32, kind: Kind, predicate: &str) -> Mistake {
        Mistake::new(kind, format!("{} {predicate}", self.typed(id))).with_option(self.option(id).name())
    }

    fn expecting(&self, id: u32, kind: Kind, predicate: &str) -> Mistake {
        self.about(id, kind, predicate).with_note(expectation(self.option(id)))
    }

    fn unexpected_value(&self, typed: &[u8], value: &[u8], subject: Target, complaint: &str) -> Mistake {
        let message = format!("{} was given {}, but {complaint}", quoted(typed), quoted(value));
        Mistake::new(Kind::UnexpectedValue, message).with_text(value).with_option(self.name_of(subject))
    }

    fn invalid_value(&self, id: u32, text: &[u8], error: &ValueError) -> Mistake {
        let (option, name) = (self.option(id), self.typed(id));
        let shown = if text.is_empty() { "an empty value".to_owned() } else { quoted(text) };
        let (kind, message) = match &*error.0 {
            Refusal::OutOfRange => (Kind::OutOfRange, format!("{shown} is out of range for {name}")),
            Refusal::NotAChoice => (Kind::InvalidChoice, format!("{shown} is not a choice of {name}")),
            Refusal::Malformed => (Kind::InvalidValue, format!("{shown} is not valid for {name}")),
            _ => (Kind::InvalidValue, format!("{shown} is not valid for {name}: {}", clipped(error.to_string()))),
        };
        let mut mistake = Mistake::new(kind, message).with_option(option.name()).with_text(text);
        // With a delimiter, other items may have stood between the two.
        if !self.fault.head.is_empty() && !option.is_count() && option.delimiter().is_none() {
            mistake = mistake.with_note(format!("in {}", quoted([&self.fault.head, text].concat())));
        }
        mistake = mistake.with_note(expectation(option));
        if option.value_type().is_compound() && text.iter().any(u8::is_ascii_alphabetic) {
            return mistake.with_help(format!("sub-options follow a colon: `{}:name=value`", option.name()));
        }
        let typed =
            if option.value_type().container() == Container::Set { split_sign(text).1 } else { text.trim_ascii() };
        let possible = option.possible_values();
        let names =
            possible.iter().filter_map(|value| if let Value::Text(name) = value { Some(&**name) } else { None });
        mistake.with_suggestions(name::suggest(typed, names))
    }

    fn built_in(&self, flag: BuiltIn, text: Option<&[u8]>, problem: &BuiltInProblem) -> Mistake {
        const OVERRIDE: &str = "expected `FILTER => name=value,name,no-name`";
        let (name, choices) = (quoted(self.writer.built_in(flag)), flag.flag().choices());
        let mistake = match text {
            None => Mistake::new(Kind::MissingValue, format!("{name} needs a value")),
            Some(text) => {
                let kind = if choices.is_empty() { Kind::InvalidValue } else { Kind::InvalidChoice };
                let mistake = Mistake::new(kind, format!("{} is not valid for {name}", quoted(text))).with_text(text);
                mistake.with_suggestions(name::suggest(text, choices.iter().copied()))
            }
        };
        mistake.with_option(flag.name()).with_note(match problem {
            BuiltInProblem::Form => expectation_of_flag(flag),
            BuiltInProblem::Value(error) => error.to_string(),
            BuiltInProblem::OverrideFilter(error) => format!("in the filter, {error}"),
            BuiltInProblem::OverrideWithoutArrow => OVERRIDE.to_owned(),
            BuiltInProblem::OverrideWithoutFilter => format!("{OVERRIDE}; the filter `*` matches every function"),
            BuiltInProblem::OverrideWithoutSettings => format!("{OVERRIDE}; this one sets nothing"),
        })
    }
}

/// What goes between an option and something that is said of its choice.
fn given(choice: Option<&Choice>) -> String {
    choice.map(|choice| format!("was given `{}`, which ", choice.name())).unwrap_or_default()
}

fn excess(limit: Limit) -> String {
    match limit {
        Limit::Settings => {
            format!(
                "at most {} settings and items can be given, with {} MiB of text",
                Limit::SETTINGS,
                Limit::BYTES >> 20
            )
        }
        Limit::Overrides => format!("at most {} overrides can be given", Limit::OVERRIDES),
        Limit::OverrideWork => format!(
            "there are too many overrides to try: their number, times that of the options and their checked items, can be at most {}",
            Limit::OVERRIDE_WORK
        ),
        Limit::ParsingCost => "the regular expressions are too many or too large to compile together".to_owned(),
    }
}

/// For a replay that would not read back. `form` is what it was to be written as.
pub(crate) fn unwritable(option: Option<&OptionDescriptor>, form: &str) -> Error {
    let subject = option.map_or("the options".to_owned(), |option| format!("the value of `{}`", option.name()));
    let mistake =
        Mistake::new(Kind::Unwritable, format!("{subject} cannot be written as {form} that would read back the same"));
    option.into_iter().fold(mistake, |mistake, option| mistake.with_option(option.name())).into()
}

pub(crate) fn unwritable_word(word: &[u8]) -> Error {
    let message = format!("{} cannot be written in a response file so that it reads back", quoted(word));
    Mistake::new(Kind::Unwritable, message).with_text(word).into()
}
