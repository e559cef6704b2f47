//! From words and items to settings.
//!
//! `--name=value` goes through three steps. [`words`] sees the dashes, [`names`] cuts off the name and looks it up, and
//! [`Reader::give`] below appends the setting.

mod built_in;
mod holders;
mod items;
mod names;
mod spellings;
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
use crate::value::flag_set::split_sign;
use crate::value::number::refuse_leading_zero;
use crate::value::scalar::parse_bool;
use crate::value::{Container, Refusal, ValueError, ValueKind};

/// Appends to a list of settings, and notes what it cannot read.
pub(crate) struct Reader<'a> {
    schema: &'a Schema,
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
        Self {
            schema,
            syntax: schema.syntax(),
            access,
            settings,
            faults,
            location: Location::Code,
            head: Vec::new(),
            is_exact: false,
            progress,
            requests,
        }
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
        self.faults.add_typed(problem, self.location, self.settings.len(), &self.head);
    }

    pub(crate) fn give(&mut self, target: &Target, given: Given<'_>) {
        let option = match target {
            Target::Option(option) => option,
            Target::BuiltIn(flag) => return self.built_in(*flag, given),
        };
        if self.access == Access::Function && !option.is(Inherited::PER_FUNCTION) && !option.value_type().is_family() {
            return self.report(Problem::NotPerFunction { option: option.id });
        }
        match given {
            Given::Nothing if option.stands_alone() => self.mention(option, Operation::Bare, b""),
            Given::Nothing => self.report(Problem::MissingValue { option: option.id, next: None }),
            Given::Negation if option.value_type().is_negatable() => self.mention(option, Operation::Negate, b""),
            Given::Negation => self.report(Problem::NotNegatable { option: option.id }),
            Given::Text(text) | Given::Item(text) if option.value_type().is_family() => self.family(option, text),
            Given::Text(text) => match option.delimiters() {
                None => self.value(option, text),
                Some(delimiters) => self.split_value(option, text, delimiters, b""),
            },
            Given::Item(item) => self.value(option, item),
            Given::NoItems if option.has_value() => self.mention(option, Operation::Clear, b""),
            Given::NoItems => {}
        }
    }

    /// Each item is given `sign` before it.
    fn split_value(&mut self, option: &OptionRef, text: &[u8], delimiters: Delimiters, sign: &[u8]) {
        let mut items = split(text, delimiters).peekable();
        if items.peek().is_none() && sign.is_empty() {
            self.give(&Target::Option(*option), Given::NoItems);
        }
        for item in items {
            match item.text {
                Ok(item) if sign.is_empty() => self.value(option, &item),
                Ok(item) => self.value(option, &[sign, &item].concat()),
                Err(error) => {
                    let (text, error) = (text[item.span].into(), error.to_string().into());
                    self.report(Problem::InvalidValue { option: option.id, text, error });
                }
            }
        }
    }

    fn value(&mut self, option: &OptionRef, text: &[u8]) {
        if option.value_type().is_ordered() {
            return self.entry(option, text);
        }
        if (self.is_exact || self.syntax.refuses_leading_zero)
            && let Err(error) = self.check_conventions(option, text)
        {
            return self.report(Problem::InvalidValue { option: option.id, text: text.into(), error });
        }
        if let Some(language) = option.value_type().language {
            if self.settings.parsing_cost <= Limit::PARSING_COST {
                self.settings.parsing_cost += str::from_utf8(text).map_or(0, language.cost);
            }
            if self.settings.parsing_cost > Limit::PARSING_COST {
                return self.refuse_excess(Limit::ParsingCost);
            }
        }
        self.mention(option, Operation::Value, text);
    }

    /// Refuses what the value's type would take, but the program that the syntax is named for would not.
    fn check_conventions(&self, option: &OptionRef, text: &[u8]) -> Result<(), ValueError> {
        let value = match option.value_type().container() {
            Container::Map => split_once(text, b'=').map_or(text, |(_, value)| value),
            Container::Set => split_sign(text).1,
            Container::Single | Container::List => text,
        };
        match option.value_type().kind() {
            ValueKind::Integer if self.syntax.refuses_leading_zero => refuse_leading_zero(value),
            _ if self.is_exact && option.has_choices() && !option.is_exact_choice(value) => {
                Err(Refusal::NotAChoice.into())
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn mention(&mut self, option: &OptionRef, operation: Operation, text: &[u8]) {
        if self.is_exact && self.schema.plan().features.contains(option) {
            self.supersede_earlier_mention(option, operation != Operation::Value || parse_bool(text).is_some());
        }
        self.push(
            if option.is(Inherited::VARIANT) { Key::Variant(*option) } else { Key::Option(*option) },
            operation,
            text,
        );
    }

    #[inline]
    fn push(&mut self, key: Key, operation: Operation, text: &[u8]) {
        if !self.settings.has_room_for(text) {
            self.refuse_excess(Limit::Settings);
        } else if self.head.is_empty() {
            self.settings.push(key, operation, text, self.location);
        } else {
            self.settings.push_typed(key, operation, [&self.head, text], self.location);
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
    fn is_flag(&self) -> bool {
        self.is_plain_switch()
            || matches!(self, Self::BuiltIn(_))
            || matches!(self, Self::Option(it) if it.attributes.is_count)
    }

    pub(crate) fn subject(&self) -> Subject {
        match *self {
            Self::Option(option) => Subject::Option(option.id),
            Self::BuiltIn(flag) => Subject::BuiltIn(flag),
        }
    }
}
