//! Lines, blocks and attributes, at rustfmt's default widths.

use std::fmt::{Display, Write};

const INDENT: &str = "    ";
const WIDEST_LINE: usize = 100;
const WIDEST_ARGUMENTS: usize = 70;

#[derive(Default)]
pub(super) struct Code {
    text: String,
    depth: usize,
}

/// What an attribute holds.
pub(super) enum Key {
    Plain(String),
    /// Items between an opening and a closing text: `tags(a, b)`, `default = [a, b]`.
    List(&'static str, Vec<String>, &'static str),
}

impl Key {
    pub(super) fn value(name: &str, value: impl Display) -> Self {
        Self::Plain(format!("{name} = {value}"))
    }

    fn on_one_line(&self) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::List(open, items, close) => format!("{open}{}{close}", items.join(", ")),
        }
    }
}

impl Code {
    pub(super) fn into_text(self) -> String {
        self.text
    }

    pub(super) fn line(&mut self, line: impl Display) {
        self.text.extend(std::iter::repeat_n(INDENT, self.depth));
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    /// An empty line, unless a block has just begun.
    pub(super) fn gap(&mut self) {
        if !self.text.ends_with("{\n") {
            self.text.push('\n');
        }
    }

    pub(super) fn block(&mut self, head: impl Display, body: impl FnOnce(&mut Self)) {
        self.between(format_args!("{head} {{"), "}", body);
    }

    pub(super) fn between(&mut self, open: impl Display, close: impl Display, body: impl FnOnce(&mut Self)) {
        self.line(open);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(close);
    }

    pub(super) fn fits(&self, line: &str) -> bool {
        self.depth * INDENT.len() + line.chars().count() <= WIDEST_LINE
    }

    /// Nothing, if there are no keys.
    pub(super) fn attribute(&mut self, name: &str, keys: &[Key]) {
        if keys.is_empty() {
            return;
        }
        let arguments = keys.iter().map(Key::on_one_line).collect::<Vec<_>>().join(", ");
        let line = format!("#[{name}({arguments})]");
        if self.fits(&line) && (keys.len() == 1 || arguments.chars().count() <= WIDEST_ARGUMENTS) {
            return self.line(line);
        }
        self.between(format_args!("#[{name}("), ")]", |code| {
            for (key, comma) in with_commas(keys) {
                code.key(key, comma);
            }
        });
    }

    /// Writes nothing if there are no lints.
    pub(super) fn allow<'a>(&mut self, lints: impl Iterator<Item = &'a str>) {
        self.attribute("allow", &Vec::from_iter(lints.map(|lint| Key::Plain(lint.to_owned()))));
    }

    fn key(&mut self, key: &Key, comma: &str) {
        let line = key.on_one_line() + comma;
        match key {
            Key::List(open, items, close) if !self.fits(&line) => {
                self.between(open, format_args!("{close}{comma}"), |code| {
                    with_commas(items).for_each(|(item, comma)| code.line(format_args!("{item}{comma}")));
                });
            }
            _ => self.line(line),
        }
    }
}

/// Each item, and what follows it.
fn with_commas<T>(items: &[T]) -> impl Iterator<Item = (&T, &'static str)> {
    items.iter().zip(1..).map(|(item, number)| (item, if number < items.len() { "," } else { "" }))
}
