//! A pipeline as parts that can be left out.

use super::element::{Element, Elements};
use super::index::Index;
use super::pipeline::Pipeline;
use super::scanner::Word;
use super::tree::ElementKind;
use crate::error::Error;
use crate::items::{self, Delimiters};
use crate::reduce::reduce;
use crate::value::Pieces;

impl<P> Pipeline<P> {
    /// Cuts a pipeline that fails down to what makes it fail. It needs the feature `reduce`.
    ///
    /// The result still fails. It no longer does, or is not valid, if any one pass or container is removed or any one
    /// typed parameter goes back to its default. `fails` is given this pipeline first, then only valid ones, and none
    /// twice. Each pass that is to blame costs about `log2(passes)` calls.
    ///
    /// An alias counts as one pass, so [`expand`](Self::expand) the pipeline first to look inside it.
    ///
    /// ```
    /// use options_core::passes::{PassRegistry, Pipeline};
    ///
    /// #[derive(PassRegistry)]
    /// #[passes(level = "function")]
    /// enum Pass {
    ///     Dce,
    ///     Gvn,
    ///     Sink,
    /// }
    ///
    /// let pipeline: Pipeline<Pass> = "cgscc(devirt<4>(function(dce,gvn,dce,sink,dce)))".parse()?;
    /// let cause = pipeline.reduce(|candidate| ["gvn", "sink"].iter().all(|pass| candidate.to_string().contains(pass)))?;
    /// assert_eq!(cause.to_string(), "function(gvn,sink)");
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If this pipeline does not fail.
    pub fn reduce(&self, mut fails: impl FnMut(&Self) -> bool) -> Result<Self, Error> {
        self.try_reduce(|candidate| Ok(fails(candidate)))
    }

    /// As [`reduce`](Self::reduce), with a test that can break down or be interrupted.
    ///
    /// The best result up to then is the last candidate that failed.
    ///
    /// # Errors
    ///
    /// The first error of `fails`, or if this pipeline does not fail.
    pub fn try_reduce<E: From<Error>>(&self, fails: impl FnMut(&Self) -> Result<bool, E>) -> Result<Self, E> {
        let (group_sizes, outlines) = self.outlines();
        let build = |parts: &[usize]| self.subset(&outlines, parts).map(|it| (it.canonical().to_owned(), it));
        reduce(&group_sizes, build, fails)
    }

    /// The same parts, for the reduction of options among which this is a value.
    pub(super) fn into_pieces(self) -> Pieces
    where
        P: 'static,
    {
        let (group_sizes, outlines) = self.outlines();
        Pieces { group_sizes, join: Box::new(move |parts| Some(self.subset(&outlines, parts)?.to_string())) }
    }

    /// They come with the number of leaves and of details.
    fn outlines(&self) -> ([usize; 2], Vec<Outline>) {
        let leaves = leaf_ids(self.elements()).count();
        let mut numbering = Numbering { next_leaf: 0, next_detail: leaves };
        let outlines = numbering.outlines(self.elements());
        ([leaves, numbering.next_detail - leaves], outlines)
    }

    fn subset(&self, outlines: &[Outline], parts: &[usize]) -> Option<Self> {
        let mut writer = Writer { index: &self.passes().index, parts, leaf_ids: Vec::new() };
        let candidate = self.with_text(&join(&writer.list(outlines))).ok()?;
        // With fewer parameters, or outside a container, a word can name another pass.
        let has_same_passes = leaf_ids(candidate.elements()).eq(writer.leaf_ids);
        has_same_passes.then_some(candidate)
    }
}

fn leaf_ids<P>(elements: Elements<'_, P>) -> impl Iterator<Item = usize> {
    elements.descendants().filter(|element| element.kind() != ElementKind::Container).map(|leaf| leaf.id())
}

/// An element, with the numbers of its parts.
struct Outline {
    is_container: bool,
    id: usize,
    part: usize,
    /// Its name. Untyped parameters are included, since nothing says which of them can go.
    stem: String,
    parameters: Vec<(usize, String)>,
    children: Vec<Self>,
}

/// Passes and analyses are numbered first. Parameters and containers are details, which matter only around those left.
struct Numbering {
    next_leaf: usize,
    next_detail: usize,
}

impl Numbering {
    fn outlines<P>(&mut self, elements: Elements<'_, P>) -> Vec<Outline> {
        elements.map(|element| self.outline(&element)).collect()
    }

    fn outline<P>(&mut self, element: &Element<'_, P>) -> Outline {
        let next = |counter: &mut usize| std::mem::replace(counter, *counter + 1);
        let word = element.word();
        let (stem, text) = match element.schema() {
            Some(_) => (element.name(), Word::whole(&word).parameters_after(element.name()).text),
            None => (&*word, ""),
        };
        let items = items::split(text.as_bytes(), Delimiters::only(b';'));
        let parameters = items.map(|item| (next(&mut self.next_detail), text[item.span].to_owned())).collect();
        let is_container = element.kind() == ElementKind::Container;
        let part = next(if is_container { &mut self.next_detail } else { &mut self.next_leaf });
        let children = self.outlines(element.children());
        Outline { is_container, id: element.id(), part, stem: stem.to_owned(), parameters, children }
    }
}

/// Writes the text of a subset.
struct Writer<'a> {
    index: &'a Index,
    parts: &'a [usize],
    /// Of what has been written so far.
    leaf_ids: Vec<usize>,
}

/// An element's word, and a container's contents.
type Written = (String, Option<String>);

impl Writer<'_> {
    fn list(&mut self, outlines: &[Outline]) -> Vec<Written> {
        let mut written = Vec::new();
        for outline in outlines {
            if outline.is_container {
                written.extend(self.container(outline));
            } else if self.keeps(outline.part) {
                self.leaf_ids.push(outline.id);
                written.push((self.word(outline), None));
            }
        }
        written
    }

    /// A container that is left out gives its place to its contents, if they can stand there.
    fn container(&mut self, outline: &Outline) -> Vec<Written> {
        let (container, contents) = (&self.index.containers[outline.id], self.list(&outline.children));
        let fits_outside = |(word, contents): &Written| {
            container.outer == container.inner
                || contents.is_some() && self.index.container(Word::whole(word), container.outer).is_some()
        };
        if contents.is_empty() || !self.keeps(outline.part) && contents.iter().all(fits_outside) {
            return contents;
        }
        vec![(self.word(outline), Some(join(&contents)))]
    }

    fn word(&self, Outline { stem, parameters, .. }: &Outline) -> String {
        let kept: Vec<&str> =
            parameters.iter().filter(|(part, _)| self.keeps(*part)).map(|(_, text)| &**text).collect();
        if kept.is_empty() { stem.clone() } else { format!("{stem}<{}>", kept.join(";")) }
    }

    fn keeps(&self, part: usize) -> bool {
        self.parts.binary_search(&part).is_ok()
    }
}

fn join(elements: &[Written]) -> String {
    let text =
        |(word, contents): &Written| contents.as_ref().map_or_else(|| word.clone(), |inner| format!("{word}({inner})"));
    elements.iter().map(text).collect::<Vec<_>>().join(",")
}
