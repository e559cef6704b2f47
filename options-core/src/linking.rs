//! Makes the schema of a struct, and with it decides which parts of the runtime its program links.
//!
//! Each layer calls its optional functions through a struct of pointers. Those are filled in here, in a constant, so the
//! linker drops whatever no declaration needs.

use std::any::TypeId;

use once_cell::sync::OnceCell;

use crate::grammar::{read, write};
use crate::schema::{self, Layers, Schema, Shared};
use crate::table::fields::Declared;
use crate::table::{Table, Uses};
use crate::{engine, source, wording};

/// The optional functions of every layer.
#[doc(hidden)]
pub struct Linked {
    read: read::Optional,
    engine: engine::Optional,
    source: source::Optional,
    schema: schema::Optional,
    write: write::Optional,
    wording: wording::Optional,
    #[cfg(any(feature = "cli", feature = "docs"))]
    entry: crate::render::entry::Optional,
    #[cfg(not(any(feature = "cli", feature = "docs")))]
    entry: (),
}

impl Linked {
    /// For a program whose sets are not known until it runs.
    pub(crate) const ALL: Self = Self::of(Uses::ALL);

    const fn of(uses: Uses) -> Self {
        Self {
            read: read::Optional::of(uses),
            engine: engine::Optional::of(uses),
            source: source::Optional::of(uses),
            schema: schema::Optional::of(uses),
            write: write::Optional::of(uses),
            wording: wording::Optional::of(uses),
            #[cfg(any(feature = "cli", feature = "docs"))]
            entry: crate::render::entry::Optional::of(uses),
            #[cfg(not(any(feature = "cli", feature = "docs")))]
            entry: (),
        }
    }

    /// A layer is searched for, so those that every parse needs come first.
    pub(crate) const fn layers(&'static self) -> Layers {
        [&self.read, &self.engine, &self.source, &self.schema, &self.write, &self.wording, &self.entry]
    }
}

/// It is of use only in a constant.
#[doc(hidden)]
pub const fn link(table: &Table) -> Linked {
    Linked::of(table.uses())
}

#[doc(hidden)]
pub const fn schema(table: &'static Table, linked: &'static Linked) -> Schema {
    Schema::new(Shared::Static(table), linked.layers())
}

/// The schema of each instance of a generic struct, in a list that only grows.
#[doc(hidden)]
pub struct SchemaByType(OnceCell<Box<(TypeId, Schema, SchemaByType)>>);

#[doc(hidden)]
impl SchemaByType {
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self(OnceCell::new())
    }

    pub fn get<T: Declared>(&'static self) -> &'static Schema {
        let (mut list, linked) = (self, const { &link(T::TABLE) });
        loop {
            let (type_id, schema, next) =
                &**list.0.get_or_init(|| Box::new((TypeId::of::<T>(), schema(T::TABLE, linked), Self::new())));
            if *type_id == TypeId::of::<T>() {
                return schema;
            }
            list = next;
        }
    }
}
