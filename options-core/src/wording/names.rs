//! Words and variables that name nothing, and what may have been meant.

use options_table::name::{NEGATION, alike, negated};

use super::Wording;
use crate::error::{Mistake, MistakeKind as Kind};
use crate::grammar::write::Writer;
use crate::name::{MOST_SUGGESTIONS, is_slip, suggest};
use crate::schema::OptionDescriptor;
use crate::schema::built_in::Access;
use crate::table::Role;
use crate::text::{listed, quoted};

impl Wording<'_> {
    fn named_options(&self) -> impl Iterator<Item = &OptionDescriptor> {
        self.schema.declarations().filter(|option| option.role() == Role::Named)
    }

    /// The names and aliases in a compound or a family, as they are written there; or else all full names.
    fn names_in(&self, holder: Option<u32>) -> Vec<(&str, &OptionDescriptor)> {
        let prefix = holder.map(|id| format!("{}.", self.option(id).name())).unwrap_or_default();
        let mut declared = Vec::new();
        for option in self.named_options().filter(|option| !option.takes_unknown()) {
            let names = [option.name()].into_iter().chain(option.aliases().iter().map(String::as_str));
            declared.extend(names.filter_map(|name| Some((name.strip_prefix(&prefix)?, option))));
        }
        declared
    }

    /// The spellings and shorthands, less any `=` at their end, that an unknown word may have been meant for.
    pub(super) fn spellings(&self, holder: Option<u32>) -> impl Iterator<Item = &'static str> {
        let is_word = holder.is_none() && !self.writer.is_items();
        self.schema.plan().spellings.iter().filter(move |_| is_word).map(|&(text, _)| text)
    }

    /// A suggested full name, which may start with `no-`, as it is typed in an argument.
    pub(super) fn respell(&self, name: &str, on: bool) -> String {
        let declared = |name: &str| Some(self.option(self.schema.root().find_exact(name.as_bytes())?.id()));
        match (declared(name), name.strip_prefix(NEGATION).and_then(declared)) {
            (Some(option), _) if option.name() == name && on => self.writer.alone(option),
            (Some(option), _) if option.value_type().is_switch() => self.writer.switch(name, on),
            (Some(_), _) => self.writer.name(name),
            (None, Some(option)) => self.writer.negation(option),
            (None, None) => Writer::Portable.name(name),
        }
    }

    pub(super) fn unknown_name(
        &self,
        lead: &str,
        name: &[u8],
        holder: Option<u32>,
        access: Access,
        is_ambiguous: bool,
    ) -> Mistake {
        let (schema, head) = (self.schema, String::from_utf8_lossy(&self.fault.head));
        let whole = [head.as_bytes(), lead.as_bytes(), name].concat();
        let (typed, declared) = (quoted(&whole), self.names_in(holder));

        let is_out_of_reach = || schema.built_ins(Access::Arguments).any(|flag| alike(flag.name().as_bytes(), name));
        let mistake = match holder {
            _ if is_ambiguous => {
                Mistake::new(Kind::UnknownOption, format!("{typed} could be several options; match its letter case"))
            }
            None if is_out_of_reach() => {
                return Mistake::new(Kind::Restricted, format!("{typed} cannot be used here")).with_text(whole);
            }
            None => Mistake::new(Kind::UnknownOption, format!("unknown option {typed}")),
            Some(id) if self.option(id).value_type().is_family() && head.is_empty() => {
                Mistake::new(Kind::UnknownOption, format!("{} has no member {typed}", self.name(id)))
            }
            Some(_) if !head.is_empty() => Mistake::new(Kind::UnknownOption, format!("unknown option {typed}")),
            Some(id) => Mistake::new(Kind::UnknownOption, format!("{} has no sub-option {typed}", self.name(id)))
                .with_option(self.option(id).name())
                .with_note(format!("it has {}", listed(declared.iter().map(|(name, _)| quoted(name)), "and"))),
        };

        let spellings = self.spellings(holder).filter(|text| is_slip(&whole, text.trim_end_matches(['=', ','])));
        let spellings: Vec<String> = spellings.take(MOST_SUGGESTIONS).map(str::to_owned).collect();
        if !spellings.is_empty() {
            return mistake.with_text(whole).with_suggestions(spellings);
        }
        let negatable = declared.iter().filter(|(_, option)| option.value_type().is_negatable()).map(|&(name, _)| name);
        // ld's `-z norelro` has no dash, and must not be told of its opposite.
        let undashed = || name.strip_prefix(b"no").filter(|rest| negatable.clone().any(|it| it.as_bytes() == *rest));
        let mut suggestions =
            negated(name).or_else(undashed).map(|positive| suggest(positive, negatable)).unwrap_or_default();
        suggestions.iter_mut().for_each(|name| name.insert_str(0, NEGATION));
        if suggestions.is_empty() {
            let built_ins = schema.built_ins(access).filter(|_| holder.is_none()).map(|flag| flag.name());
            let bare_words = schema.plan().bare_words.iter().filter(|_| lead.is_empty());
            let choices = bare_words.flat_map(|option| option.value_type().choices()).map(|choice| choice.name());
            suggestions = suggest(name, declared.iter().map(|&(name, _)| name).chain(built_ins).chain(choices));
        }
        mistake.with_text(whole).suggest(suggestions, &|name| match lead {
            "" => [&head, name].concat(),
            _ => self.respell(name, !lead.ends_with(":-")),
        })
    }

    pub(super) fn unknown_short(&self, word: &[u8], flag: &[u8], access: Access) -> Mistake {
        let mistake = self.unknown_name("-", before_equals(&word[1..]), None, access, false).with_text(word);
        if word[1].is_ascii_digit() && !self.schema.plan().positionals.is_empty() {
            mistake.with_note("an argument that starts with `-` is a positional only after `--`")
        } else if flag.len() + 1 < word.len() && mistake.suggestions().is_empty() {
            mistake.with_note(format!("there is no short flag {}", quoted([b"-", flag].concat())))
        } else {
            mistake
        }
    }

    pub(super) fn extra_positional(&self, word: &[u8], follows_switch: bool) -> Mistake {
        let positionals = self.schema.plan().positionals.iter().map(|option| self.name(option.id()));
        let mistake = Mistake::new(Kind::UnexpectedArgument, format!("unexpected argument {}", quoted(word)));
        let mistake = mistake.with_text(word).with_note(match listed(positionals, "and") {
            none if none.is_empty() => "the program takes only options".to_owned(),
            names => format!("besides options, the program takes only {names}"),
        });
        if follows_switch {
            return mistake
                .with_help("the option before it does not take the next word; join its value to it with `=`");
        }
        let suggestions = suggest(before_equals(word), self.named_options().map(OptionDescriptor::name));
        mistake.suggest(suggestions, &|name| {
            if self.writer.is_items() { name.to_owned() } else { self.respell(name, true) }
        })
    }
}

pub(super) fn pasted_dash(word: &[u8], dash: char) -> Mistake {
    let message = format!("{} starts with U+{:04X}, which only looks like `-`", quoted(word), u32::from(dash));
    Mistake::new(Kind::UnknownOption, message)
        .with_text(word)
        .with_help("type the `-` or `--` again, or put `./` before the name of a file")
}

fn before_equals(word: &[u8]) -> &[u8] {
    crate::items::split_once(word, b'=').map_or(word, |(name, _)| name)
}
