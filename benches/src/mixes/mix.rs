//! Variations of the synthetic registry, and of how its settings are written.

use std::collections::HashSet;

use crate::lines::Line;
use crate::registry::{self, Declaration, Kind, Random};

const OPTIONS: usize = 150;
const SETTINGS: usize = 20;
const LINES: u64 = 10;

#[derive(Clone, Copy)]
pub struct Mix {
    pub name: &'static str,
    /// 8 to 16 characters, in place of about 40.
    pub has_short_names: bool,
    pub booleans: Booleans,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Booleans {
    /// `--flag`.
    Bare,
    /// `--flag=false`. With them, a quarter of the options are integers, and values are short.
    Valued,
    /// Half are on by default, and are written `--no-flag`.
    Negated,
}

impl Mix {
    /// A boolean that is on by default has the default `true`.
    pub fn declarations(self, seed: u64) -> Vec<Declaration> {
        let mut options = registry::declarations(OPTIONS, seed);
        if self.has_short_names {
            let (mut random, mut taken) = (Random(seed), HashSet::new());
            let names = std::iter::repeat_with(|| format!("{}-{}", random.word(), random.word()));
            let names = names.filter(|name| name.len() <= 16 && taken.insert(name.clone()));
            for (option, name) in options.iter_mut().zip(names) {
                (option.field, option.name) = (name.replace('-', "_"), name);
            }
        }
        let integers = options.iter().filter(|option| option.kind == Kind::Integer).count();
        let booleans = options.iter_mut().filter(|option| option.kind == Kind::Boolean);
        match self.booleans {
            Booleans::Bare => {}
            Booleans::Valued => booleans.take(OPTIONS.div_ceil(4) - integers).for_each(|option| {
                (option.kind, option.default) = (Kind::Integer, "1".to_owned());
            }),
            Booleans::Negated => booleans.step_by(2).for_each(|option| option.default = "true".to_owned()),
        }
        options
    }

    /// The same settings for a seed, in any syntax.
    pub fn lines(self, syntax: &str, seed: u64) -> Vec<Line> {
        let (options, mut random) = (self.declarations(seed), Random(seed));
        let is_valued = self.booleans == Booleans::Valued;
        let mut words = |(option, value): (&Declaration, Option<String>)| match (value, option.kind) {
            (None, _) if is_valued => self.switch(syntax, &option.name, random.below(2) == 0),
            (None, _) => self.switch(syntax, &option.name, option.default != "true"),
            (Some(_), Kind::Integer) if is_valued => assignment(syntax, &option.name, &random.below(100).to_string()),
            (Some(_), Kind::Text | Kind::List) if is_valued => assignment(syntax, &option.name, random.word()),
            (Some(value), _) => assignment(syntax, &option.name, &value),
        };
        let settings = (0..LINES).map(|line| registry::settings(&options, SETTINGS, seed.wrapping_add(line)));
        settings.map(|settings| settings.into_iter().flat_map(&mut words).collect()).collect()
    }

    fn switch(self, syntax: &str, name: &str, is_on: bool) -> Line {
        match syntax {
            "graal" => vec![format!("-G:{}{name}", if is_on { '+' } else { '-' })],
            "gnu" | "ark" | "llvm" if self.booleans == Booleans::Valued => assignment(syntax, name, &is_on.to_string()),
            _ => vec![format!("{}{}{name}", start(syntax), if is_on { "" } else { "no-" })],
        }
    }
}

fn assignment(syntax: &str, name: &str, value: &str) -> Line {
    let name = format!("{}{name}", start(syntax));
    if syntax == "ark" { vec![name, value.to_owned()] } else { vec![format!("{name}={value}")] }
}

fn start(syntax: &str) -> &'static str {
    match syntax {
        "llvm" => "-",
        "graal" => "-G:",
        "gcc" => "-f",
        _ => "--",
    }
}
