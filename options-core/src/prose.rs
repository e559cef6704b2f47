//! Doc comments as help text.

use std::borrow::Cow;

/// Takes off the indentation that all lines share, and blank lines at both ends.
pub(crate) fn unindent(docs: &str) -> Cow<'_, str> {
    if !docs.trim().contains('\n') {
        return docs.trim().into();
    }
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let written = || docs.lines().filter(|line| !line.trim().is_empty());
    // `/** ... */` is often written with a column of stars.
    let is_starred = docs.starts_with('\n') && written().all(|line| line.trim_start().starts_with('*'));
    let unstarred = |line| if is_starred { str::get(line, indent(line) + 1..).unwrap_or("") } else { line };
    let shared = written().map(unstarred).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines = docs.lines().map(unstarred).map(|line| line[shared.min(indent(line))..].trim_end());
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned().into()
}

/// The first paragraph, on one line.
pub(crate) fn summary(help: &str) -> Cow<'_, str> {
    let paragraph = help.split_once("\n\n").map_or(help, |(first, _)| first);
    if paragraph.contains('\n') {
        paragraph.lines().map(str::trim).collect::<Vec<_>>().join(" ").into()
    } else {
        paragraph.into()
    }
}
