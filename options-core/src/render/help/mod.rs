//! `--help`.

mod page;

use std::fmt;
use std::io;

use self::page::Page;
use super::entry::{self, AUDIENCES, Selection};
use crate::grammar::write::{Writer, forms};
use crate::name;
use crate::schema::{Audience, BuiltInFlag, OptionDescriptor, Role, Schema, Shorthand};
use crate::style::Palette;
use crate::text::{listed, quoted};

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

    /// What follows `--help=`: a family, `all`, a tag, an audience, or a word to find in names and help.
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
        let families = self.schema.families().map(|family| (family.name(), family.option.id()));
        let named = name::pick(self.topic.as_bytes(), families).map(|id| self.schema.describe(id));
        let is_typed = |family: &&OptionDescriptor| forms::opening(self.schema, family).stem == self.topic;
        if let Some(family) = named.or_else(|| self.schema.families().find(is_typed)) {
            self.family(&mut page, family);
        } else if self.topic.is_empty() || is_topic("all") {
            self.overview(&mut page, !self.topic.is_empty());
        } else if tag.is_some() || AUDIENCES.iter().any(|audience| is_topic(audience.name())) {
            if let Some(tag) = tag.filter(|tag| !tag.description().is_empty()) {
                page.paragraph(&format!("{}: {}", tag.name(), tag.description()));
            }
            let has_topic = |option: &OptionDescriptor| self.topics_of(option).any(is_topic);
            self.list(&mut page, Selection { option: &has_topic, ..Selection::NONE });
        } else {
            self.search(&mut page);
        }
        page.finish()
    }

    /// An option's audience and tags. A variant also has the tags of its list.
    fn topics_of(&self, option: &OptionDescriptor) -> impl Iterator<Item = &'static str> + use<> {
        let list = option.list().and_then(|list| self.schema.descriptor(list));
        let tags = option.tags().iter().chain(list.map_or(&[][..], OptionDescriptor::tags));
        tags.copied().chain([option.audience().name()])
    }

    /// The family's own entry, its members for every audience, and the shorthands that look like them.
    fn family(&self, page: &mut Page, family: &OptionDescriptor) {
        let opening = forms::opening(self.schema, family).head();
        let option = |it: &OptionDescriptor| {
            it.option.id() == family.option.id() || it.family() == Some(family.name()) && !it.value_type().is_ordered()
        };
        let shorthand = |it: &Shorthand| it.word().starts_with(&opening);
        self.list(page, Selection { option: &option, shorthand: &shorthand, ..Selection::NONE });
    }

    fn overview(&self, page: &mut Page, shows_all: bool) {
        let schema = self.schema;
        page.prose(&schema.about(), 0);
        page.usage(self.program, &entry::usage(schema));
        let is_for_users = |option: &OptionDescriptor| option.audience() == Audience::User;
        // A family stands for its members, and variants for their list.
        let is_listed = |it: &OptionDescriptor| {
            (it.family().is_none() || it.role() != Role::Named) && !it.value_type().is_ordered()
        };
        let is_shown = |it: &OptionDescriptor| shows_all || is_for_users(it) && is_listed(it) || it.is_required();
        let shorthand = |it: &Shorthand| {
            shows_all || it.settings().iter().filter_map(|(name, _)| schema.descriptor(name)).any(is_for_users)
        };
        let shows = Selection { is_full: false, option: &is_shown, shorthand: &shorthand, ..Selection::ALL };
        page.chapters(&entry::chapters(schema, shows), false);

        let count = |belongs: &dyn Fn(&OptionDescriptor) -> bool| {
            schema.declarations().filter(|option| !option.value_type().is_ordered() && belongs(option)).count()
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
            .map(|(name, text)| (name, text, count(&|option| self.topics_of(option).any(|topic| topic == name))))
            .collect();
        if count(&|option| !is_shown(option)) > 0 {
            counted.push(("all", "Everything", count(&|_| true)));
        }
        let rows = counted.into_iter().filter(|&(.., count)| count > 0).map(|(name, text, count)| {
            let text = format!("{} ({count} option{})", text.trim_end_matches('.'), if count == 1 { "" } else { "s" });
            (format!("--help={name}"), text.trim_start().to_owned())
        });
        page.table("More help", &rows.collect::<Vec<_>>());
        page.paragraph(&entry::conventions(schema));
    }

    fn search(&self, page: &mut Page) {
        let fold = |text: &str| options_table::name::folded(&text.to_lowercase());
        let lead = self.schema.syntax().lead();
        let word = fold(self.topic.strip_prefix(lead).unwrap_or(self.topic).trim_start_matches(['-', '+']));
        let mentions = |text: &str| fold(text).contains(&word);
        // `-MF` and `-ftree-vrp` are no part of a name.
        let is_typed = |option: &OptionDescriptor| {
            option.spellings().iter().any(|it| mentions(it)) || Writer::Native(self.schema).option(option) == self.topic
        };
        let shows_option = |option: &OptionDescriptor| {
            mentions(option.name())
                || is_typed(option)
                || mentions(option.help())
                || option.aliases().iter().any(|alias| mentions(alias))
                || option.choices().any(|choice| mentions(choice.name()) || mentions(&choice.help()))
        };
        let shows_flag = |flag: &BuiltInFlag| mentions(flag.name());
        let shorthand = |shorthand: &Shorthand| mentions(shorthand.word());
        self.list(page, Selection { is_full: true, option: &shows_option, shorthand: &shorthand, flag: &shows_flag });
    }

    fn list(&self, page: &mut Page, shows: Selection<'_>) {
        let chapters = entry::chapters(self.schema, shows);
        page.chapters(&chapters, shows.is_full);
        if chapters.is_empty() {
            let tags = self.schema.tags().iter().map(|tag| tag.name());
            let words =
                self.schema.declarations().flat_map(|option| option.name().split(['-', '.']).chain([option.name()]));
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
