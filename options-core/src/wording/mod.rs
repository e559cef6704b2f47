//! The one place where what reading and resolving find wrong is put into words.

mod expectation;
#[cfg(feature = "files")]
mod files;
mod forms;
mod names;
mod rules;
mod sources;

use self::expectation::{expectation, expectation_of_flag};
use crate::error::{Error, Mistake, MistakeKind as Kind, Mistakes};
use crate::grammar::write::Writer;
use crate::name;
use crate::origin::Layer;
use crate::schema::built_in::BuiltIn;
use crate::schema::{OptionDescriptor, Schema};
use crate::settings::{
    BuiltInProblem, Cited, Fault, Faults, FormProblem, Limit, Location, Problem, RuleProblem, Settings, SourceProblem,
    Target,
};
use crate::table::{LINKED, Uses};
use crate::text::{clipped, quoted};
use crate::value::flag_set::split_sign;
use crate::value::{Choice, Container, Refusal, Value, ValueError, ValueKind};

/// The words for what only some programs can find wrong.
pub(crate) struct Optional {
    form: Option<Say<FormProblem>>,
    source: Option<Say<SourceProblem>>,
    rule: Option<Say<RuleProblem>>,
    same_file: Option<SaySameFile>,
}

type Say<P> = fn(&Wording<'_>, &P) -> Mistake;
type SaySameFile = fn(&Wording<'_>, u32, &[u8], Option<Cited>) -> Mistake;

impl Optional {
    pub(crate) const fn of(uses: Uses) -> Self {
        // A file needs no declaration.
        let has_sources = if cfg!(feature = "files") { Uses::ALL } else { uses };
        Self {
            form: uses.link(Uses::FORMS.and(Uses::OVERRIDES), |wording, problem| wording.form(problem)),
            source: has_sources.link(Uses::VARIABLES, |wording, problem| wording.source(problem)),
            rule: uses.link(Uses::RULES, |wording, problem| wording.rule(problem)),
            same_file: uses.link(Uses::OUTPUTS, |wording, output, path, other| wording.same_file(output, path, other)),
        }
    }
}

/// The faults, in the order written. There must be one.
#[cold]
pub(crate) fn error(schema: &Schema, settings: &Settings, Faults { kept, omitted, .. }: Faults) -> Error {
    let mut mistakes = Mistakes { omitted, ..Mistakes::default() };
    // They are few, and a sort would be the only one in most programs, so each is put in its place as it comes.
    let mut in_order: Vec<&Fault> = Vec::new();
    kept.iter().for_each(|fault| in_order.insert(in_order.partition_point(|it| it.position <= fault.position), fault));
    for fault in in_order {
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
        let optional: &Optional = self.schema.linked();
        match self.fault.problem {
            Problem::UnknownName { lead, ref name, holder, access, is_ambiguous } => {
                self.unknown_name(lead, name, holder, access, is_ambiguous)
            }
            Problem::UnknownShort { ref word, ref flag, access } => self.unknown_short(word, flag, access),
            Problem::ExtraPositional { ref word, follows_switch } => self.extra_positional(word, follows_switch),
            Problem::PastedDash { ref word, dash } => names::pasted_dash(word, dash),
            Problem::UnreadResponseFile { ref word } => sources::unread_response_file(word),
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
            Problem::BuiltIn { flag, ref text, ref problem } => self.built_in(flag, text.as_deref(), problem),
            Problem::Limit(limit) => Mistake::new(Kind::Limit, excess(limit)),
            Problem::Form(ref problem) => optional.form.expect(LINKED)(self, problem),
            Problem::Source(ref problem) => optional.source.expect(LINKED)(self, problem),
            #[cfg(feature = "files")]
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
            Problem::SameFile { output, ref path, other } => {
                optional.same_file.expect(LINKED)(self, output, path, other)
            }
            Problem::Rule(ref problem) => optional.rule.expect(LINKED)(self, problem),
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
        let note = match problem {
            BuiltInProblem::Form => expectation_of_flag(flag),
            BuiltInProblem::Value(error) => error.to_string(),
            BuiltInProblem::NothingToOverride => {
                let message = format!("{name} cannot be used, because no option can be set for one function");
                return Mistake::new(Kind::Restricted, message).with_option(flag.name());
            }
            BuiltInProblem::OverrideFilter(error) => format!("in the filter, {error}"),
            BuiltInProblem::OverrideWithoutArrow => OVERRIDE.to_owned(),
            BuiltInProblem::OverrideWithoutFilter => format!("{OVERRIDE}; the filter `*` matches every function"),
            BuiltInProblem::OverrideWithoutSettings => format!("{OVERRIDE}; this one sets nothing"),
        };
        mistake.with_option(flag.name()).with_note(note)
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
