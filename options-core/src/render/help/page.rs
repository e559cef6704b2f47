//! Lays help out at a width.

use std::borrow::Cow;
use std::fmt::Write;

use anstyle::Style;
use textwrap::WordSeparator;
use textwrap::core::break_words;
use textwrap::wrap_algorithms::wrap_first_fit;

use crate::prose;
use crate::render::entry::{Chapter, Entry, bracketed};
use crate::style::Palette;
use crate::text::{is_plain, printable};

const NARROWEST_PAGE: usize = 20;
/// Text beside names must be at least this wide, or it goes under them.
const NARROWEST_TEXT: usize = 44;
const MARGIN: usize = 2;
const GAP: usize = 2;
/// How far text under a name is indented from the name.
const HANG: usize = 4;

pub(super) struct Page {
    text: String,
    width: usize,
    /// How wide the current line is so far.
    column: usize,
    palette: Palette,
}

impl Page {
    pub(super) fn new(width: usize, palette: Palette) -> Self {
        Self { text: String::new(), width: width.max(NARROWEST_PAGE), column: 0, palette }
    }

    pub(super) fn finish(mut self) -> String {
        self.end_line();
        self.text
    }

    pub(super) fn paragraph(&mut self, text: &str) {
        if !text.is_empty() {
            self.blank_line();
            self.wrap(text, 0, Style::new());
        }
    }

    /// Whole help, with its paragraphs, lists and code.
    pub(super) fn prose(&mut self, help: &str, indent: usize) {
        for (index, paragraph) in prose::paragraphs(help).iter().enumerate() {
            if index > 0 {
                self.blank_line();
            }
            for line in paragraph {
                let text = line.trim_start();
                self.wrap(text, (indent + line.len() - text.len()).min(indent.max(self.width / 2)), Style::new());
            }
        }
    }

    pub(super) fn usage(&mut self, program: &str, arguments: &str) {
        self.blank_line();
        self.put("Usage:", self.palette.heading);
        self.append(program, HANG, self.palette.name);
        self.append(arguments, HANG, Style::new());
    }

    pub(super) fn table(&mut self, title: &str, rows: &[(String, String)]) {
        if !rows.is_empty() {
            self.heading(title);
            self.rows(rows.iter().map(|(name, text)| (&**name, text.into())), MARGIN);
        }
    }

    /// All chapters share one column for their text, unless the names leave too little room for it.
    pub(super) fn chapters(&mut self, chapters: &[Chapter<'_>], is_full: bool) {
        let entries = || chapters.iter().flat_map(|chapter| &chapter.entries);
        let has_shorts = entries().any(|entry| entry.short.is_some());
        let short_width = if has_shorts { "-x, ".len() } else { 0 };
        let ends: Vec<usize> = entries()
            .map(|entry| {
                name_start(entry, short_width) + display_width(&entry.name) + display_width(&entry.value) + GAP
            })
            .collect();
        // A few long names go on a line of their own rather than push every text aside.
        let room = self.width.saturating_sub(NARROWEST_TEXT).min(self.width / 20 * 11);
        let fitting = || ends.iter().copied().filter(|&end| end <= room);
        let beside = fitting().max().filter(|_| fitting().count() * 4 >= ends.len() * 3);

        for chapter in chapters {
            self.heading(&chapter.title);
            for (index, entry) in chapter.entries.iter().enumerate() {
                if is_full && index > 0 {
                    self.blank_line();
                }
                self.entry(entry, name_start(entry, short_width), beside, is_full);
            }
        }
    }

    fn entry(&mut self, entry: &Entry<'_>, name_start: usize, beside: Option<usize>, is_full: bool) {
        let Palette { name, faint, warning, .. } = self.palette;
        self.move_to(MARGIN);
        if let Some(short) = entry.short {
            self.put(&format!("-{short}"), name);
            self.put(",", Style::new());
        }
        self.pad_to(name_start);
        self.put(&entry.name, name);
        self.put(&entry.value, Style::new());

        let indent = beside.unwrap_or((name_start + HANG).min(self.width / 4));
        let mut facts = entry.facts.iter().peekable();
        let fact = |(label, text): &(&str, String)| {
            let style = if matches!(*label, "experimental" | "deprecated") { warning } else { faint };
            (bracketed(label, text), style)
        };
        if beside.is_none() {
            // Under a long name, the rest of its line is the best place for short facts.
            self.column += 1;
            let mut gap = " ";
            while let Some((text, style)) = facts.peek().map(|next| fact(next)).filter(|(text, _)| self.fits(text)) {
                self.text.push_str(std::mem::take(&mut gap));
                self.append(&text, indent, style);
                facts.next();
            }
            self.end_line();
        } else if self.column + GAP > indent {
            self.end_line();
        }

        if is_full {
            self.prose(entry.help, indent);
        } else {
            self.wrap(&prose::summary(entry.help), indent, Style::new());
        }
        if is_full && entry.help.contains("\n\n") {
            self.blank_line();
        }
        for (text, style) in facts.map(fact) {
            self.append(&text, indent, style);
        }
        let cases = entry.cases.iter().map(|(name, text)| {
            (&**name, if is_full { prose::on_one_line(text).into() } else { prose::summary(text) })
        });
        self.rows(cases, indent + MARGIN);
        self.end_line();
    }

    /// Names with their texts beside them, or under them if there is no room.
    fn rows<'t>(&mut self, rows: impl Iterator<Item = (&'t str, Cow<'t, str>)> + Clone, indent: usize) {
        let beside = indent + rows.clone().map(|(name, _)| display_width(name)).max().unwrap_or(0) + GAP;
        let has_room = beside + NARROWEST_TEXT / 2 <= self.width;
        for (name, text) in rows {
            self.end_line();
            self.wrap(name, indent, self.palette.strong);
            self.wrap(&text, if has_room { beside } else { indent + MARGIN }, Style::new());
        }
    }

    fn heading(&mut self, title: &str) {
        self.blank_line();
        self.wrap(&format!("{title}:"), 0, self.palette.heading);
        self.end_line();
    }

    fn fits(&self, text: &str) -> bool {
        self.column + 1 + display_width(text) <= self.width
    }

    /// Continues the line with text that stays whole if it can.
    #[inline(never)]
    fn append(&mut self, text: &str, indent: usize, style: Style) {
        let text = printable(text);
        if self.column >= indent && self.fits(&text) {
            self.pad_to(self.column + 1);
            self.put(&text, style);
        } else {
            self.wrap(&text, indent, style);
        }
    }

    /// Starts text at a column, on this line if it has not yet reached that far.
    fn wrap(&mut self, text: &str, indent: usize, style: Style) {
        let (text, width) = (printable(text), self.width.saturating_sub(indent));
        // Only spaces part words, so a name keeps its hyphens together.
        let words = break_words(WordSeparator::AsciiSpace.find_words(&text), width);
        let mut rest = &*text;
        for words in wrap_first_fit(&words, &[width as f64]) {
            let line;
            (line, rest) = rest.split_at(words.iter().map(|word| word.len() + word.whitespace.len()).sum());
            if !line.trim_ascii().is_empty() {
                self.move_to(indent);
                self.put(line.trim_ascii_end(), style);
            }
        }
    }

    fn move_to(&mut self, column: usize) {
        if self.column > 0 && self.column >= column {
            self.end_line();
        }
        self.pad_to(column);
    }

    #[inline(never)]
    fn pad_to(&mut self, column: usize) {
        self.text += &" ".repeat(column.saturating_sub(self.column));
        self.column = self.column.max(column);
    }

    #[inline(never)]
    fn put(&mut self, text: &str, style: Style) {
        if style.is_plain() {
            self.text.push_str(text);
        } else {
            write!(self.text, "{style}{text}{style:#}").expect("a string takes any text");
        }
        self.column += display_width(text);
    }

    #[inline(never)]
    fn end_line(&mut self) {
        if std::mem::take(&mut self.column) > 0 {
            self.text.push('\n');
        }
    }

    fn blank_line(&mut self) {
        self.end_line();
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }
}

fn name_start(entry: &Entry<'_>, short_width: usize) -> usize {
    MARGIN + if entry.is_positional { 0 } else { short_width } + if entry.is_sub_option { MARGIN } else { 0 }
}

#[inline(never)]
fn display_width(text: &str) -> usize {
    if is_plain(text) { text.len() } else { textwrap::core::display_width(text) }
}
