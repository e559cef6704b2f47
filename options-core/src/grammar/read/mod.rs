//! From words and items to settings.
//!
//! `--name=value` goes through three steps. [`words`] sees the dashes, [`names`] cuts off the name and looks it up, and
//! [`Reader::give`] below appends the setting.
//!
//! For `--name`, with or without a value, the steps are inlined, because the calls between them show in the time of a
//! parse. Other callers share a copy that is not, which is all that tells `give` from `give_inline`, and `named` from
//! `named_inline`.

mod built_in;
mod holders;
mod items;
mod names;
mod spellings;
mod words;

use std::path::{Component, Path, PathBuf};

pub(crate) use self::built_in::{Request, Requests};
pub(crate) use self::names::Lookup;
pub(crate) use self::words::Expected;
use self::words::Progress;
use crate::items::{Delimiters, split};
use crate::schema::Schema;
use crate::schema::built_in::{Access, BuiltIn};
use crate::schema::plan::Plan;
pub(crate) use crate::settings::Target;
use crate::settings::{BuiltInProblem, Faults, Limit, Location, Operation, Problem, Settings};
use crate::syntax::Syntax;
use crate::table::{Inherited, LINKED, OptionRef, Table, Uses};
use crate::text::os_str;
use crate::value::number::refuse_leading_zero;
use crate::value::scalar::parse_bool;
use crate::value::{Language, Refusal, Shape, ValueError, ValueKind};

/// What only some programs can read.
pub(crate) struct Optional {
    read_spelling: Option<fn(&mut Reader<'_>, &[u8]) -> bool>,
    hand_on: Option<fn(&mut Reader<'_>, &OptionRef, &[u8])>,
    read_override: Option<ReadOverride>,
}

type ReadOverride = fn(&mut Reader<'_>, &[u8]) -> Result<(), BuiltInProblem>;

impl Optional {
    pub(crate) const fn of(uses: Uses) -> Self {
        Self {
            read_spelling: uses.link(Uses::FORMS, |reader, word| reader.read_spelling(word)),
            hand_on: uses.link(Uses::FORMS, |reader, holder, text| reader.hand_on(holder, text)),
            read_override: uses.link(Uses::OVERRIDES, |reader, text| reader.read_override(text)),
        }
    }
}

/// Appends to a list of settings, and notes what it cannot read.
pub(crate) struct Reader<'a> {
    optional: &'static Optional,
    schema: &'a Schema,
    table: &'a Table,
    plan: &'a Plan,
    syntax: &'static Syntax,
    access: Access,
    settings: &'a mut Settings,
    faults: &'a mut Faults,
    /// Where the text that is being read is.
    location: Location,
    /// What has been typed of the current option, up to its value. It is empty if that is just the option's own name.
    head: Vec<u8>,
    /// Whether names and choices must match letter for letter, as the words of some syntaxes do.
    is_exact: bool,
    /// That of the TOML file that is being read, for `relative_to_file`.
    folder: Option<PathBuf>,
    progress: Progress,
    requests: Requests,
}

/// What was said of a target.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Given<'t> {
    /// `--name`.
    Nothing,
    /// `--no-name`.
    Negation,
    /// `--name=text`, which is split if the option says so.
    Text(&'t [u8]),
    /// One item of a collection, which is never split.
    Item(&'t [u8]),
    /// A collection with no items.
    NoItems,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(schema: &'a Schema, access: Access, settings: &'a mut Settings, faults: &'a mut Faults) -> Self {
        let (progress, requests) = (Progress::default(), Requests::default());
        Self {
            optional: schema.linked(),
            schema,
            table: schema.table(),
            plan: schema.plan(),
            syntax: schema.syntax(),
            access,
            settings,
            faults,
            location: Location::Code,
            head: Vec::new(),
            is_exact: false,
            folder: None,
            progress,
            requests,
        }
    }

    /// Reads in another syntax than the program's.
    pub(crate) fn in_syntax(self, syntax: &'static Syntax) -> Self {
        Self { syntax, ..self }
    }

    /// Reads a TOML file that is in this folder.
    pub(crate) fn in_folder(self, folder: Option<&Path>) -> Self {
        Self {
            folder: folder.map(|folder| folder.components().filter(|part| *part != Component::CurDir).collect()),
            ..self
        }
    }

    /// A reader for text inside this one's, which may do less.
    pub(crate) fn nested(&mut self, access: Access) -> Reader<'_> {
        Reader {
            location: self.location,
            syntax: self.syntax,
            ..Reader::new(self.schema, access, self.settings, self.faults)
        }
    }

    pub(crate) fn schema(&self) -> &'a Schema {
        self.schema
    }

    pub(crate) fn access(&self) -> Access {
        self.access
    }

    pub(crate) fn settings(&mut self) -> &mut Settings {
        self.settings
    }

    /// What built-in flags have asked of the caller.
    pub(crate) fn into_requests(self) -> Requests {
        self.requests
    }

    /// Says where the text that follows is.
    pub(crate) fn at(&mut self, location: Location) -> &mut Self {
        self.location = location;
        self
    }

    #[cold]
    pub(crate) fn report(&mut self, problem: Problem) {
        self.faults.add_typed(problem, self.location, self.settings.len(), &self.head);
    }

    pub(crate) fn give(&mut self, target: Target, given: Given<'_>) {
        self.give_inline(target, given);
    }

    #[inline(always)]
    fn give_inline(&mut self, target: Target, given: Given<'_>) {
        let option = match target {
            Target::Option(option) => option,
            Target::BuiltIn(flag) => return self.built_in(flag, given),
        };
        let (id, value_type) = (option.id(), option.value_type());
        if !self.may_set(&option) && !value_type.is_family() {
            return self.report(Problem::NotPerFunction { option: id });
        }
        let (operation, text) = match given {
            Given::Text(text) => match option.delimiters().filter(|_| !value_type.is_family()) {
                None => (Operation::Value, text),
                Some(delimiters) => return self.split_value(option, text, delimiters, b""),
            },
            Given::Item(item) => (Operation::Value, item),
            Given::Nothing if option.stands_alone() => (Operation::Bare, &b""[..]),
            Given::Nothing => return self.report(Problem::MissingValue { option: id, next: None }),
            Given::Negation if value_type.is_negatable() => (Operation::Negate, &b""[..]),
            Given::Negation => return self.report(Problem::NotNegatable { option: id }),
            Given::NoItems if option.has_value() => (Operation::Clear, &b""[..]),
            Given::NoItems => return,
        };
        let may_be_octal = self.syntax.refuses_leading_zero && value_type.kind() == ValueKind::Integer;
        let is_usual = !self.is_exact
            && (operation != Operation::Value || value_type.is_plain() && !may_be_octal && self.folder.is_none());
        if is_usual || self.admits(option, operation, text) {
            self.push(Target::Option(option), operation, text);
        }
    }

    fn may_set(&self, option: &OptionRef) -> bool {
        self.access > Access::Function || option.is(Inherited::PER_FUNCTION)
    }

    /// Each item is given `sign` before it.
    #[inline(never)]
    fn split_value(&mut self, option: OptionRef, text: &[u8], delimiters: Delimiters, sign: &[u8]) {
        let mut items = split(text, delimiters).peekable();
        if items.peek().is_none() && sign.is_empty() {
            self.give(Target::Option(option), Given::NoItems);
        }
        for item in items {
            match item.text {
                Ok(item) if sign.is_empty() => self.give(Target::Option(option), Given::Item(&item)),
                Ok(item) => self.give(Target::Option(option), Given::Item(&[sign, &item].concat())),
                Err(error) => {
                    let (text, error) = (text[item.span].into(), error.to_string().into());
                    self.report(Problem::InvalidValue { option: option.id(), text, error });
                }
            }
        }
    }

    /// Whether this is to be a setting of the option. If not, it has been reported or handed on.
    #[inline(never)]
    fn admits(&mut self, option: OptionRef, operation: Operation, text: &[u8]) -> bool {
        if self.is_exact && self.plan.features.contains(&option) {
            self.supersede_earlier_mention(&option, operation != Operation::Value || parse_bool(text).is_some());
        }
        match (operation, option.value_type().shape) {
            (Operation::Value, Shape::Family | Shape::Ordered) => {
                self.optional.hand_on.expect(LINKED)(self, &option, text)
            }
            (Operation::Value, _) if option.attributes.is_relative_to_file && !matches!(text, b"" | b"-") => {
                // Only a file has a folder. Saying so keeps the code for paths out of other programs.
                let folder = self.folder.as_ref().filter(|_| cfg!(feature = "files"));
                let path = folder.zip(os_str(text)).map(|(folder, path)| folder.join(path));
                self.push(
                    Target::Option(option),
                    operation,
                    path.as_ref().map_or(text, |it| it.as_os_str().as_encoded_bytes()),
                );
            }
            (Operation::Value, _) => match self.check_conventions(&option, text) {
                Ok(()) => return option.value_type().language.is_none_or(|language| self.can_afford(language, text)),
                Err(error) => self.report(Problem::InvalidValue { option: option.id(), text: text.into(), error }),
            },
            _ => return true,
        }
        false
    }

    fn can_afford(&mut self, language: &Language, text: &[u8]) -> bool {
        if self.settings.parsing_cost <= Limit::PARSING_COST {
            self.settings.parsing_cost += str::from_utf8(text).map_or(0, language.cost);
        }
        if self.settings.parsing_cost > Limit::PARSING_COST {
            self.refuse_excess(Limit::ParsingCost);
        }
        self.settings.parsing_cost <= Limit::PARSING_COST
    }

    /// Refuses what the value's type would take, but the program that the syntax is named for would not.
    fn check_conventions(&self, option: &OptionRef, text: &[u8]) -> Result<(), ValueError> {
        let value = option.value_in(text);
        match option.value_type().kind() {
            ValueKind::Integer if self.syntax.refuses_leading_zero => refuse_leading_zero(value),
            _ if self.is_exact && option.has_choices() && !option.is_exact_choice(value) => {
                Err(Refusal::NotAChoice.into())
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn push(&mut self, target: Target, operation: Operation, text: &[u8]) {
        if self.settings.has_room_for(text) {
            self.settings.push(target, operation, [&self.head, text], self.location);
        } else {
            self.refuse_excess(Limit::Settings);
        }
    }

    /// Reports each limit once.
    #[cold]
    fn refuse_excess(&mut self, limit: Limit) {
        if !self.faults.kept.iter().any(|fault| matches!(fault.problem, Problem::Limit(known) if known == limit)) {
            self.report(Problem::Limit(limit));
        }
    }

    /// How many settings and faults there are so far.
    pub(crate) fn checkpoint(&self) -> (usize, usize) {
        (self.settings.len(), self.faults.kept.len())
    }

    /// Makes what was read since a checkpoint the lowest layer. Any argument may name a file, so files are read last.
    pub(crate) fn move_to_front(&mut self, (settings, faults): (usize, usize)) {
        self.faults.move_to_front(faults, settings..self.settings.len());
        self.settings.move_to_front(settings);
    }
}

impl Target {
    /// Whether its name alone is a whole setting.
    fn stands_alone(&self) -> bool {
        match self {
            Self::Option(option) => option.stands_alone(),
            Self::BuiltIn(flag) => !flag.flag().needs_value(),
        }
    }

    /// Whether it is on or off, and its name alone means on.
    fn is_plain_switch(&self) -> bool {
        match self {
            Self::Option(option) => option.value_type().is_switch() && option.attributes.bare.is_none(),
            Self::BuiltIn(flag) => *flag == BuiltIn::UnlockExperimental,
        }
    }

    /// Whether its name alone is all that people write, so that what is joined to its short flag is no value.
    pub(crate) fn is_flag(&self) -> bool {
        self.is_plain_switch()
            || matches!(self, Self::BuiltIn(_))
            || matches!(self, Self::Option(it) if it.attributes.is_count)
    }
}
