//! Plain text as a doc comment that rustdoc shows as it is: no link, HTML, list or code to be tested.

use super::code::{Code, Key};
use super::literal;
use crate::import::diagnostic::Escaped;

/// Writes the doc comment. Help is the comment as written, so if that had to differ from the text, this
/// returns the `help` key that has the text itself.
pub(super) fn write(code: &mut Code, text: &str) -> Option<Key> {
    let mut is_exact = true;
    for line in text.split('\n').filter(|_| !text.is_empty()) {
        let markdown = markdown(line);
        is_exact &= markdown == line;
        code.line(format_args!("///{}{markdown}", if markdown.is_empty() { "" } else { " " }));
    }
    (!is_exact).then(|| Key::value("help", literal::string(text)))
}

fn markdown(line: &str) -> String {
    // Indented, it would be code or go on with a list.
    let line = Escaped(&line.trim().replace('\t', " ")).to_string();
    let has_code_spans = line.matches('`').count() % 2 == 0 && !line.contains("``");
    let mut out = String::with_capacity(line.len());

    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let (number, rest) = line.split_at(digits);
    let starts_block = if digits == 0 {
        rest.starts_with(['#', '>', '-', '+', '=', '|', ':'])
    } else {
        rest.strip_prefix(['.', ')']).is_some_and(|item| item.is_empty() || item.starts_with(' '))
    };
    out.push_str(number);
    if starts_block {
        out.push('\\');
    }
    if !has_code_spans {
        escape(rest, &mut out);
        return out;
    }
    for (index, piece) in rest.split('`').enumerate() {
        if index % 2 == 0 { escape(piece, &mut out) } else { out.extend(["`", piece, "`"]) }
    }
    out
}

fn escape(mut text: &str, out: &mut String) {
    while let Some(c) = text.chars().next() {
        if let Some(url) = leading_url(text) {
            out.extend(["<", url, ">"]);
            text = &text[url.len()..];
            continue;
        }
        text = &text[c.len_utf8()..];
        let is_markup = match c {
            '*' => !out.ends_with(' ') || !text.starts_with(' '),
            '\\' | '`' | '[' | ']' | '~' => true,
            '_' => !out.ends_with(char::is_alphanumeric) || !text.starts_with(char::is_alphanumeric),
            '<' => !text.starts_with([' ', '=']),
            '&' => text.starts_with(|next: char| next.is_ascii_alphabetic() || next == '#'),
            _ => false,
        };
        if is_markup {
            out.push('\\');
        }
        out.push(c);
    }
}

fn leading_url(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"))?;
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-._~:/?#@!$&+,;=%".contains(c));
    Some(text[..text.len() - after.len()].trim_end_matches(['.', ',', ';', ':', '!', '?']))
}
