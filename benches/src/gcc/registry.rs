//! Declares the installed gcc's options, with a preset for each word that changes many.

use std::collections::BTreeMap;

use super::listing::{self, FAMILIES, Key, Member};
use crate::measure::Outcome;

const LEVELS: [&str; 7] = ["0", "1", "2", "3", "s", "g", "fast"];

pub struct Registry {
    pub members: BTreeMap<Key, Member>,
    pub presets: Vec<Preset>,
}

pub struct Preset {
    pub word: String,
    condition: String,
    /// The members that it changes, with their values in Rust.
    pub settings: Vec<(Key, String)>,
}

impl Registry {
    pub fn of_installed_gcc() -> Outcome<Self> {
        let mut registry = Self { members: listing::members(&[])?, presets: Vec::new() };
        for level in &LEVELS[1..] {
            registry.add_preset(format!("-O{level}"), format!("level = Level::O{level}"))?;
        }
        for group in ["all", "extra"] {
            registry.add_preset(format!("-W{group}"), format!("warnings.x_{group} = true"))?;
        }
        let arch = ("-m", "arch".to_owned());
        let processors = registry.members.get(&arch).and_then(|arch| arch.value.as_ref());
        for processor in processors.map(|value| value.choices.clone()).unwrap_or_default() {
            // The same seed must give the same lines on another machine.
            if processor != "native" {
                let condition = format!("{} = {}", path(&arch), choice(&arch, &processor));
                // gcc refuses the processors that its default mode cannot run on.
                _ = registry.add_preset(format!("-march={processor}"), condition);
            }
        }
        Ok(registry)
    }

    fn add_preset(&mut self, word: String, condition: String) -> Outcome<()> {
        let changed = |(key, member): (Key, Member)| {
            let before = self.members.get(&key)?;
            let value = literal(&key, before, &member)?;
            let is_condition = condition.starts_with(&format!("{} =", path(&key)));
            (!is_condition && Some(&value) != literal(&key, before, before).as_ref()).then_some((key, value))
        };
        let settings: Vec<_> = listing::members(&[&word])?.into_iter().filter_map(changed).collect();
        if !settings.is_empty() {
            self.presets.push(Preset { word, condition, settings });
        }
        Ok(())
    }

    pub fn source(&self) -> String {
        let mut source = choices("Level", LEVELS.map(|level| (level, format!("O{level}"))));
        for (start, family) in FAMILIES {
            let members = self.members.iter().filter(|(key, _)| key.0 == start);
            let fields: String = members.map(|(key, member)| field(key, member)).collect();
            let name = family[..1].to_uppercase() + &family[1..];
            source += &format!("#[derive(CompilerOptions)]\npub struct {name} {{\n{fields}}}\n");
        }
        for (key, member) in &self.members {
            if let Some(value) = member.value.as_ref().filter(|value| !value.choices.is_empty()) {
                source += &choices(&enum_name(key), value.choices.iter().map(|name| (&name[..], identifier(name))));
            }
        }
        let preset = |Preset { condition, settings, .. }: &Preset| {
            let settings: Vec<_> = settings.iter().map(|(key, value)| format!("{} = {value}", path(key))).collect();
            format!("#[options(preset({condition} => {}))]\n", settings.join(", "))
        };
        let presets: String = self.presets.iter().map(preset).collect();
        include_str!("../../probes/gcc.rs").replace("// Presets.\n", &presets) + &source
    }
}

enum Kind {
    Switch,
    Number,
    Choice,
    Text,
}

fn kind(member: &Member) -> Kind {
    match &member.value {
        None => Kind::Switch,
        Some(value) if !value.choices.is_empty() => Kind::Choice,
        Some(value) if value.current.parse::<i64>().is_ok() => Kind::Number,
        Some(_) => Kind::Text,
    }
}

/// The value that `member` has, in the type that `declared` gave it.
fn literal(key: &Key, declared: &Member, member: &Member) -> Option<String> {
    let value = || member.value.as_ref().filter(|value| !value.current.is_empty());
    match kind(declared) {
        Kind::Switch => member.switch.map(|on| on.to_string()),
        Kind::Number => value()?.current.parse::<i64>().ok().map(|number| number.to_string()),
        Kind::Choice => value().filter(|it| it.choices.contains(&it.current)).map(|it| choice(key, &it.current)),
        Kind::Text => value().map(|value| format!("Cow::Borrowed({:?})", value.current)),
    }
}

fn field(key: &Key, member: &Member) -> String {
    let default = literal(key, member, member);
    let optional = |rust_type: &str, bare: &str| {
        let default = default.as_ref().map(|default| format!(", default = Some({default})"));
        let bare = member.switch.map(|_| format!(", bare = {bare}"));
        (format!("Option<{rust_type}>"), default.into_iter().chain(bare).collect())
    };
    let (rust_type, keys) = match kind(member) {
        Kind::Switch => ("bool".to_owned(), format!(", default = {}", member.switch == Some(true))),
        Kind::Number => optional("i64", "1"),
        Kind::Choice => {
            let first = member.value.iter().flat_map(|value| &value.choices).next();
            optional(&enum_name(key), &first.map(|first| choice(key, first)).unwrap_or_default())
        }
        Kind::Text => optional("Cow<'static, str>", "\"\""),
    };
    format!("    #[option(name = {:?}{keys})]\n    {}: {rust_type},\n", key.1, identifier(&key.1))
}

fn choices<'a>(name: &str, variants: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let variant = |(name, variant)| format!("#[option(name = {name:?})] {variant}, ");
    let variants: String = variants.into_iter().map(variant).collect();
    format!("#[derive(Clone, Copy, PartialEq, OptionValue)]\npub enum {name} {{ {variants}}}\n")
}

fn choice(key: &Key, name: &str) -> String {
    format!("{}::{}", enum_name(key), identifier(name))
}

fn enum_name(key: &Key) -> String {
    path(key).replace('.', "_")
}

fn path((start, name): &Key) -> String {
    let family = FAMILIES.iter().find(|family| family.0 == *start).map_or("", |family| family.1);
    format!("{family}.{}", identifier(name))
}

/// The prefix keeps digits and keywords from the start.
fn identifier(name: &str) -> String {
    format!("x_{}", name.replace('+', "p").replace(['-', '.'], "_"))
}
