//! The small pieces of a link, as CommonMark and rustdoc define them.

/// What can stand before `@` in a link to an item.
#[rustfmt::skip]
const DISAMBIGUATORS: &[&str] = &[
    "const", "constant", "derive", "enum", "field", "fn", "function", "macro", "method", "mod", "module", "prim",
    "primitive", "static", "struct", "trait", "tyalias", "type", "typealias", "union", "value", "variant",
];

/// Labels match whatever their letter case and spacing.
pub(super) fn label_key(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Reads a link's destination and skips its title. Returns what follows them too.
pub(super) fn destination(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start();
    let (is_bracketed, mut rest) = text.strip_prefix('<').map_or((false, text), |rest| (true, rest));
    let (mut destination, mut depth) = (String::new(), 0_usize);
    while let Some(c) = rest.chars().next() {
        if let Some(escaped) = escape(rest) {
            destination.push(escaped);
            rest = &rest[2..];
            continue;
        }
        match c {
            '>' if is_bracketed => break,
            _ if is_bracketed => {}
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ if c == ')' || c.is_whitespace() => break,
            _ => {}
        }
        destination.push(c);
        rest = &rest[c.len_utf8()..];
    }
    let rest = if is_bracketed { rest.strip_prefix('>')? } else { rest }.trim_start();
    Some((destination, after_title(rest).unwrap_or(rest).trim_start()))
}

fn after_title(text: &str) -> Option<&str> {
    let end = match text.chars().next()? {
        quote @ ('"' | '\'') => quote,
        '(' => ')',
        _ => return None,
    };
    let (index, _) = text.match_indices(end).find(|&(index, _)| index > 0 && !text[..index].ends_with('\\'))?;
    Some(&text[index + 1..])
}

/// The character of a leading escape, such as `\[`. An escape is two bytes long.
pub(super) fn escape(text: &str) -> Option<char> {
    text.strip_prefix('\\')?.chars().next().filter(char::is_ascii_punctuation)
}

/// The code span at the start of the text or, if its backticks are never closed, just those.
pub(super) fn code_span(text: &str) -> &str {
    let run = |from: usize| text[from..].bytes().take_while(|&byte| byte == b'`').count();
    let opening = run(0);
    let mut end = opening;
    while let Some(offset) = text[end..].find('`') {
        let length = run(end + offset);
        end += offset + length;
        if length == opening {
            return &text[..end];
        }
    }
    &text[..opening]
}

/// The address in a leading `<https://...>` or `<name@host.org>`, and what follows it.
///
/// CommonMark takes `<std::string>` for a link too, which no author means.
pub(super) fn autolink(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('<')?;
    let (address, rest) = text.split_at(text.find(|c: char| matches!(c, '<' | '>') || c.is_whitespace())?);
    let is_mail = address.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'));
    (address.contains("://") || is_mail).then_some((address, rest.strip_prefix('>')?))
}

/// `Mode` for `enum@Mode`.
pub(super) fn without_disambiguator(path: &str) -> &str {
    path.split_once('@').filter(|(kind, _)| DISAMBIGUATORS.contains(kind)).map_or(path, |(_, path)| path)
}

/// Whether rustdoc would look for an item of this name: `Mode`, `` `Vec<T>::new()` ``, `macro@vec`.
pub(super) fn is_item_path(text: &str) -> bool {
    let path = without_disambiguator(text.trim_matches('`'));
    let path = path.split_once('#').map_or(path, |(path, _fragment)| path);
    let path = path.trim_end_matches("()").trim_end_matches('!').trim_start_matches('&').trim_start_matches("::");
    let mut depth = 0;
    let outside_generics = |&c: &char| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0 && c != '>'
    };
    let path: String = path.chars().filter(outside_generics).collect();
    depth == 0
        && path.split("::").all(|name| {
            name.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        })
}
