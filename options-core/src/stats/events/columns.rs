//! The header of a CSV file of events, and which field goes under each of its columns.

use super::descriptor::EventDescriptor;
use crate::error::Error;
use crate::output::Output;
use crate::stats::cells::Cells;

const FIXED_COLUMNS: [&str; 2] = ["function", "event"];

/// Goes before the name of a field that is named like a fixed column. No field has a colon in its name.
const FIELD_PREFIX: &str = "field:";

/// How much of a file is read to find its header.
const LONGEST_HEADER: u64 = 64 * 1024;

pub(super) struct Columns {
    /// The field that each column after the fixed ones is for.
    names: Vec<String>,
    /// For each event and column, the position of the field that fills it.
    layouts: Vec<Vec<Option<usize>>>,
}

impl Columns {
    /// Takes the columns of the header that the file starts with. If it has none, writes one for these events.
    pub(super) fn agree_with(output: &mut Output, events: &[&'static EventDescriptor]) -> Result<Self, Error> {
        let mut names = Vec::new();
        for field in events.iter().flat_map(|event| event.fields()) {
            if !names.iter().any(|name| name == field.name()) {
                names.push(field.name().to_owned());
            }
        }
        let header = write_header(&names);
        if let Some(start) = output.write_header(&header, LONGEST_HEADER.max(header.len() as u64))? {
            match read_header(&start) {
                Some(found) => names = found,
                None => output.write_lines(&header)?,
            }
        }
        Ok(Self { names, layouts: Vec::new() })
    }

    /// For each column, the position of the field of `events[number]` that fills it.
    pub(super) fn layout(&mut self, number: usize, events: &[&'static EventDescriptor]) -> &[Option<usize>] {
        for event in &events[self.layouts.len()..] {
            let position = |name: &String| event.fields().iter().position(|field| field.name() == name);
            self.layouts.push(self.names.iter().map(position).collect());
        }
        &self.layouts[number]
    }
}

fn write_header(names: &[String]) -> Vec<u8> {
    let (mut cells, mut header) = (Cells::new(), Vec::new());
    FIXED_COLUMNS.iter().for_each(|column| cells.text(column));
    for name in names {
        let prefix = if FIXED_COLUMNS.contains(&name.as_str()) { FIELD_PREFIX } else { "" };
        cells.text(format_args!("{prefix}{name}"));
    }
    cells.end_row(&mut header);
    header
}

fn read_header(start: &[u8]) -> Option<Vec<String>> {
    let mut reader = csv::Reader::from_reader(start);
    let mut columns = reader.headers().ok()?.iter();
    let is_header = columns.by_ref().take(FIXED_COLUMNS.len()).eq(FIXED_COLUMNS);
    is_header.then(|| columns.map(|column| column.strip_prefix(FIELD_PREFIX).unwrap_or(column).to_owned()).collect())
}
