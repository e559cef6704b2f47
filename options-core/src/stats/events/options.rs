//! Ready-made options for events.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::path::PathBuf;

use options_derive::CompilerOptions;

use super::descriptor::{AnyEvents, Events};
use super::format::EventFormat;
use super::log::EventLog;
use crate::error::Error;
use crate::output::STANDARD_ERROR;
use crate::value::choice::{choice_type, position};
use crate::value::{OptionValue, Refusal, Value, ValueError, ValueKind, ValueType};

/// A log of what the optimizations do.
#[derive(CompilerOptions)]
#[non_exhaustive]
pub struct EventOptions<E: Events + 'static = AnyEvents> {
    /// Append a line for each event to this file, or to standard error. `-` is standard output.
    #[option(untracked, output, bare = PathBuf::from(STANDARD_ERROR))]
    pub events: Option<PathBuf>,

    /// How events are written.
    #[option(untracked, requires(events))]
    pub events_format: EventFormat,

    /// Write only these events, not all.
    #[option(untracked, requires(events), value_name = "EVENTS", delimiter = ',')]
    pub events_only: Vec<EventName<E>>,

    /// Write events in blocks. It is faster, but a crash loses the last of them.
    #[option(untracked, requires(events))]
    pub events_buffered: bool,
}

impl<E: Events> EventOptions<E> {
    /// The log that the options ask for, which is off without `--events`.
    ///
    /// ```
    /// use options_core::CompilerOptions;
    /// use options_core::stats::{EventOptions, Events};
    ///
    /// #[derive(Events)]
    /// enum Event<'a> {
    ///     Inlining { callee: &'a str },
    /// }
    ///
    /// #[derive(CompilerOptions)]
    /// struct Options {
    ///     #[option(flatten)]
    ///     events: EventOptions<Event<'static>>,
    /// }
    ///
    /// let options = Options::from_args(["--events=-", "--events-only=inlining"])?;
    /// let log = options.events.open()?;
    /// log.record("main", Event::Inlining { callee: "square" }); // main,inlining,callee:square
    /// log.finish()?;
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`EventLog::create`].
    pub fn open(&self) -> Result<EventLog<E>, Error> {
        let Some(path) = &self.events else { return Ok(EventLog::off()) };
        let mut log = EventLog::create(path, self.events_format)?;
        if !self.events_only.is_empty() {
            log = log.only(&self.events_only)?;
        }
        Ok(if self.events_buffered { log.buffered() } else { log })
    }
}

/// The name of an event of `E`, as the type of an option. Help, completions and errors list the names as choices.
///
/// For [`AnyEvents`] it is any text, which [`EventLog::finish`] checks.
///
/// ```
/// use options_core::OptionValue;
/// use options_core::stats::{EventName, Events};
///
/// #[derive(Events)]
/// enum Event {
///     CodeSink,
/// }
///
/// assert_eq!(EventName::<Event>::parse("code_sink")?.as_ref(), "code-sink");
/// assert!(EventName::<Event>::parse("code-sunk").is_err());
/// # Ok::<(), options_core::ValueError>(())
/// ```
pub struct EventName<E> {
    name: Cow<'static, str>,
    events: PhantomData<fn() -> E>,
}

impl<E: Events + 'static> OptionValue for EventName<E> {
    const TYPE: ValueType = match E::__NAMES {
        [] => ValueType::new("EventName", ValueKind::Text),
        names => choice_type("EventName", names),
    };

    fn parse(text: &str) -> Result<Self, ValueError> {
        let name = match E::__NAMES {
            [] => text.to_owned().into(),
            names => names[position(names, text.as_bytes()).ok_or(Refusal::NotAChoice)?].name().into(),
        };
        Ok(Self { name, events: PhantomData })
    }

    fn to_value(&self) -> Value<'_> {
        self.as_ref().into()
    }
}

impl<E> AsRef<str> for EventName<E> {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

// Deriving these would ask them of `E` too.

impl<E> Clone for EventName<E> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), events: PhantomData }
    }
}

impl<E> PartialEq for EventName<E> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<E> Eq for EventName<E> {}

impl<E> fmt::Debug for EventName<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl<E: Events> Clone for EventOptions<E> {
    fn clone(&self) -> Self {
        Self { events: self.events.clone(), events_only: self.events_only.clone(), ..*self }
    }
}

impl<E: Events> PartialEq for EventOptions<E> {
    fn eq(&self, other: &Self) -> bool {
        let Self { events, events_format, events_only, events_buffered } = self;
        (events, events_format, events_only, events_buffered)
            == (&other.events, &other.events_format, &other.events_only, &other.events_buffered)
    }
}

impl<E: Events> Eq for EventOptions<E> {}

impl<E: Events> fmt::Debug for EventOptions<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { events, events_format, events_only, events_buffered } = self;
        f.debug_struct("EventOptions")
            .field("events", events)
            .field("events_format", events_format)
            .field("events_only", events_only)
            .field("events_buffered", events_buffered)
            .finish()
    }
}
