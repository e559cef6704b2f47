//! Option sets that meet only at run time.

mod loading;
mod sharing;

use std::any::Any;
use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::sync::Arc;

use crate::compiler_options::CompilerOptions;
use crate::error::{Error, Mistake, MistakeKind, Mistakes};
use crate::linking::Linked;
use crate::parser::Parser;
use crate::resolved::{OptionSet, Resolved};
use crate::schema::copies::{Copies, GroupPath, StructCopy};
use crate::schema::{Schema, Shared};
use crate::table::check::{clashes, placement, spellings};
use crate::table::fields::Fields;
use crate::table::{Group, Inherited, Program, Table};

/// Option sets that meet only at run time, such as a host's and its plug-ins'.
///
/// They are parsed together, with the same sources, help and errors as one struct. The first set is
/// the outermost: its doc comment, syntax and version hold for all. So does its `env_prefix`, for each
/// set that has none of its own. Every set's `flags_env` is read, in order, and response files are read
/// in the quoting of the first set that has `response_files`.
///
/// A struct that several sets flatten under the same names is one set of options, and each of them has
/// its values. That is how a plug-in reads a host's options, and names them in its rules.
///
/// ```
/// use options_core::{CompilerOptions, Registry};
///
/// #[derive(Clone, CompilerOptions)]
/// struct Host {
///     jobs: u32,
/// }
///
/// #[derive(Clone, CompilerOptions)]
/// #[options(prefix = "lint-")]
/// struct Lint {
///     strict: bool,
/// }
///
/// let mut registry = Registry::new();
/// registry.add::<Host>()?.add::<Lint>()?;
///
/// let options = registry.from_args(["--jobs=4", "--lint-strict"])?;
/// assert_eq!(options.of::<Host>().unwrap().jobs, 4);
/// assert!(options.of::<Lint>().unwrap().strict);
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Registry {
    schema: Arc<Schema>,
    constructors: Vec<fn() -> Box<dyn Set>>,
}

impl Registry {
    /// A registry with no options.
    pub fn new() -> Self {
        Self { schema: compose(Vec::new(), Copies::default()), constructors: Vec::new() }
    }

    /// Adds a set.
    ///
    /// # Errors
    ///
    /// If it claims a name, short flag or variable of an earlier set, or if its rules form a cycle with
    /// theirs. The error names both sets, and the registry is unchanged.
    pub fn add<T: CompilerOptions + Clone + Send + Sync>(&mut self) -> Result<&mut Self, Error> {
        self.add_table(T::TABLE)?;
        self.constructors.push(construct::<T>);
        Ok(self)
    }

    fn add_table(&mut self, table: &'static Table) -> Result<(), Error> {
        let (known, (table, copies)) = (self.schema.table(), sharing::share(&self.schema, table));
        let first_id = known.total();
        let added = Group {
            table,
            prefixes: &[""],
            old_prefixes: &[],
            field: "",
            field_key: 0,
            help: "",
            deprecated: None,
            inherited: Inherited::NONE,
            holder: None,
            options_before: 0,
            first_id,
            end_id: first_id + table.total(),
        };
        let schema = compose([known.groups(), &[added]].concat(), copies);

        let root = schema.table();
        let reports = [
            clashes::find(root, &mut vec![None; clashes::capacity_for(root)]),
            placement::find(root),
            spellings::find(root, &mut vec![None; spellings::capacity_for(root)]),
        ];
        let mut mistakes = Mistakes::default();
        for line in reports.iter().flat_map(|report| report.as_str().lines()) {
            mistakes.add(|| Mistake::new(MistakeKind::Clash, line));
        }
        mistakes.omitted += reports.iter().map(|report| report.omitted).sum::<usize>();
        if let Some(cycle) = sharing::find_cycle(&schema) {
            mistakes.add(|| Mistake::new(MistakeKind::Clash, cycle));
        }
        mistakes.into_result().map(|()| self.schema = schema)
    }

    /// Everything that is declared about the sets.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// As [`CompilerOptions::parser`].
    pub fn parser(&self) -> Parser<Sets> {
        Parser::new(self.defaults())
    }

    /// As [`CompilerOptions::from_args`].
    ///
    /// # Errors
    ///
    /// With every mistake in the arguments.
    pub fn from_args(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Resolved<Sets>, Error> {
        Resolved::from_args(self.defaults(), args)
    }

    fn defaults(&self) -> Sets {
        let sets = self.constructors.iter().map(|construct| construct()).collect();
        Sets { schema: self.schema.clone(), sets, plug_in_option: None }
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.schema.table().groups().iter().map(|set| set.table.declaring_type)).finish()
    }
}

/// A table with no options of its own, and a group for each set.
fn compose(sets: Vec<Group>, copies: Copies) -> Arc<Schema> {
    let (about, program) =
        sets.first().map_or(("", Table::EMPTY.program), |first| (first.table.about, first.table.program));
    let program = Program { response_files: sets.iter().find_map(|set| set.table.program.response_files), ..program };
    let table = Table { groups: Cow::Owned(sets), about, program, ..Table::EMPTY };
    Arc::new(Schema::new(Shared::Counted(Arc::new(table)), Linked::ALL.layers()).with_copies(copies))
}

fn construct<T: CompilerOptions + Clone + Send + Sync>() -> Box<dyn Set> {
    Box::new(T::__defaults())
}

trait Set: Fields + Send + Sync {
    fn clone_box(&self) -> Box<dyn Set>;

    fn constructor(&self) -> fn() -> Box<dyn Set>;
}

impl<T: CompilerOptions + Clone + Send + Sync> Set for T {
    fn clone_box(&self) -> Box<dyn Set> {
        Box::new(self.clone())
    }

    fn constructor(&self) -> fn() -> Box<dyn Set> {
        construct::<T>
    }
}

/// One struct of each type in a [`Registry`].
pub struct Sets {
    schema: Arc<Schema>,
    sets: Vec<Box<dyn Set>>,
    plug_in_option: Option<u32>,
}

impl Sets {
    /// The set of this type or, failing that, the first struct of this type that a set flattens.
    pub fn of<T: CompilerOptions>(&self) -> Option<&T> {
        let set = self.sets.iter().find_map(|set| (&**set as &dyn Any).downcast_ref());
        set.or_else(|| ((self as &dyn Fields).at(&self.path_of::<T>()?) as &dyn Any).downcast_ref())
    }

    /// As [`of`](Self::of), for [`Parser::defaults`] to change.
    pub fn of_mut<T: CompilerOptions>(&mut self) -> Option<&mut T> {
        let path = self.path_of::<T>()?;
        ((self as &mut dyn Fields).descend(&path) as &mut dyn Any).downcast_mut()
    }

    fn path_of<T: CompilerOptions>(&self) -> Option<GroupPath> {
        let set = self.sets.iter().position(|set| (&**set as &dyn Any).is::<T>());
        let path = set.map(|set| vec![set]).or_else(|| find_flattened::<T>(self.schema.table(), self));
        path.map(Vec::into)
    }

    fn registry(&self) -> Registry {
        Registry { schema: self.schema.clone(), constructors: self.sets.iter().map(|set| set.constructor()).collect() }
    }

    /// Takes the sets of a registry. Those that it has already keep their values.
    fn grow_to(&mut self, registry: &Registry) {
        let old = std::mem::replace(self, registry.defaults());
        for (new, old) in self.sets.iter_mut().zip(old.sets) {
            if (&**new as &dyn Any).type_id() == (&*old as &dyn Any).type_id() {
                *new = old;
            }
        }
    }
}

fn find_flattened<T: 'static>(table: &Table, fields: &dyn Fields) -> Option<Vec<usize>> {
    sharing::flattened(table).find_map(|(index, group)| {
        let fields = fields.__group(index);
        let inner = if (fields as &dyn Any).is::<T>() { Vec::new() } else { find_flattened::<T>(group.table, fields)? };
        Some([vec![index], inner].concat())
    })
}

impl Clone for Sets {
    fn clone(&self) -> Self {
        Self { schema: self.schema.clone(), sets: self.sets.iter().map(|set| set.clone_box()).collect(), ..*self }
    }
}

impl fmt::Debug for Sets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = self.schema.descriptors().iter();
        f.debug_map().entries(options.filter_map(|option| Some((option.name(), option.value_in(self)?)))).finish()
    }
}

#[doc(hidden)]
impl Fields for Sets {
    fn __group(&self, group: usize) -> &dyn Fields {
        &*self.sets[group]
    }

    fn __group_mut(&mut self, group: usize) -> &mut dyn Fields {
        &mut *self.sets[group]
    }

    fn __plug_in_option(&self) -> Option<u32> {
        self.plug_in_option
    }

    fn __update_copies(&mut self) {
        for StructCopy { path, original, table } in &self.schema.copies().0 {
            // Only a whole set can be cloned.
            let source: &mut dyn Fields = &mut *self.sets[original[0]].clone_box();
            let set: &mut dyn Fields = &mut *self.sets[path[0]];
            set.descend(&path[1..]).swap_options(table, source.descend(&original[1..]));
        }
    }
}

impl OptionSet for Sets {
    fn __schema(&self) -> Shared<Schema> {
        Shared::Counted(self.schema.clone())
    }

    fn __fields(&self) -> &dyn Fields {
        self
    }

    fn __fields_mut(&mut self) -> &mut dyn Fields {
        self
    }

    fn __into_fields(self: Box<Self>) -> Box<dyn Fields> {
        self
    }
}
