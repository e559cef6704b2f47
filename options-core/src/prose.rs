//! Doc comments as help text.

use std::borrow::Cow;

use crate::text::joined;

/// Takes off the indentation that all lines share, and blank lines at both ends.
pub(crate) fn unindent(docs: &str) -> Cow<'_, str> {
    if !docs.trim().contains('\n') {
        return docs.trim().into();
    }
    let indent = |line: &str| line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let written = || docs.lines().filter(|line| !line.trim().is_empty());
    // `/** ... */` is often written with a column of stars.
    let is_starred = docs.starts_with('\n') && written().all(|line| line.trim_start().starts_with('*'));
    let unstarred = |line| if is_starred { str::get(line, indent(line) + 1..).unwrap_or("") } else { line };
    let shared = written().map(unstarred).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines = docs.lines().map(unstarred).map(|line| line[shared.min(indent(line))..].trim_end().to_owned());
    joined(lines, "\n").trim_matches('\n').to_owned().into()
}

/// The first paragraph, on one line.
#[inline(never)]
pub(crate) fn summary(help: &str) -> Cow<'_, str> {
    if !help.contains('\n') {
        return help.into();
    }
    joined(help.lines().take_while(|line| !line.is_empty()).map(|line| line.trim().to_owned()), " ").into()
}

/// All paragraphs, with one space between words.
#[inline(never)]
pub(crate) fn on_one_line(help: &str) -> String {
    joined(help.split_whitespace().map(str::to_owned), " ")
}

/// The lines of each paragraph. Running text is joined into one; list items and code keep their own.
pub(crate) fn paragraphs(help: &str) -> Vec<Vec<String>> {
    let mut paragraphs: Vec<Vec<String>> = vec![Vec::new()];
    let (mut is_fenced, mut can_continue) = (false, false);
    for line in help.lines().map(str::trim_end) {
        let text = line.trim_start();
        let is_fence = text.starts_with("```") && !text.trim_start_matches('`').contains('`');
        let numbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_item = text.starts_with("- ")
            || text.starts_with("* ")
            || numbered.len() < text.len() && numbered.starts_with(". ");
        let is_code = is_fenced || line.starts_with("    ") && !can_continue;
        let paragraph = paragraphs.last_mut().expect("it starts with one");
        match paragraph.last_mut() {
            _ if is_fence => is_fenced = !is_fenced,
            _ if text.is_empty() => paragraphs.push(Vec::new()),
            Some(last) if can_continue && !is_item && !is_code => last.extend([" ", text]),
            _ => paragraph.push(line.to_owned()),
        }
        can_continue = !is_fence && !is_code && !text.is_empty();
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}
