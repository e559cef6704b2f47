//! Events as lines of text.

use std::fmt;
use std::io::Write;

use options_derive::OptionValue;

use super::descriptor::{EventDescriptor, FieldDescriptor};
use crate::stats::cells::{Cells, IN_MEMORY};
use crate::value::Value;
use crate::value::json::{Json, Text};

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

/// The first two columns of the CSV.
const FIXED_COLUMNS: [&str; 2] = ["function", "event"];

/// Allocates only while its buffers grow.
pub(super) struct Encoder {
    format: EventFormat,
    events: &'static [EventDescriptor],
    /// The names of all fields, each once, in declaration order.
    columns: Vec<&'static str>,
    /// For each event and column, the position of the field that fills it.
    layouts: Vec<Vec<Option<usize>>>,
    cells: Cells,
}

impl Encoder {
    pub(super) fn new(format: EventFormat, events: &'static [EventDescriptor]) -> Self {
        let tabulated = if format == EventFormat::Csv { events } else { &[] };
        let mut columns = Vec::new();
        for field in tabulated.iter().flat_map(EventDescriptor::fields) {
            if !columns.contains(&field.name()) {
                columns.push(field.name());
            }
        }
        let layout = |event: &EventDescriptor| {
            columns.iter().map(|&column| event.fields().iter().position(|field| field.name() == column)).collect()
        };
        Self { format, events, layouts: tabulated.iter().map(layout).collect(), columns, cells: Cells::new() }
    }

    pub(super) fn header(&mut self, out: &mut Vec<u8>) {
        if self.format == EventFormat::Csv {
            FIXED_COLUMNS.iter().for_each(|column| self.cells.text(column));
            for column in &self.columns {
                // No field has a colon in its name, so this is no third column's name.
                let prefix = if FIXED_COLUMNS.contains(column) { "field:" } else { "" };
                self.cells.text(format_args!("{prefix}{column}"));
            }
            self.cells.end_row(out);
        }
    }

    pub(super) fn line(&mut self, function: &str, position: usize, values: &[Value<'_>], out: &mut Vec<u8>) {
        let (event, cells) = (&self.events[position], &mut self.cells);
        let fields = event.fields().iter().map(FieldDescriptor::name).zip(values);
        if self.format == EventFormat::JsonLines {
            return json_line(function, event.name(), fields, out);
        }
        cells.text(function);
        cells.text(event.name());
        if self.format == EventFormat::Ark {
            fields.for_each(|(name, value)| cells.text(format_args!("{name}:{}", Plain(value))));
        } else {
            for field in &self.layouts[position] {
                match field.map_or(&Value::None, |field| &values[field]) {
                    value if is_finite_number(value) => cells.number(Plain(value)),
                    value => cells.text(Plain(value)),
                }
            }
        }
        cells.end_row(out);
    }
}

fn json_line<'a>(
    function: &str,
    event: &str,
    fields: impl Iterator<Item = (&'static str, &'a Value<'a>)>,
    out: &mut Vec<u8>,
) {
    write!(out, r#"{{"function":{},"event":{},"fields":{{"#, Text(function), Text(event)).expect(IN_MEMORY);
    for (position, (name, value)) in fields.enumerate() {
        let is_plain = matches!(value, Value::None | Value::Bool(_) | Value::Text(_)) || is_finite_number(value);
        let value = if is_plain { value } else { &value.to_string().into() };
        write!(out, "{}{}:{}", if position == 0 { "" } else { "," }, Text(name), Json(value)).expect(IN_MEMORY);
    }
    out.extend_from_slice(b"}}\n");
}

/// Neither JSON nor a spreadsheet has a number for NaN or an infinity, so those are text.
fn is_finite_number(value: &Value<'_>) -> bool {
    matches!(value, Value::Number(number) if number.is_integer() || number.as_f64().is_finite())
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
