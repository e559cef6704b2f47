//! Writes a doc comment's links and escapes as plain text, and leaves all else as it is.
//!
//! A link to an item becomes its text. Any other keeps its address: `a guide (https://example.org)`.
//! A Markdown library would add to every user's build, and could not tell `[FILE]` from a link any better.

use super::blocks::{self, Block, Definitions};
use super::syntax::{autolink, code_span, destination, escape, is_item_path, label_key, without_disambiguator};

pub(super) fn to_plain(comment: &str) -> String {
    let (blocks, definitions) = blocks::split(comment);
    let blocks = blocks.into_iter().map(|block| match block {
        Block::Text(text) => paragraph(&text, &definitions),
        Block::Verbatim(line) => line.to_owned(),
    });
    blocks.collect::<Vec<_>>().join("\n")
}

/// A `[` whose `]` is still to come.
struct Opening<'a> {
    /// Its offset in the plain text.
    offset: usize,
    /// The source after it.
    source: &'a str,
    is_image: bool,
}

struct Link<'a> {
    /// Empty where the text itself names an item.
    destination: String,
    /// The source after the link.
    rest: &'a str,
}

fn paragraph(mut source: &str, definitions: &Definitions) -> String {
    let (mut plain, mut openings) = (String::with_capacity(source.len()), Vec::new());
    while let Some(c) = source.chars().next() {
        let mut rest = &source[c.len_utf8()..];
        if let Some(escaped) = escape(source) {
            plain.push(escaped);
            rest = &source[2..];
        } else if c == '`' {
            let span = code_span(source);
            plain.push_str(span);
            rest = &source[span.len()..];
        } else if let Some((address, after)) = autolink(source) {
            plain.push_str(address);
            rest = after;
        } else if let Some(after) = source.strip_prefix('[').or_else(|| source.strip_prefix("![")) {
            openings.push(Opening { offset: plain.len(), source: after, is_image: c == '!' });
            plain.push_str(&source[..source.len() - after.len()]);
            rest = after;
        } else if c == ']'
            && let Some(opening) = openings.pop()
            && let Some(link) = opening.link(&plain, source, definitions)
        {
            let text = plain.split_off(opening.offset);
            plain.push_str(&link.shown(&text[1 + usize::from(opening.is_image)..]));
            rest = link.rest;
        } else {
            plain.push(c);
        }
        source = rest;
    }
    plain
}

impl Opening<'_> {
    /// The link that this bracket starts, if it is one. `closing` is the source from the `]` on.
    fn link<'a>(&self, plain: &str, closing: &'a str, definitions: &Definitions) -> Option<Link<'a>> {
        let (text, rest) = (&self.source[..self.source.len() - closing.len()], &closing[1..]);
        // Items cannot be looked up here, so `table[i](x)` and `vec![Mode::Fast]` are told by what precedes them.
        let is_index = plain[..self.offset].ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | ']'));
        let defined = |label: &str, rest| Some(Link { destination: definitions.get(&label_key(label))?.clone(), rest });
        let to_item = |destination: &str, rest| (!is_index).then(|| Link { destination: destination.to_owned(), rest });

        if let Some((destination, rest)) = rest.strip_prefix('(').and_then(destination)
            && let Some(rest) = rest.strip_prefix(')')
        {
            return if destination.contains('/') {
                Some(Link { destination, rest })
            } else {
                to_item(&destination, rest)
            };
        }
        match rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some(("", rest)) => defined(text, rest).or_else(|| to_item("", rest).filter(|_| is_item_path(text))),
            Some((label, rest)) => defined(label, rest)
                .or_else(|| to_item(label, rest).filter(|_| is_surely_an_item(label) || is_like_a_type(label))),
            None => defined(text, rest).or_else(|| to_item("", rest).filter(|_| is_surely_an_item(text))),
        }
    }
}

impl Link<'_> {
    fn shown(&self, text: &str) -> String {
        let destination = &*self.destination;
        if destination.is_empty() {
            let path = text.trim_start_matches('`');
            [&text[..text.len() - path.len()], without_disambiguator(path)].concat()
        } else if is_item_path(destination) || destination.starts_with('#') || destination == text.trim_matches('`') {
            text.to_owned()
        } else if text.is_empty() {
            destination.replace(' ', "%20")
        } else {
            format!("{text} ({})", destination.replace(' ', "%20"))
        }
    }
}

/// One bare word in brackets is more often a placeholder or a mark, as in `[FILE]` and `[AArch64]`.
fn is_surely_an_item(label: &str) -> bool {
    is_item_path(label) && (label.contains(['`', '@']) || label.contains("::") || label.ends_with("()"))
}

fn is_like_a_type(label: &str) -> bool {
    is_item_path(label) && label.starts_with(char::is_uppercase) && label.contains(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::to_plain;

    #[test]
    fn links_and_escapes_become_plain_text() {
        for (comment, plain) in [
            ("See [`Mode`], [`Vec<T>::new()`] and [`vec!`].", "See `Mode`, `Vec<T>::new()` and `vec!`."),
            ("[Mode::Fast], [`enum@Mode`], [fn@run], [run()], [Mode][]", "Mode::Fast, `Mode`, run, run(), Mode"),
            ("[the mode](crate::Mode), [it](`Mode`), [it](struct@Mode), [below](#more)", "the mode, it, it, below"),
            ("[the mode][Mode] or [that][`crate::Mode`]", "the mode or that"),
            ("[a guide](https://example.org/a_b).", "a guide (https://example.org/a_b)."),
            (
                r#"[a](https://x.org/a_(b) "A \"title\"") [b](<https://x.org/c d>)"#,
                "a (https://x.org/a_(b)) b (https://x.org/c%20d)",
            ),
            ("[https://x.org](https://x.org), [notes](NOTES.md)", "https://x.org, notes (NOTES.md)"),
            (" A [long\n text](https://x.org) here", " A long\n text (https://x.org) here"),
            (
                "见[指南](https://x.org)。![a chart](https://x.org/c.png)",
                "见指南 (https://x.org)。a chart (https://x.org/c.png)",
            ),
            ("[`a[0]` and [x]](https://x.org)", "`a[0]` and [x] (https://x.org)"),
            ("[default: [`Mode::Fast`]]", "[default: `Mode::Fast`]"),
            ("<https://x.org/a_b> or <me@x.org>", "https://x.org/a_b or me@x.org"),
            (r"\[`Mode`\], Vec\<T>, a\_b, \\", r"[`Mode`], Vec<T>, a_b, \"),
            (
                " [One][G  1], [two][] and [Mode].\n\n [g 1]: https://x.org 'Title'\n [two]:\n   <https://y.org>\n [mode]: crate::Mode",
                " One (https://x.org), two (https://y.org) and Mode.\n",
            ),
            ("\n * See [x].\n *\n * [x]: https://x.org\n ", "\n * See x (https://x.org).\n *\n "),
            (" ```\n [`A`]\n ```\n [`B`]", " ```\n [`A`]\n ```\n `B`"),
        ] {
            assert_eq!(to_plain(comment), plain);
        }
    }

    #[test]
    fn what_is_no_link_stays() {
        for comment in [
            "[x], a[0], m[i][j], table[i](x), int[N][], vec![Mode::Fast], a[B::C]",
            "[FILE][DIR] [AArch64] [0, 1) [::1] [user@host] [[:alpha:]] [`-O3`] [a](b c) [] ]( [",
            "Vec<T>, <std::string>, <user@host>, a < b > c, <https://x.org",
            r"`[a](b)`, ``[`Mode`]``, `\[`, C:\dir, a ` alone \",
            " Code:\n\n     [`Mode`] \\[\n\n ~~~\n [a]: b\n ```\n [a](b)\n ~~~",
            " Text\n [a]: b\n\n [note]: two words\n\n [^1]: footnote\n\n [empty]:",
        ] {
            assert_eq!(to_plain(comment), comment);
        }
    }
}
