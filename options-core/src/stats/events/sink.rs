//! The one writer that all threads share.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard};

use super::format::Encoder;
use crate::error::Error;
use crate::output::Output;
use crate::value::Value;

/// How many bytes of lines a buffered sink holds back.
const BUFFER_SIZE: usize = 64 * 1024;

pub(super) struct Sink(Mutex<State>);

struct State {
    encoder: Encoder,
    output: Output,
    /// Whole lines, so that no write ends in the middle of one.
    pending: Vec<u8>,
    most_pending: usize,
    /// The first failure. Nothing is written after it, so the output has no gap in the middle.
    outcome: Result<(), Error>,
}

impl Sink {
    pub(super) fn new(mut encoder: Encoder, mut output: Output) -> Result<Self, Error> {
        let mut header = Vec::new();
        encoder.header(&mut header);
        output.write_lines(&header)?;
        Ok(Self(Mutex::new(State { encoder, output, pending: Vec::new(), most_pending: 0, outcome: Ok(()) })))
    }

    pub(super) fn buffer(&self) {
        self.lock().most_pending = BUFFER_SIZE;
    }

    pub(super) fn write(&self, function: &str, position: usize, values: &[Value<'_>]) {
        let state = &mut *self.lock();
        if state.outcome.is_ok() {
            state.encoder.line(function, position, values, &mut state.pending);
            if state.pending.len() > state.most_pending {
                state.deliver_or_warn();
            }
        }
    }

    pub(super) fn flush(&self) -> Result<(), Error> {
        let mut state = self.lock();
        state.deliver();
        state.outcome.clone()
    }

    /// A user's fields are read before the lock is taken, so only a panic in the writer poisons it.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(|poisoned| {
            let mut state = poisoned.into_inner();
            if state.outcome.is_ok() {
                state.outcome = Err(state.output.failure("the writer panicked"));
                state.warn();
            }
            state
        })
    }
}

impl Drop for Sink {
    fn drop(&mut self) {
        self.lock().deliver_or_warn();
    }
}

impl State {
    fn deliver(&mut self) {
        if self.outcome.is_ok() && !self.pending.is_empty() {
            self.outcome = self.output.write_lines(&self.pending);
            self.pending.clear();
        }
    }

    fn deliver_or_warn(&mut self) {
        if self.outcome.is_ok() {
            self.deliver();
            self.warn();
        }
    }

    /// Tells of a failure at once, because the program may exit without ever asking.
    fn warn(&self) {
        for mistake in self.outcome.as_ref().err().map_or(&[][..], Error::mistakes) {
            // If standard error fails too, `finish` is all that is left.
            let _ = writeln!(io::stderr(), "warning: {}; no more events are written", mistake.message());
        }
    }
}
