//! The wording of the engine's mistakes.

use super::overrides::Override;
use super::{Engine, Mark};
use crate::error::{Mistake, MistakeKind, Mistakes};
use crate::name;
use crate::origin::{Layer, Origin, Place};
use crate::schema::plan::{Constraint, WeakRule};
use crate::schema::{OptionDescriptor, Role};
use crate::table::Site;
use crate::text::{clipped, listed, quoted};
use crate::value::{Container, Refusal, Value, ValueError, ValueKind};

impl Engine<'_> {
    /// Records a mistake at a place. Past the limit, it is only counted and `build` is not called.
    #[cold]
    pub(crate) fn report(&mut self, mark: Mark, build: &dyn Fn(&Self) -> Mistake) {
        let mut mistakes = std::mem::take(&mut self.mistakes);
        mistakes.add(|| self.place(build(self), mark));
        self.mistakes = mistakes;
    }

    pub(crate) fn warn(&mut self, mark: Mark, warning: Mistake) {
        let warning = self.place(warning, mark);
        self.state.rare_mut().warnings.push(warning);
    }

    fn place(&self, mistake: Mistake, mark: Mark) -> Mistake {
        let mut mistake = mistake.at(self.state.origin(self.schema, mark), self.state.excerpt(mark));
        mistake.position = self.state.position(mark);
        mistake
    }

    /// A name as it is typed where the mark is.
    pub(crate) fn spell(&self, name: &str, mark: Mark) -> String {
        if self.state.is_argument(mark) { self.schema.syntax().spell(name) } else { name.to_owned() }
    }

    /// Reports a mistake about one option. `build` is given its descriptor and its name in backticks.
    #[cold]
    pub(crate) fn report_about(&mut self, site: &Site, mark: Mark, build: &dyn Fn(&OptionDescriptor, &str) -> Mistake) {
        self.report(mark, &|engine| {
            let option = engine.schema.describe(site.id);
            let name =
                if option.role() == Role::Named { engine.spell(option.name(), mark) } else { option.name().to_owned() };
            build(option, &quoted(name)).with_option(option.name())
        });
    }

    #[cold]
    pub(crate) fn report_value(&mut self, site: &Site, text: &[u8], error: &ValueError, mark: Mark) {
        if let Refusal::Mistakes(inner) = &*error.0 {
            return self.report_inside_value(site, inner.clone().into_mistakes(), mark);
        }
        self.report_about(site, mark, &|option, name| {
            let possible: Vec<String> = option.possible_values().iter().map(Value::to_string).collect();
            let shown = if text.is_empty() { "an empty value".to_owned() } else { quoted(text) };
            let (kind, message) = match &*error.0 {
                Refusal::OutOfRange => (MistakeKind::OutOfRange, format!("{shown} is out of range for {name}")),
                Refusal::NotAChoice => (MistakeKind::InvalidChoice, format!("{shown} is not a choice of {name}")),
                Refusal::Malformed => (MistakeKind::InvalidValue, format!("{shown} is not valid for {name}")),
                _ => (
                    MistakeKind::InvalidValue,
                    format!("{shown} is not valid for {name}: {}", clipped(error.to_string().as_bytes())),
                ),
            };
            let mistake = Mistake::new(kind, message).with_text(text).with_note(expectation(option));
            if option.value_type().is_compound() && text.iter().any(u8::is_ascii_alphabetic) {
                return mistake.with_help(format!("sub-options follow a colon: `{}:name=value`", option.name()));
            }
            let typed = match (option.value_type().container(), text.trim_ascii()) {
                (Container::Set, [b'+' | b'-', typed @ ..]) | (_, typed) => typed,
            };
            let names =
                possible.iter().map(String::as_str).filter(|_| option.value_type().kind() != ValueKind::Integer);
            mistake.with_suggestions(name::suggest(typed, names))
        });
    }

    fn report_inside_value(&mut self, site: &Site, mut inner: Mistakes, mark: Mark) {
        for mistake in inner.kept.drain(..) {
            self.report_about(site, mark, &|_, name| mistake.clone().with_note(format!("in the value of {name}")));
        }
        self.mistakes.append(inner);
    }

    /// `next` is the word that followed, and was not taken for the value.
    #[cold]
    pub(crate) fn report_missing_value(&mut self, site: &Site, next: Option<&[u8]>, mark: Mark) {
        self.report_about(site, mark, &|option, name| {
            let mistake =
                Mistake::new(MistakeKind::MissingValue, format!("{name} needs a value")).with_note(expectation(option));
            match next.filter(|_| matches!(option.value_type().kind(), ValueKind::Text | ValueKind::Path)) {
                Some(next) => {
                    mistake.with_help(format!("if {} is the value, join it to the name with `=`", quoted(next)))
                }
                None => mistake,
            }
        });
    }

    #[cold]
    pub(super) fn report_not_negatable(&mut self, site: &Site, mark: Mark) {
        self.report_about(site, mark, &|option, name| {
            Mistake::new(MistakeKind::UnexpectedValue, format!("{name} cannot be turned off; give it a value"))
                .with_note(expectation(option))
        });
    }

    #[cold]
    pub(super) fn report_restricted(&mut self, site: &Site, mark: Mark) {
        self.report_about(site, mark, &|_, name| {
            Mistake::new(MistakeKind::Restricted, format!("{name} cannot be set for one function"))
                .with_note("it holds for the whole program")
        });
    }

    pub(super) fn report_locked(&mut self, site: &Site, mark: Mark) {
        self.report_about(site, mark, &|_, name| {
            Mistake::new(MistakeKind::Experimental, format!("{name} is experimental"))
                .with_help("add `--unlock-experimental` to use it")
        });
    }

    pub(super) fn warn_deprecated(&mut self, site: &Site, mark: Mark) {
        let option = self.schema.describe(site.id);
        let message =
            format!("{} is deprecated: {}", quoted(self.spell(option.name(), mark)), option.deprecated().unwrap_or(""));
        self.warn(mark, Mistake::new(MistakeKind::Deprecated, message).with_option(option.name()));
    }

    pub(super) fn report_missing_positional(&mut self, site: &Site) {
        self.report_about(site, Mark::DEFAULT, &|option, name| {
            Mistake::new(MistakeKind::MissingArgument, format!("the argument {name} is missing"))
                .with_note(expectation(option))
        });
    }

    pub(super) fn report_invalid_field(&mut self, site: &Site, reason: &str) {
        let text = self.value(site).spelling().into_owned();
        self.report_about(site, self.mark(site), &|_, name| {
            let message = format!("{} is not valid for {name}: {}", quoted(&text), clipped(reason.as_bytes()));
            Mistake::new(MistakeKind::Validation, message).with_text(&text)
        });
    }

    pub(super) fn report_invalid_struct(&mut self, reason: &str) {
        self.report(Mark::DEFAULT, &|_| Mistake::new(MistakeKind::Validation, clipped(reason.as_bytes())));
    }

    /// An option and the source of its value: `` `lto` (from CC_LTO) ``.
    fn cite(&self, site: &Site) -> String {
        let origin = self.state.origin(self.schema, self.mark(site));
        let from = if matches!(origin.place(), Some(Place::Variable(_) | Place::Line(..))) { "from " } else { "" };
        format!("`{}` ({from}{origin})", self.schema.describe(site.id).name())
    }

    pub(super) fn report_constraint(&mut self, &Constraint { option, other, is_conflict }: &Constraint) {
        self.report(self.mark(&option), &|engine| {
            let (cited, other_name) = (engine.cite(&option), engine.schema.describe(other.id).name());
            let mistake = if is_conflict {
                Mistake::new(MistakeKind::Conflict, format!("{cited} conflicts with {}", engine.cite(&other)))
            } else if engine.mark(&other) == Mark::DEFAULT {
                Mistake::new(MistakeKind::Requirement, format!("{cited} requires `{other_name}`, which is not set"))
            } else {
                let state = if other.value_type.is_switch() { "off" } else { "empty" };
                Mistake::new(
                    MistakeKind::Requirement,
                    format!("{cited} requires {}, which is {state}", engine.cite(&other)),
                )
            };
            mistake.with_option(engine.schema.describe(option.id).name())
        });
    }

    pub(super) fn report_disagreement(&mut self, site: &Site, first: &WeakRule, second: &WeakRule, value: &Value<'_>) {
        self.report(self.mark(&second.trigger), &|engine| {
            let name = engine.schema.describe(site.id).name();
            let (one, other) = (engine.cite(&first.trigger), engine.cite(&second.trigger));
            let message =
                format!("{one} implies `{name}={}`, but {other} implies `{name}={value}`", engine.value(site));
            Mistake::new(MistakeKind::Conflict, message).with_option(name).with_help(format!("set `{name}` yourself"))
        });
    }

    /// Says which override led to a mistake that is placed elsewhere.
    pub(super) fn blame_override(&self, mistake: Mistake, tried: &Override) -> Mistake {
        let origin: Origin = self.state.origin(self.schema, tried.mark);
        let mistake =
            mistake.with_note(format!("under the override for {} ({origin})", quoted(tried.filter.to_string())));
        if mistake.origin().layer() == Layer::Default { self.place(mistake, tried.mark) } else { mistake }
    }
}

/// What the option would accept.
pub(crate) fn expectation(option: &OptionDescriptor) -> String {
    let value_type = option.value_type();
    let possible = option.possible_values();
    let item = match value_type.kind() {
        _ if !possible.is_empty() => listed(possible.iter().map(|value| quoted(value.spelling())), "or"),
        ValueKind::Boolean => "true or false (also on/off, yes/no, y/n, 1/0)".to_owned(),
        ValueKind::Integer if value_type.excludes_zero => format!("a non-zero integer{}", span(option)),
        ValueKind::Integer => format!("an integer{}", span(option)),
        ValueKind::Float => format!("a number{}", span(option)),
        ValueKind::Path => "a path".to_owned(),
        _ if matches!(value_type.item_name(), "String" | "Cow<str>" | "OsString") => "text".to_owned(),
        _ => format!("a value of type `{}`", value_type.item_name()),
    };
    let entry = if value_type.container() == Container::Map { "`key=value`, where the value is " } else { "" };
    let split = option.delimiter().map(|delimiter| format!("; `{}` separates items", delimiter.escape_default()));
    format!("expected {entry}{item}{}", split.unwrap_or_default())
}

/// The option's range in words, with its type's where that is open.
fn span(option: &OptionDescriptor) -> String {
    let ranges = || option.range().into_iter().chain(option.value_type().bounds.copied());
    let excludes_end = option.range().is_some_and(|range| range.excludes_end());
    match (ranges().find_map(|range| range.start()), ranges().find_map(|range| range.end())) {
        (Some(start), Some(end)) if excludes_end => format!(" from {start} up to but not including {end}"),
        (Some(start), Some(end)) => format!(" from {start} to {end}"),
        (Some(start), None) => format!(" of at least {start}"),
        (None, Some(end)) if excludes_end => format!(" below {end}"),
        (None, Some(end)) => format!(" of at most {end}"),
        (None, None) => String::new(),
    }
}
