//! The mark on large integers, which reports and events share.

use std::borrow::Borrow;
use std::io::Write;

use super::cells::IN_MEMORY;
use crate::value::Value;
use crate::value::json::{Exact, Text, has_any, is_large_integer};

/// Ends an object with `lossy`, and the exact `text` of those values that a reader may round, if there are any.
pub(super) fn write_lossy<'n, 'v>(
    out: &mut Vec<u8>,
    indent: &str,
    values: impl Iterator<Item = (&'n str, impl Borrow<Value<'v>>)>,
) {
    let mut is_open = false;
    for (name, value) in values.filter(|(_, value)| has_any(value.borrow(), is_large_integer)) {
        if is_open {
            out.push(b',');
        } else {
            write!(out, r#",{indent}"lossy":true,{indent}"text":{{"#).expect(IN_MEMORY);
            is_open = true;
        }
        write!(out, "{}:{}", Text(name), Exact(value.borrow())).expect(IN_MEMORY);
    }
    out.extend(is_open.then_some(b'}'));
}
