//! Levels and containers, as data.

use crate::compiler_options::CompilerOptions;
use crate::name::same;
use crate::schema::Schema;
use options_table::name::fits_a_pipeline;

/// The levels of a compiler's IR, and the containers that lead from one to another.
///
/// [`Language::LLVM`] is ready-made, and `#[passes(levels(...))]` declares levels that simply nest.
///
/// ```
/// use options_core::CompilerOptions;
/// use options_core::passes::{Container, Language, Level, PassRegistry, Pipeline};
///
/// #[derive(CompilerOptions)]
/// struct Repeat {
///     #[option(positional)]
///     times: u8,
/// }
///
/// const GRAPHS: Language = Language::new(
///     &[Level::new("graph"), Level::new("block")],
///     &[
///         Container::new("blocks", "graph", "block"),
///         Container::new("repeat", "graph", "graph").with_parameters::<Repeat>(),
///     ],
/// );
///
/// #[derive(PassRegistry)]
/// #[passes(language = GRAPHS)]
/// enum Pass {
///     #[pass(level = "block")]
///     Peephole,
/// }
///
/// let pipeline: Pipeline<Pass> = "repeat<3>(peephole)".parse()?;
/// assert_eq!(pipeline.to_string(), "repeat<3>(blocks(peephole))");
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Language {
    pub(super) levels: &'static [Level],
    pub(super) containers: &'static [Container],
}

impl Language {
    /// Levels are listed outermost first, which is also the order in which a name is looked for.
    ///
    /// Where several containers lead from one level to another, the first is the one that is inferred.
    ///
    /// # Panics
    ///
    /// If a name is repeated or cannot be written, a container names no level or leads outwards,
    /// or no container leads to a level. In a constant, that is a compile error.
    #[track_caller]
    pub const fn new(levels: &'static [Level], containers: &'static [Container]) -> Self {
        assert!(!levels.is_empty(), "a language needs at least one level");
        let language = Self { levels, containers };
        let mut index = 0;
        while index < containers.len() {
            language.check_container(index);
            index += 1;
        }
        index = 0;
        while index < levels.len() {
            language.check_level(index);
            index += 1;
        }
        language
    }

    #[track_caller]
    const fn check_container(&self, index: usize) {
        let Container { name, outer, inner, .. } = self.containers[index];
        assert!(fits_a_pipeline(name), "a container's name cannot be written in a pipeline");
        let (Some(from), Some(to)) = (self.level_index(outer), self.level_index(inner)) else {
            panic!("a container names a level that the language does not have");
        };
        assert!(from <= to, "a container leads outwards; list the levels outermost first");
        assert!(!same(name.as_bytes(), outer.as_bytes()), "a container has the name of the level that it is in");
        let mut earlier = self.containers.split_at(index).0;
        while let [other, rest @ ..] = earlier {
            let is_twin =
                same(other.name.as_bytes(), name.as_bytes()) && same(other.outer.as_bytes(), outer.as_bytes());
            assert!(!is_twin, "two containers on one level have the same name");
            earlier = rest;
        }
    }

    #[track_caller]
    const fn check_level(&self, index: usize) {
        let name = self.levels[index].name;
        assert!(fits_a_pipeline(name), "a level's name cannot be written in a pipeline");
        assert!(matches!(self.level_index(name), Some(first) if first == index), "two levels have the same name");
        let (mut is_reached, mut containers) = (index == 0, self.containers);
        while let [container, rest @ ..] = containers {
            is_reached |= same(container.inner.as_bytes(), name.as_bytes()) && container.changes_level();
            containers = rest;
        }
        assert!(is_reached, "no container leads to one of the levels");
    }

    /// The levels, outermost first.
    pub const fn levels(&self) -> &'static [Level] {
        self.levels
    }

    /// The containers.
    pub const fn containers(&self) -> &'static [Container] {
        self.containers
    }

    /// The level that has this name or this flavour.
    pub(super) const fn level_index(&self, name: &str) -> Option<usize> {
        let mut index = 0;
        while index < self.levels.len() {
            let level = &self.levels[index];
            if same(level.name.as_bytes(), name.as_bytes())
                || matches!(level.flavour, Some(flavour) if same(flavour.as_bytes(), name.as_bytes()))
            {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// Whether a container has this name, and holds the level or one around it.
    pub(super) const fn can_enclose(&self, name: &str, level: usize) -> bool {
        let mut containers = self.containers;
        while let [container, rest @ ..] = containers {
            if same(container.name.as_bytes(), name.as_bytes())
                && matches!(self.level_index(container.inner), Some(inner) if inner <= level)
            {
                return true;
            }
            containers = rest;
        }
        false
    }
}

/// A kind of unit that passes run on, such as a function.
///
/// Within a level, its own name groups passes and leaves no trace: `function(function(dce))` is `function(dce)`.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub(super) name: &'static str,
    pub(super) flavour: Option<&'static str>,
    pub(super) is_strict: bool,
}

impl Level {
    /// A level with this name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, flavour: None, is_strict: false }
    }

    /// A second name under which passes can be declared, as `loop-nest` is to `loop`. Pipelines treat both alike.
    #[must_use]
    pub const fn with_flavour(self, flavour: &'static str) -> Self {
        Self { flavour: Some(flavour), ..self }
    }

    /// As LLVM's `machine-function`: its passes are not wrapped one by one, and its name does not group them.
    #[must_use]
    pub const fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Its name.
    pub const fn name(&self) -> &'static str {
        self.name
    }
}

/// A name that holds a pipeline in parentheses, such as `function(...)` or `devirt<4>(...)`.
#[derive(Clone, Copy, Debug)]
pub struct Container {
    pub(super) name: &'static str,
    pub(super) outer: &'static str,
    pub(super) inner: &'static str,
    pub(super) help: &'static str,
    schema: Option<fn() -> &'static Schema>,
}

impl Container {
    /// A container that stands in a pipeline of level `outer` and holds one of level `inner`, which may be the same.
    pub const fn new(name: &'static str, outer: &'static str, inner: &'static str) -> Self {
        Self { name, outer, inner, help: "", schema: None }
    }

    /// Gives it parameters, which are read and printed as a pass's are.
    #[must_use]
    pub const fn with_parameters<T: CompilerOptions>(self) -> Self {
        Self { schema: Some(T::schema), ..self }
    }

    /// Describes it in the list of passes.
    #[must_use]
    pub const fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Its name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Its parameters.
    pub fn parameters(&self) -> Option<&'static Schema> {
        self.schema.map(|schema| schema())
    }

    pub(super) const fn changes_level(&self) -> bool {
        !same(self.outer.as_bytes(), self.inner.as_bytes())
    }
}
