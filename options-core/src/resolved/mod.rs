//! Options with their origins.

mod change;
mod diff;
#[cfg(feature = "fingerprint")]
mod fingerprint;
mod global;
pub(crate) mod replay;
#[cfg(feature = "files")]
pub(crate) mod save;

use std::fmt;
use std::ops::Deref;

pub use self::diff::Difference;
#[cfg(feature = "fingerprint")]
pub use self::fingerprint::Fingerprint;
pub use self::global::Global;
use crate::error::Mistake;
use crate::origin::{Layer, Origin};
use crate::resolve::{Mark, State};
use crate::schema::{OptionDescriptor, Schema, Shared};
use crate::table::Site;
use crate::table::fields::Fields;
use crate::value::Value;
use crate::value::slot::Slot;

/// Something that holds options: a struct that derives [`CompilerOptions`](crate::CompilerOptions),
/// the [`Sets`](crate::Sets) of a registry, or either one [`Resolved`].
pub trait OptionSet {
    #[doc(hidden)]
    fn __schema(&self) -> Shared<Schema>;

    #[doc(hidden)]
    fn __fields(&self) -> &dyn Fields;
}

/// Checked options that know where each value came from.
///
/// It derefs to the struct, so reading an option is reading a field. It never derefs mutably:
/// every change goes through the rules.
///
/// ```
/// use options_core::{CompilerOptions, Layer};
///
/// #[derive(Clone, CompilerOptions)]
/// #[options(preset(opt_level = 0 => licm = false))]
/// struct Options {
///     #[option(short = 'O', default = 2)]
///     opt_level: u8,
///     #[option(default = true)]
///     licm: bool,
/// }
///
/// let options = Options::from_args(["-O0"])?;
/// assert!(!options.licm);
/// assert_eq!(options.origin_of(|o| &o.licm).to_string(), "implied by opt-level=0");
///
/// let faster = options.with(["-O2"])?;
/// assert!(faster.licm);
/// assert_eq!(faster.origin("licm").unwrap().layer(), Layer::Default);
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Resolved<T> {
    options: T,
    state: State,
}

impl<T> Resolved<T> {
    #[inline]
    pub(crate) fn new(options: T, state: State) -> Self {
        Self { options, state }
    }

    /// The struct alone.
    pub fn into_inner(self) -> T {
        self.options
    }

    /// Deprecated options that were set, and variables that name no option.
    pub fn warnings(&self) -> &[Mistake] {
        self.state.rare().map_or(&[], |rare| &rare.warnings)
    }
}

impl<T: OptionSet> Resolved<T> {
    pub(crate) fn view<R>(&self, look: impl FnOnce(View<'_, '_>) -> R) -> R {
        look(View { schema: &self.options.__schema(), fields: self.options.__fields(), state: &self.state })
    }

    /// The value of the option with this name or alias, if there is one.
    pub fn get(&self, name: &str) -> Option<Value<'_>> {
        let schema = self.options.__schema();
        Some(self.options.__fields().slot(schema.table(), &schema.site(name.as_bytes())?).value())
    }

    /// Where the value of the option with this name or alias came from, if there is one.
    pub fn origin(&self, name: &str) -> Option<Origin> {
        self.view(|view| view.schema.site(name.as_bytes()).map(|site| view.origin(&site)))
    }

    /// Whether an option has this name and was set explicitly, even if to its default. An implied value was not set.
    ///
    /// Prefer [`was_field_set`](Self::was_field_set), in which a misspelling does not compile.
    pub fn was_set(&self, name: &str) -> bool {
        self.view(|view| view.schema.site(name.as_bytes()).is_some_and(|site| view.was_set(&site)))
    }

    /// Where a field's value came from. A field that is no option has its default.
    pub fn origin_of<F: Slot>(&self, field: impl FnOnce(&T) -> &F) -> Origin {
        let field = field(&self.options);
        self.view(|view| {
            view.mark_of(field).map_or(Origin::new(Layer::Default, None), |mark| view.state.origin(view.schema, mark))
        })
    }

    /// Whether a field was set explicitly, even if to its default.
    ///
    /// ```
    /// # use options_core::CompilerOptions;
    /// # #[derive(CompilerOptions)]
    /// # struct Options { jobs: u32 }
    /// assert!(Options::from_args(["--jobs=0"])?.was_field_set(|o| &o.jobs));
    /// assert!(!Options::from_args([""; 0])?.was_field_set(|o| &o.jobs));
    /// # Ok::<(), options_core::Error>(())
    /// ```
    pub fn was_field_set<F: Slot>(&self, field: impl FnOnce(&T) -> &F) -> bool {
        let field = field(&self.options);
        self.view(|view| view.mark_of(field).is_some_and(Mark::is_explicit))
    }
}

impl<T> Deref for Resolved<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.options
    }
}

impl<T: fmt::Debug> fmt::Debug for Resolved<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.options.fmt(f)
    }
}

impl<T: OptionSet> OptionSet for Resolved<T> {
    fn __schema(&self) -> Shared<Schema> {
        self.options.__schema()
    }

    fn __fields(&self) -> &dyn Fields {
        self.options.__fields()
    }
}

impl OptionDescriptor {
    /// The option's value in these options, or `None` if they are not the ones that it describes.
    pub fn value_in<'a>(&self, options: &'a impl OptionSet) -> Option<Value<'a>> {
        let schema = options.__schema();
        let is_own = std::ptr::from_ref(schema.table()).addr() == self.root;
        is_own.then(|| options.__fields().slot(schema.table(), &self.site).value())
    }
}

/// Resolved options with their type erased, so that the code behind each method is compiled once.
#[derive(Clone, Copy)]
pub(crate) struct View<'s, 'a> {
    pub(crate) schema: &'s Schema,
    pub(crate) fields: &'a dyn Fields,
    pub(crate) state: &'a State,
}

impl<'a> View<'_, 'a> {
    pub(crate) fn value(self, site: &Site) -> Value<'a> {
        self.fields.slot(self.schema.table(), site).value()
    }

    pub(crate) fn origin(self, site: &Site) -> Origin {
        self.state.origin(self.schema, self.state.marks[site.id as usize])
    }

    pub(crate) fn was_set(self, site: &Site) -> bool {
        self.state.marks[site.id as usize].is_explicit()
    }

    /// Finds a field by where it lies in the struct that was parsed, or in its set of a registry.
    fn mark_of(self, field: &dyn Slot) -> Option<Mark> {
        let table = self.schema.table();
        let place = |slot: &dyn Slot| (address(slot), size_of_val(slot));
        let place_of = |id: u32| place(self.fields.slot(table, &self.schema.root().site_of(id)));
        let is_inside = address(field).wrapping_sub(address(self.fields)) <= size_of_val(self.fields);
        let id = if is_inside {
            let relative = |(address, size): (usize, usize)| (address - self::address(self.fields), size);
            let places = self.schema.field_places.get_or_init(|| {
                let mut places: Vec<_> = (0..table.total()).map(|id| (relative(place_of(id)), id)).collect();
                crate::sort::by_key(&mut places, |&(place, _)| place);
                places
            });
            places[places.binary_search_by_key(&relative(place(field)), |&(place, _)| place).ok()?].1
        } else {
            (0..table.total()).find(|&id| place_of(id) == place(field))?
        };
        Some(self.state.marks[id as usize])
    }
}

fn address<T: ?Sized>(value: &T) -> usize {
    std::ptr::from_ref(value).addr()
}
