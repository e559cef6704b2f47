//! Options with their origins.

mod change;
mod diff;
#[cfg(feature = "fingerprint")]
mod fingerprint;
mod functions;
mod global;
#[cfg(feature = "reduce")]
mod parts;
mod record;
#[cfg(feature = "reduce")]
mod reduce;
mod replay;
#[cfg(feature = "files")]
mod save;
mod setting;

use std::fmt;
use std::ops::Deref;

use once_cell::race::OnceBox;

pub use self::diff::Difference;
#[cfg(feature = "fingerprint")]
pub use self::fingerprint::Fingerprint;
pub use self::global::Global;
pub(crate) use self::record::Record;
pub use self::setting::Setting;
use crate::engine::Standing;
use crate::error::Mistake;
use crate::origin::{Layer, Origin};
use crate::schema::{OptionDescriptor, Schema, Shared};
use crate::table::OptionRef;
use crate::table::fields::Fields;
use crate::value::Value;
use crate::value::slot::{OptionField, Slot};

/// Something that holds options: a struct that derives [`CompilerOptions`](crate::CompilerOptions),
/// the [`Sets`](crate::Sets) of a registry, or either one [`Resolved`]. It cannot be implemented by hand.
///
/// It is the bound for code that is generic over options:
///
/// ```
/// use options_core::{Error, OptionSet, Resolved};
///
/// fn unoptimized<T: OptionSet + Clone>(options: &Resolved<T>) -> Result<Resolved<T>, Error> {
///     options.with(["--opt-level=0"])
/// }
/// ```
pub trait OptionSet: 'static {
    #[doc(hidden)]
    fn __schema(&self) -> Shared<Schema>;

    #[doc(hidden)]
    fn __fields(&self) -> &dyn Fields;

    #[doc(hidden)]
    fn __fields_mut(&mut self) -> &mut dyn Fields;

    #[doc(hidden)]
    fn __into_fields(self: Box<Self>) -> Box<dyn Fields>;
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
pub struct Resolved<T> {
    options: T,
    record: Record,
    memo: OnceBox<functions::Memo<T>>,
}

impl<T> Resolved<T> {
    pub(crate) fn new(options: T, record: Record) -> Self {
        Self { options, record, memo: OnceBox::new() }
    }

    /// The struct alone.
    pub fn into_inner(self) -> T {
        self.options
    }

    /// Deprecated options that were set, variables that name no option, and sub-options that have no effect.
    pub fn warnings(&self) -> &[Mistake] {
        &self.record.warnings
    }
}

impl<T: OptionSet> Resolved<T> {
    pub(crate) fn view<R>(&self, look: impl FnOnce(View<'_, '_>) -> R) -> R {
        look(View { schema: &self.options.__schema(), fields: self.options.__fields(), record: &self.record })
    }

    /// The value of the option with this name or alias, if there is one.
    pub fn get(&self, name: &str) -> Option<Value<'_>> {
        let schema = self.options.__schema();
        Some(self.options.__fields().slot(schema.table(), &schema.option_named(name.as_bytes())?).value())
    }

    /// Where the value of the option with this name or alias came from, if there is one.
    pub fn origin(&self, name: &str) -> Option<Origin> {
        self.view(|view| view.schema.option_named(name.as_bytes()).map(|option| view.origin(&option)))
    }

    /// Whether the option with this name or alias, if there is one, was set explicitly. An implied value was not set.
    ///
    /// Prefer [`was_field_set`](Self::was_field_set), in which a misspelling does not compile.
    pub fn was_set(&self, name: &str) -> Option<bool> {
        self.view(|view| view.schema.option_named(name.as_bytes()).map(|option| view.was_set(&option)))
    }

    /// Where a field's value came from. A field that is no option has its default.
    pub fn origin_of<F: OptionField>(&self, field: impl FnOnce(&T) -> &F) -> Origin {
        let field = field(&self.options);
        self.view(|view| view.option_in(field).map_or(Origin::new(Layer::Default, None), |option| view.origin(&option)))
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
    pub fn was_field_set<F: OptionField>(&self, field: impl FnOnce(&T) -> &F) -> bool {
        let field = field(&self.options);
        self.view(|view| view.option_in(field).is_some_and(|option| view.was_set(&option)))
    }
}

impl<T: Clone> Clone for Resolved<T> {
    fn clone(&self) -> Self {
        Self::new(self.options.clone(), self.record.clone())
    }
}

impl<T> Deref for Resolved<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.options
    }
}

impl<T> AsRef<T> for Resolved<T> {
    fn as_ref(&self) -> &T {
        &self.options
    }
}

/// Two are equal if their values are, and their overrides are written alike. Origins are not compared.
impl<T: PartialEq> PartialEq for Resolved<T> {
    fn eq(&self, other: &Self) -> bool {
        self.options == other.options && self.record.override_texts().eq(other.record.override_texts())
    }
}

impl<T: Eq> Eq for Resolved<T> {}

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

    fn __fields_mut(&mut self) -> &mut dyn Fields {
        self.options.__fields_mut()
    }

    fn __into_fields(self: Box<Self>) -> Box<dyn Fields> {
        Box::new(self.options).__into_fields()
    }
}

impl OptionDescriptor {
    /// The option's value in these options, or `None` if they are not the ones that it describes.
    ///
    /// A family and a variant have no value.
    pub fn value_in<'a>(&self, options: &'a impl OptionSet) -> Option<Value<'a>> {
        let schema = options.__schema();
        let is_own = std::ptr::from_ref(schema.table()).addr() == self.root && self.option.has_value();
        is_own.then(|| options.__fields().slot(schema.table(), &self.option).value())
    }
}

/// Resolved options with their type erased, so that the code behind each method is compiled once.
#[derive(Clone, Copy)]
pub(crate) struct View<'s, 'a> {
    pub(crate) schema: &'s Schema,
    pub(crate) fields: &'a dyn Fields,
    pub(crate) record: &'a Record,
}

impl<'a> View<'_, 'a> {
    pub(crate) fn value(self, option: &OptionRef) -> Value<'a> {
        self.fields.slot(self.schema.table(), option).value()
    }

    pub(crate) fn origin(self, option: &OptionRef) -> Origin {
        let Record { settings, decisions, .. } = self.record;
        settings.origin(self.schema, decisions.location(settings, option.id()))
    }

    pub(crate) fn standing(self, option: &OptionRef) -> Standing {
        self.record.decisions.standing(option.id())
    }

    pub(crate) fn was_set(self, option: &OptionRef) -> bool {
        self.record.decisions.was_set(option.id())
    }

    /// Finds a field by where it lies in the struct that was parsed, or in its set of a registry.
    fn option_in(self, field: &dyn Slot) -> Option<OptionRef> {
        let (table, field) = (self.schema.table(), self.schema.copies().original_of(self.fields, field));
        let place = |slot: &dyn Slot| (address(slot), size_of_val(slot));
        let ids = || (0..table.total()).filter(|&id| self.schema.root().option(id).has_value());
        let place_of = |id: u32| place(self.fields.slot(table, &self.schema.root().option(id)));
        let is_inside = address(field).wrapping_sub(address(self.fields)) <= size_of_val(self.fields);
        let id = if is_inside {
            let relative = |(address, size): (usize, usize)| (address - self::address(self.fields), size);
            let places = self.schema.field_places.get_or_init(|| {
                let mut places: Vec<_> = ids().map(|id| (relative(place_of(id)), id)).collect();
                places.sort_unstable();
                places
            });
            places[places.binary_search_by_key(&relative(place(field)), |&(place, _)| place).ok()?].1
        } else {
            ids().find(|&id| place_of(id) == place(field))?
        };
        Some(self.schema.root().option(id))
    }
}

fn address<T: ?Sized>(value: &T) -> usize {
    std::ptr::from_ref(value).addr()
}
