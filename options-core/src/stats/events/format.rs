//! Events as lines of text.

use std::fmt;
use std::io::Write;

use options_derive::OptionValue;

use super::columns::Columns;
use super::descriptor::{EventDescriptor, FieldDescriptor};
use crate::error::Error;
use crate::output::Output;
use crate::stats::cells::{Cells, IN_MEMORY};
use crate::stats::json;
use crate::value::Value;
use crate::value::json::{Exact, Json, Text, is_not_finite};

/// How an [`EventLog`](crate::stats::EventLog) writes an event.
///
/// In `Ark` and `Csv`, a cell with a comma, a quote or a line break is quoted as in CSV. Text that a
/// spreadsheet would evaluate, or that starts with `'`, has a `'` put before it. Booleans are 1 and 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, OptionValue)]
#[non_exhaustive]
pub enum EventFormat {
    /// ArkCompiler's lines: `function,event,field:value,field:value`.
    #[default]
    Ark,
    /// An object on each line, with the keys `function`, `event` and `fields`.
    #[option(alias = "jsonl")]
    JsonLines,
    /// A header, then a row for each event, with a column for each name that a field has.
    Csv,
}

/// Allocates only while its buffers grow.
pub(super) struct Encoder {
    format: EventFormat,
    /// The events of every enum that the log takes. Their places here are their numbers.
    events: Vec<&'static EventDescriptor>,
    /// For CSV, once it has its header.
    columns: Option<Columns>,
    cells: Cells,
}

impl Encoder {
    pub(super) fn new(format: EventFormat) -> Self {
        Self { format, events: Vec::new(), columns: None, cells: Cells::new() }
    }

    /// Takes on the events of an enum, if it has not yet, and gives the number of the first.
    pub(super) fn add(&mut self, events: &'static [EventDescriptor]) -> usize {
        let starts_here = |&first: &usize| self.events[first..].iter().copied().take(events.len()).eq(events);
        (0..self.events.len()).find(starts_here).unwrap_or_else(|| {
            self.events.extend(events);
            self.events.len() - events.len()
        })
    }

    pub(super) fn events(&self) -> &[&'static EventDescriptor] {
        &self.events
    }

    /// Makes sure that the output has a header, if the format has one.
    pub(super) fn start(&mut self, output: &mut Output) -> Result<(), Error> {
        if self.format == EventFormat::Csv && self.columns.is_none() {
            self.columns = Some(Columns::agree_with(output, &self.events)?);
        }
        Ok(())
    }

    pub(super) fn line(&mut self, function: &str, number: usize, values: &[Value<'_>], out: &mut Vec<u8>) {
        let (event, cells) = (self.events[number], &mut self.cells);
        let fields = event.fields().iter().map(FieldDescriptor::name).zip(values);
        if self.format == EventFormat::JsonLines {
            return json_line(function, event.name(), fields, out);
        }
        cells.text(function);
        cells.text(event.name());
        let layout = self.columns.as_mut().map_or(&[][..], |columns| columns.layout(number, &self.events));
        for field in layout {
            match field.map_or(&Value::None, |field| &values[field]) {
                // A spreadsheet has no number for NaN or an infinity, so those are text.
                value @ Value::Number(_) if !is_not_finite(value) => cells.number(Plain(value)),
                value => cells.text(Plain(value)),
            }
        }
        // A field without a column carries its name. In Ark's lines that is every field.
        for (_, (name, value)) in fields.enumerate().filter(|&(field, _)| !layout.contains(&Some(field))) {
            cells.text(format_args!("{name}:{}", Plain(value)));
        }
        cells.end_row(out);
    }
}

fn json_line<'a>(
    function: &str,
    event: &str,
    fields: impl Iterator<Item = (&'static str, &'a Value<'a>)> + Clone,
    out: &mut Vec<u8>,
) {
    write!(out, r#"{{"function":{},"event":{},"fields":{{"#, Text(function), Text(event)).expect(IN_MEMORY);
    for (position, (name, value)) in fields.clone().enumerate() {
        let value: &dyn fmt::Display = if is_not_finite(value) { &Exact(value) } else { &Json(value) };
        write!(out, "{}{}:{value}", if position == 0 { "" } else { "," }, Text(name)).expect(IN_MEMORY);
    }
    out.push(b'}');
    json::write_lossy(out, "", fields);
    out.extend_from_slice(b"}\n");
}

/// A value in a cell. Unlike `Value`'s own `Display`, it does not allocate for a number.
struct Plain<'a>(&'a Value<'a>);

impl fmt::Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Value::None => Ok(()),
            Value::Bool(on) => u8::from(*on).fmt(f),
            Value::Number(number) => number.fmt(f),
            Value::Text(text) => f.write_str(text),
            other => other.fmt(f),
        }
    }
}
