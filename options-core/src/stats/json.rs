//! The pieces of JSON that reports and events share.

use std::fmt::Display;
use std::io::Write;

use super::cells::IN_MEMORY;
use crate::text::is_unprintable;

/// JavaScript, and any reader that keeps numbers as doubles, rounds the integers beyond this.
pub(super) const LARGEST_EXACT: u64 = 1 << 53;

/// Also escapes the unprintable characters that JSON allows, so that the text is safe on a terminal as it is.
pub(super) fn write_string(out: &mut Vec<u8>, text: &str) {
    let start = out.len();
    serde_json::to_writer(&mut *out, text).expect(IN_MEMORY);
    if text.chars().any(|c| c > '~' && is_unprintable(c)) {
        for c in String::from_utf8_lossy(&out.split_off(start)).chars() {
            if is_unprintable(c) { write!(out, "\\u{:04x}", u32::from(c)) } else { write!(out, "{c}") }
                .expect(IN_MEMORY);
        }
    }
}

/// Ends an object with `lossy` and the exact `text` of each of these integers by name, if there are any.
pub(super) fn write_lossy<'n>(
    out: &mut Vec<u8>,
    indent: &str,
    integers: impl Iterator<Item = (&'n str, impl Display)>,
) {
    let mut is_open = false;
    for (name, integer) in integers {
        if is_open {
            out.push(b',');
        } else {
            write!(out, r#",{indent}"lossy":true,{indent}"text":{{"#).expect(IN_MEMORY);
            is_open = true;
        }
        write_string(out, name);
        write!(out, r#":"{integer}""#).expect(IN_MEMORY);
    }
    out.extend(is_open.then_some(b'}'));
}
