//! Reads the tool's input as text, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use options_core::__private::decode;

use crate::diagnostic::{Diagnostic, Result};

pub(crate) const MEBIBYTE: usize = 1 << 20;

/// Reads a file in UTF-8, or in UTF-16 with a byte-order mark, that has at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: usize) -> Result<String> {
    let read = || -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        // One byte more shows that the file is too large, and a device may never end.
        File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = read().map_err(|error| Diagnostic::of_file(path, format!("cannot read the file: {error}")))?;
    to_text(path, &bytes, limit)
}

/// As [`read`], for a file that is already in memory. Messages call it `name`.
pub(crate) fn to_text(name: &Path, bytes: &[u8], limit: usize) -> Result<String> {
    if bytes.len() > limit {
        return Err(Diagnostic::of_file(name, format!("the file is over the limit of {} MiB", limit / MEBIBYTE)));
    }
    match decode(bytes) {
        (text, None) => Ok(text.into_owned()),
        (text, Some(fault)) => Err(Diagnostic::at_line(
            name,
            lines(&text[..fault]).count(),
            "this is not text; save the file as UTF-8, or as UTF-16 with a byte-order mark",
        )),
    }
}

/// Splits at LF, CRLF and CR. What follows the last of them is a line too, even if it is empty.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|piece| piece.split(['\n', '\r']))
}
