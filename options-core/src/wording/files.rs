//! Mistakes in files.

use super::{Wording, expectation};
use crate::error::{Mistake, MistakeKind as Kind};
use crate::settings::{FileProblem, Target};
use crate::text::{clipped, quoted};

impl Wording<'_> {
    pub(super) fn file(&self, problem: &FileProblem) -> Mistake {
        let unread = |kind, path: &[u8], reason: &str| {
            Mistake::new(kind, format!("cannot read {}: {reason}", quoted(path))).with_text(path)
        };
        match problem {
            FileProblem::Unreadable { path, error } => unread(Kind::File, path, &error.to_string()),
            FileProblem::IncludesItself { path } => unread(Kind::File, path, "it includes itself"),
            FileProblem::TooDeep { path, most } => {
                unread(Kind::Limit, path, &format!("files can be nested only {most} deep"))
            }
            FileProblem::TooMany { path, most } => {
                unread(Kind::Limit, path, &format!("at most {most} files can be read"))
            }
            FileProblem::TooLarge { path, most } => {
                unread(Kind::Limit, path, &format!("at most {} MiB can be read from files in all", most >> 20))
            }
            FileProblem::NotText { path } => {
                let message = format!("{} is not text in UTF-8, or in UTF-16 with a byte-order mark", quoted(path));
                Mistake::new(Kind::File, message).with_help("save it as UTF-8")
            }
            FileProblem::UnclosedQuote => Mistake::new(Kind::Syntax, "this quote is never closed"),
            FileProblem::NotToml { reason } => {
                Mistake::new(Kind::Syntax, format!("this is not valid TOML: {}", clipped(reason)))
            }
            FileProblem::TomlTooDeep { most } => {
                Mistake::new(Kind::Limit, format!("keys, tables and arrays can be nested only {most} deep"))
            }
            FileProblem::TooManyTomlTokens { most } => {
                Mistake::new(Kind::Limit, format!("TOML files can have at most {most} tokens in all"))
                    .with_note("each key, value, punctuation mark, comment and line end is one")
            }
            FileProblem::WrongTomlType { subject, found, text } => {
                let (name, article) = (self.name_of(*subject), if found.starts_with(['a', 'i']) { "an" } else { "a" });
                let mistake = Mistake::new(Kind::InvalidValue, format!("`{name}` cannot be {article} {found}"));
                match *subject {
                    Target::Option(option) => mistake.with_note(expectation(self.option(option.id()))),
                    Target::BuiltIn(_) => mistake,
                }
                .with_option(name)
                .with_text(text)
            }
            FileProblem::KeyWithEquals { key } => {
                Mistake::new(Kind::InvalidValue, format!("the key {} cannot hold `=`", quoted(key))).with_text(key)
            }
        }
    }
}
