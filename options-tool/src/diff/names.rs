//! Changes to how options are written: those that come and go, and their names, words, variables and places.

use options_table::name::{NEGATION, variable_byte};

use super::comparison::Comparison;
use super::description::{Declaration, Description, Role};
use super::value_type::Type;
use crate::diagnostic::quoted;

/// A declared name hides these, and a description does not list them.
#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "help", "version", "print-options", "describe-options", "completions", "options-file", "override",
    "unlock-experimental", "unset-option", "keep-default", "literal-paths",
];

impl<'d> Comparison<'d> {
    pub(super) fn syntax(&mut self) {
        let (old, new) = (&self.old.syntax, &self.new.syntax);
        if old != new {
            self.note(true, format!("the syntax changed from {} to {}", quoted(old), quoted(new)));
        }
    }

    pub(super) fn removed(&mut self, old: &Declaration) {
        let is_ignored = |name: &str| self.new.ignored.iter().any(|ignored| ignored == name);
        let flaw = match Type::of(old) {
            _ if !is_ignored(&old.name) => {
                let note = self.new.removed.get(&old.name).map(|note| format!(": {note}")).unwrap_or_default();
                return self.report(true, &old.name, format!("was removed{note}"));
            }
            _ if old.role != Role::Named => Some("it was given by position"),
            _ if !old.names().all(is_ignored) || old.words().next().is_some() => Some("not in every spelling"),
            ty if self.old.syntax == "ark" || !ty.is_switch() && old.bare.is_null() && !old.count => {
                Some("a value in the next word is no longer its own")
            }
            _ if !old.implies.is_empty() => Some("it no longer implies anything"),
            _ => None,
        };
        let but = flaw.map(|flaw| format!(", but {flaw}")).unwrap_or_default();
        self.report(flaw.is_some(), &old.name, format!("was removed and is ignored{but}"));
    }

    pub(super) fn ignored(&mut self) {
        for name in self.old.ignored.iter().filter(|name| !self.new.ignored.contains(name)) {
            self.report(true, name, "is no longer ignored");
        }
    }

    pub(super) fn added(&mut self, new: &Declaration) {
        let had_positionals = self.old.all().any(|old| old.role == Role::Positional);
        let flaw = match new.role {
            _ if new.required == Some(true) => Some("it is required".to_owned()),
            _ if new.default == true && new.implies.keys().chain(&new.depends_on).any(|name| self.existed(name)) => {
                Some("it is on by default, and bears on other options".to_owned())
            }
            Role::Remainder if had_positionals => Some("it takes the words after `--` from the positionals".to_owned()),
            Role::Positional if self.old.all().any(|old| old.role == Role::Remainder) && new.trailing => {
                Some("it takes `--` from the remainder".to_owned())
            }
            Role::Remainder | Role::Positional => None,
            Role::Named => {
                let by_name = new.names().find_map(|name| self.meaning_of_name(name, new));
                by_name.or_else(|| new.words().find_map(|word| self.meaning_of_word(&word, new.family.as_deref())))
            }
        };
        self.gained(&new.name, "was added".to_owned(), flaw);
    }

    pub(super) fn names(&mut self, old: &'d Declaration, new: &'d Declaration) {
        let name = &*new.name;
        if let Some(other) = self.predecessor(name).filter(|other| other.name != old.name) {
            self.report(true, &old.name, format!("and {} are now one option", quoted(&other.name)));
        }
        if old.name != name {
            self.gained(&old.name, format!("was renamed to {}", quoted(name)), self.meaning_of_name(name, new));
        }
        for lost in old.names().skip(1) {
            if self.new_names.find(lost).is_none_or(|found| found.name != name) {
                self.report(true, name, format!("lost the name {}", quoted(lost)));
            }
        }
        for gained in new.names().skip(1).filter(|&it| it != old.name) {
            if self.old_names.find(gained).is_none_or(|found| found.name != old.name) {
                self.gained(name, format!("gained the name {}", quoted(gained)), self.meaning_of_name(gained, new));
            }
        }
        for lost in old.words().filter(|word| !new.words().any(|kept| kept == *word)) {
            self.report(true, name, format!("can no longer be written {}", quoted(&lost)));
        }
        for word in new.words().filter(|word| !old.words().any(|known| known == *word)) {
            self.gained(name, format!("can now be written {}", quoted(&word)), self.meaning_of_word(&word, None));
        }
        self.variable(old, new);

        let (was, is) = (place(self.old, old), place(self.new, new));
        if was != is {
            self.report(true, name, format!("was {was}, and is now {is}"));
        }
    }

    fn variable(&mut self, old: &Declaration, new: &Declaration) {
        // Each name of an option has a variable, unless `env` gives it one.
        let prefix = |option: &Declaration| {
            let name: Vec<u8> = option.name.bytes().map(variable_byte).collect();
            Some(option.env.as_ref()?.as_bytes().strip_suffix(&*name)?.to_owned())
        };
        match (&old.env, &new.env) {
            (Some(was), is) if Some(was) != is.as_ref() && (prefix(old).is_none() || prefix(old) != prefix(new)) => {
                self.report(true, &new.name, format!("lost the variable {}", quoted(was)));
            }
            (None, Some(is)) => self.report(false, &new.name, format!("gained the variable {}", quoted(is))),
            _ => {}
        }
    }

    /// Reports something new, which is harmless unless there is a `flaw`.
    pub(super) fn gained(&mut self, name: &str, what: String, flaw: Option<String>) {
        self.report(flaw.is_some(), name, what + &flaw.map(|flaw| format!(", and {flaw}")).unwrap_or_default());
    }

    /// What the old version made of a name that `new` now has, unless it refused it or meant the same.
    fn meaning_of_name(&self, name: &str, new: &Declaration) -> Option<String> {
        let known = self.old_names.find(name).or_else(|| self.old_names.find(name.strip_prefix(NEGATION)?));
        match known {
            Some(old) if self.successor(&old.name).is_some_and(|it| it.name == new.name) => None,
            Some(old) => Some(format!("{} used to set {}", quoted(name), quoted(&old.name))),
            None if BUILT_IN.contains(&name) => Some(format!("{} was a built-in flag", quoted(name))),
            None if self.new.syntax == "ld" && !name.starts_with('o') => {
                self.meaning_of_word(&format!("-{name}"), new.family.as_deref())
            }
            None => self.taken_as_unknown(name, new.family.as_deref()),
        }
    }

    /// The same for a short flag, a spelling or a shorthand. The longest match wins, so `-undef` hides `-u ndef`.
    pub(super) fn meaning_of_word(&self, word: &str, family: Option<&str>) -> Option<String> {
        let reader = self.old.all().filter(|old| !Type::of(old).is_switch() && !old.count).find(|old| {
            old.words().any(|start| word.strip_prefix(&start).is_some_and(|value| self.could_take(old, value)))
        });
        let by_name = || match word.strip_prefix("--") {
            Some(name) => self.old_names.find(name),
            None => self.old_names.find(word.strip_prefix('-').filter(|_| matches!(&*self.old.syntax, "llvm" | "ld"))?),
        };
        match reader.or_else(by_name) {
            Some(old) => Some(format!("{} used to set {}", quoted(word), quoted(&old.name))),
            None if word == "-h" => Some("`-h` used to print help".to_owned()),
            None => self.taken_as_unknown(word, family),
        }
    }

    /// Whether the old version may have read this text as the start of the option's value.
    fn could_take(&self, old: &Declaration, text: &str) -> bool {
        let name = text.split('=').next().unwrap_or(text);
        let member = |name: &str| self.old_names.find(&format!("{}.{name}", old.name)).is_some();
        match Type::of(old) {
            _ if text.is_empty() => true,
            ty if ty.item == "Family" => {
                member(name.strip_prefix(NEGATION).unwrap_or(name))
                    || self.old.all().any(|it| it.unknown && it.family.as_ref() == Some(&old.name))
            }
            _ if !old.choices.is_empty() => old.choices.iter().flat_map(|it| it.names()).any(|it| it.starts_with(text)),
            ty if ty.bounds().is_some() => text.starts_with(|c: char| c.is_ascii_digit() || "+-=".contains(c)),
            _ => true,
        }
    }

    fn taken_as_unknown(&self, text: &str, family: Option<&str>) -> Option<String> {
        let is_around = |old: &Declaration| {
            let own = old.family.as_ref().and_then(|name| self.successor(name)).map(|it| &*it.name);
            own.is_none() && family.is_none_or(|name| !self.existed(name)) || own == family
        };
        let taker = self.old.all().find(|old| old.unknown && is_around(old))?;
        Some(format!("{} used to go to {}", quoted(text), quoted(&taker.name)))
    }
}

/// How a command line reaches the option, in words.
fn place(description: &Description, option: &Declaration) -> String {
    match option.role {
        Role::Named => "named".to_owned(),
        Role::Remainder => "the remainder".to_owned(),
        Role::Positional => {
            let before =
                description.all().filter(|it| it.role == Role::Positional).take_while(|it| it.name != option.name);
            format!("positional {}", before.count() + 1)
        }
    }
}
