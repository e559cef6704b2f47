//! Lists whose items come from several options, in the order that they were written.

use crate::items::split_once;
use crate::table::fields::Fields;
use crate::table::{Scope, Table};
use crate::value::limits::Limits;
use crate::value::slot::Slot;
use crate::value::{OptionValue, Shape, Value, ValueError, ValueKind, ValueType};

/// An enum whose variants are options that share one list. [Derive it](macro@crate::OrderedOptions).
///
/// As an [`OptionValue`], an entry is `variant=value`, or the variant's name alone.
#[diagnostic::on_unimplemented(message = "`{Self}` is no enum that derives `OrderedOptions`")]
pub trait OrderedOptions: OptionValue {
    /// A row for each variant.
    #[doc(hidden)]
    const TABLE: &'static Table;

    #[doc(hidden)]
    fn __entry(variant: u16, text: &[u8], limits: Option<&Limits>) -> Result<Self, ValueError>;

    /// The entry that the `bare` with this number gives.
    #[doc(hidden)]
    fn __bare(number: u32) -> Self;

    #[doc(hidden)]
    fn __parts(&self) -> (u16, Value<'_>);
}

#[diagnostic::on_unimplemented(
    message = "`ordered` needs a `Vec` of an enum that derives `OrderedOptions`, not `{Self}`",
    label = "write `Vec<E>`, where `E` derives `OrderedOptions`"
)]
pub trait OrderedList {
    const TYPE: ValueType;
    const TABLE: &'static Table;

    fn __as_slot(this: &Self) -> &dyn Slot;
    fn __as_slot_mut(this: &mut Self) -> &mut dyn Slot;
    fn __as_fields(this: &Self) -> &dyn Fields;
    fn __as_fields_mut(this: &mut Self) -> &mut dyn Fields;
}

#[diagnostic::do_not_recommend]
impl<E: OrderedOptions> OrderedList for Vec<E> {
    const TYPE: ValueType = ValueType { shape: Shape::Ordered, ..<Self as OptionValue>::TYPE };
    const TABLE: &'static Table = E::TABLE;

    fn __as_slot(this: &Self) -> &dyn Slot {
        this
    }

    fn __as_slot_mut(this: &mut Self) -> &mut dyn Slot {
        this
    }

    fn __as_fields(this: &Self) -> &dyn Fields {
        this
    }

    fn __as_fields_mut(this: &mut Self) -> &mut dyn Fields {
        this
    }
}

/// The list is also the group of its variants.
#[doc(hidden)]
impl<E: OrderedOptions> Fields for Vec<E> {
    fn __assign(&mut self, number: u32) {
        self.push(E::__bare(number));
    }

    fn __append(&mut self, variant: u16, text: &[u8], limits: Option<&Limits>) -> Result<(), ValueError> {
        self.push(E::__entry(variant, text, limits)?);
        Ok(())
    }
}

pub fn boxed_list<E: OrderedOptions>() -> Box<dyn Fields> {
    Box::new(Vec::<E>::new())
}

pub const fn entry_type(name: &'static str) -> ValueType {
    ValueType::new(name, ValueKind::Text)
}

pub fn parse_entry<E: OrderedOptions>(text: &[u8]) -> Result<E, ValueError> {
    let (name, value) = split_once(text, b'=').unwrap_or((text, b"true"));
    let variant = Scope::root(E::TABLE).variant(name).ok_or("it does not start with the name of an entry")?;
    E::__entry(variant.id() as u16, value, variant.limits())
}

pub fn entry_value<E: OrderedOptions>(entry: &E) -> Value<'_> {
    let (variant, value) = entry.__parts();
    Value::Entry(E::TABLE.name(E::TABLE.row(variant.into())).into(), Box::new(value))
}

/// What a variant with no field holds.
pub struct Unit;

impl OptionValue for Unit {
    const TYPE: ValueType = ValueType { shape: Shape::Unit, ..ValueType::new("()", ValueKind::Boolean) };

    fn parse(text: &str) -> Result<Self, ValueError> {
        if bool::parse(text) == Ok(true) { Ok(Self) } else { Err("it takes no value".into()) }
    }

    fn to_value(&self) -> Value<'_> {
        Value::None
    }
}
