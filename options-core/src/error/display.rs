//! Messages in rustc's style.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Error, Excerpt, Mistake};
use crate::origin::Place;
use crate::style::Palette;

const MOST_LISTED: usize = 20;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, mistake) in self.mistakes().iter().take(MOST_LISTED).enumerate() {
            f.write_str(if index == 0 { "" } else { "\n\n" })?;
            mistake.fmt(f)?;
        }
        let Palette { error, strong, .. } = Palette::new(f.alternate());
        match self.0.count() - self.mistakes().len().min(MOST_LISTED) {
            0 => Ok(()),
            more => write!(f, "\n\n{error}error{error:#}{strong}: and {more} more{strong:#}"),
        }
    }
}

/// The message, so that `unwrap` and a `main` that returns the error are readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let palette @ Palette { gutter, strong, .. } = Palette::new(f.alternate());
        let (level, colour) = if self.is_warning() { ("warning", palette.warning) } else { ("error", palette.error) };
        write!(f, "{colour}{level}{colour:#}{strong}: {}{strong:#}", self.message())?;

        let line = match self.origin().place() {
            Some(Place::Line(_, line)) if self.excerpt().is_some() => line.to_string(),
            _ => " ".to_owned(),
        };
        let margin = " ".repeat(line.len());
        if self.origin().place().is_some() {
            write!(f, "\n{margin}{gutter}-->{gutter:#} {}", self.origin())?;
        }
        if let Some(Excerpt { before, marked, after }) = self.excerpt() {
            let (indent, carets) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
            write!(f, "\n{margin} {gutter}|{gutter:#}")?;
            write!(f, "\n{gutter}{line} |{gutter:#} {before}{marked}{after}")?;
            write!(f, "\n{margin} {gutter}|{gutter:#} {indent}{colour}{carets}{colour:#}")?;
        }
        let notes = self.notes().iter().map(|note| ("note", &**note));
        for (label, text) in notes.chain(self.help().map(|help| ("help", help))) {
            write!(f, "\n{margin} {gutter}={gutter:#} {strong}{label}{strong:#}: ")?;
            write_hanging(f, text, margin.len() + " = note: ".len())?;
        }
        Ok(())
    }
}

/// Breaks a long note, such as a list of fifty choices, after its commas.
fn write_hanging(f: &mut fmt::Formatter<'_>, text: &str, indent: usize) -> fmt::Result {
    const WIDTH: usize = 80;
    let mut column = indent;
    for (index, clause) in text.split_inclusive("`, ").enumerate() {
        let clause = clause.trim_end();
        if index > 0 && column + 1 + clause.width() > WIDTH {
            write!(f, "\n{:indent$}", "")?;
            column = indent;
        } else if index > 0 {
            f.write_str(" ")?;
            column += 1;
        }
        f.write_str(clause)?;
        column += clause.width();
    }
    Ok(())
}
