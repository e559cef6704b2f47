//! A program's options as one whole: the tables of all its structs, composed on demand.

pub(crate) mod built_in;
mod catalog;
pub(crate) mod copies;
mod descriptor;
mod parts;
pub(crate) mod plan;

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use once_cell::sync::OnceCell;

pub use self::built_in::BuiltInFlag;
use self::catalog::Catalog;
use self::copies::Copies;
pub use self::descriptor::OptionDescriptor;
pub use self::parts::{Preset, PresetCondition, Section, Shorthand, Tag};
use self::plan::{Evaluator, Plan};
use crate::sort::sort_by_key;
use crate::syntax::{Quoting, Syntax};
use crate::table::fields::Fields;
pub(crate) use crate::table::{Audience, Role};
use crate::table::{Found, Inherited, OptionRef, Scope, Table, Uses};
use crate::text::joined;

/// Everything that is declared about a program's options. Help and every export are written from it.
///
/// ```
/// use options_core::CompilerOptions;
///
/// /// A small compiler.
/// #[derive(CompilerOptions)]
/// #[options(env_prefix = "CC_", tags(perf = "Affects speed"))]
/// struct Options {
///     #[option(tags(perf))]
///     unroll_factor: u32,
/// }
///
/// let schema = Options::schema();
/// assert_eq!(schema.about(), "A small compiler.");
/// assert_eq!(schema.tags()[0].description(), "Affects speed");
/// assert_eq!(schema.descriptors()[0].variable(), Some("CC_UNROLL_FACTOR"));
/// ```
pub struct Schema {
    table: Shared<Table>,
    linked: Layers,
    copies: Copies,
    /// What every parse needs. It grows with the rules and short flags, not with the options.
    plan: OnceCell<Plan>,
    /// The descriptors. A parse that finds no mistake does without them.
    catalog: OnceCell<Catalog>,
    /// The offset and size of each option's field, with its id, sorted.
    pub(crate) field_places: OnceCell<Vec<((usize, usize), u32)>>,
}

/// Each layer's struct of the functions that only some programs have. The layers are above this one, so their types are
/// erased.
pub(crate) type Layers = [&'static (dyn Any + Sync + RefUnwindSafe); 7];

impl Schema {
    pub(crate) const fn new(table: Shared<Table>, linked: Layers) -> Self {
        let copies = Copies(Vec::new());
        Self { table, linked, copies, plan: OnceCell::new(), catalog: OnceCell::new(), field_places: OnceCell::new() }
    }

    pub(crate) fn with_copies(self, copies: Copies) -> Self {
        Self { copies, ..self }
    }

    /// A layer's optional functions.
    #[inline(never)]
    pub(crate) fn linked<L: Any>(&self) -> &'static L {
        self.linked.iter().find_map(|&layer| <dyn Any>::downcast_ref(layer)).expect("every layer is listed")
    }

    pub(crate) fn copies(&self) -> &Copies {
        &self.copies
    }

    /// Every option in declaration order, flattened ones and sub-options included.
    pub fn descriptors(&self) -> &[OptionDescriptor] {
        &self.catalog().descriptors
    }

    /// The option with this name or alias. As on a command line, letter case and `_` against `-` may differ.
    pub fn descriptor(&self, name: &str) -> Option<&OptionDescriptor> {
        self.option_named(name.as_bytes()).map(|option| self.describe(option.id()))
    }

    /// Every family, in declaration order. It has no value of its own, and its members are among the descriptors.
    pub fn families(&self) -> impl Iterator<Item = &OptionDescriptor> {
        self.catalog().valueless.iter().filter(|option| option.value_type().is_family())
    }

    /// The variants of an ordered list, each of which is an option with no value of its own.
    pub fn variants<'s>(&'s self, list: &'s OptionDescriptor) -> impl Iterator<Item = &'s OptionDescriptor> {
        self.catalog().valueless.iter().filter(|option| option.list() == Some(list.name()))
    }

    /// The options, families and variants, in declaration order.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = &OptionDescriptor> + Clone {
        self.catalog().order.iter().map(|&id| self.describe(id))
    }

    /// Every shorthand, sorted by its word.
    pub fn shorthands(&self) -> &[Shorthand] {
        &self.catalog().shorthands
    }

    /// The outermost struct, then each flattened one and each family, in declaration order.
    pub fn sections(&self) -> &[Section] {
        &self.catalog().sections
    }

    /// Every tag that is described or used.
    pub fn tags(&self) -> &[Tag] {
        &self.catalog().tags
    }

    /// Every preset, weakest first.
    pub fn presets(&self) -> &[Preset] {
        &self.catalog().presets
    }

    /// Each name that is gone, with its note.
    pub fn removed(&self) -> impl Iterator<Item = (&str, &str)> {
        self.catalog().removed.iter().map(|(name, note, _)| (&**name, *note))
    }

    /// Those of the [`removed`](Self::removed) names that give a warning, and no error.
    pub fn ignored(&self) -> impl Iterator<Item = &str> {
        self.catalog().removed.iter().filter(|(.., is_ignored)| *is_ignored).map(|(name, ..)| &**name)
    }

    /// The doc comment of the outermost struct.
    pub fn about(&self) -> Cow<'static, str> {
        crate::prose::unindent(self.table.about)
    }

    /// The `syntax` attribute.
    #[inline]
    pub fn syntax(&self) -> &'static Syntax {
        self.table.program.syntax
    }

    /// The `version` attribute.
    pub fn version(&self) -> Option<&'static str> {
        self.table.program.version
    }

    /// The `env_prefix` attribute.
    pub fn env_prefix(&self) -> Option<&'static str> {
        self.table.program.env_prefix
    }

    /// The `flags_env` attribute.
    pub fn flags_env(&self) -> Option<&'static str> {
        self.table.program.flags_env
    }

    /// Every variable that holds arguments, in the order read. Each set of a registry may have one.
    pub fn flags_variables(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in self.outermost().filter_map(|scope| scope.table.program.flags_env) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    /// Each prefix of variables, with the options that have it.
    pub(crate) fn env_prefixes(&self) -> impl Iterator<Item = (&'static str, Scope<'_>)> {
        self.outermost().filter_map(|scope| Some((scope.table.program.env_prefix.or(self.env_prefix())?, scope)))
    }

    /// The struct that was parsed, or each set of a registry.
    fn outermost(&self) -> impl Iterator<Item = Scope<'_>> {
        let sets = self.table.sets();
        sets.iter().map(|set| self.root().enter(set)).chain(sets.is_empty().then(|| self.root()))
    }

    /// How response files are quoted, if the program reads them.
    pub fn response_files(&self) -> Option<Quoting> {
        self.table.program.response_files
    }

    #[inline]
    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    #[inline]
    pub(crate) fn root(&self) -> Scope<'_> {
        Scope::root(&self.table)
    }

    #[inline]
    pub(crate) fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| {
            let mut plan = Plan::new(self.root());
            let &Optional { plan_rules, index_spellings, .. } = self.linked();
            [plan_rules, index_spellings].into_iter().flatten().for_each(|complete| complete(&mut plan, self));
            plan
        })
    }

    pub(crate) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self.root(), &self.copies)
    }

    #[inline(never)]
    fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| self.new_catalog(self.defaults()))
    }

    fn new_catalog(&self, mut defaults: Box<dyn Fields>) -> Catalog {
        let mut catalog = Catalog::new(self.root(), &mut *defaults);
        if let Some(describe_rules) = self.linked::<Optional>().describe_rules {
            describe_rules(&mut catalog, self);
        }
        catalog
    }

    /// A copy whose descriptors have these defaults in place of the declared ones.
    pub(crate) fn with_defaults(&self, defaults: Box<dyn Fields>) -> Self {
        let table = match &self.table {
            Shared::Static(table) => Shared::Static(*table),
            Shared::Counted(table) => Shared::Counted(table.clone()),
        };
        let catalog = self.new_catalog(defaults).into();
        Self { catalog, copies: self.copies.clone(), ..Self::new(table, self.linked) }
    }

    #[inline(never)]
    pub(crate) fn describe(&self, id: u32) -> &OptionDescriptor {
        self.catalog().get(id)
    }

    /// When the preset or `implies` at this place in the plan holds: `opt-level=0`, or `fast-math`.
    pub(crate) fn condition_of(&self, rule: usize) -> String {
        let rule = &self.plan().implications[rule];
        let name = |option: &OptionRef| self.describe(option.id()).name();
        let conditions = rule.conditions.iter().map(|it| format!("{}={}", name(&it.option), it.accepted));
        if rule.is_preset() { joined(conditions, ", ") } else { name(rule.trigger()).to_owned() }
    }

    pub(crate) fn descriptors_by_name(&self) -> impl Iterator<Item = &OptionDescriptor> {
        let Catalog { descriptors, by_name, .. } = self.catalog();
        let sorted = by_name.get_or_init(|| {
            let mut indices: Vec<usize> = (0..descriptors.len()).collect();
            sort_by_key(&mut indices, |&index| descriptors[index].name());
            indices
        });
        sorted.iter().map(|&index| &descriptors[index])
    }

    /// Whether the option is tracked, or can change through the rules what a tracked one ends up with.
    pub(crate) fn affects_tracked(&self, option: &OptionRef) -> bool {
        !option.is(Inherited::UNTRACKED)
            || self.catalog().untracked_causes.get_or_init(|| self.untracked_causes()).contains(&option.id())
    }

    /// Any option that has a value by name, positionals included.
    pub(crate) fn option_named(&self, name: &[u8]) -> Option<OptionRef> {
        match (self.plan().unnamed(self.root(), name), self.root().find(name)) {
            (Some(option), Found::Option(_)) if self.describe(option.id()).name().as_bytes() == name => Some(option),
            (_, Found::Option(option)) if option.has_value() => Some(option),
            (unnamed, _) => unnamed,
        }
    }

    /// A struct of the declared defaults.
    pub(crate) fn defaults(&self) -> Box<dyn Fields> {
        self.table.new_defaults()
    }
}

/// What a schema does only for some programs.
pub(crate) struct Optional {
    plan_rules: Option<fn(&mut Plan, &Schema)>,
    index_spellings: Option<fn(&mut Plan, &Schema)>,
    describe_rules: Option<fn(&mut Catalog, &Schema)>,
}

impl Optional {
    pub(crate) const fn of(uses: Uses) -> Self {
        Self {
            plan_rules: uses.link(Uses::RULES, |plan, schema| plan.add_rules(&schema.table, schema.evaluator())),
            index_spellings: uses.link(Uses::FORMS, |plan, _| plan.index_spellings()),
            describe_rules: uses.link(Uses::RULES, |catalog, it| catalog.add_rules(it.plan(), it.implications())),
        }
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.descriptors()).finish()
    }
}

/// Static for a derived struct, and counted for a registry.
#[doc(hidden)]
pub enum Shared<T: 'static> {
    Static(&'static T),
    Counted(Arc<T>),
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::Static(value) => value,
            Self::Counted(value) => value,
        }
    }
}
