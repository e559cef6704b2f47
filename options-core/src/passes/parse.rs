//! From text to a tree in which every container is written out.

use std::ops::Range;

use super::descriptor::{Parameters, PassKind};
use super::diagnose;
use super::index::{Entry, Index, Leaf, OUTERMOST};
use super::parameters;
use super::registry::Passes;
use super::scanner::{Scanner, Word};
use super::tree::{ElementKind, Node, Tree};
use crate::error::{Error, Mistake, MistakeKind};
use crate::resolve::State;
use crate::schema::Schema;
use crate::text::quoted;

/// It bounds the recursion of the parser, the printer and the driver.
const DEEPEST: usize = 128;
const MOST_EXPANDED_BYTES: usize = 4 << 20;
const MOST_WARNINGS: usize = 100;
/// It keeps the search for a repeated word short.
const MOST_KNOWN: usize = 32;

/// Gives the definitions that are not fixed.
pub(super) type Define<'a, P> = &'a dyn Fn(&P) -> Option<String>;

/// Reads the text at the level of its first name or, failing that, at the outermost.
pub(super) fn parse<P>(passes: &Passes<P>, text: &str, define: Option<Define<'_, P>>) -> Result<Tree<P>, Error> {
    if text.trim_ascii().is_empty() {
        return Ok(Tree::new(text));
    }
    let index = &*passes.index;
    let (first, opening) = Scanner::new(text).word();
    let inferred = match opening {
        Some(_) => index.level_of_nest(first),
        None => index.level_of_leaf(first.text),
    };
    let inferred = inferred.unwrap_or(OUTERMOST);
    let (error, reached) = match Parser::attempt(passes, text, inferred, define) {
        Err(failure) if inferred != OUTERMOST => failure,
        result => return result.map_err(|(error, _)| error),
    };
    Parser::attempt(passes, text, OUTERMOST, define).map_err(|(second_error, second_reached)| {
        // The reading that got further is the one that was meant.
        let merit = |error: &Error, reached| (reached, error.mistakes()[0].kind() != MistakeKind::MisplacedPass);
        if merit(&second_error, second_reached) > merit(&error, reached) { second_error } else { error }
    })
}

struct Parser<'a, P> {
    passes: &'a Passes<P>,
    index: &'a Index,
    define: Option<Define<'a, P>>,
    tree: Tree<P>,
    /// The containers around the current element, outermost first.
    open: Vec<Open>,
    /// Parentheses and aliases around the current element.
    written_depth: usize,
    /// Where the text being read starts in the tree's.
    base: usize,
    /// The aliases being replaced, as they were written.
    expanding: Vec<String>,
    known: Vec<Known>,
    /// A bit for the length of each known word, modulo 64.
    known_lengths: u64,
    /// Memory for the next pass's parameters to be read in.
    spare: State,
}

/// A word whose parameters have been read.
struct Known {
    start: usize,
    length: usize,
    level: usize,
    kind: ElementKind,
    /// The id and the link of its node.
    meaning: (usize, usize),
}

struct Open {
    node: usize,
    /// It was inferred, and no pass depends on which container it is.
    is_replaceable: bool,
}

impl<'a, P> Parser<'a, P> {
    /// A failure comes with how far into the text it was.
    fn attempt(
        passes: &'a Passes<P>,
        text: &str,
        level: usize,
        define: Option<Define<'a, P>>,
    ) -> Result<Tree<P>, (Error, usize)> {
        let (index, tree) = (&*passes.index, Tree::new(text));
        let mut parser = Self {
            passes,
            index,
            define,
            tree,
            open: Vec::new(),
            written_depth: 0,
            base: 0,
            expanding: Vec::new(),
            known: Vec::with_capacity(MOST_KNOWN),
            known_lengths: 0,
            spare: State::default(),
        };
        let mut scanner = Scanner::new(text);
        let route = index.route(OUTERMOST, level).unwrap_or_default();
        let start = Word::within(text, 0..0);
        match parser.wrapped(route, start, &mut |parser| parser.list(&mut scanner, level, None)) {
            Ok(()) => Ok(parser.tree),
            Err(error) => Err((error, scanner.position)),
        }
    }

    #[inline(never)]
    fn list(&mut self, scanner: &mut Scanner<'_>, level: usize, opening: Option<usize>) -> Result<(), Error> {
        loop {
            match scanner.word() {
                (word, None) => self.leaf(&word, level)?,
                (word, opening) => self.container(word, level, scanner, opening)?,
            }
            if !scanner.separator(opening)? {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    fn container(
        &mut self,
        word: Word<'_>,
        level: usize,
        scanner: &mut Scanner<'_>,
        opening: Option<usize>,
    ) -> Result<(), Error> {
        let index = self.index;
        if index.groups(word, level) {
            return self.deeper(word, scanner, level, opening);
        }
        let id = match self.recall(&word, level, ElementKind::Container) {
            Some((id, _)) => id,
            None => self.nest(word, level)?,
        };
        self.open(id, word)?;
        self.deeper(word, scanner, index.nests[id].inner, opening)?;
        self.close();
        Ok(())
    }

    fn nest(&mut self, word: Word<'_>, level: usize) -> Result<usize, Error> {
        let index = self.index;
        let (id, parameters) =
            index.nest(word, level).ok_or_else(|| self.explain(diagnose::container(index, word, level)))?;
        let container = index.nests[id].container;
        if let Some(schema) = container.parameters() {
            parameters::read(schema, &mut *schema.defaults(), container.name, parameters, &mut self.spare)
                .map_err(|error| diagnose::container_parameters(index, word, error))?;
            self.keep_warnings(schema, container.name, &word);
            self.remember(&word, level, ElementKind::Container, (id, 0));
        }
        Ok(id)
    }

    /// Reads the list that a container holds or an alias stands for.
    fn deeper(
        &mut self,
        word: Word<'_>,
        scanner: &mut Scanner<'_>,
        level: usize,
        opening: Option<usize>,
    ) -> Result<(), Error> {
        if self.written_depth == DEEPEST {
            return Err(too_deep(word));
        }
        self.written_depth += 1;
        self.list(scanner, level, opening)?;
        self.written_depth -= 1;
        Ok(())
    }

    #[inline(always)]
    fn leaf(&mut self, word: &Word<'_>, level: usize) -> Result<(), Error> {
        let known = if word.text.ends_with('>') { self.recall(word, level, ElementKind::Pass) } else { None };
        match known {
            Some((id, value)) => self.add_value(Leaf { kind: ElementKind::Pass, id }, word, value),
            None => match self.index.leaf(word.text, level) {
                Some(leaf) => self.add(leaf, word),
                None => self.inner_pass(word, level),
            },
        }
    }

    /// A pass of an inner level is wrapped by itself. An analysis never is.
    #[inline(never)]
    fn inner_pass(&mut self, word: &Word<'_>, level: usize) -> Result<(), Error> {
        let index = self.index;
        let wrappable = index.levels().skip(level + 1).filter(|&inner| !index.language.levels[inner].is_strict);
        for (inner, route) in wrappable.filter_map(|inner| Some((inner, index.route(level, inner)?))) {
            if let Some(leaf) = index.leaf(word.text, inner).filter(|leaf| leaf.kind == ElementKind::Pass) {
                return self.wrapped(route, *word, &mut |parser| parser.add(leaf, word));
            }
        }
        Err(self.explain(diagnose::leaf(index, *word, level)))
    }

    #[inline(always)]
    fn add(&mut self, leaf: Leaf, word: &Word<'_>) -> Result<(), Error> {
        let value = match self.index.entries[leaf.id].descriptor.parameters {
            Parameters::Typed(_) => self.value_with_parameters(leaf.id, word)?,
            _ => self.keep(self.passes.build(leaf.id, &mut |_, _| {})),
        };
        self.add_value(leaf, word, value)
    }

    #[inline(always)]
    fn add_value(&mut self, Leaf { kind, id }: Leaf, word: &Word<'_>, value: usize) -> Result<(), Error> {
        let descriptor = &self.index.entries[id].descriptor;
        if let Some(needed) = descriptor.needs {
            self.provide(needed, *word)?;
        }
        if descriptor.kind == PassKind::Alias {
            return self.alias(id, word, value);
        }
        self.push(kind, id, word, value);
        Ok(())
    }

    #[inline(never)]
    fn value_with_parameters(&mut self, id: usize, word: &Word<'_>) -> Result<usize, Error> {
        let (passes, entry) = (self.passes, &self.index.entries[id]);
        let name = entry.descriptor.name();
        let mut outcome = Ok(());
        let value = passes.build(id, &mut |schema, fields| {
            outcome = parameters::read(schema, fields, name, word.parameters_after(name), &mut self.spare);
            self.keep_warnings(schema, name, word);
        });
        outcome?;
        let value = self.keep(value);
        self.remember(word, entry.level, ElementKind::Pass, (id, value));
        Ok(value)
    }

    /// Long pipelines repeat their words. Those written alike are read once, and share a value.
    #[inline]
    fn recall(&self, word: &Word<'_>, level: usize, kind: ElementKind) -> Option<(usize, usize)> {
        if self.known_lengths & 1 << (word.text.len() % 64) == 0 {
            return None;
        }
        let mut candidates = self.known.iter().filter(|known| known.length == word.text.len());
        let is_alike = |known: &&Known| {
            (known.level, known.kind) == (level, kind)
                && self.tree.text.as_bytes()[known.start..].starts_with(word.text.as_bytes())
        };
        candidates.find(is_alike).map(|known| known.meaning)
    }

    fn remember(&mut self, word: &Word<'_>, level: usize, kind: ElementKind, meaning: (usize, usize)) {
        if self.known.len() < MOST_KNOWN {
            self.known_lengths |= 1 << (word.text.len() % 64);
            self.known.push(Known { start: self.base + word.start, length: word.text.len(), level, kind, meaning });
        }
    }

    #[inline(never)]
    fn alias(&mut self, id: usize, word: &Word<'_>, value: usize) -> Result<(), Error> {
        let Entry { descriptor, level, .. } = &self.index.entries[id];
        match (descriptor.definition, self.define) {
            (Some(definition), _) => self.expand(*word, *level, definition),
            (None, Some(define)) => {
                let definition = define(&self.tree.values[value]).ok_or_else(|| diagnose::undefined_alias(*word))?;
                self.expand(*word, *level, &definition)
            }
            (None, None) => {
                self.push(ElementKind::Alias, id, word, value);
                Ok(())
            }
        }
    }

    fn keep(&mut self, value: P) -> usize {
        self.tree.values.push(value);
        self.tree.values.len() - 1
    }

    fn place(&self, word: &Word<'_>) -> Range<usize> {
        self.base + word.start..self.base + word.end()
    }

    fn push(&mut self, kind: ElementKind, id: usize, word: &Word<'_>, link: usize) {
        self.tree.nodes.push(Node { kind, id, written: self.place(word), link });
    }

    /// Reads something inside inferred containers.
    fn wrapped(
        &mut self,
        route: &[usize],
        word: Word<'_>,
        read: &mut dyn FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for &nest in route {
            self.open(nest, word.part(0..0))?;
        }
        read(self)?;
        route.iter().for_each(|_| self.close());
        Ok(())
    }

    /// Inferred containers count towards the limit, or the printed text might not read back.
    fn open(&mut self, nest: usize, word: Word<'_>) -> Result<(), Error> {
        if self.open.len() == DEEPEST {
            return Err(too_deep(word));
        }
        self.open.push(Open { node: self.tree.nodes.len(), is_replaceable: word.text.is_empty() });
        self.push(ElementKind::Container, nest, &word, 0);
        Ok(())
    }

    /// An alias can leave a container empty, which no text could say.
    fn close(&mut self) {
        let (nodes, Some(Open { node, .. })) = (&mut self.tree.nodes, self.open.pop()) else { return };
        match nodes.len() - node - 1 {
            0 => nodes.truncate(node),
            descendants => nodes[node].link = descendants,
        }
    }

    /// Finds the container that a pass needs, or puts it in the place of one that was inferred.
    #[inline(never)]
    fn provide(&mut self, needed: &str, word: Word<'_>) -> Result<(), Error> {
        let nests = &self.index.nests;
        for open in self.open.iter_mut().rev() {
            let id = &mut self.tree.nodes[open.node].id;
            let current = nests[*id];
            let found = nests.iter().position(|nest| {
                (nest.container.name, nest.outer, nest.inner) == (needed, current.outer, current.inner)
            });
            if let Some(found) = found.filter(|found| found == id || open.is_replaceable) {
                (*id, open.is_replaceable) = (found, false);
                return Ok(());
            }
        }
        let around = self.open.last().map(|open| nests[self.tree.nodes[open.node].id].container.name);
        Err(diagnose::unmet_need(word, needed, around).into())
    }

    fn expand(&mut self, alias: Word<'_>, level: usize, definition: &str) -> Result<(), Error> {
        let refuse = |message: String| Err(alias.mistake(MistakeKind::Limit, message).into());
        if self.expanding.iter().any(|outer| outer == alias.text) {
            return refuse(format!("the alias {} is part of its own definition", quoted(alias.text)));
        } else if self.tree.text.len() - self.tree.source_length + definition.len() > MOST_EXPANDED_BYTES {
            return refuse(format!("aliases can expand to at most {} MiB in all", MOST_EXPANDED_BYTES >> 20));
        } else if definition.trim_ascii().is_empty() {
            return Ok(());
        }
        let base = std::mem::replace(&mut self.base, self.tree.text.len());
        self.tree.text.push_str(definition);
        self.expanding.push(alias.text.to_owned());
        let depth = self.expanding.len();
        if let Err(error) = self.deeper(alias, &mut Scanner::new(definition), level, None) {
            // Only the innermost alias is named: it is the one whose text the caret is in.
            let is_innermost = self.expanding.len() == depth;
            let note = format!("in the definition of {}", quoted(alias.text));
            return Err(if is_innermost { error.map(|mistake| mistake.with_note(&note)) } else { error });
        }
        self.expanding.pop();
        self.base = base;
        Ok(())
    }

    /// Says why the level is what it is, when no parentheses show it.
    #[cold]
    fn explain(&self, mistake: Mistake) -> Error {
        if mistake.kind() != MistakeKind::MisplacedPass || self.written_depth > 0 || self.open.is_empty() {
            return mistake.into();
        }
        let first = Scanner::new(self.tree.source()).word().0;
        mistake.with_note(format!("the first name, {}, sets the level of the whole text", quoted(first.stem()))).into()
    }

    /// Those of the parameters that were read last.
    #[inline]
    fn keep_warnings(&mut self, schema: &Schema, owner: &str, word: &Word<'_>) {
        let Some(rare) = self.spare.rare() else { return };
        let room = MOST_WARNINGS - self.tree.warnings.len();
        for warning in rare.warnings.iter().take(room) {
            self.tree.warnings.push(word.point(parameters::reword(warning.clone(), schema, owner)));
        }
    }
}

#[cold]
fn too_deep(word: Word<'_>) -> Error {
    word.mistake(MistakeKind::Limit, format!("a pipeline can be nested only {DEEPEST} deep")).into()
}
