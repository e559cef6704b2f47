//! The one writer that all threads share.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard};

use super::descriptor::EventDescriptor;
use super::format::{Encoder, EventFormat};
use crate::error::Error;
use crate::output::Output;
use crate::value::Value;

/// How many bytes of lines a buffered sink holds back.
const BUFFER_SIZE: usize = 64 * 1024;

pub(super) struct Sink(Mutex<LineWriter>);

struct LineWriter {
    encoder: Encoder,
    output: Output,
    /// Whole lines, so that no write ends in the middle of one.
    pending: Vec<u8>,
    most_pending: usize,
    /// The first failure. Nothing is written after it, so the output has no gap in the middle.
    outcome: Result<(), Error>,
}

impl Sink {
    pub(super) fn new(format: EventFormat, output: Output) -> Self {
        let encoder = Encoder::new(format);
        Self(Mutex::new(LineWriter { encoder, output, pending: Vec::new(), most_pending: 0, outcome: Ok(()) }))
    }

    /// Takes on the events of an enum, and gives the number of the first.
    pub(super) fn add(&self, events: &'static [EventDescriptor]) -> usize {
        self.lock().encoder.add(events)
    }

    pub(super) fn buffer(&self) {
        let mut writer = self.lock();
        writer.most_pending = BUFFER_SIZE.min(writer.output.atomic_size());
    }

    pub(super) fn write(&self, function: &str, number: usize, values: &[Value<'_>]) {
        let writer = &mut *self.lock();
        if writer.outcome.is_ok() {
            writer.outcome = writer.write(function, number, values);
            writer.warn_of_failure();
        }
    }

    /// Writes the header, if it is still due, and the lines that were held back.
    pub(super) fn flush(&self) -> Result<(), Error> {
        let mut writer = self.lock();
        if writer.outcome.is_ok() {
            writer.outcome = writer.flush();
        }
        writer.outcome.clone()
    }

    /// A user's fields are read before the lock is taken, so only a panic in the writer poisons it.
    fn lock(&self) -> MutexGuard<'_, LineWriter> {
        self.0.lock().unwrap_or_else(|poisoned| {
            let mut writer = poisoned.into_inner();
            if writer.outcome.is_ok() {
                writer.outcome = Err(writer.output.failure("the writer panicked"));
                writer.warn_of_failure();
            }
            writer
        })
    }
}

impl Drop for Sink {
    fn drop(&mut self) {
        let mut writer = self.lock();
        if writer.outcome.is_ok() {
            writer.outcome = writer.flush();
            writer.warn_of_failure();
        }
    }
}

impl LineWriter {
    fn write(&mut self, function: &str, number: usize, values: &[Value<'_>]) -> Result<(), Error> {
        self.encoder.start(&mut self.output)?;
        let earlier = self.pending.len();
        self.encoder.line(function, number, values, &mut self.pending);
        // The earlier lines go first, so that a block is never longer than a pipe keeps together.
        if self.pending.len() > self.most_pending {
            self.deliver(earlier)?;
        }
        if self.pending.len() > self.most_pending { self.deliver(self.pending.len()) } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.encoder.start(&mut self.output)?;
        self.deliver(self.pending.len())
    }

    fn deliver(&mut self, length: usize) -> Result<(), Error> {
        if length > 0 {
            self.output.write_lines(&self.pending[..length])?;
            self.pending.drain(..length);
        }
        Ok(())
    }

    /// Tells of a failure at once, because the program may exit without ever asking.
    fn warn_of_failure(&self) {
        for mistake in self.outcome.as_ref().err().map_or(&[][..], Error::mistakes) {
            // If standard error fails too, `finish` is all that is left.
            let _ = writeln!(io::stderr(), "warning: {}; no more events are written", mistake.message());
        }
    }
}
