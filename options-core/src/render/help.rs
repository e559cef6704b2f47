use crate::Schema;
use std::io;
/// Help.
pub struct Help<'a>(&'a Schema);
#[allow(missing_docs)]
impl<'a> Help<'a> {
    pub fn new(schema: &'a Schema, _: &'a str) -> Self {
        Self(schema)
    }
    pub fn topic(self, _: &'a str) -> Self {
        self
    }
    pub fn width(self, _: usize) -> Self {
        self
    }
    pub fn coloured(self, _: bool) -> Self {
        self
    }
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        writeln!(out, "{:?}", self.0)
    }
}
