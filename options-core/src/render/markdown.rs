//! A reference page in Markdown.

use std::io;

use super::entry::{self, Entry, Selection};
use crate::grammar::write::Writer;
use crate::prose;
use crate::schema::Schema;
use crate::text::{joined, printable};

/// Writes a reference of all options in Markdown, as `--describe-options=markdown` does.
///
/// Help is shown as `--help` shows it, and its web addresses are links. Nothing else in it becomes markup.
///
/// ```
/// # use options_core::{CompilerOptions, render};
/// # #[derive(CompilerOptions)]
/// # struct Options { jobs: u32 }
/// let mut page = Vec::new();
/// render::markdown(Options::schema(), "cc", &mut page)?;
/// assert!(String::from_utf8(page)?.contains("### `--jobs=<u32>`\n\n- Default: `0`\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the writer fails.
pub fn markdown(schema: &Schema, program: &str, mut out: impl io::Write) -> io::Result<()> {
    out.write_all(page(schema, program).as_bytes())
}

fn page(schema: &Schema, program: &str) -> String {
    let mut blocks = vec![format!("# {}", plain(program))];
    blocks.extend(paragraphs(&schema.about()));
    blocks.push(format!("Usage: {}", code(&format!("{program} {}", entry::usage(schema)))));
    blocks.extend(paragraphs(&entry::conventions(schema)));
    for chapter in entry::chapters(schema, Selection::ALL) {
        blocks.push(format!("## {}", plain(&chapter.title)));
        chapter.entries.iter().for_each(|entry| describe(entry, &mut blocks));
    }
    let tags = schema.tags().iter().map(|tag| item(tag.name(), tag.description(), "")).collect::<Vec<_>>();
    let removed = schema.removed().map(|(name, note)| item(&Writer::Native(schema).name(name), note, "")).collect();
    for (title, items) in [("Tags", tags), ("Removed options", removed)] {
        if !items.is_empty() {
            blocks.extend([format!("## {title}"), items.join("\n")]);
        }
    }
    blocks.join("\n\n") + "\n"
}

fn describe(entry: &Entry<'_>, blocks: &mut Vec<String>) {
    let short = entry.short.map(|short| format!("{}, ", code(&format!("-{short}")))).unwrap_or_default();
    let level = if entry.is_sub_option { "####" } else { "###" };
    blocks.push(format!("{level} {short}{}", code(&[&*entry.name, &entry.value].concat())));
    blocks.extend(paragraphs(entry.help));

    let facts = entry.facts.iter().map(|(label, text)| {
        let capitalized = label[..1].to_ascii_uppercase() + &label[1..];
        match *label {
            _ if text.is_empty() => format!("- {capitalized}"),
            "deprecated" => format!("- {capitalized}: {}", plain(text)),
            _ => format!("- {capitalized}: {}", code(text)),
        }
    });
    let values = (!entry.cases.is_empty()).then(|| "- Values:".to_owned());
    let cases = entry.cases.iter().map(|(name, text)| item(name, text, "  "));
    let items: Vec<String> = facts.chain(values).chain(cases).collect();
    if !items.is_empty() {
        blocks.push(items.join("\n"));
    }
}

fn item(name: &str, text: &str, indent: &str) -> String {
    let text = plain(&prose::on_one_line(text));
    format!("{indent}- {}{}{text}", code(name), if text.is_empty() { "" } else { ": " })
}

fn paragraphs(help: &str) -> impl Iterator<Item = String> + use<> {
    let join = |lines: Vec<String>| joined(lines.iter().map(|line| plain(line)), "\\\n");
    prose::paragraphs(help).into_iter().map(join)
}

/// Escapes what could start markup anywhere, and what could at the start of a line.
///
/// A web address becomes a link, because escapes inside it would break the one that most viewers make of it.
fn plain(text: &str) -> String {
    let text = printable(text.trim());
    let (mut escaped, mut rest) = (String::new(), &*text);
    let mut is_at_start = true;
    while let Some(c) = rest.chars().next() {
        if let Some(address) = leading_address(rest) {
            escaped.extend(["<", address, ">"]);
            rest = &rest[address.len()..];
        } else {
            if "\\`*_[]<>|~&$#".contains(c) || is_at_start && c.is_ascii_punctuation() {
                escaped.push('\\');
            }
            escaped.push(c);
            rest = &rest[c.len_utf8()..];
        }
        is_at_start &= c.is_ascii_digit();
    }
    escaped
}

/// The web address that the text starts with, without the punctuation of the sentence around it.
fn leading_address(text: &str) -> Option<&str> {
    let after_scheme = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"))?;
    let mut depth = 0;
    let rest = after_scheme.trim_start_matches(|c: char| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth >= 0 && (c.is_alphanumeric() || "-._~:/?#@!$&'*+,;=%()[]".contains(c))
    });
    let address = text[..text.len() - rest.len()].trim_end_matches(['.', ',', ':', ';', '!', '?', '\'', '*']);
    after_scheme.starts_with(char::is_alphanumeric).then_some(address)
}

/// A code span, fenced by more backticks than the text has in a row.
fn code(text: &str) -> String {
    let text = printable(text);
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let padding = if text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']) || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}
