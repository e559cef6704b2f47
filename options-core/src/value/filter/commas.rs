//! The commas of a filter that do not end a pattern.

use std::ops::Range;

use super::brackets::{Bracket, angle_bracket, operator_end};

/// Makes one span of items whose commas are inside brackets, as in `Map<K,V>::get`, or belong to `operator,(T)`.
pub(super) fn join_bracketed(text: &[u8], items: &[Range<usize>]) -> Vec<Range<usize>> {
    // For each item, the last item that closes one of its brackets.
    let mut reach: Vec<usize> = (0..items.len()).collect();
    let mut open: Vec<(u8, usize)> = Vec::new();
    for (item, span) in items.iter().enumerate() {
        let mut at = span.start;
        while at < span.end {
            if let Some(end) = operator_end(text, at).filter(|&end| end <= span.end) {
                at = end;
                continue;
            }
            let innermost = open.last().map(|&(bracket, _)| bracket);
            let mut close = || open.pop().into_iter().for_each(|(_, opener)| reach[opener] = item);
            match (text[at], angle_bracket(text, at), innermost) {
                (b')', _, Some(b'(')) | (_, Some(Bracket::Closing), Some(b'<')) => close(),
                // Between parentheses, `<` and `>` may be comparisons.
                (byte @ b'(', ..) | (byte @ b'<', _, None) | (byte, Some(Bracket::Opening), Some(b'<')) => {
                    open.push((byte, item));
                }
                _ => {}
            }
            at += 1;
        }
        if operator_end(text, at).is_some() && matches!(text[at..], [b',', b'(' | b'<', ..]) {
            reach[item] = item + 1;
        }
    }

    let (mut patterns, mut last_joined) = (Vec::<Range<usize>>::new(), 0);
    for (item, span) in items.iter().enumerate() {
        match patterns.last_mut() {
            Some(pattern) if item <= last_joined => pattern.end = span.end,
            _ => patterns.push(span.clone()),
        }
        last_joined = last_joined.max(reach[item]);
    }
    patterns
}
