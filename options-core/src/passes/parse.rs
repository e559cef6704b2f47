//! From text to a tree in which every container is written out.

use super::descriptor::PassKind;
use super::diagnose;
use super::expansion::{Define, Expansion, Replacements};
use super::index::{Index, Leaf, OUTERMOST};
use super::limits::{DEEPEST, MOST_BYTES, MOST_ELEMENTS, Reading, may_print_too_long};
use super::parameters::{ParameterReader, Values};
use super::registry::Passes;
use super::scanner::{Scanner, Word, count_words};
use super::tree::{ElementKind, Tree, TreeBuilder};
use crate::error::{Error, Mistake, MistakeKind};

pub(super) struct Parsed<P> {
    pub(super) tree: Tree<P>,
    pub(super) warnings: Vec<Mistake>,
    pub(super) replacements: Replacements,
    pub(super) may_print_too_long: bool,
}

impl<P> Default for Parsed<P> {
    fn default() -> Self {
        Self { tree: Tree::EMPTY, warnings: Vec::new(), replacements: Replacements::new(), may_print_too_long: false }
    }
}

/// Reads the text at the level of its first name or, failing that, at the outermost.
pub(super) fn parse<P>(passes: &Passes<P>, text: &str, define: Option<Define<'_, P>>) -> Result<Parsed<P>, Error> {
    if text.len() > MOST_BYTES {
        return Err(diagnose::too_long());
    } else if text.trim_ascii().is_empty() {
        return Ok(Parsed::default());
    }
    let _reading = Reading::start().ok_or_else(diagnose::too_deep_in_parameters)?;
    let mut scanner = Scanner::new(text);
    let first = scanner.word();
    let inferred = match scanner.take(b'(') {
        Some(_) => passes.index.level_of_container(first),
        None => passes.index.level_of_leaf(first.text),
    };
    let inferred = inferred.unwrap_or(OUTERMOST);
    let (error, reached) = match Parser::attempt(passes, text, inferred, define) {
        // A lone word means the same on both levels.
        Err(failure) if inferred != OUTERMOST && first.text != text.trim_ascii() => failure,
        result => return result.map_err(|(error, _)| error),
    };
    Parser::attempt(passes, text, OUTERMOST, define).map_err(|(second_error, second_reached)| {
        // The reading that got further is the one that was meant.
        let merit = |error: &Error, reached| (reached, error.mistakes()[0].kind() != MistakeKind::MisplacedPass);
        if merit(&second_error, second_reached) > merit(&error, reached) { second_error } else { error }
    })
}

/// Reads the text at a given level.
pub(super) fn parse_at<P>(passes: &Passes<P>, text: &str, level: usize) -> Result<Parsed<P>, Error> {
    Parser::attempt(passes, text, level, None).map_err(|(error, _)| error)
}

struct Parser<'a, P> {
    passes: &'a Passes<P>,
    index: &'a Index,
    expansion: Expansion<'a, P>,
    tree: TreeBuilder<P>,
    parameters: ParameterReader,
    /// Parentheses and aliases around the current element.
    written_depth: usize,
}

impl<'a, P> Parser<'a, P> {
    /// A failure comes with how far into the text it was.
    fn attempt(
        passes: &'a Passes<P>,
        text: &str,
        level: usize,
        define: Option<Define<'a, P>>,
    ) -> Result<Parsed<P>, (Error, usize)> {
        let route = passes.index.route(OUTERMOST, level).unwrap_or_default();
        let tree = TreeBuilder::with_capacity(route.len() + count_words(text).min(MOST_ELEMENTS), text.len());
        let (index, expansion) = (&*passes.index, Expansion::new(define));
        let mut parser =
            Self { passes, index, expansion, tree, parameters: ParameterReader::default(), written_depth: 0 };
        let mut scanner = Scanner::new(text);
        match parser.wrapped(route, Word::whole(text), |parser| parser.list(&mut scanner, level, None)) {
            Ok(()) => Ok(Parsed {
                may_print_too_long: may_print_too_long(
                    text.len() + parser.expansion.expanded_bytes,
                    parser.tree.node_count(),
                ),
                tree: parser.tree.finish(),
                warnings: parser.parameters.warnings,
                replacements: parser.expansion.replacements,
            }),
            Err(error) => Err((diagnose::in_definition(error, parser.expansion.innermost()), scanner.position())),
        }
    }

    /// Reads elements up to the `)` that matches `opening` or, without one, up to the end.
    fn list(&mut self, scanner: &mut Scanner<'_>, level: usize, opening: Option<Word<'_>>) -> Result<(), Error> {
        loop {
            let word = scanner.word();
            match scanner.take(b'(') {
                Some(opening) => self.container(word, level, scanner, opening)?,
                None => self.leaf(word, level)?,
            }
            if self.tree.node_count() > MOST_ELEMENTS {
                return Err(diagnose::too_many_elements(word).into());
            } else if scanner.take(b',').is_none() {
                break;
            }
        }
        let is_closed = if opening.is_some() { scanner.take(b')').is_some() } else { scanner.peek().text.is_empty() };
        if is_closed { Ok(()) } else { Err(diagnose::punctuation(scanner.peek(), opening).into()) }
    }

    /// Steps into the list that a container holds or an alias stands for.
    fn descend(&mut self, owner: Word<'_>) -> Result<(), Error> {
        self.written_depth += 1;
        if self.written_depth > DEEPEST { Err(diagnose::too_deep(owner).into()) } else { Ok(()) }
    }

    fn container(
        &mut self,
        word: Word<'_>,
        level: usize,
        scanner: &mut Scanner<'_>,
        opening: Word<'_>,
    ) -> Result<(), Error> {
        let index = self.index;
        if index.only_groups(word, level) {
            self.descend(word)?;
            self.list(scanner, level, Some(opening))?;
        } else {
            let Some((id, parameters)) = index.container(word, level) else {
                return Err(self.explain(diagnose::container(index, word, level), word));
            };
            self.check_container(id, parameters).map_err(|error| diagnose::container_parameters(index, word, error))?;
            // Canonical text does not say which containers were inferred, so any that might have been counts.
            self.open(id, word, self.expansion.is_in_canonical_text() && self.is_as_inferred(id, parameters))?;
            self.descend(word)?;
            self.list(scanner, index.containers[id].inner, Some(opening))?;
            self.tree.close();
        }
        self.written_depth -= 1;
        Ok(())
    }

    fn check_container(&mut self, id: usize, parameters: Word<'_>) -> Result<(), Error> {
        let container = self.index.containers[id].declared;
        let Some(schema) = container.parameters() else { return Ok(()) };
        self.parameters.read(schema, &mut *schema.defaults(), container.name, parameters)
    }

    fn is_as_inferred(&self, id: usize, parameters: Word<'_>) -> bool {
        let container = &self.index.containers[id];
        let has_defaults = |schema| {
            let canonical = |word| Values::read(schema, "", word).ok()?.texts().next();
            parameters.text.is_empty()
                || canonical(parameters).is_some_and(|text| Some(text) == canonical(Word::whole("")))
        };
        self.index.route(container.outer, container.inner) == Some(&[id])
            && container.declared.parameters().is_none_or(has_defaults)
    }

    /// A pass of an inner level is wrapped by itself. An analysis never is.
    fn leaf(&mut self, word: Word<'_>, level: usize) -> Result<(), Error> {
        let index = self.index;
        if let Some(leaf) = index.leaf(word.text, level) {
            return self.add(leaf, word);
        }
        let wrappable = index.levels().skip(level + 1).filter(|&inner| !index.language.levels[inner].is_strict);
        for (inner, route) in wrappable.filter_map(|inner| Some((inner, index.route(level, inner)?))) {
            if let Some(leaf) = index.leaf(word.text, inner).filter(|leaf| leaf.kind == ElementKind::Pass) {
                return self.wrapped(route, word, |parser| parser.add(leaf, word));
            }
        }
        Err(self.explain(diagnose::leaf(index, word, level), word))
    }

    fn add(&mut self, Leaf { kind, id }: Leaf, word: Word<'_>) -> Result<(), Error> {
        let descriptor = &self.index.passes[id];
        let (passes, mut outcome) = (self.passes, Ok(()));
        let value = passes.build(id, &mut |schema, fields| {
            outcome = self.parameters.read(schema, fields, descriptor.name(), word.parameters_after(descriptor.name()));
        });
        outcome?;
        if let Some(needed) = descriptor.needs {
            self.provide(needed, word)?;
        }
        if descriptor.kind != PassKind::Alias {
            self.expansion.note_passes([id]);
            self.tree.leaf(kind, id, word.text, value);
        } else if let Some(definition) = self.expansion.definition(word, descriptor, &value)? {
            self.expand(word, &definition, self.index.level_of(descriptor))?;
        } else {
            self.tree.leaf(ElementKind::Alias, id, word.text, value);
        }
        Ok(())
    }

    /// Reads the definition of an alias in its place.
    fn expand(&mut self, alias: Word<'_>, definition: &str, level: usize) -> Result<(), Error> {
        self.descend(alias)?;
        self.expansion.start(alias);
        if !definition.trim_ascii().is_empty() {
            self.list(&mut Scanner::new(definition), level, None)?;
        }
        self.expansion.finish();
        self.written_depth -= 1;
        Ok(())
    }

    /// Reads something that starts with `word` inside inferred containers.
    fn wrapped(
        &mut self,
        route: &[usize],
        word: Word<'_>,
        read: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for &container in route {
            self.check_container(container, word.part(0..0))?;
            self.open(container, word.part(0..0), true)?;
        }
        read(self)?;
        route.iter().for_each(|_| self.tree.close());
        Ok(())
    }

    /// Inferred containers count towards the limit, or the printed text might not read back.
    fn open(&mut self, container: usize, word: Word<'_>, is_replaceable: bool) -> Result<(), Error> {
        if self.tree.open.len() == DEEPEST {
            return Err(diagnose::too_deep(word).into());
        }
        self.tree.open(container, word.text, is_replaceable);
        Ok(())
    }

    /// Finds the container that a pass needs, or puts it in the place of one that was inferred.
    fn provide(&mut self, needed: &str, word: Word<'_>) -> Result<(), Error> {
        let (index, open) = (self.index, &mut self.tree.open);
        if let Some(found) = open.iter_mut().rfind(|open| index.containers[open.id].declared.name == needed) {
            found.is_replaceable = false;
            return Ok(());
        }
        for (depth, open) in open.iter().enumerate().rev().filter(|(_, open)| open.is_replaceable) {
            if let Some(id) = index.alternative(open.id, needed) {
                self.tree.replace(depth, id);
                return self.check_container(id, word.part(0..0));
            }
        }
        let around = self.tree.open.last().map(|open| self.index.containers[open.id].declared.name);
        Err(diagnose::unmet_need(word, needed, around).into())
    }

    /// Says why the level is what it is, when no parentheses show it.
    fn explain(&self, mistake: Mistake, word: Word<'_>) -> Error {
        let is_inferred = self.written_depth == 0 && !self.tree.open.is_empty();
        if is_inferred { diagnose::with_inferred_level(mistake, word) } else { mistake }.into()
    }
}
