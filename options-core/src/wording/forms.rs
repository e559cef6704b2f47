//! Mistakes in families, compounds, ordered lists and items.

use options_table::name::{NEGATION, negated};

use super::Wording;
use crate::error::{Mistake, MistakeKind as Kind};
use crate::items::{self, Delimiters};
use crate::name::{MOST_SUGGESTIONS, is_slip, most_slips, suggest};
use crate::settings::FormProblem;
use crate::text::{listed, quoted};

impl Wording<'_> {
    pub(super) fn form(&self, problem: &FormProblem) -> Mistake {
        match *problem {
            FormProblem::TakenAsUnknown { lead, ref name, holder } => self.near_miss(lead, name, holder),
            FormProblem::UnknownEntry { list, ref name } => self.unknown_entry(list, name),
            FormProblem::BadlyQuotedItem { ref item, error } => {
                Mistake::new(Kind::Syntax, format!("the item {} is not valid: {error}", quoted(item))).with_text(item)
            }
            FormProblem::AmbiguousItem { ref item, ref word, option } => {
                let (name, shown) = (self.name(option), quoted(word));
                let whole = items::join([[item, &b","[..], word].concat()], Delimiters::COMMA);
                Mistake::new(
                    Kind::Syntax,
                    format!("a comma ends the value of {name} here, but {shown} could be more of it"),
                )
                .with_text(word)
                .with_option(self.option(option).name())
                .with_help(format!("if it is, write {}; if it is an option, put it first", quoted(whole)))
            }
            FormProblem::CompoundIsOff { option, compound } => {
                let name = self.option(compound).name();
                let setting = if self.writer.is_items() {
                    format!("set `{name}` too")
                } else {
                    format!("add `{}`", self.writer.switch(name, true))
                };
                self.about(option, Kind::NoEffect, &format!("has no effect, because `{name}` is off"))
                    .with_help(setting)
            }
        }
    }

    fn near_miss(&self, lead: &str, name: &[u8], holder: Option<u32>) -> Mistake {
        let before = String::from_utf8_lossy(&[&self.fault.head, lead.as_bytes()].concat()).into_owned();
        let (whole, positive) = ([before.as_bytes(), name].concat(), negated(name));
        let mut near: Vec<String> =
            self.spellings(holder).filter(|text| is_slip(&whole, text)).map(str::to_owned).collect();
        let spell = |name: &str| if lead.is_empty() { [&before, name].concat() } else { self.respell(name, true) };
        // Most unknown options are near nothing, and a driver is given them on every run, so this needs no descriptors.
        let lengths = positive.unwrap_or(name).len().saturating_sub(most_slips(name))..=name.len() + most_slips(name);
        self.schema.root().within(holder).visit_names(&mut String::new(), &lengths, &mut |known, option| {
            if option.attributes.takes_unknown || near.len() >= MOST_SUGGESTIONS {
                return;
            }
            if is_slip(name, known) {
                near.push(spell(known));
            } else if option.value_type().is_negatable() && positive.is_some_and(|name| is_slip(name, known)) {
                near.push(spell(&[NEGATION, known].concat()));
            }
        });
        near.truncate(MOST_SUGGESTIONS);
        let message = format!("{} is not known, and is passed on as it is", quoted(&whole));
        Mistake::new(Kind::NearMiss, message).with_text(whole).with_suggestions(near)
    }

    fn unknown_entry(&self, list: u32, name: &[u8]) -> Mistake {
        let variants = self.schema.root().inside(list).into_iter().flat_map(|scope| {
            (0..scope.table.option_count).map(move |row| scope.table.name(scope.table.row(row.into())))
        });
        let variants: Vec<&str> = variants.collect();
        Mistake::new(Kind::InvalidChoice, format!("{} has no entry {}", self.typed(list), quoted(name)))
            .with_option(self.option(list).name())
            .with_text(name)
            .with_note(format!("it has {}", listed(variants.iter().map(quoted), "and")))
            .with_suggestions(suggest(name, variants))
    }
}
