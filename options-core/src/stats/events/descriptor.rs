//! What `#[derive(Events)]` says about an enum.

use std::borrow::Cow;

use crate::prose::unindent;
use crate::value::{Choice, Value, ValueKind};

/// An enum of events, for an [`EventLog`](crate::stats::EventLog). Derive it.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[events(rename_all = "snake_case")]` | how variants become names; the default is `kebab-case` |
/// | `#[events(crate = path)]` | a renamed dependency |
/// | `#[event(name = "...")]` | the exact name of a variant or field |
///
/// Doc comments are descriptions. A field's type implements [`EventField`](crate::stats::EventField).
///
/// ```
/// use options_core::stats::Events;
///
/// #[derive(Events)]
/// enum Event<'a> {
///     /// A call was replaced by its callee.
///     Inlining { callee: &'a str, r#final: bool },
///     GaveUp,
/// }
///
/// let [inlining, gave_up] = Event::descriptors() else { panic!() };
/// assert_eq!(inlining.description(), "A call was replaced by its callee.");
/// assert_eq!(inlining.fields()[1].name(), "final");
/// assert_eq!(gave_up.name(), "gave-up");
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is no enum that derives `Events`")]
pub trait Events {
    /// The enum with `'static` for each lifetime, by which one log takes events of any lifetime.
    type Static;

    #[doc(hidden)]
    const __DESCRIPTORS: &'static [EventDescriptor];

    #[doc(hidden)]
    const __NAMES: &'static [Choice];

    /// Every event, in declaration order.
    fn descriptors() -> &'static [EventDescriptor] {
        Self::__DESCRIPTORS
    }

    /// This event's descriptor.
    fn descriptor(&self) -> &'static EventDescriptor {
        &Self::__DESCRIPTORS[self.__position()]
    }

    #[doc(hidden)]
    fn __position(&self) -> usize;

    #[doc(hidden)]
    fn __with_values(&self, visit: Visitor<'_>);
}

/// Stands for enums that are not known yet, such as those of plug-ins.
///
/// It is the default type of [`EventLog`](crate::stats::EventLog::for_events) and
/// [`EventOptions`](crate::stats::EventOptions), so it seldom needs to be named.
#[derive(Debug)]
pub enum AnyEvents {}

#[diagnostic::do_not_recommend]
impl Events for AnyEvents {
    type Static = Self;

    const __DESCRIPTORS: &'static [EventDescriptor] = &[];
    const __NAMES: &'static [Choice] = &[];

    fn __position(&self) -> usize {
        match *self {}
    }

    fn __with_values(&self, _: Visitor<'_>) {
        match *self {}
    }
}

/// Is given the values of an event's fields, in declaration order.
#[doc(hidden)]
pub type Visitor<'a> = &'a dyn Fn(&[Value<'_>]);

/// A variant of an enum that derives [`Events`].
#[derive(Debug, PartialEq, Eq)]
pub struct EventDescriptor {
    name: &'static str,
    docs: &'static str,
    fields: &'static [FieldDescriptor],
}

#[doc(hidden)]
pub const fn event(name: &'static str, docs: &'static str, fields: &'static [FieldDescriptor]) -> EventDescriptor {
    EventDescriptor { name, docs, fields }
}

impl EventDescriptor {
    /// The name that logs and filters use.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The variant's doc comment.
    pub fn description(&self) -> Cow<'static, str> {
        unindent(self.docs)
    }

    /// Its fields, in declaration order.
    pub const fn fields(&self) -> &'static [FieldDescriptor] {
        self.fields
    }
}

/// A field of an event.
#[derive(Debug, PartialEq, Eq)]
pub struct FieldDescriptor {
    name: &'static str,
    docs: &'static str,
    kind: ValueKind,
}

#[doc(hidden)]
pub const fn field(name: &'static str, docs: &'static str, kind: ValueKind) -> FieldDescriptor {
    FieldDescriptor { name, docs, kind }
}

impl FieldDescriptor {
    /// The name that logs use.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What its values are.
    pub const fn kind(&self) -> ValueKind {
        self.kind
    }

    /// The field's doc comment.
    pub fn description(&self) -> Cow<'static, str> {
        unindent(self.docs)
    }
}
