//! Tells a doc comment's running text from its code and from its definitions of links.

use std::collections::HashMap;

use super::syntax::{destination, label_key};

/// What Markdown needs before a line to make it code.
const CODE_INDENT: usize = 4;

pub(super) enum Block<'a> {
    /// A paragraph's lines, joined by line ends. A link can span them.
    Text(String),
    /// An empty line, or a line of code.
    Verbatim(&'a str),
}

/// The destination of each `[label]: destination`, by [`label_key`].
pub(super) type Definitions = HashMap<String, String>;

pub(super) fn split(comment: &str) -> (Vec<Block<'_>>, Definitions) {
    // `/** ... */` is often written with a column of stars, which counts as indentation.
    let is_starred = comment.starts_with('\n')
        && comment.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('*'));
    let content = |line| {
        let text = str::trim_start(line);
        if is_starred { text.strip_prefix('*').unwrap_or(text).trim_start() } else { text }
    };
    let indent = |line| str::len(line) - content(line).len();
    let margin = comment.lines().filter(|line| !content(line).is_empty()).map(indent).min().unwrap_or(0);

    let (mut blocks, mut definitions) = (Vec::new(), Definitions::new());
    let (mut fence, mut is_in_paragraph) = (None, false);
    let mut lines = comment.split('\n').peekable();
    while let Some(line) = lines.next() {
        let text = content(line).trim_end();
        let continues = std::mem::take(&mut is_in_paragraph);
        if let Some(opening) = fence {
            fence = fence.filter(|_| !(text.starts_with(opening) && opening_fence(text) == Some(text)));
        } else if let Some(opening) = opening_fence(text) {
            fence = Some(opening);
        } else if continues && !text.is_empty() {
            if let Some(Block::Text(paragraph)) = blocks.last_mut() {
                paragraph.extend(["\n", line]);
            }
            is_in_paragraph = true;
            continue;
        } else if !text.is_empty() && indent(line) < margin + CODE_INDENT {
            // A long destination is often wrapped to a line of its own.
            let wrapped = lines.peek().filter(|_| text.ends_with("]:")).map(|&next| content(next));
            if let Some((label, destination)) = definition(&[text, wrapped.unwrap_or("")].concat()) {
                definitions.entry(label).or_insert(destination);
                lines.next_if(|_| wrapped.is_some());
            } else {
                blocks.push(Block::Text(line.to_owned()));
                is_in_paragraph = true;
            }
            continue;
        }
        blocks.push(Block::Verbatim(line));
    }
    (blocks, definitions)
}

/// The backticks or tildes with which the line starts a block of code.
fn opening_fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let language = line.trim_start_matches(mark);
    let fence = &line[..line.len() - language.len()];
    (fence.len() >= 3 && !language.contains('`')).then_some(fence)
}

/// `[label]: destination "title"`. A label that starts with `^` is a footnote's.
fn definition(line: &str) -> Option<(String, String)> {
    let (label, rest) = line.strip_prefix('[')?.split_once("]:")?;
    let (destination, rest) = destination(rest)?;
    let is_label = !label.trim().is_empty() && !label.starts_with('^') && !label.contains(['[', ']']);
    (is_label && !destination.is_empty() && rest.is_empty()).then(|| (label_key(label), destination))
}
