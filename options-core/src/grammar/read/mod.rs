//! From words and items to settings.
//!
//! `--name=value` goes through three steps. [`words`] sees the dashes, [`names`] cuts off the name and looks it up, and
//! [`Reader::give`] below appends the setting.

mod built_in;
mod items;
mod names;
mod words;

pub(crate) use self::built_in::{Request, Requests};
pub(crate) use self::names::Lookup;
pub(crate) use self::words::Expected;
use self::words::Progress;
use crate::items::{Delimiters, split, split_once};
use crate::schema::Schema;
use crate::schema::built_in::{Access, BuiltIn};
use crate::settings::{Faults, Key, Limit, Location, Operation, Problem, Settings, Subject};
use crate::syntax::Syntax;
use crate::table::{Inherited, OptionRef};
use crate::value::number::refuse_leading_zero;
use crate::value::{Container, ValueKind};

/// Appends to a list of settings, and notes what it cannot read.
pub(crate) struct Reader<'a> {
    schema: &'a Schema,
    syntax: &'static Syntax,
    access: Access,
    settings: &'a mut Settings,
    faults: &'a mut Faults,
    /// Where the text that is being read is.
    location: Location,
    progress: Progress,
    requests: Requests,
}

/// What a name can set.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Option(OptionRef),
    BuiltIn(BuiltIn),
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
        Self { schema, syntax: schema.syntax(), access, settings, faults, location: Location::Code, progress, requests }
    }

    /// Reads in another syntax than the program's.
    pub(crate) fn in_syntax(self, syntax: &'static Syntax) -> Self {
        Self { syntax, ..self }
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
        self.faults.add(problem, self.location, self.settings.len());
    }

    pub(crate) fn give(&mut self, target: &Target, given: Given<'_>) {
        let option = match target {
            Target::Option(option) => option,
            Target::BuiltIn(flag) => return self.built_in(*flag, given),
        };
        if self.access == Access::Function && !option.is(Inherited::PER_FUNCTION) {
            return self.report(Problem::NotPerFunction { option: option.id });
        }
        let key = Key::Option(*option);
        match given {
            Given::Nothing if option.stands_alone() => self.push(key, Operation::Bare, b""),
            Given::Nothing => self.report(Problem::MissingValue { option: option.id, next: None }),
            Given::Negation if option.value_type().is_negatable() => self.push(key, Operation::Negate, b""),
            Given::Negation => self.report(Problem::NotNegatable { option: option.id }),
            Given::Text(text) => match option.delimiters() {
                None => self.value(option, text),
                Some(delimiters) => self.split_value(option, text, delimiters),
            },
            Given::Item(item) => self.value(option, item),
            Given::NoItems => self.push(key, Operation::Clear, b""),
        }
    }

    fn split_value(&mut self, option: &OptionRef, text: &[u8], delimiters: Delimiters) {
        let mut items = split(text, delimiters).peekable();
        if items.peek().is_none() {
            self.push(Key::Option(*option), Operation::Clear, b"");
        }
        for item in items {
            match item.text {
                Ok(item) => self.value(option, &item),
                Err(error) => {
                    let (text, error) = (text[item.span].into(), error.to_string().into());
                    self.report(Problem::InvalidValue { option: option.id, text, error });
                }
            }
        }
    }

    fn value(&mut self, option: &OptionRef, text: &[u8]) {
        if self.syntax.refuses_leading_zero && option.value_type().kind() == ValueKind::Integer {
            let is_entry = option.value_type().container() == Container::Map;
            let number = split_once(text, b'=').filter(|_| is_entry).map_or(text, |(_, value)| value);
            if let Err(error) = refuse_leading_zero(number) {
                return self.report(Problem::InvalidValue { option: option.id, text: text.into(), error });
            }
        }
        if let Some(language) = option.value_type().language {
            if self.settings.parsing_cost <= Limit::PARSING_COST {
                self.settings.parsing_cost += str::from_utf8(text).map_or(0, language.cost);
            }
            if self.settings.parsing_cost > Limit::PARSING_COST {
                return self.refuse_excess(Limit::ParsingCost);
            }
        }
        self.push(Key::Option(*option), Operation::Value, text);
    }

    #[inline]
    fn push(&mut self, key: Key, operation: Operation, text: &[u8]) {
        if self.settings.has_room_for(text) {
            self.settings.push(key, operation, text, self.location);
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

    pub(crate) fn subject(&self) -> Subject {
        match *self {
            Self::Option(option) => Subject::Option(option.id),
            Self::BuiltIn(flag) => Subject::BuiltIn(flag),
        }
    }
}
