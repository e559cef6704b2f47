//! A declaration as the checks and the output see it.

use darling::FromAttributes;
use darling::util::Flag;
use syn::{Attribute, Data, DataStruct, DeriveInput, Fields, Ident, LitStr, Type};

use super::attr::{Assignment, FieldAttrs, FieldPath, Preset, Shorthand, StructAttrs};
use crate::docs::Docs;
use crate::key::{Errors, Parsed, refuse_attribute};
use crate::naming::{Name, unraw};

pub(super) struct Model<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) is_enum: bool,
    pub(super) attrs: StructAttrs,
    pub(super) docs: Docs,
    /// `None` if the input is no struct with named fields.
    pub(super) fields: Option<Vec<Field<'a>>>,
    /// Each name, its note, and whether it is ignored.
    pub(super) removed: Vec<(Name, String, bool)>,
    pub(super) rules: Vec<Rule>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Named,
    Positional,
    Remainder,
    Compound,
    Family,
    Ordered,
    Flattened,
    Skipped,
    /// Its attributes have a mistake, so nothing more is said about it.
    Faulty,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Field,
    Variant,
    UnitVariant,
}

pub(super) struct Field<'a> {
    pub(super) kind: Kind,
    pub(super) ident: &'a Ident,
    pub(super) identifier: String,
    pub(super) ty: &'a Type,
    pub(super) role: Role,
    /// With the struct's prefix. For a flattened field, what goes before its names.
    pub(super) name: Name,
    pub(super) aliases: Vec<Name>,
    pub(super) old_names: Vec<Name>,
    pub(super) docs: Docs,
    pub(super) attrs: Box<FieldAttrs>,
}

pub(super) enum Rule {
    Preset(Preset),
    Shorthand(Shorthand),
    Implies { trigger: FieldPath, settings: Vec<Assignment> },
    Requires { option: FieldPath, other: FieldPath },
    Conflicts { option: FieldPath, other: FieldPath },
    Depends { option: FieldPath, other: FieldPath },
}

impl<'a> Model<'a> {
    pub(super) fn read(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let mut attrs = errors.keep(StructAttrs::from_attributes(&input.attrs)).unwrap_or_default();
        refuse_attribute(&input.attrs, "option", "a struct takes `#[options(...)]`", errors);
        let prefix = attrs.prefix.as_ref().map(|prefix| prefix.value()).unwrap_or_default();
        let fields: Option<Vec<Field<'_>>> = match &input.data {
            Data::Struct(DataStruct { fields: fields @ (Fields::Named(_) | Fields::Unit), .. }) => {
                let read = |it: &'a syn::Field| {
                    Some(Field::read(Kind::Field, it.ident.as_ref()?, &it.ty, &it.attrs, &attrs, errors))
                };
                Some(fields.iter().filter_map(read).collect())
            }
            _ => {
                errors.at(input.ident.span(), "only a struct with named fields can derive `CompilerOptions`");
                None
            }
        };
        let removed = attrs
            .removed
            .drain(..)
            .map(|old| (prefixed(&prefix, Name::written(&old.name), errors), old.note, old.ignored.is_present()));
        let removed = removed.collect();
        let presets = attrs.preset.drain(..).map(|Parsed(preset)| Rule::Preset(preset));
        let rules = presets
            .chain(attrs.shorthand.drain(..).map(|Parsed(shorthand)| Rule::Shorthand(shorthand)))
            .chain(fields.iter().flatten().flat_map(Field::rules))
            .collect();
        Self { input, is_enum: false, attrs, docs: Docs::read(None, &input.attrs), fields, removed, rules }
    }

    pub(super) fn fields(&self) -> &[Field<'a>] {
        self.fields.as_deref().unwrap_or_default()
    }

    /// The fields that have a row in the table.
    pub(super) fn options(&self) -> impl Iterator<Item = &Field<'a>> + Clone {
        self.fields().iter().filter(|field| field.is_option())
    }

    /// The fields that bring a table of their own.
    pub(super) fn groups(&self) -> impl Iterator<Item = &Field<'a>> + Clone {
        self.fields().iter().filter(|field| field.is_group())
    }
}

impl<'a> Field<'a> {
    pub(super) fn read(
        kind: Kind,
        ident: &'a Ident,
        ty: &'a Type,
        attributes: &[Attribute],
        parent: &StructAttrs,
        errors: &mut Errors,
    ) -> Self {
        let (prefix, errors_before) = (&parent.prefix.as_ref().map(LitStr::value).unwrap_or_default(), errors.count());
        let attrs = errors.keep(FieldAttrs::from_attributes(attributes)).unwrap_or_default();
        let advice =
            if kind == Kind::Field { "a field takes `#[option(...)]`" } else { "a variant takes `#[option(...)]`" };
        refuse_attribute(attributes, "options", advice, errors);
        let role = Role::of(&attrs);
        let identifier = unraw(ident);
        let written = attrs.name.as_ref().map(|name| &name.value);
        let name = match role {
            _ if kind != Kind::Field => prefixed("", Name::choose(written, ident, parent.rename_all), errors),
            Role::Named | Role::Compound | Role::Family | Role::Ordered => {
                prefixed(prefix, Name::choose(written, ident, parent.rename_all), errors)
            }
            Role::Flattened => match &attrs.prefix {
                Some(own) if !own.value.value().is_empty() => prefixed(prefix, Name::written(&own.value), errors),
                _ => Name { text: prefix.to_owned(), span: ident.span() },
            },
            _ => match written {
                Some(written) => prefixed("", Name::written(written), errors),
                None => Name { text: identifier.clone(), span: ident.span() },
            },
        };
        Self {
            kind,
            ident,
            identifier,
            ty,
            name,
            aliases: attrs.alias.iter().map(|alias| prefixed(prefix, Name::written(&alias.value), errors)).collect(),
            old_names: attrs
                .renamed_from
                .iter()
                .map(|old| prefixed(prefix, Name::written(&old.value), errors))
                .collect(),
            docs: Docs::read(attrs.help.as_ref().map(|help| &help.value.0), attributes),
            attrs: Box::new(attrs),
            role: if errors.count() == errors_before { role } else { Role::Faulty },
        }
    }

    /// Its name, its aliases and its old names.
    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        [&self.name].into_iter().chain(&self.aliases).chain(&self.old_names)
    }

    pub(super) fn is_option(&self) -> bool {
        !matches!(self.role, Role::Flattened | Role::Skipped | Role::Faulty)
    }

    pub(super) fn is_group(&self) -> bool {
        matches!(self.role, Role::Flattened | Role::Compound | Role::Family | Role::Ordered)
    }

    pub(super) fn is_limited(&self) -> bool {
        self.attrs.range.is_some() || self.attrs.possible_values.is_some()
    }

    pub(super) fn is_unnamed(&self) -> bool {
        matches!(self.role, Role::Positional | Role::Remainder)
    }

    fn rules(&self) -> Vec<Rule> {
        let FieldAttrs { implies, requires, conflicts_with, depends_on, .. } = &*self.attrs;
        let own = || FieldPath::from(self.ident);
        let mut rules = Vec::new();
        rules.extend(implies.iter().map(|key| Rule::Implies { trigger: own(), settings: key.value.0.clone() }));
        for other in requires.iter().flat_map(|key| &key.value.0) {
            rules.push(Rule::Requires { option: own(), other: other.clone() });
        }
        for other in conflicts_with.iter().flat_map(|key| &key.value.0) {
            rules.push(Rule::Conflicts { option: own(), other: other.clone() });
        }
        for other in depends_on.iter().flat_map(|key| &key.value.0) {
            rules.push(Rule::Depends { option: own(), other: other.clone() });
        }
        rules
    }
}

fn prefixed(prefix: &str, mut name: Name, errors: &mut Errors) -> Name {
    name.text.insert_str(0, prefix);
    name.check_typable(errors);
    name
}

impl Role {
    fn of(attrs: &FieldAttrs) -> Self {
        let roles: [(Flag, Self); 7] = [
            (attrs.skip, Self::Skipped),
            (attrs.flatten, Self::Flattened),
            (attrs.sub_options, Self::Compound),
            (attrs.family, Self::Family),
            (attrs.ordered, Self::Ordered),
            (attrs.remainder, Self::Remainder),
            (attrs.positional, Self::Positional),
        ];
        roles.into_iter().find(|(key, _)| key.is_present()).map_or(Self::Named, |(_, role)| role)
    }
}

impl Rule {
    /// The options that it starts from, and then those that it sets or asks about.
    pub(super) fn paths(&self) -> Vec<&FieldPath> {
        let subjects = match self {
            Self::Preset(preset) => preset.conditions.iter().map(|condition| &condition.path).collect(),
            Self::Shorthand(_) => Vec::new(),
            Self::Implies { trigger, .. } => vec![trigger],
            Self::Requires { option, other } | Self::Conflicts { option, other } | Self::Depends { option, other } => {
                vec![option, other]
            }
        };
        subjects.into_iter().chain(self.settings().iter().map(|setting| &setting.path)).collect()
    }

    pub(super) fn settings(&self) -> &[Assignment] {
        match self {
            Self::Preset(Preset { settings, .. })
            | Self::Shorthand(Shorthand { settings, .. })
            | Self::Implies { settings, .. } => settings,
            Self::Requires { .. } | Self::Conflicts { .. } | Self::Depends { .. } => &[],
        }
    }
}
