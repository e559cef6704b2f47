//! The trait that the derive implements, and the registries that meet at run time.

use std::fmt;
use std::sync::Arc;

use super::descriptor::PassDescriptor;
use super::index::Index;
use super::language::Language;
use super::names::NameTable;
use crate::error::Error;
use crate::schema::Schema;
use crate::table::fields::Fields;

/// Reads a pass's parameters into a struct of defaults.
pub type Fill<'a> = dyn FnMut(&'static Schema, &mut dyn Fields) + 'a;

type Build<P> = dyn Fn(usize, &mut Fill<'_>) -> P + Send + Sync;

/// An enum of passes. [Derive it](macro@super::PassRegistry); it cannot be implemented by hand.
///
/// ```
/// use options_core::passes::PassRegistry;
///
/// #[derive(PassRegistry)]
/// #[passes(level = "function")]
/// enum Pass {
///     Dce,
///     #[pass(name = "mem2reg")]
///     Promote,
/// }
///
/// assert_eq!(Pass::Promote.name(), "mem2reg");
/// assert_eq!(Pass::passes().parse("mem2reg,dce")?.to_string(), "function(mem2reg,dce)");
/// # Ok::<(), options_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no enum of passes",
    label = "this needs `#[derive(PassRegistry)]`"
)]
pub trait PassRegistry: Sized + 'static {
    /// Its levels and containers.
    const LANGUAGE: Language;

    /// One for each variant, in declaration order.
    const DESCRIPTORS: &'static [PassDescriptor];

    /// The registry of this enum alone. It is built on first use.
    fn passes() -> &'static Passes<Self>;

    /// What is declared about this variant.
    fn descriptor(&self) -> &'static PassDescriptor {
        &Self::DESCRIPTORS[self.__index()]
    }

    /// The name that this variant is registered under.
    fn name(&self) -> &'static str {
        self.descriptor().name()
    }

    #[doc(hidden)]
    const __NAMES: NameTable;

    #[doc(hidden)]
    fn __index(&self) -> usize;

    #[doc(hidden)]
    fn __build(index: usize, fill: &mut Fill<'_>) -> Self;
}

/// A type of passes that knows its registry, so that a [`Pipeline`](super::Pipeline) of it can be an option.
///
/// Every [`PassRegistry`] is one. Implement it for a type whose passes are joined at run time:
///
/// ```
/// use std::sync::{LazyLock, RwLock};
///
/// use options_core::CompilerOptions;
/// use options_core::passes::{Language, PassDescriptor, PassKind, PassProvider, Passes, Pipeline};
///
/// struct Loaded(usize);
///
/// static PASSES: LazyLock<RwLock<Passes<Loaded>>> = LazyLock::new(|| Passes::new(Language::LLVM).into());
///
/// impl PassProvider for Loaded {
///     fn registry() -> Passes<Self> {
///         PASSES.read().unwrap().clone()
///     }
/// }
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     passes: Pipeline<Loaded>,
/// }
///
/// PASSES.write().unwrap().add_described([PassDescriptor::new(PassKind::Pass, "function", "lint")], Loaded)?;
/// assert_eq!(Options::from_args(["--passes=lint"])?.passes.to_string(), "function(lint)");
/// # Ok::<(), options_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no registry of passes",
    label = "this needs `#[derive(PassRegistry)]`, or an implementation of `PassProvider`"
)]
pub trait PassProvider: Sized + 'static {
    /// The passes that are known now. It is asked for each text, and a pipeline keeps the registry that read it.
    fn registry() -> Passes<Self>;
}

impl<P: PassRegistry> PassProvider for P {
    fn registry() -> Passes<Self> {
        P::passes().clone()
    }
}

/// The passes that a pipeline can name, each of which becomes a `P`.
///
/// `Display` lists them by level, with their help and parameters. A copy is cheap.
///
/// ```
/// use options_core::passes::{Language, PassRegistry, Passes};
///
/// #[derive(PassRegistry)]
/// enum Common {
///     #[pass(level = "module")]
///     Globalopt,
/// }
///
/// #[derive(PassRegistry)]
/// enum Arm {
///     #[pass(level = "function")]
///     PairLoads,
/// }
///
/// enum Pass {
///     Common(Common),
///     Arm(Arm),
/// }
///
/// let mut passes = Passes::new(Language::LLVM);
/// passes.add(Pass::Common)?.add(Pass::Arm)?;
/// assert_eq!(passes.parse("globalopt,pair-loads")?.to_string(), "globalopt,function(pair-loads)");
/// # Ok::<(), options_core::Error>(())
/// ```
pub struct Passes<P> {
    pub(super) index: Arc<Index>,
    /// For each set of passes, the id of its first and what makes its values.
    builders: Arc<Vec<(usize, Arc<Build<P>>)>>,
}

impl<P: PassRegistry> Passes<P> {
    /// The registry of one enum, which borrows all that the derive has emitted.
    pub(super) fn declared() -> Self {
        let index = Index::new(P::LANGUAGE, P::DESCRIPTORS, P::__NAMES);
        Self { index: Arc::new(index), builders: Arc::new(vec![(0, Arc::new(P::__build))]) }
    }
}

impl<P> Passes<P> {
    /// A registry with no passes.
    pub fn new(language: Language) -> Self {
        Self { index: Arc::new(Index::new(language, &[], NameTable::EMPTY)), builders: Arc::default() }
    }

    /// Adds the passes of an enum, such as a target's. `wrap` makes a `P` of each.
    ///
    /// # Errors
    ///
    /// If a name is taken on its level, or the language lacks a level or container that a pass
    /// names. Then the registry is unchanged.
    pub fn add<R: PassRegistry>(&mut self, wrap: impl Fn(R) -> P + Send + Sync + 'static) -> Result<&mut Self, Error> {
        self.add_set(&mut R::DESCRIPTORS.iter().cloned(), Arc::new(move |index, fill| wrap(R::__build(index, fill))))
    }

    /// Adds passes that have no enum. `make` is given the place of one among the descriptors.
    ///
    /// ```
    /// use options_core::passes::{Language, PassDescriptor, PassKind, Passes};
    ///
    /// let script = PassDescriptor::new(PassKind::Pass, "function", "script").with_untyped_parameters();
    /// let mut passes = Passes::new(Language::LLVM);
    /// passes.add_described([script], |place| place)?;
    /// assert_eq!(passes.parse("script<fold.lua>")?.to_string(), "function(script<fold.lua>)");
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`add`](Self::add), or if no pipeline could hold a name.
    pub fn add_described(
        &mut self,
        descriptors: impl IntoIterator<Item = PassDescriptor>,
        make: impl Fn(usize) -> P + Send + Sync + 'static,
    ) -> Result<&mut Self, Error> {
        let descriptors: Vec<PassDescriptor> = descriptors.into_iter().collect();
        // A descriptor that was copied from an enum's still has its parameters checked.
        let schemas: Vec<_> = descriptors.iter().map(PassDescriptor::parameters).collect();
        let build = move |index: usize, fill: &mut Fill<'_>| {
            if let Some(schema) = schemas[index] {
                fill(schema, &mut *schema.defaults());
            }
            make(index)
        };
        self.add_set(&mut descriptors.into_iter(), Arc::new(build))
    }

    fn add_set(
        &mut self,
        descriptors: &mut dyn Iterator<Item = PassDescriptor>,
        build: Arc<Build<P>>,
    ) -> Result<&mut Self, Error> {
        let first_id = self.index.passes.len();
        self.index = Arc::new(self.index.extended(descriptors)?);
        Arc::make_mut(&mut self.builders).push((first_id, build));
        Ok(self)
    }

    /// Every pass, alias and analysis, in the order added.
    pub fn descriptors(&self) -> impl Iterator<Item = &PassDescriptor> {
        self.index.passes.iter()
    }

    pub(super) fn build(&self, id: usize, fill: &mut Fill<'_>) -> P {
        let (first_id, build) = self.builders.iter().rfind(|(first_id, _)| *first_id <= id).expect("a set has the id");
        build(id - first_id, fill)
    }
}

impl<P> Clone for Passes<P> {
    fn clone(&self) -> Self {
        Self { index: self.index.clone(), builders: self.builders.clone() }
    }
}

impl<P> fmt::Debug for Passes<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.descriptors().map(PassDescriptor::name)).finish()
    }
}
