//! What each name means on each level, whatever the type of the passes.

use super::descriptor::PassDescriptor;
use super::language::{Container, Language};
use super::scanner::Word;
use super::tree::ElementKind;
use crate::error::{Error, Mistake, MistakeKind, Mistakes};
use crate::search;
use crate::table::layout::hash;
use crate::text::quoted;
use options_table::name::fits_a_pipeline;

/// Levels are numbered as the language lists them.
pub(super) const OUTERMOST: usize = 0;

const NO_ENTRY: usize = usize::MAX;

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) descriptor: PassDescriptor,
    pub(super) level: usize,
    /// Which addition brought it, and its place there.
    pub(super) set: usize,
    pub(super) variant: usize,
    /// Another name is this one, a `<` and more.
    starts_longer_name: bool,
    next_in_bucket: usize,
}

impl Entry {
    #[inline(always)]
    fn is(&self, name: &str, level: usize, is_analysis: bool) -> bool {
        self.level == level
            && self.descriptor.kind.is_analysis() == is_analysis
            && search::equal(self.descriptor.name().as_bytes(), name.as_bytes())
    }
}

/// A container, with its levels as numbers.
#[derive(Clone, Copy)]
pub(super) struct Nest {
    pub(super) container: &'static Container,
    pub(super) outer: usize,
    pub(super) inner: usize,
}

/// What a word without parentheses means.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Leaf {
    pub(super) kind: ElementKind,
    pub(super) id: usize,
}

#[derive(Clone)]
pub(super) struct Index {
    pub(super) language: Language,
    pub(super) entries: Vec<Entry>,
    pub(super) nests: Vec<Nest>,
    /// By outer and inner level, the fewest nests that lead from one to the other.
    routes: Vec<Vec<Option<Vec<usize>>>>,
    buckets: Vec<usize>,
    longest_name: usize,
}

impl Index {
    pub(super) fn new(language: Language) -> Self {
        let level = |name| language.level_index(name).expect("`Language::new` has checked it");
        let nest = |container: &'static Container| Nest {
            container,
            outer: level(container.outer),
            inner: level(container.inner),
        };
        let nests: Vec<Nest> = language.containers.iter().map(nest).collect();
        let routes = (0..language.levels.len()).map(|from| routes_from(from, language.levels.len(), &nests)).collect();
        Self { language, entries: Vec::new(), nests, routes, buckets: vec![NO_ENTRY], longest_name: 0 }
    }

    /// A copy with one more set.
    pub(super) fn extended(&self, set: usize, added: &mut dyn Iterator<Item = PassDescriptor>) -> Result<Self, Error> {
        let (mut index, mut mistakes) = (self.clone(), Mistakes::default());
        index.entries.reserve(added.size_hint().0);
        for (variant, descriptor) in added.enumerate() {
            match self.level_of(&descriptor) {
                Ok(level) => index.entries.push(Entry {
                    descriptor,
                    level,
                    set,
                    variant,
                    starts_longer_name: false,
                    next_in_bucket: NO_ENTRY,
                }),
                Err(error) => mistakes.append(error.into_mistakes()),
            }
        }
        index.buckets = vec![NO_ENTRY; (index.entries.len() * 2).next_power_of_two()];
        for id in 0..index.entries.len() {
            let Entry { descriptor, level, .. } = &index.entries[id];
            let (name, bucket) = (descriptor.name(), index.bucket(descriptor.name()));
            let is_analysis = descriptor.kind.is_analysis();
            if let Some((_, rival)) = index.chain(bucket).find(|(_, other)| other.is(name, *level, is_analysis)) {
                mistakes.add(|| clash(&rival.descriptor));
                continue;
            }
            index.longest_name = index.longest_name.max(name.len());
            index.entries[id].next_in_bucket = std::mem::replace(&mut index.buckets[bucket], id);
        }
        let names = index.entries.iter().map(|entry| entry.descriptor.name());
        let stems = names.flat_map(|name| name.match_indices('<').map(|(end, _)| &name[..end]));
        for id in stems.flat_map(|stem| index.named(stem)).map(|(id, _)| id).collect::<Vec<_>>() {
            index.entries[id].starts_longer_name = true;
        }
        mistakes.into_result().map(|()| index)
    }

    fn level_of(&self, descriptor: &PassDescriptor) -> Result<usize, Error> {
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

    #[inline]
    fn bucket(&self, name: &str) -> usize {
        hash(name.as_bytes()) as usize & (self.buckets.len() - 1)
    }

    #[inline]
    fn chain(&self, bucket: usize) -> impl Iterator<Item = (usize, &Entry)> {
        let mut next = self.buckets[bucket];
        std::iter::from_fn(move || {
            let entry = self.entries.get(next)?;
            Some((std::mem::replace(&mut next, entry.next_in_bucket), entry))
        })
    }

    /// The entries with exactly this name, on any level.
    pub(super) fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = (usize, &'a Entry)> {
        self.chain(self.bucket(name)).filter(move |(_, entry)| entry.descriptor.name() == name)
    }

    #[inline(always)]
    fn find(&self, name: &str, level: usize, is_analysis: bool) -> Option<usize> {
        let mut id = self.buckets[self.bucket(name)];
        while !self.entries.get(id)?.is(name, level, is_analysis) {
            id = self.entries[id].next_in_bucket;
        }
        Some(id)
    }

    /// What the word means on a level. The longest name wins, so `print<da>` is no parameter of `print`.
    #[inline(always)]
    pub(super) fn leaf(&self, word: &str, level: usize) -> Option<Leaf> {
        match word.strip_suffix('>') {
            None => self.pass(word, level),
            Some(unclosed) => self.leaf_with_brackets(word, unclosed, level),
        }
    }

    #[inline(always)]
    fn pass(&self, name: &str, level: usize) -> Option<Leaf> {
        Some(Leaf { kind: ElementKind::Pass, id: self.find(name, level, false)? })
    }

    #[inline(always)]
    fn with_parameters(&self, stem: &str, level: usize) -> Option<Leaf> {
        self.pass(stem, level).filter(|leaf| self.entries[leaf.id].descriptor.takes_parameters())
    }

    fn leaf_with_brackets(&self, word: &str, unclosed: &str, level: usize) -> Option<Leaf> {
        let stem = search::position(unclosed.as_bytes(), b'<').and_then(|end| unclosed.get(..end));
        match stem.and_then(|stem| self.with_parameters(stem, level)) {
            Some(leaf) if !self.entries[leaf.id].starts_longer_name => Some(leaf),
            _ => self.longest_leaf(word, unclosed, level),
        }
    }

    #[inline(never)]
    fn longest_leaf(&self, word: &str, unclosed: &str, level: usize) -> Option<Leaf> {
        let head = &unclosed.as_bytes()[..unclosed.len().min(self.longest_name + 1)];
        let mut stems = memchr::memrchr_iter(b'<', head).map(|end| &unclosed[..end]);
        if let Some(leaf) = self.pass(word, level).or_else(|| stems.find_map(|stem| self.with_parameters(stem, level)))
        {
            return Some(leaf);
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

    /// The container that the word names on a level, and the text of its parameters.
    pub(super) fn nest<'t>(&self, word: Word<'t>, level: usize) -> Option<(usize, Word<'t>)> {
        self.nests.iter().enumerate().filter(|(_, nest)| nest.outer == level).find_map(|(id, nest)| {
            let parameters = word.parameters_of(nest.container.name)?;
            (word.text == nest.container.name || nest.container.parameters().is_some()).then_some((id, parameters))
        })
    }

    /// Whether the word is the level's own name, which only groups.
    pub(super) fn groups(&self, word: Word<'_>, level: usize) -> bool {
        let level = &self.language.levels[level];
        word.text == level.name && !level.is_strict
    }

    /// The outermost level on which the word can have parentheses.
    pub(super) fn level_of_nest(&self, word: Word<'_>) -> Option<usize> {
        self.levels().find(|&level| self.groups(word, level) || self.nest(word, level).is_some())
    }

    pub(super) fn route(&self, from: usize, to: usize) -> Option<&[usize]> {
        self.routes[from][to].as_deref()
    }

    pub(super) fn levels(&self) -> std::ops::Range<usize> {
        OUTERMOST..self.language.levels.len()
    }

    pub(super) fn level_name(&self, level: usize) -> &'static str {
        self.language.levels[level].name
    }
}

/// Containers only lead inwards, so each level's route is final before any that extends it.
fn routes_from(from: usize, level_count: usize, nests: &[Nest]) -> Vec<Option<Vec<usize>>> {
    let mut routes: Vec<Option<Vec<usize>>> = vec![None; level_count];
    routes[from] = Some(Vec::new());
    for to in from + 1..level_count {
        let last_steps = nests.iter().enumerate().filter(|(_, nest)| nest.inner == to);
        let ways = last_steps.filter_map(|(id, nest)| Some([routes[nest.outer].as_deref()?, &[id]].concat()));
        routes[to] = ways.min_by_key(Vec::len);
    }
    routes
}

fn clash(first: &PassDescriptor) -> Mistake {
    let (name, level, noun) = (quoted(first.name()), first.level, first.kind.noun());
    Mistake::new(MistakeKind::Clash, format!("the {level} {noun} {name} is already registered"))
        .with_text(first.name().as_bytes())
}
