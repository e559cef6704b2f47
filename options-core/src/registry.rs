//! Option sets that meet only at run time.

use std::any::Any;
use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::sync::Arc;

use crate::compiler_options::CompilerOptions;
use crate::error::{Error, Mistake, MistakeKind, Mistakes};
use crate::parser::Parser;
use crate::resolved::{OptionSet, Resolved};
use crate::schema::{Schema, Shared};
use crate::table::check::{clashes, placement, spellings};
use crate::table::fields::Fields;
use crate::table::{Group, Inherited, Table};

/// Option sets that meet only at run time, such as a host's and its plug-ins'.
///
/// They are parsed together, with the same sources, help and errors as one struct. The first set is
/// the outermost: its doc comment, syntax, version and response files hold for all. So does its
/// `env_prefix`, for each set that has none of its own. Every set's `flags_env` is read, in order.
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
        Self { schema: compose(Vec::new()), constructors: Vec::new() }
    }

    /// Adds a set.
    ///
    /// # Errors
    ///
    /// If it claims a name, short flag or variable of an earlier set. The error names both
    /// declarations, and the registry is unchanged.
    pub fn add<T: CompilerOptions + Clone + Send + Sync>(&mut self) -> Result<&mut Self, Error> {
        self.add_table(T::TABLE)?;
        self.constructors.push(|| Box::new(T::__defaults()));
        Ok(self)
    }

    fn add_table(&mut self, table: &'static Table) -> Result<(), Error> {
        let known = self.schema.table();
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
        let schema = compose([known.groups(), &[added]].concat());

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
        Sets { schema: self.schema.clone(), sets: self.constructors.iter().map(|construct| construct()).collect() }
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
fn compose(sets: Vec<Group>) -> Arc<Schema> {
    let (about, program) =
        sets.first().map_or(("", Table::EMPTY.program), |first| (first.table.about, first.table.program));
    let table = Table { groups: Cow::Owned(sets), about, program, ..Table::EMPTY };
    Arc::new(Schema::new(Shared::Counted(Arc::new(table))))
}

trait Set: Fields + Send + Sync {
    fn clone_box(&self) -> Box<dyn Set>;
}

impl<T: Fields + Clone + Send + Sync> Set for T {
    fn clone_box(&self) -> Box<dyn Set> {
        Box::new(self.clone())
    }
}

/// One struct of each type in a [`Registry`].
pub struct Sets {
    schema: Arc<Schema>,
    sets: Vec<Box<dyn Set>>,
}

impl Sets {
    /// The set of this type, if it was added.
    pub fn of<T: CompilerOptions>(&self) -> Option<&T> {
        self.sets.iter().find_map(|set| (&**set as &dyn Any).downcast_ref())
    }

    /// The set of this type, for [`Parser::defaults`] to change.
    pub fn of_mut<T: CompilerOptions>(&mut self) -> Option<&mut T> {
        self.sets.iter_mut().find_map(|set| (&mut **set as &mut dyn Any).downcast_mut())
    }
}

impl Clone for Sets {
    fn clone(&self) -> Self {
        Self { schema: self.schema.clone(), sets: self.sets.iter().map(|set| set.clone_box()).collect() }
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
