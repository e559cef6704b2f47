//! Reads an enum that derives `OrderedOptions` into the same model as a struct: each variant is a field.

use darling::FromAttributes;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Fields, Path, Type, Variant};

use super::attr::{DescribedTag, StructAttrs};
use super::model::{Field, Kind, Model};
use crate::docs::Docs;
use crate::key::{Errors, List, refuse_attribute};
use crate::naming::Case;

#[derive(Default, FromAttributes)]
#[darling(attributes(options), default)]
struct EnumAttrs {
    rename_all: Case,
    tags: Option<List<DescribedTag>>,
    #[darling(rename = "crate")]
    runtime: Option<Path>,
}

/// `unit` is the type that a variant with no field is taken to hold.
pub(super) fn read<'a>(input: &'a DeriveInput, unit: &'a Type, errors: &mut Errors) -> Model<'a> {
    let EnumAttrs { rename_all, tags, runtime } =
        errors.keep(EnumAttrs::from_attributes(&input.attrs)).unwrap_or_default();
    let attrs = StructAttrs { rename_all, tags, runtime, ..StructAttrs::default() };
    refuse_attribute(&input.attrs, "option", "an enum takes `#[options(...)]`", errors);
    let fields = match &input.data {
        Data::Enum(data) if !data.variants.is_empty() => {
            Some(data.variants.iter().filter_map(|variant| field(variant, unit, &attrs, errors)).collect())
        }
        _ => {
            errors.at(input.ident.span(), "only an enum with variants can derive `OrderedOptions`");
            None
        }
    };
    let (docs, removed, rules) = (Docs::read(None, &input.attrs), Vec::new(), Vec::new());
    Model { input, is_enum: true, attrs, docs, fields, removed, rules }
}

fn field<'a>(variant: &'a Variant, unit: &'a Type, parent: &StructAttrs, errors: &mut Errors) -> Option<Field<'a>> {
    let (kind, ty) = match &variant.fields {
        Fields::Unit => (Kind::UnitVariant, unit),
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => (Kind::Variant, &fields.unnamed[0].ty),
        fields => {
            errors.at(fields.span(), "a variant has one value or none; write `Name(T)` or `Name`");
            return None;
        }
    };
    Some(Field::read(kind, &variant.ident, ty, &variant.attrs, parent, errors))
}
