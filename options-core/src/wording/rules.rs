//! Options that cannot have their values together.

use super::Wording;
use crate::error::{Mistake, MistakeKind as Kind};
use crate::grammar::write::Writer;
use crate::origin::{Layer, Place};
use crate::schema::Role;
use crate::schema::built_in::BuiltIn;
use crate::settings::{Cited, Location, RuleProblem};
use crate::text::quoted;

impl Wording<'_> {
    pub(super) fn rule(&self, problem: &RuleProblem) -> Mistake {
        match *problem {
            RuleProblem::Conflict { option, other } => {
                let message = format!("{} conflicts with {}", self.cite(option), self.cite(other));
                let mistake = Mistake::new(Kind::Conflict, message).with_option(self.option(option.0).name());
                self.with_way_out(mistake, [option, other])
            }
            RuleProblem::Requirement { option, other } => {
                let lacking = match self.option(other.0) {
                    unset if other.1 == Location::Default => format!("`{}`, which is not set", unset.name()),
                    switch if switch.value_type().is_switch() => format!("{}, which is off", self.cite(other)),
                    _ => format!("{}, which is empty", self.cite(other)),
                };
                let message = format!("{} requires {lacking}", self.cite(option));
                Mistake::new(Kind::Requirement, message).with_option(self.option(option.0).name())
            }
            RuleProblem::Dependency { on, off } => {
                let message = format!("{} is on, but depends on {}, which is off", self.cite(on), self.cite(off));
                Mistake::new(Kind::Requirement, message).with_option(self.option(on.0).name())
            }
            RuleProblem::Disagreement { option, ref claims } => {
                let name = self.option(option).name();
                let [one, other] =
                    claims.each_ref().map(|(by, value)| format!("{} implies `{name}={value}`", self.cite(*by)));
                let mistake = Mistake::new(Kind::Conflict, format!("{one}, but {other}"));
                mistake.with_option(name).with_help(format!("set `{name}` yourself"))
            }
        }
    }

    pub(super) fn same_file(&self, output: u32, path: &[u8], other: Option<Cited>) -> Mistake {
        let victim = match other {
            Some(other) => format!("the same file as {}", self.cite(other)),
            None => "a file that options were read from".to_owned(),
        };
        self.about(output, Kind::Conflict, &format!("would write to {}, which is {victim}", quoted(path)))
            .with_text(path)
            .with_help("give it another path")
    }

    /// An option and the source of its value: `` `lto` (from CC_LTO) ``.
    fn cite(&self, Cited(id, location): Cited) -> String {
        let origin = self.settings.origin(self.schema, location);
        let from = if matches!(origin.place(), Some(Place::Variable(_) | Place::Line(..))) { "from " } else { "" };
        format!("`{}` ({from}{origin})", self.option(id).name())
    }

    /// A variable or a file is easy to forget, so this says how an argument takes back what it set.
    fn with_way_out(&self, mistake: Mistake, rivals: [Cited; 2]) -> Mistake {
        let [one, other] = rivals.map(|Cited(id, location)| (self.settings.layer(location), id));
        let (layer @ (Layer::File | Layer::Environment), id) = one.min(other) else { return mistake };
        let (option, writer) = (self.option(id), Writer::Native(self.schema));
        let word = match option.value_type().is_negatable() && option.role() == Role::Named {
            true => writer.negation(option),
            false => format!("{}={}", writer.built_in(BuiltIn::UnsetOption), option.name()),
        };
        let source = if layer == Layer::File { "file" } else { "variable" };
        mistake.with_help(format!("to turn off what the {source} sets, add {}", quoted(word)))
    }
}
