//! The value that a compiler tells its events to.

use std::fmt;
use std::io::Write;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use super::descriptor::{EventDescriptor, Events};
use super::format::EventFormat;
use super::sink::Sink;
use crate::error::{Error, Mistake, MistakeKind};
use crate::name;
use crate::output::Output;
use crate::text::quoted;
use crate::value::choice::position;

/// Writes the events of `E`, a line for each.
///
/// Threads share it by reference or by clone, and their lines never interleave. Each line reaches the
/// writer, flushed, before [`record`](Self::record) returns, so neither `process::exit` nor a panic loses one.
///
/// The first write that fails ends the log. It is told on standard error at once, in case nobody asks,
/// and [`finish`](Self::finish) returns it. The default log is off.
///
/// ```
/// use options_core::stats::{EventFormat, EventLog, Events};
///
/// #[derive(Events)]
/// enum Event<'a> {
///     Inlining { callee: &'a str, cost: i32 },
/// }
///
/// # let path = std::env::temp_dir().join(format!("options-core-events-{}", std::process::id()));
/// let log = EventLog::<Event>::create(&path, EventFormat::Ark)?;
/// log.record("List::sum", Event::Inlining { callee: "List::len", cost: -5 });
/// log.finish()?;
/// assert_eq!(std::fs::read_to_string(&path)?, "List::sum,inlining,callee:List::len,cost:-5\n");
/// # std::fs::remove_file(path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct EventLog<E> {
    sink: Option<Arc<Sink>>,
    /// Whether each event is written, by position. Without a filter all are.
    filter: Option<Arc<[bool]>>,
    events: PhantomData<fn() -> E>,
}

impl<E: Events> EventLog<E> {
    /// A log that ignores everything. It allocates nothing.
    pub const fn off() -> Self {
        Self { sink: None, filter: None, events: PhantomData }
    }

    /// A log that writes to any writer.
    ///
    /// # Errors
    ///
    /// If the format has a header and it cannot be written.
    pub fn new(writer: impl Write + Send + 'static, format: EventFormat) -> Result<Self, Error> {
        Self::open(Output::new(writer, "events"), format)
    }

    /// A log that appends to a file, which it creates if need be. Other logs and processes can share the file.
    ///
    /// `-` is standard output, `/dev/stderr` is standard error, and `%p` is the process id.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened, or a header cannot be written.
    pub fn create(path: impl AsRef<Path>, format: EventFormat) -> Result<Self, Error> {
        Self::open(Output::append(path.as_ref(), "events")?, format)
    }

    fn open(output: Output, format: EventFormat) -> Result<Self, Error> {
        let sink = Sink::new(format, output);
        sink.add(E::descriptors());
        sink.flush()?;
        Ok(Self { sink: Some(Arc::new(sink)), ..Self::off() })
    }

    /// Writes only the events with these names. It replaces any earlier filter, and leaves other clones alone.
    ///
    /// # Errors
    ///
    /// If a name is no event's, even when the log is off. The error suggests the nearest.
    pub fn only(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut filter = vec![false; E::descriptors().len()];
        for name in names {
            let typed = name.as_ref().as_bytes();
            filter[position(E::__NAMES, typed).ok_or_else(|| unknown_event(typed, E::descriptors()))?] = true;
        }
        Ok(Self { filter: Some(filter.into()), ..self })
    }

    /// Saves system calls by holding back up to 64 KiB of lines, for every clone.
    ///
    /// They are written by [`finish`](Self::finish), or when the last clone is dropped. An exit that does
    /// neither, such as `process::exit` or an abort, loses them.
    #[must_use]
    pub fn buffered(self) -> Self {
        self.sink.iter().for_each(|sink| sink.buffer());
        self
    }

    /// Whether it is on.
    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.sink.is_some()
    }

    /// Writes an event of a function. If the log is off or the filter leaves the event out, no field is read.
    #[inline]
    pub fn record(&self, function: &str, event: impl Events<Static = E::Static>) {
        self.record_with(function, || event);
    }

    /// As [`record`](Self::record), for an event that is costly to build: if the log is off, it is not built.
    #[inline]
    pub fn record_with<V: Events<Static = E::Static>>(&self, function: &str, event: impl FnOnce() -> V) {
        if let Some(sink) = &self.sink {
            self.write(sink, function, &event());
        }
    }

    /// Out of line, so that a pass's own code stays small.
    #[inline(never)]
    fn write(&self, sink: &Sink, function: &str, event: &impl Events) {
        let position = event.__position();
        if self.filter.as_ref().is_none_or(|filter| filter[position]) {
            event.__with_values(&|values| sink.write(function, position, values));
        }
    }

    /// Writes any lines that were held back, and tells whether every event so far was written.
    ///
    /// # Errors
    ///
    /// The first failure, through any clone.
    pub fn finish(&self) -> Result<(), Error> {
        self.sink.as_ref().map_or(Ok(()), |sink| sink.flush())
    }
}

fn unknown_event(typed: &[u8], events: &[EventDescriptor]) -> Mistake {
    let suggestions = name::suggest(typed, events.iter().map(EventDescriptor::name));
    let mistake = Mistake::new(MistakeKind::InvalidChoice, format!("unknown event {}", quoted(typed)));
    mistake.with_text(typed).with_suggestions(suggestions)
}

impl<E> Clone for EventLog<E> {
    fn clone(&self) -> Self {
        Self { sink: self.sink.clone(), filter: self.filter.clone(), events: PhantomData }
    }
}

impl<E: Events> Default for EventLog<E> {
    fn default() -> Self {
        Self::off()
    }
}

impl<E: Events> fmt::Debug for EventLog<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EventLog").field("is_enabled", &self.is_enabled()).finish_non_exhaustive()
    }
}
