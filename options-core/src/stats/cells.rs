//! Rows of comma-separated cells that a spreadsheet reads as they were meant.

use std::cell::RefCell;
use std::fmt::{Display, Write as _};
use std::io;

/// Put before text, this keeps a spreadsheet from evaluating it.
const TEXT_MARK: char = '\'';

/// The starts of a formula, and the mark itself, so that taking one mark off always gives the text back.
const NEEDS_MARK: [char; 8] = ['=', '+', '-', '@', '\t', '\r', '\n', TEXT_MARK];

pub(super) const IN_MEMORY: &str = "writing to memory cannot fail";

/// Builds one row at a time, in buffers that it keeps.
pub(super) struct Cells {
    quoter: csv::Writer<RowBuffer>,
    cell: String,
}

impl Cells {
    pub(super) fn new() -> Self {
        Self { quoter: csv::WriterBuilder::new().flexible(true).from_writer(RowBuffer::default()), cell: String::new() }
    }

    pub(super) fn text(&mut self, text: impl Display) {
        self.spell(text);
        if self.cell.starts_with(NEEDS_MARK) {
            self.cell.insert(0, TEXT_MARK);
        }
        self.quoter.write_field(&self.cell).expect(IN_MEMORY);
    }

    pub(super) fn number(&mut self, number: impl Display) {
        self.spell(number);
        self.quoter.write_field(&self.cell).expect(IN_MEMORY);
    }

    /// Moves the row, with its line break, to the end of `out`.
    pub(super) fn end_row(&mut self, out: &mut Vec<u8>) {
        self.quoter.write_record(None::<&[u8]>).expect(IN_MEMORY);
        self.quoter.flush().expect(IN_MEMORY);
        out.append(&mut self.quoter.get_ref().0.borrow_mut());
    }

    fn spell(&mut self, cell: impl Display) {
        self.cell.clear();
        write!(self.cell, "{cell}").expect(IN_MEMORY);
    }
}

/// A `csv::Writer` lends its output only by shared reference.
#[derive(Default)]
struct RowBuffer(RefCell<Vec<u8>>);

impl io::Write for RowBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
