//! `--help`.

mod page;

use std::fmt;
use std::io;

use self::page::Page;
use super::entry::{self, Chapter};
use crate::name;
use crate::schema::{Audience, BuiltInFlag, OptionDescriptor, Schema};
use crate::style::Palette;
use crate::text::{listed, quoted};

const AUDIENCES: [Audience; 3] = [Audience::User, Audience::Expert, Audience::Debug];

/// The text of `--help`, at any width and for any writer.
///
/// ```
/// use options_core::CompilerOptions;
/// use options_core::render::Help;
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     /// Copies of a loop body.
///     #[option(default = 6, range = 1..=64)]
///     unroll: u32,
///     /// Optimize at link time.
///     lto: bool,
/// }
///
/// let help = Help::new(Options::schema(), "cc").topic("loop").width(80).to_string();
/// assert_eq!(help, "Options:\n  --unroll=<u32>  Copies of a loop body. [default: 6] [range: 1..=64]\n");
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Help<'a> {
    schema: &'a Schema,
    program: &'a str,
    topic: &'a str,
    width: usize,
    palette: Palette,
}

impl<'a> Help<'a> {
    /// The help for users, 100 columns wide and without colour.
    pub fn new(schema: &'a Schema, program: &'a str) -> Self {
        Self { schema, program, topic: "", width: 100, palette: Palette::default() }
    }

    /// What follows `--help=`: `all`, a tag, an audience, or a word to find in names and help.
    pub fn topic(self, topic: &'a str) -> Self {
        Self { topic: topic.trim(), ..self }
    }

    /// The columns to wrap at. Only a name is ever wider.
    pub fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Whether to use terminal colours.
    pub fn coloured(self, is_coloured: bool) -> Self {
        Self { palette: Palette::new(is_coloured), ..self }
    }

    /// Writes the help.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        out.write_all(self.render().as_bytes())
    }

    fn render(&self) -> String {
        let mut page = Page::new(self.width, self.palette);
        let is_topic = |name: &str| options_table::name::alike(name.as_bytes(), self.topic.as_bytes());
        let tag = self.schema.tags().iter().find(|tag| is_topic(tag.name()));
        if self.topic.is_empty() || is_topic("all") {
            self.overview(&mut page, !self.topic.is_empty());
        } else if tag.is_some() || AUDIENCES.iter().any(|audience| is_topic(audience.name())) {
            if let Some(tag) = tag.filter(|tag| !tag.description().is_empty()) {
                page.paragraph(&format!("{}: {}", tag.name(), tag.description()));
            }
            let has_topic = |option: &OptionDescriptor| {
                is_topic(option.audience().name()) || option.tags().iter().any(|tag| is_topic(tag))
            };
            self.list(&mut page, &entry::chapters(self.schema, false, &has_topic, &|_| false), false);
        } else {
            self.search(&mut page);
        }
        page.finish()
    }

    fn overview(&self, page: &mut Page, shows_all: bool) {
        let schema = self.schema;
        page.prose(&schema.about(), 0);
        page.usage(self.program, &entry::usage(schema));
        let is_shown =
            |option: &OptionDescriptor| shows_all || option.audience() == Audience::User || option.is_required();
        page.chapters(&entry::chapters(schema, false, &is_shown, &|_| true), false);

        let count = |belongs: &dyn Fn(&OptionDescriptor) -> bool| {
            schema.descriptors().iter().filter(|option| belongs(option)).count()
        };
        let mut topics: Vec<(&str, &str)> = schema.tags().iter().map(|tag| (tag.name(), tag.description())).collect();
        for (audience, description) in [
            (Audience::Expert, "For those who tune the program"),
            (Audience::Debug, "For those who work on the program"),
        ] {
            if !shows_all && topics.iter().all(|(tag, _)| *tag != audience.name()) {
                topics.push((audience.name(), description));
            }
        }
        let mut counted: Vec<(&str, &str, usize)> = topics
            .into_iter()
            .map(|(name, text)| {
                (name, text, count(&|option| option.audience().name() == name || option.tags().contains(&name)))
            })
            .collect();
        if count(&|option| !is_shown(option)) > 0 {
            counted.push(("all", "Everything", schema.descriptors().len()));
        }
        let rows = counted.into_iter().filter(|&(.., count)| count > 0).map(|(name, text, count)| {
            let text = format!("{} ({count} option{})", text.trim_end_matches('.'), if count == 1 { "" } else { "s" });
            (format!("--help={name}"), text.trim_start().to_owned())
        });
        page.table("More help", &rows.collect::<Vec<_>>());
        page.paragraph(&entry::conventions(schema).join(" "));
    }

    fn search(&self, page: &mut Page) {
        let fold = |text: &str| options_table::name::folded(&text.to_lowercase());
        let lead = self.schema.syntax().lead();
        let word = fold(self.topic.strip_prefix(lead).unwrap_or(self.topic).trim_start_matches(['-', '+']));
        let mentions = |text: &str| fold(text).contains(&word);
        let shows_option = |option: &OptionDescriptor| {
            mentions(option.name())
                || mentions(option.help())
                || option.aliases().iter().any(|alias| mentions(alias))
                || option.choices().any(|choice| mentions(choice.name()) || mentions(&choice.help()))
        };
        let shows_flag = |flag: &BuiltInFlag| mentions(flag.name());
        self.list(page, &entry::chapters(self.schema, true, &shows_option, &shows_flag), true);
    }

    fn list(&self, page: &mut Page, chapters: &[Chapter<'_>], is_full: bool) {
        page.chapters(chapters, is_full);
        if chapters.is_empty() {
            let tags = self.schema.tags().iter().map(|tag| tag.name());
            let words = self
                .schema
                .descriptors()
                .iter()
                .flat_map(|option| option.name().split(['-', '.']).chain([option.name()]));
            let mut near = name::suggest(self.topic.as_bytes(), tags.chain(words));
            near.retain(|name| name != self.topic);
            near.push("all".to_owned());
            let topics = listed(near.iter().map(|name| format!("--help={name}")), "or");
            page.paragraph(&format!("No option matches {}. Try {topics}.", quoted(self.topic)));
        }
    }
}

impl fmt::Display for Help<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render())
    }
}
