//! What resolved options remember besides their values.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::overrides::Override;
use crate::error::{Excerpt, Mistake};
use crate::origin::{Layer, Origin, Place};
use crate::schema::Schema;
use crate::table::fields::Fields;

/// An [`Origin`] in four bytes, so that keeping one for every option costs next to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(u32);

enum Unpacked {
    Default,
    /// The index of a weak rule.
    Implied(usize),
    Argument(usize),
    /// An argument of `with`, or 0 for `set`.
    Code(usize),
    Spot(usize),
    Override(usize),
}

impl Mark {
    const PAYLOAD_BITS: u32 = 29;
    const PAYLOAD: u32 = (1 << Self::PAYLOAD_BITS) - 1;

    pub(crate) const DEFAULT: Self = Self(0);
    pub(crate) const CODE: Self = Self::code(0);

    const fn pack(kind: u32, payload: usize) -> Self {
        let payload = if payload > Self::PAYLOAD as usize { Self::PAYLOAD } else { payload as u32 };
        Self(kind << Self::PAYLOAD_BITS | payload)
    }

    pub(super) const fn implied(rule: usize) -> Self {
        Self::pack(1, rule)
    }

    #[inline]
    pub(crate) const fn argument(number: usize) -> Self {
        Self::pack(2, number)
    }

    #[inline]
    pub(crate) const fn code(number: usize) -> Self {
        Self::pack(3, number)
    }

    const fn spot(index: usize) -> Self {
        Self::pack(4, index)
    }

    pub(super) const fn overridden(index: usize) -> Self {
        Self::pack(5, index)
    }

    fn unpack(self) -> Unpacked {
        let payload = (self.0 & Self::PAYLOAD) as usize;
        match self.0 >> Self::PAYLOAD_BITS {
            0 => Unpacked::Default,
            1 => Unpacked::Implied(payload),
            2 => Unpacked::Argument(payload),
            3 => Unpacked::Code(payload),
            4 => Unpacked::Spot(payload),
            _ => Unpacked::Override(payload),
        }
    }

    #[inline]
    pub(crate) fn is_explicit(self) -> bool {
        self.0 >> Self::PAYLOAD_BITS > 1
    }

    pub(super) fn rule(self) -> Option<usize> {
        if let Unpacked::Implied(rule) = self.unpack() { Some(rule) } else { None }
    }

    #[inline]
    pub(crate) fn is_spot(self) -> bool {
        matches!(self.unpack(), Unpacked::Spot(_))
    }
}

/// Input other than plain arguments.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) layer: Layer,
    pub(crate) kind: SourceKind,
    /// Whether it holds arguments, so that messages spell names with their dashes.
    pub(crate) holds_arguments: bool,
    /// The argument that led to it, or 0.
    pub(crate) argument: u32,
}

#[derive(Clone)]
pub(crate) enum SourceKind {
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    File {
        path: Arc<Path>,
        text: Arc<str>,
    },
    Variable(Arc<str>),
    /// A list of `name=value`, counted like arguments.
    Settings,
}

/// A place in a [`Source`].
#[derive(Clone)]
struct Spot {
    source: u32,
    line: u32,
    span: Range<u32>,
}

pub(crate) type MakeDefaults = dyn Fn() -> Box<dyn Fields> + Send + Sync;

/// What a plain command line never needs. Copies of resolved options share it until one changes it.
#[derive(Clone, Default)]
pub(crate) struct Rare {
    sources: Vec<Source>,
    spots: Vec<Spot>,
    pub(crate) defaults: Option<Arc<MakeDefaults>>,
    pub(crate) overrides: Vec<Arc<Override>>,
    /// The last word on `--unlock-experimental`.
    pub(super) unlock: Option<(Layer, bool)>,
    /// The experimental and deprecated options that were set, each with its first mention.
    pub(super) unstable: Vec<(u32, Mark)>,
    pub(crate) warnings: Vec<Mistake>,
}

#[derive(Clone, Default)]
pub(crate) struct State {
    /// By option id.
    pub(crate) marks: Vec<Mark>,
    rare: Option<Arc<Rare>>,
}

impl State {
    #[inline]
    pub(crate) fn new(schema: &Schema) -> Self {
        Self { marks: vec![Mark::DEFAULT; schema.table().total() as usize], rare: None }
    }

    /// As `new`, in the memory of this one.
    #[cfg(feature = "passes")]
    #[inline]
    pub(crate) fn reset(&mut self, schema: &Schema) {
        self.marks.clear();
        self.marks.reserve(16);
        self.marks.resize(schema.table().total() as usize, Mark::DEFAULT);
        self.rare = None;
    }

    /// Keeps the sources, overrides and run-time defaults, and forgets what was set.
    pub(super) fn unmarked(&self, schema: &Schema) -> Self {
        Self { rare: self.rare.clone(), ..Self::new(schema) }
    }

    #[inline]
    pub(crate) fn rare(&self) -> Option<&Rare> {
        self.rare.as_deref()
    }

    pub(crate) fn rare_mut(&mut self) -> &mut Rare {
        Arc::make_mut(self.rare.get_or_insert_default())
    }

    #[inline]
    pub(crate) fn overrides(&self) -> &[Arc<Override>] {
        self.rare().map_or(&[], |rare| &rare.overrides)
    }

    pub(crate) fn is_unlocked(&self) -> bool {
        self.rare().and_then(|rare| rare.unlock).is_some_and(|(_, is_unlocked)| is_unlocked)
    }

    /// A struct of the defaults, with those given at run time.
    pub(crate) fn defaults(&self, schema: &Schema) -> Box<dyn Fields> {
        self.rare().and_then(|rare| rare.defaults.as_ref()).map_or_else(|| schema.defaults(), |make| make())
    }

    pub(crate) fn add_source(&mut self, source: Source) -> u32 {
        let sources = &mut self.rare_mut().sources;
        sources.push(source);
        sources.len() as u32 - 1
    }

    /// The limit on files keeps lines and offsets within 32 bits.
    pub(crate) fn add_spot(&mut self, source: u32, line: usize, span: Range<usize>) -> Mark {
        let spots = &mut self.rare_mut().spots;
        spots.push(Spot { source, line: line as u32, span: span.start as u32..span.end as u32 });
        Mark::spot(spots.len() - 1)
    }

    fn spot(&self, mark: Mark) -> Option<(&Source, &Spot)> {
        let (Unpacked::Spot(index), Some(rare)) = (mark.unpack(), self.rare()) else { return None };
        let spot = &rare.spots[index];
        Some((&rare.sources[spot.source as usize], spot))
    }

    pub(crate) fn layer(&self, mark: Mark) -> Layer {
        match mark.unpack() {
            Unpacked::Default => Layer::Default,
            Unpacked::Implied(_) => Layer::Implied,
            Unpacked::Argument(_) => Layer::CommandLine,
            _ => self.spot(mark).map_or(Layer::Code, |(source, _)| source.layer),
        }
    }

    pub(crate) fn origin(&self, schema: &Schema, mark: Mark) -> Origin {
        let place = match mark.unpack() {
            Unpacked::Default | Unpacked::Code(0) => None,
            Unpacked::Argument(number) | Unpacked::Code(number) => Some(Place::Argument(number)),
            Unpacked::Implied(rule) => {
                let rule = &schema.plan().weak_rules[rule];
                let name = schema.describe(rule.trigger.id).name();
                Some(Place::Rule(if rule.is_preset() { format!("{name}={}", rule.condition) } else { name.to_owned() }))
            }
            Unpacked::Override(index) => Some(Place::Override(self.overrides()[index].filter.to_string().into())),
            Unpacked::Spot(_) => self.spot(mark).map(|(source, spot)| match &source.kind {
                SourceKind::File { path, .. } => Place::Line(path.clone(), spot.line as usize),
                SourceKind::Variable(name) => Place::Variable(name.clone()),
                SourceKind::Settings => Place::Argument(spot.line as usize),
            }),
        };
        Origin { layer: self.layer(mark), place }
    }

    pub(super) fn excerpt(&self, mark: Mark) -> Option<Excerpt> {
        let (Source { kind: SourceKind::File { text, .. }, .. }, spot) = self.spot(mark)? else { return None };
        Some(Excerpt::new(text, spot.span.start as usize..spot.span.end as usize))
    }

    /// Whether the setting was written as an argument.
    pub(crate) fn is_argument(&self, mark: Mark) -> bool {
        match mark.unpack() {
            Unpacked::Argument(_) | Unpacked::Code(1..) => true,
            _ => self.spot(mark).is_some_and(|(source, _)| source.holds_arguments),
        }
    }

    /// Orders the marks of one layer as they were written.
    pub(crate) fn position(&self, mark: Mark) -> (u32, u32) {
        match self.spot(mark) {
            Some((source, _)) => (source.argument, 1 + (mark.0 & Mark::PAYLOAD)),
            None => (mark.0 & Mark::PAYLOAD, 0),
        }
    }
}
