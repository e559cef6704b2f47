//! A man page.

use std::fmt::Write as _;
use std::io;

use super::entry::{self, Entry, Selection};
use crate::grammar::write::Writer;
use crate::prose;
use crate::schema::Schema;
use crate::syntax::Quoting;
use crate::text::{joined, printable};

/// The longest line of source that `mandoc -T lint` likes.
const LONGEST_LINE: usize = 78;

/// Writes a man page of section 1, as `--describe-options=man` does. `date` is `YYYY-MM-DD`.
///
/// ```
/// # use options_core::{CompilerOptions, render};
/// # #[derive(CompilerOptions)]
/// # struct Options { jobs: u32 }
/// let mut page = Vec::new();
/// render::man(Options::schema(), "cc", "2027-01-31", &mut page)?;
/// assert!(page.starts_with(br#".TH "CC" 1 "2027-01-31""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the writer fails.
pub fn man(schema: &Schema, program: &str, date: &str, mut out: impl io::Write) -> io::Result<()> {
    out.write_all(page(schema, program, date).as_bytes())
}

fn page(schema: &Schema, program: &str, date: &str) -> String {
    let mut roff = Roff(String::new());
    let source = format!("{program} {}", schema.version().unwrap_or(""));
    let [title, date, source] = [&program.to_ascii_uppercase(), date, source.trim()].map(escape);
    roff.line(&format!(".TH \"{title}\" 1 \"{}\" \"{source}\"", date.replace("\\-", "-")));
    // Names must be neither hyphenated nor spread out.
    roff.line(".nh\n.ad l");

    let about = schema.about();
    let summary = prose::summary(&about);
    roff.line(".SH NAME");
    roff.text(&format!("{program} - {}", if summary.is_empty() { "command-line options" } else { &summary }));
    roff.line(".SH SYNOPSIS");
    roff.line(&bold(program));
    roff.text(&entry::usage(schema));
    let description = [about.into_owned(), entry::conventions(schema)].join("\n\n");
    if !description.trim().is_empty() {
        roff.line(".SH DESCRIPTION");
        roff.prose(&description, ".PP");
    }

    roff.line(".SH OPTIONS");
    for chapter in entry::chapters(schema, Selection::ALL) {
        roff.line(&format!(".SS \"{}\"", escape(&chapter.title)));
        chapter.entries.iter().for_each(|entry| roff.entry(entry));
    }
    roff.definitions("TAGS", schema.tags().iter().map(|tag| (tag.name().to_owned(), tag.description().to_owned())));
    let variables = schema.descriptors().iter().filter_map(|option| {
        Some((option.variable()?.to_owned(), format!("Sets {}.", Writer::Native(schema).option(option))))
    });
    let quoting = match schema.response_files().unwrap_or(Quoting::HOST) {
        Quoting::Gnu => "Arguments, quoted as in a shell.",
        Quoting::Windows => "Arguments, quoted as on a Windows command line.",
        Quoting::Lines => "Arguments, one on each line.",
    };
    let flags = schema.flags_variables().into_iter().map(|name| (name.to_owned(), quoting.to_owned()));
    roff.definitions("ENVIRONMENT", flags.chain(variables));
    roff.definitions(
        "REMOVED OPTIONS",
        schema.removed().map(|(name, note)| (Writer::Native(schema).name(name), note.to_owned())),
    );
    roff.0
}

struct Roff(String);

impl Roff {
    fn line(&mut self, source: &str) {
        self.0.extend([source, "\n"]);
    }

    /// Running text. No line of it can be taken for a request.
    fn text(&mut self, text: &str) {
        let mut length = 0;
        for word in text.split_whitespace().map(escape) {
            if length > 0 {
                let fits = length + 1 + word.len() <= LONGEST_LINE;
                self.0.push(if fits { ' ' } else { '\n' });
                length = if fits { length + 1 } else { 0 };
            }
            let guard = if length == 0 && word.starts_with('.') { "\\&" } else { "" };
            self.0.extend([guard, &word]);
            length += guard.len() + word.len();
        }
        if length > 0 {
            self.0.push('\n');
        }
    }

    fn prose(&mut self, help: &str, new_paragraph: &str) {
        for (index, paragraph) in prose::paragraphs(help).iter().enumerate() {
            for (number, line) in paragraph.iter().enumerate() {
                if index + number > 0 {
                    self.line(if number == 0 { new_paragraph } else { ".br" });
                }
                self.text(line);
            }
        }
    }

    fn entry(&mut self, entry: &Entry<'_>) {
        let short = entry.short.map(|short| format!("{},\\ ", bold(&format!("-{short}")))).unwrap_or_default();
        let value = if entry.value.is_empty() { String::new() } else { format!("\\fI{}\\fR", escape(&entry.value)) };
        self.line(&format!(".TP\n{short}{}{value}", bold(&entry.name)));
        self.prose(entry.help, ".IP");
        let facts = entry.facts.iter().map(|(label, text)| entry::bracketed(label, text));
        if !entry.facts.is_empty() && !entry.help.trim().is_empty() {
            self.line(".br");
        }
        self.text(&joined(facts, " "));
        if !entry.cases.is_empty() {
            self.line(".RS");
            entry.cases.iter().for_each(|(name, text)| self.definition(name, text));
            self.line(".RE");
        }
    }

    fn definition(&mut self, name: &str, text: &str) {
        self.line(&format!(".TP\n{}", bold(name)));
        self.prose(text, ".IP");
    }

    fn definitions(&mut self, title: &str, definitions: impl Iterator<Item = (String, String)>) {
        for (index, (name, text)) in definitions.enumerate() {
            if index == 0 {
                self.line(&format!(".SH \"{title}\""));
            }
            self.definition(&name, &text);
        }
    }
}

fn bold(text: &str) -> String {
    format!("\\fB{}\\fR", escape(text))
}

/// Also for the arguments of a request, and for formatters that read only ASCII.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '\\' => escaped.push_str("\\e"),
            '-' => escaped.push_str("\\-"),
            '"' => escaped.push_str("\\(dq"),
            '\'' => escaped.push_str("\\(aq"),
            '`' => escaped.push_str("\\(ga"),
            '^' => escaped.push_str("\\(ha"),
            '~' => escaped.push_str("\\(ti"),
            _ if c.is_ascii() => escaped.push(c),
            _ => write!(escaped, "\\[u{:04X}]", u32::from(c)).expect("a string takes any text"),
        }
    }
    escaped
}
