//! Mistakes in where settings come from.

use super::Wording;
use crate::error::{Mistake, MistakeKind as Kind};
use crate::name::suggest;
use crate::schema::OptionDescriptor;
use crate::settings::SourceProblem;
use crate::text::quoted;

impl Wording<'_> {
    pub(super) fn source(&self, problem: &SourceProblem) -> Mistake {
        match *problem {
            SourceProblem::UnknownVariable { ref name } => self.unknown_variable(name),
            SourceProblem::UnclosedQuoteInVariable { ref name, ref text } => {
                let message = format!("{} has a quote that is never closed", quoted(name));
                Mistake::new(Kind::Syntax, message).with_text(text).with_note(format!("it is {}", quoted(text)))
            }
            SourceProblem::NamedTwice { option, ref first, ref second } => self.named_twice(option, first, second),
        }
    }

    fn unknown_variable(&self, name: &str) -> Mistake {
        let known = self
            .schema
            .descriptors()
            .iter()
            .filter_map(OptionDescriptor::variable)
            .chain(self.schema.flags_variables().into_iter().map(|name| name as &str));
        let mistake = Mistake::new(Kind::UnknownVariable, format!("the variable {} names no option", quoted(name)));
        mistake.with_text(name).with_suggestions(suggest(name.as_bytes(), known))
    }

    fn named_twice(&self, option: u32, first: &str, second: &str) -> Mistake {
        let name = self.option(option).name();
        Mistake::new(Kind::Conflict, format!("{} and {} both set `{name}`", quoted(first), quoted(second)))
            .with_option(name)
            .with_text(second)
            .with_help("remove one")
    }
}

pub(super) fn unread_response_file(word: &[u8]) -> Mistake {
    Mistake::new(Kind::Restricted, format!("{} names a response file, and no file can be read here", quoted(word)))
        .with_text(word)
        .with_help("to read response files, use `parser()`")
}
