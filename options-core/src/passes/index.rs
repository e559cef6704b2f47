//! What each name means on each level, whatever the type of the passes.

use std::borrow::Cow;

use once_cell::sync::OnceCell;
use options_table::name::fits_a_pipeline;

use super::descriptor::PassDescriptor;
use super::language::{Container, Language};
use super::names::{NameTable, Names};
use super::scanner::Word;
use super::tree::ElementKind;
use crate::error::{Error, Mistake, MistakeKind, Mistakes};
use crate::text::quoted;

/// Levels are numbered as the language lists them.
pub(super) const OUTERMOST: usize = 0;

/// A container, with its levels as numbers.
#[derive(Clone, Copy)]
pub(super) struct RegisteredContainer {
    pub(super) declared: &'static Container,
    pub(super) outer: usize,
    pub(super) inner: usize,
}

/// What a word without parentheses means.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Leaf {
    pub(super) kind: ElementKind,
    pub(super) id: usize,
}

/// By inner level, the fewest containers that lead to it from an outer one.
type Routes = Vec<Option<Vec<usize>>>;

#[derive(Clone)]
pub(super) struct Index {
    pub(super) language: Language,
    /// Passes, aliases and analyses, by id.
    pub(super) passes: Cow<'static, [PassDescriptor]>,
    pub(super) containers: Vec<RegisteredContainer>,
    /// By outer level. Few texts need those of more than one.
    routes: Vec<OnceCell<Routes>>,
    names: Names,
}

impl Index {
    /// It starts with the passes of an enum, which the derive has checked against this language.
    pub(super) fn new(language: Language, passes: &'static [PassDescriptor], names: NameTable) -> Self {
        let level = |name| language.level_index(name).expect("`Language::new` has checked it");
        let register = |declared: &'static Container| RegisteredContainer {
            declared,
            outer: level(declared.outer),
            inner: level(declared.inner),
        };
        let containers = language.containers.iter().map(register).collect();
        let routes = vec![OnceCell::new(); language.levels.len()];
        Self { language, passes: passes.into(), containers, routes, names: Names::new(names) }
    }

    /// A copy with more passes.
    pub(super) fn extended(&self, added: &mut dyn Iterator<Item = PassDescriptor>) -> Result<Self, Error> {
        let (mut index, mut mistakes, mut clashes) = (self.clone(), Mistakes::default(), Mistakes::default());
        for descriptor in added {
            match self.checked_level(&descriptor) {
                Ok(level) => match index.find(descriptor.name(), level, descriptor.kind.is_analysis()) {
                    Some(rival) => clashes.add(|| clash(&index.passes[rival])),
                    None => index.insert(descriptor),
                },
                Err(error) => mistakes.append(error.into_mistakes()),
            }
        }
        mistakes.append(clashes);
        mistakes.into_result().map(|()| index)
    }

    fn insert(&mut self, pass: PassDescriptor) {
        self.names.add(pass.name.clone(), self.passes.len());
        self.passes.to_mut().push(pass);
    }

    fn checked_level(&self, descriptor: &PassDescriptor) -> Result<usize, Error> {
        let complaint = match (self.language.level_index(descriptor.level), descriptor.needs) {
            _ if !fits_a_pipeline(descriptor.name()) => {
                "a name cannot be empty, or hold `,`, `(`, `)` or a space".to_owned()
            }
            (None, _) => format!("there is no level {}", quoted(descriptor.level)),
            (Some(level), Some(needed)) if !self.language.can_enclose(needed, level) => {
                format!("no container {} can hold it", quoted(needed))
            }
            (Some(level), _) => return Ok(level),
        };
        let message = format!("{} cannot be registered: {complaint}", quoted(descriptor.name()));
        Err(Mistake::new(MistakeKind::InvalidValue, message).with_text(descriptor.name().as_bytes()).into())
    }

    /// What has exactly this name, outermost first.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = (usize, &PassDescriptor)> {
        let on_level = move |level| [false, true].map(|is_analysis| self.find(name, level, is_analysis));
        self.levels().flat_map(on_level).flatten().map(|id| (id, &self.passes[id]))
    }

    fn find(&self, name: &str, level: usize, is_analysis: bool) -> Option<usize> {
        self.names.find(name, |id| {
            let pass = &self.passes[id];
            pass.kind.is_analysis() == is_analysis && pass.name() == name && self.level_of(pass) == level
        })
    }

    pub(super) fn level_of(&self, pass: &PassDescriptor) -> usize {
        self.language.level_index(pass.level).expect("it was checked when the pass was registered")
    }

    /// What the word means on a level. The longest name wins, so `print<da>` is no parameter of `print`.
    pub(super) fn leaf(&self, word: &str, level: usize) -> Option<Leaf> {
        let pass = |id| Leaf { kind: ElementKind::Pass, id };
        if let Some(id) = self.find(word, level, false) {
            return Some(pass(id));
        }
        let unclosed = word.strip_suffix('>')?;
        let head = &unclosed.as_bytes()[..unclosed.len().min(self.names.longest() + 1)];
        let mut stems = memchr::memrchr_iter(b'<', head).filter_map(|end| self.find(&word[..end], level, false));
        if let Some(id) = stems.find(|&id| self.passes[id].takes_parameters()) {
            return Some(pass(id));
        }
        let (kind, analysis) = match unclosed.split_once('<')? {
            ("require", analysis) => (ElementKind::Require, analysis),
            ("invalidate", analysis) => (ElementKind::Invalidate, analysis),
            _ => return None,
        };
        Some(Leaf { kind, id: self.find(analysis, level, true)? })
    }

    /// The outermost level on which the word means something.
    pub(super) fn level_of_leaf(&self, word: &str) -> Option<usize> {
        self.levels().find(|&level| self.leaf(word, level).is_some())
    }

    /// The container that the word names on a level, and the text of its parameters. The longest name wins.
    pub(super) fn container<'t>(&self, word: Word<'t>, level: usize) -> Option<(usize, Word<'t>)> {
        let on_level = self.containers.iter().enumerate().filter(|(_, container)| container.outer == level);
        let matches = on_level.filter_map(|(id, RegisteredContainer { declared, .. })| {
            let parameters = word.parameters_of(declared.name)?;
            (word.text == declared.name || declared.parameters().is_some()).then_some((id, parameters))
        });
        matches.max_by_key(|&(id, _)| self.containers[id].declared.name.len())
    }

    /// The container with this name that leads between the same levels as another does.
    pub(super) fn alternative(&self, container: usize, name: &str) -> Option<usize> {
        let RegisteredContainer { outer, inner, .. } = self.containers[container];
        self.containers.iter().position(|other| (other.declared.name, other.outer, other.inner) == (name, outer, inner))
    }

    /// Whether the word is the level's own name.
    pub(super) fn only_groups(&self, word: Word<'_>, level: usize) -> bool {
        let level = &self.language.levels[level];
        word.text == level.name && !level.is_strict
    }

    /// The outermost level on which the word can have parentheses.
    pub(super) fn level_of_container(&self, word: Word<'_>) -> Option<usize> {
        self.levels().find(|&level| self.only_groups(word, level) || self.container(word, level).is_some())
    }

    pub(super) fn route(&self, from: usize, to: usize) -> Option<&[usize]> {
        self.routes[from].get_or_init(|| routes_from(from, self.routes.len(), &self.containers))[to].as_deref()
    }

    pub(super) fn levels(&self) -> std::ops::Range<usize> {
        OUTERMOST..self.language.levels.len()
    }

    pub(super) fn level_name(&self, level: usize) -> &'static str {
        self.language.levels[level].name
    }
}

/// Containers only lead inwards, so each level's route is final before any that extends it.
fn routes_from(from: usize, level_count: usize, containers: &[RegisteredContainer]) -> Routes {
    let mut routes: Routes = vec![None; level_count];
    routes[from] = Some(Vec::new());
    for to in from + 1..level_count {
        let last_steps = containers.iter().enumerate().filter(|(_, container)| container.inner == to);
        let ways = last_steps.filter_map(|(id, container)| Some([routes[container.outer].as_deref()?, &[id]].concat()));
        routes[to] = ways.min_by_key(Vec::len);
    }
    routes
}

fn clash(first: &PassDescriptor) -> Mistake {
    let (name, level, noun) = (quoted(first.name()), first.level, first.kind.noun());
    Mistake::new(MistakeKind::Clash, format!("the {level} {noun} {name} is already registered"))
        .with_text(first.name().as_bytes())
}
