//! An option with sub-options.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use crate::table::Table;
use crate::table::fields::{Declared, Fields};
use crate::value::limits::Limits;
use crate::value::slot::{Slot, Target};
use crate::value::{Value, ValueError, ValueType};

/// A switch with sub-options, which it derefs to. Its field needs `#[option(sub_options)]`.
///
/// ```
/// use options_core::{CompilerOptions, Compound};
///
/// #[derive(CompilerOptions)]
/// struct Dump {
///     #[option(default = "ir")]
///     folder: String,
///     compact: bool,
/// }
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     #[option(sub_options)]
///     dump: Compound<Dump>,
/// }
///
/// let options = Options::from_args(["--dump:folder=out,compact"])?;
/// assert!(options.dump.is_enabled() && options.dump.compact);
/// assert_eq!(options.dump.folder, "out");
///
/// // The dotted name sets the sub-option alone.
/// assert!(!Options::from_args(["--dump.compact"])?.dump.is_enabled());
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Compound<T> {
    is_enabled: bool,
    options: T,
}

impl<T> Compound<T> {
    /// A compound that is on or off, with these sub-options.
    pub const fn new(is_enabled: bool, options: T) -> Self {
        Self { is_enabled, options }
    }

    /// Whether it is on.
    pub const fn is_enabled(&self) -> bool {
        self.is_enabled
    }
}

impl<T> Deref for Compound<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.options
    }
}

impl<T> DerefMut for Compound<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.options
    }
}

#[diagnostic::on_unimplemented(
    message = "`sub_options` needs a `Compound` of an options struct, not `{Self}`",
    label = "write `Compound<T>`, where `T` derives `CompilerOptions`"
)]
#[doc(hidden)]
pub trait SubOptions {
    const TYPE: ValueType = ValueType::COMPOUND;
    const TABLE: &'static Table;

    fn __new(is_enabled: bool) -> Self;
    fn __as_slot(this: &Self) -> &dyn Slot;
    fn __as_slot_mut(this: &mut Self) -> &mut dyn Slot;
    fn __as_fields(this: &Self) -> &dyn Fields;
    fn __as_fields_mut(this: &mut Self) -> &mut dyn Fields;
}

#[diagnostic::do_not_recommend]
impl<T: Declared> SubOptions for Compound<T> {
    const TABLE: &'static Table = T::TABLE;

    fn __new(is_enabled: bool) -> Self {
        Self::new(is_enabled, T::__defaults())
    }

    fn __as_slot(this: &Self) -> &dyn Slot {
        this
    }

    fn __as_slot_mut(this: &mut Self) -> &mut dyn Slot {
        this
    }

    fn __as_fields(this: &Self) -> &dyn Fields {
        &this.options
    }

    fn __as_fields_mut(this: &mut Self) -> &mut dyn Fields {
        &mut this.options
    }
}

/// As an option, a compound is only its switch.
#[diagnostic::do_not_recommend]
impl<T: 'static> Slot for Compound<T> {
    fn add(&mut self, text: &[u8], limits: Option<&Limits>) -> Result<(), ValueError> {
        self.is_enabled.add(text, limits)
    }

    fn switch(&mut self, on: bool) -> Result<(), ValueError> {
        self.is_enabled.switch(on)
    }

    fn clear(&mut self) {}

    fn negate(&mut self) {}

    fn value(&self) -> Value<'_> {
        self.is_enabled.into()
    }

    fn swap(&mut self, other: &mut dyn Slot) {
        if let Some(other) = (other as &mut dyn Any).downcast_mut::<Self>() {
            std::mem::swap(&mut self.is_enabled, &mut other.is_enabled);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T> Target for Compound<T> {
    type Value = bool;

    fn place(field: &mut Self) -> &mut bool {
        &mut field.is_enabled
    }
}
