//! From text to a tree in which every container is written out.

use super::descriptor::PassKind;
use super::diagnose;
use super::expansion::{Define, Expansion};
use super::index::{Index, Leaf, OUTERMOST, RegisteredPass};
use super::limits::{DEEPEST, MOST_WARNINGS};
use super::parameters;
use super::registry::Passes;
use super::scanner::{Scanner, Word};
use super::tree::{ElementKind, Node, TreeBuilder};
use crate::error::{Error, Mistake, MistakeKind};

pub(super) struct Parsed<P> {
    pub(super) nodes: Vec<Node<P>>,
    pub(super) warnings: Vec<Mistake>,
}

/// Reads the text at the level of its first name or, failing that, at the outermost.
pub(super) fn parse<P>(passes: &Passes<P>, text: &str, define: Option<Define<'_, P>>) -> Result<Parsed<P>, Error> {
    if text.trim_ascii().is_empty() {
        return Ok(Parsed { nodes: Vec::new(), warnings: Vec::new() });
    }
    let mut scanner = Scanner::new(text);
    let first = scanner.word();
    let inferred = match scanner.take('(') {
        Some(_) => passes.index.level_of_container(first),
        None => passes.index.level_of_leaf(first.text),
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
    expansion: Expansion<'a, P>,
    tree: TreeBuilder<P>,
    warnings: Vec<Mistake>,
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
        let (index, expansion, tree) = (&*passes.index, Expansion::new(define), TreeBuilder::new());
        let mut parser = Self { passes, index, expansion, tree, warnings: Vec::new(), written_depth: 0 };
        let mut scanner = Scanner::new(text);
        let route = index.route(OUTERMOST, level).unwrap_or_default();
        match parser.wrapped(route, Word::whole(text), |parser| parser.list(&mut scanner, level, None)) {
            Ok(()) => Ok(Parsed { nodes: parser.tree.roots, warnings: parser.warnings }),
            Err(error) => Err((diagnose::in_definition(error, parser.expansion.innermost()), scanner.position())),
        }
    }

    /// Reads elements up to the `)` that matches `opening` or, without one, up to the end.
    fn list(&mut self, scanner: &mut Scanner<'_>, level: usize, opening: Option<Word<'_>>) -> Result<(), Error> {
        loop {
            let word = scanner.word();
            match scanner.take('(') {
                Some(opening) => self.container(word, level, scanner, opening)?,
                None => self.leaf(word, level)?,
            }
            if scanner.take(',').is_none() {
                break;
            }
        }
        let is_closed = if opening.is_some() { scanner.take(')').is_some() } else { scanner.peek().text.is_empty() };
        if is_closed { Ok(()) } else { Err(diagnose::punctuation(scanner.peek(), opening).into()) }
    }

    /// Reads the list that a container holds or an alias stands for.
    fn inner_list(
        &mut self,
        owner: Word<'_>,
        scanner: &mut Scanner<'_>,
        level: usize,
        opening: Option<Word<'_>>,
    ) -> Result<(), Error> {
        if self.written_depth == DEEPEST {
            // The caret is under the alias itself, and so not in its definition.
            if opening.is_none() {
                self.expansion.finish();
            }
            return Err(diagnose::too_deep(owner).into());
        }
        self.written_depth += 1;
        self.list(scanner, level, opening)?;
        self.written_depth -= 1;
        Ok(())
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
            return self.inner_list(word, scanner, level, Some(opening));
        }
        let Some((id, parameters)) = index.container(word, level) else {
            return Err(self.explain(diagnose::container(index, word, level), word));
        };
        let container = index.containers[id].declared;
        if let Some(schema) = container.parameters() {
            let warnings = parameters::read(schema, &mut *schema.defaults(), container.name, parameters);
            self.warn(warnings.map_err(|error| diagnose::container_parameters(index, word, error))?);
        }
        self.open(id, word)?;
        self.inner_list(word, scanner, index.containers[id].inner, Some(opening))?;
        self.tree.close();
        Ok(())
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
        let RegisteredPass { descriptor, level, .. } = &self.index.passes[id];
        let mut warnings = Ok(Vec::new());
        let value = self.passes.build(id, &mut |schema, fields| {
            warnings = parameters::read(schema, fields, descriptor.name(), word.parameters_after(descriptor.name()));
        });
        self.warn(warnings?);
        if let Some(needed) = descriptor.needs {
            self.provide(needed, word)?;
        }
        if descriptor.kind != PassKind::Alias {
            self.tree.leaf(kind, id, word.text, value);
        } else if let Some(definition) = self.expansion.start(word, descriptor, &value)? {
            if !definition.trim_ascii().is_empty() {
                self.inner_list(word, &mut Scanner::new(&definition), *level, None)?;
            }
            self.expansion.finish();
        } else {
            self.tree.leaf(ElementKind::Alias, id, word.text, value);
        }
        Ok(())
    }

    /// Reads something that starts with `word` inside inferred containers.
    fn wrapped(
        &mut self,
        route: &[usize],
        word: Word<'_>,
        read: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        route.iter().try_for_each(|&container| self.open(container, word.part(0..0)))?;
        read(self)?;
        route.iter().for_each(|_| self.tree.close());
        Ok(())
    }

    /// Inferred containers count towards the limit, or the printed text might not read back.
    fn open(&mut self, container: usize, word: Word<'_>) -> Result<(), Error> {
        if self.tree.open.len() == DEEPEST {
            return Err(diagnose::too_deep(word).into());
        }
        self.tree.open(container, word.text);
        Ok(())
    }

    /// Finds the container that a pass needs, or puts it in the place of one that was inferred.
    fn provide(&mut self, needed: &str, word: Word<'_>) -> Result<(), Error> {
        for open in self.tree.open.iter_mut().rev() {
            let found = self.index.alternative(open.node.id, needed);
            if let Some(id) = found.filter(|&id| id == open.node.id || open.is_replaceable) {
                (open.node.id, open.is_replaceable) = (id, false);
                return Ok(());
            }
        }
        let around = self.tree.open.last().map(|open| self.index.containers[open.node.id].declared.name);
        Err(diagnose::unmet_need(word, needed, around).into())
    }

    /// Says why the level is what it is, when no parentheses show it.
    fn explain(&self, mistake: Mistake, word: Word<'_>) -> Error {
        let is_inferred = self.written_depth == 0 && !self.tree.open.is_empty();
        if is_inferred { diagnose::with_inferred_level(mistake, word) } else { mistake }.into()
    }

    fn warn(&mut self, warnings: Vec<Mistake>) {
        self.warnings.extend(warnings.into_iter().take(MOST_WARNINGS - self.warnings.len()));
    }
}
