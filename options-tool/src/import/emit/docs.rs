//! Plain text as a doc comment that rustdoc shows as it is: no link, HTML, list or code to be tested.

use options_core::__private::Escaped;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn comment(text: &str) -> TokenStream {
    let lines = text.split('\n').filter(|_| !text.is_empty()).map(|line| format!(" {}", markdown(line)));
    quote!(#(#[doc = #lines])*)
}

/// The `help` key with the text itself, if the doc comment had to differ from it.
pub(super) fn help_key(text: &str) -> Option<TokenStream> {
    text.split('\n').any(|line| markdown(line) != line).then(|| quote!(help = #text))
}

fn markdown(line: &str) -> String {
    // Indented, it would be code or go on with a list.
    let line = Escaped(line.trim().replace('\t', " ").as_bytes()).to_string();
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
