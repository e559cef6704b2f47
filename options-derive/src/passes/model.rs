//! An enum of passes, with the tokens to blame for each part.

use std::collections::HashMap;

use darling::FromAttributes;
use syn::{Data, DeriveInput, Fields, LitStr, Type, Variant};

use super::attr::{EnumAttrs, VariantAttrs};
use crate::docs::Docs;
use crate::key::{Errors, refuse_attribute};
use crate::naming::{Name, unraw};

pub(super) struct Registry<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) attrs: EnumAttrs,
    /// If not, the language is unknown, and so is whether a level is missing or wrong.
    pub(super) has_sound_attrs: bool,
    /// Those whose attributes could be read.
    pub(super) passes: Vec<Pass<'a>>,
}

pub(super) struct Pass<'a> {
    pub(super) variant: &'a Variant,
    pub(super) attrs: VariantAttrs,
    pub(super) name: Name,
    pub(super) level: Option<LitStr>,
    pub(super) help: Docs,
    pub(super) parameters: Option<&'a Type>,
}

impl<'a> Registry<'a> {
    pub(super) fn read(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let attrs = errors.keep(EnumAttrs::from_attributes(&input.attrs));
        refuse_attribute(&input.attrs, "pass", "an enum takes `#[passes(...)]`", errors);
        let (has_sound_attrs, attrs) = (attrs.is_some(), attrs.unwrap_or_default());
        let passes = match &input.data {
            Data::Enum(data) => {
                data.variants.iter().filter_map(|variant| Pass::read(variant, &attrs, errors)).collect()
            }
            _ => {
                errors.at(input.ident.span(), "only an enum can derive `PassRegistry`; give each pass a variant");
                Vec::new()
            }
        };
        Self { input, attrs, has_sound_attrs, passes }
    }

    /// Each pass, with every earlier one that has its name. Analyses have names of their own.
    pub(super) fn namesakes(&self) -> Vec<(&Pass<'a>, &Pass<'a>)> {
        let mut by_name = HashMap::<_, Vec<&Pass<'a>>>::new();
        let mut pairs = Vec::new();
        for pass in &self.passes {
            let earlier = by_name.entry((&pass.name.text, pass.is_analysis())).or_default();
            pairs.extend(earlier.iter().map(|&first| (first, pass)));
            if earlier.iter().all(|first| !first.has_level_of(pass)) {
                earlier.push(pass);
            }
        }
        pairs
    }
}

impl<'a> Pass<'a> {
    fn read(variant: &'a Variant, shared: &EnumAttrs, errors: &mut Errors) -> Option<Self> {
        refuse_attribute(&variant.attrs, "passes", "a variant takes `#[pass(...)]`", errors);
        let parameters = match &variant.fields {
            Fields::Unit => None,
            Fields::Unnamed(fields) if fields.unnamed.len() == 1 => Some(&fields.unnamed[0].ty),
            _ => {
                let advice = "put the parameters in one struct that derives `CompilerOptions`";
                errors.at(variant.ident.span(), format!("{advice}, and write `{}(Parameters)`", variant.ident));
                None
            }
        };
        for field in &variant.fields {
            for name in ["pass", "passes"] {
                refuse_attribute(&field.attrs, name, "`#[pass(...)]` goes on the variant", errors);
            }
        }
        let attrs = errors.keep(VariantAttrs::from_attributes(&variant.attrs))?;
        Some(Self {
            variant,
            name: Name::choose(attrs.name.as_ref(), &variant.ident, shared.rename_all),
            level: attrs.level.clone().or_else(|| shared.level.clone()),
            help: Docs::read(attrs.help.as_ref().map(|help| &help.0), &variant.attrs),
            parameters,
            attrs,
        })
    }

    pub(super) fn is_analysis(&self) -> bool {
        self.attrs.analysis.is_present() || self.attrs.alias_analysis.is_present()
    }

    pub(super) fn has_level_of(&self, other: &Self) -> bool {
        self.level.as_ref().map(LitStr::value) == other.level.as_ref().map(LitStr::value)
    }

    /// The message for a later pass with this one's name.
    pub(super) fn clash(&self) -> String {
        let (name, owner) = (&self.name.text, unraw(&self.variant.ident));
        format!("the name `{name}` is already used on this level by `{owner}`; choose another")
    }
}
