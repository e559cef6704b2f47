//! The wording of mistakes in how a name is written.

use super::Reader;
use super::mention::Written;
use crate::error::{Mistake, MistakeKind};
use crate::name;
use crate::resolve::{Engine, Mark, expectation};
use crate::schema::built_in::Access;
use crate::schema::{OptionDescriptor, Role, Schema};
use crate::table::{Found, Site};
use crate::text::{listed, quoted};

impl Written<'_> {
    fn whole(&self, name: &[u8]) -> Vec<u8> {
        [self.lead.as_bytes(), name].concat()
    }
}

impl Reader<'_> {
    #[cold]
    pub(super) fn report_unknown(&mut self, name: &[u8], found: Found, written: &Written<'_>) {
        let access = self.access;
        self.engine.report(written.mark, &|engine| {
            let typed = written.whole(name);
            let mistake = match found {
                Found::Removed(note) => {
                    Mistake::new(MistakeKind::Removed, format!("{} was removed: {note}", quoted(&typed)))
                }
                _ => unknown(engine, access, name, matches!(found, Found::Ambiguous), written),
            };
            mistake.with_text(&typed)
        });
    }

    #[cold]
    pub(super) fn report_unknown_short(&mut self, word: &[u8], flag: &[u8], mark: Mark) {
        let access = self.access;
        self.engine.report(mark, &|engine| {
            let name = word[1..].split(|&byte| byte == b'=').next().unwrap_or_default();
            let mistake =
                unknown(engine, access, name, false, &Written { lead: "-", ..Written::plain(mark) }).with_text(word);
            if word[1].is_ascii_digit() && !engine.schema.plan().positionals.is_empty() {
                mistake.with_note("an argument that starts with `-` is a positional only after `--`")
            } else if flag.len() + 1 < word.len() && mistake.suggestions().is_empty() {
                mistake.with_note(format!("there is no short flag {}", quoted([b"-", flag].concat())))
            } else {
                mistake
            }
        });
    }

    #[cold]
    pub(super) fn report_negated_value(&mut self, name: &[u8], value: &[u8], written: &Written<'_>) {
        self.report_unexpected_value(name, value, written, "takes no value");
    }

    #[cold]
    pub(super) fn report_no_sub_options(&mut self, name: &[u8], items: &[u8], written: &Written<'_>) {
        self.report_unexpected_value(name, items, written, "has no sub-options; a value follows `=`, not `:`");
    }

    #[cold]
    pub(super) fn report_signed_value(&mut self, site: &Site, written: &Written<'_>) {
        self.engine.report_about(site, written.mark, &|option, name| {
            let message = format!("{name} is no boolean, so it takes `=value` and no sign");
            Mistake::new(MistakeKind::MissingValue, message).with_note(expectation(option))
        });
    }

    fn report_unexpected_value(&mut self, name: &[u8], value: &[u8], written: &Written<'_>, complaint: &str) {
        self.engine.report(written.mark, &|engine| {
            let message = format!("{} was given {}, but {complaint}", quoted(written.whole(name)), quoted(value));
            let mistake = Mistake::new(MistakeKind::UnexpectedValue, message).with_text(value);
            let site = [Some(name), name::strip_alike(name, "no-")]
                .into_iter()
                .flatten()
                .find_map(|name| engine.schema.site(name));
            match site.filter(|_| written.compound.is_none()) {
                Some(site) => mistake.with_option(engine.schema.describe(site.id).name()),
                None => mistake,
            }
        });
    }

    #[cold]
    pub(super) fn report_extra_positional(&mut self, word: &[u8], follows_switch: bool, mark: Mark) {
        self.engine.report(mark, &|engine| {
            let mistake =
                Mistake::new(MistakeKind::UnexpectedArgument, format!("unexpected argument {}", quoted(word)));
            let positionals =
                engine.schema.plan().positionals.iter().map(|site| quoted(engine.schema.describe(site.id).name()));
            let mistake = mistake.with_text(word).with_note(match listed(positionals, "and") {
                none if none.is_empty() => "the program takes only options".to_owned(),
                names => format!("besides options, the program takes only {names}"),
            });
            if follows_switch {
                return mistake
                    .with_help("the option before it does not take the next word; join its value to it with `=`");
            }
            let name = word.split(|&byte| byte == b'=').next().unwrap_or_default();
            mistake.suggest(name::suggest(name, named(engine.schema).map(OptionDescriptor::name)), &|name| {
                engine.spell(name, mark)
            })
        });
    }
}

fn named(schema: &Schema) -> impl Iterator<Item = &OptionDescriptor> + Clone {
    schema.descriptors().iter().filter(|option| option.role() == Role::Named)
}

fn unknown(engine: &Engine<'_>, access: Access, name: &[u8], is_ambiguous: bool, written: &Written<'_>) -> Mistake {
    let schema = engine.schema;
    let typed = quoted(written.whole(name));
    let compound = written.compound.map(|site| schema.describe(site.id).name());
    let prefix = compound.map(|compound| format!("{compound}.")).unwrap_or_default();
    let candidates = || {
        named(schema).flat_map(|option| {
            let names = [option.name()].into_iter().chain(option.aliases().iter().map(String::as_str));
            names.filter_map(|name| name.strip_prefix(&prefix)).map(move |name| (name, option))
        })
    };

    let built_ins = schema.flags_within(access).filter(|_| compound.is_none());
    let words =
        schema.plan().bare_words.iter().flat_map(|site| site.value_type.choices()).filter(|_| written.lead.is_empty());
    let names = candidates().map(|(name, _)| name).chain(built_ins.map(|flag| flag.name()));
    let mut suggestions = name::suggest(name, names.chain(words.map(|choice| choice.name())));
    if let Some(rest) = name::strip_alike(name, "no-") {
        let negatable = candidates().filter(|(_, option)| option.value_type().is_negatable()).map(|(name, _)| name);
        let negations: Vec<String> = name::suggest(rest, negatable).iter().map(|name| format!("no-{name}")).collect();
        if !negations.is_empty() {
            suggestions = negations;
        }
    }

    let locked = schema.flags_within(Access::Arguments).find(|flag| name::alike(flag.name().as_bytes(), name));
    let mistake = match compound {
        _ if is_ambiguous => {
            Mistake::new(MistakeKind::UnknownOption, format!("{typed} could be several options; match its letter case"))
        }
        None if locked.is_some() => {
            return Mistake::new(MistakeKind::Restricted, format!("{typed} cannot be used here"));
        }
        None => Mistake::new(MistakeKind::UnknownOption, format!("unknown option {typed}")),
        Some(compound) => {
            let sub_options = listed(candidates().map(|(name, _)| quoted(name)), "and");
            let message = format!("{} has no sub-option {typed}", quoted(engine.spell(compound, written.mark)));
            Mistake::new(MistakeKind::UnknownOption, message)
                .with_option(compound)
                .with_note(format!("it has {sub_options}"))
        }
    };
    mistake.suggest(suggestions, &|name| match schema.descriptor(name) {
        _ if written.lead.is_empty() => name.to_owned(),
        Some(option) if option.value_type().is_switch() => {
            schema.syntax().spell_switch(name, !written.lead.ends_with(":-"))
        }
        Some(_) => schema.syntax().spell(name),
        None => format!("--{name}"),
    })
}
