//! The labelled facts of an entry, such as its default.

use std::fmt::Display;

use super::rules::{settings, value_of};
use super::{Optional, members, placeholder, shown, type_name};
use crate::grammar::write::Writer;
use crate::grammar::write::forms::{self, Kind};
use crate::schema::{Audience, OptionDescriptor, Role, Schema};
use crate::table::Attributes;
use crate::text::joined;
use crate::value::{Choice, Value, ValueKind};

/// The facts of one option, as they are gathered.
pub(super) struct Facts<'a> {
    schema: &'a Schema,
    option: &'a OptionDescriptor,
    is_full: bool,
    found: Vec<(&'static str, String)>,
}

pub(super) fn facts(
    schema: &Schema,
    option: &OptionDescriptor,
    has_choice_help: bool,
    is_full: bool,
) -> Vec<(&'static str, String)> {
    // No `..`: a new attribute must be given a fact here, or be listed with those that help shows elsewhere or not at all.
    #[rustfmt::skip]
    let Attributes {
        role, tags, value_name, is_count, is_trailing, takes_unknown, replaces, is_relative_to_file,
        // Through the descriptor, below.
        variable: _, bare: _, limits: _, recommended: _, deprecated: _, spellings: _, inherited: _, value_type: _, type_index: _,
        // In the entry's name and text.
        short: _, delimiter: _, help: _,
        // Not at all.
        takes_hyphen_values: _, is_bare_word: _, omits_false: _, is_output: _, starts_on: _, is_validated: _, has_default: _, has_computed_default: _,
    } = option.option.attributes;

    let optional: &Optional = schema.linked();
    let mut facts = Facts { schema, option, is_full, found: Vec::new() };
    facts.mark("experimental", option.is_experimental());
    facts.add_any("deprecated", option.deprecated());
    if let Some(add) = optional.family_facts {
        add(&mut facts);
    }
    facts.mark("repeat for more", *is_count);
    facts.mark("takes every word after its first", *is_trailing);
    facts.mark("takes what is not known", *takes_unknown);

    let is_number = matches!(option.value_type().kind(), ValueKind::Integer | ValueKind::Float);
    if (value_name.is_some() || *role != Role::Named) && !option.value_type().is_family() && (is_number || is_full) {
        facts.add("type", &type_name(option));
    }
    facts.default();
    facts.add_any("alone", option.bare().map(shown));
    facts.add_any("range", option.range());
    facts.add_any("recommended", option.recommended());
    if !has_choice_help {
        facts.list("choices", joined(option.possible_values().iter().map(shown), ", "));
    }
    facts.choices("experimental choices", Choice::is_experimental);
    facts.choices("deprecated choices", |choice| choice.deprecated().is_some());

    if let Some(add) = optional.rule_facts {
        add(&mut facts);
    }
    facts.names("alias", option.aliases());
    if let Some(add) = optional.other_forms {
        add(&mut facts);
    }
    facts.names("once named", if is_full { option.renamed_from() } else { &[] });
    facts.mark("replaces lower layers", is_full && *replaces);
    facts.mark("relative to its file", is_full && *is_relative_to_file);
    facts.add_any("env", option.variable());
    facts.list("tags", joined(tags.iter().filter(|_| is_full).map(|&tag| tag.to_owned()), ", "));
    facts.mark(option.audience().name(), option.audience() != Audience::User);
    facts.mark("per function", is_full && option.is_per_function());
    facts.mark("untracked", is_full && !option.is_tracked());
    facts.found
}

impl Facts<'_> {
    #[inline(never)]
    fn add(&mut self, label: &'static str, text: &dyn Display) {
        self.found.push((label, text.to_string()));
    }

    fn add_any(&mut self, label: &'static str, text: Option<impl Display>) {
        if let Some(text) = text {
            self.add(label, &text);
        }
    }

    fn mark(&mut self, label: &'static str, is_marked: bool) {
        self.add_any(label, is_marked.then_some(""));
    }

    /// An empty list is no fact.
    fn list(&mut self, label: &'static str, items: String) {
        self.add_any(label, Some(&items).filter(|items| !items.is_empty()));
    }

    fn choices(&mut self, label: &'static str, is_listed: fn(&Choice) -> bool) {
        let names = self.option.choices().filter(|choice| is_listed(choice)).map(|choice| choice.name().to_owned());
        self.list(label, joined(names, ", "));
    }

    fn names(&mut self, label: &'static str, names: &[String]) {
        let writer = Writer::Native(self.schema);
        let spell = |name: &String| match self.schema.descriptor(name) {
            Some(other) if other.role() != Role::Named => placeholder(other),
            Some(other) if other.name() == name => writer.alone(other),
            _ => writer.name(name),
        };
        self.list(label, joined(names.iter().map(spell), ", "));
    }

    fn default(&mut self) {
        let (option, default) = (self.option, self.option.default_value());
        let text = match (default, option.delimiter()) {
            _ if default.is_empty() || option.is_required() => return,
            (Value::Number(number), _) if option.is_count() && number.as_i128() == Some(0) => return,
            (Value::List(items), Some(delimiter)) => {
                joined(items.iter().map(shown), delimiter.encode_utf8(&mut [0; 4]))
            }
            _ => value_of(self.schema, option, default),
        };
        self.add("default", &text);
    }

    pub(super) fn rules(&mut self) {
        self.list("implies", settings(self.schema, self.option.implies()));
        self.names("depends on", self.option.depends_on());
        self.names("requires", self.option.requires());
        self.names("conflicts with", self.option.conflicts_with());
    }

    pub(super) fn family(&mut self) {
        let (schema, family) = (self.schema, self.option);
        if family.value_type().is_family() {
            self.add("members", &members(schema, family).count());
            self.add("list", &format_args!("--help={}", family.name()));
            if members(schema, family).any(|member| member.value_type().is_switch()) {
                self.add("off", &Writer::Native(schema).switch(&format!("{}.NAME", family.name()), false));
            }
        }
    }

    /// The forms that the entry's name does not show. Few people type the full name of an option that has another form.
    pub(super) fn other_forms(&mut self) {
        let shows_name = self.is_full && self.option.family().is_none();
        let others = forms::forms(self.schema, self.option).into_iter().skip(1).filter(|form| match form.kind {
            Kind::Spelling | Kind::Member => true,
            Kind::Short => false,
            Kind::Name => shows_name,
        });
        self.list("also", joined(others.map(|form| form.stem), ", "));
    }
}
