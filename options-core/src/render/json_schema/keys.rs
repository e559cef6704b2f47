//! Every full name that a TOML file can have.

use std::collections::BTreeMap;

use options_table::name::NEGATION;

use crate::schema::Schema;
use crate::schema::built_in::{Access, BuiltIn};
use crate::table::{Found, OptionRef, Scope};

pub(super) type Keys = BTreeMap<String, Key>;

#[derive(Clone, Copy)]
pub(super) enum Key {
    Option(OptionRef),
    /// `no-` and a name of the option.
    Negated(OptionRef),
    BuiltIn(BuiltIn),
    /// `no-unlock-experimental`.
    Lock,
    /// A removed name that only warns, with its note.
    Ignored(&'static str),
}

impl Key {
    /// Whether `unset-option` and `keep-default` can name it.
    pub(super) fn can_be_unset(self) -> bool {
        match self {
            Self::Option(option) => option.has_value(),
            Self::BuiltIn(flag) => matches!(flag, BuiltIn::Override | BuiltIn::UnlockExperimental),
            Self::Ignored(_) => true,
            Self::Negated(_) | Self::Lock => false,
        }
    }
}

/// As in the reader, a declared name beats a built-in one, and both beat a negation.
pub(super) fn all(schema: &Schema) -> Keys {
    let mut names: Vec<String> = schema.descriptors().iter().map(|option| option.name().to_owned()).collect();
    collect_names(schema.root(), "", &mut names);
    let is_free = |name: &str| matches!(find(schema, name), Found::Nothing);

    let mut keys = Keys::new();
    for name in names {
        let (key, negation) = match find(schema, &name) {
            Found::Option(option) => {
                let is_negatable = option.is_named() && option.value_type().is_negatable();
                (Key::Option(option), is_negatable.then_some(Key::Negated(option)))
            }
            Found::Removed { note, is_ignored: true } => (Key::Ignored(note), Some(Key::Ignored(note))),
            Found::Removed { .. } | Found::Ambiguous | Found::Nothing => continue,
        };
        keys.extend(negation.map(|key| ([NEGATION, &name].concat(), key)).filter(|(name, _)| is_free(name)));
        keys.insert(name, key);
    }
    for flag in schema.built_ins(Access::Arguments).filter(|flag| is_free(flag.name())) {
        keys.insert(flag.name().to_owned(), Key::BuiltIn(flag));
        if flag == BuiltIn::UnlockExperimental {
            keys.entry([NEGATION, flag.name()].concat()).or_insert(Key::Lock);
        }
    }
    keys
}

fn find(schema: &Schema, name: &str) -> Found {
    schema.option_named(name.as_bytes()).map_or_else(|| schema.root().find(name.as_bytes()), Found::Option)
}

/// Descriptors lack the names that a member has through an alias or an old name of what holds it.
fn collect_names(scope: Scope<'_>, prefix: &str, names: &mut Vec<String>) {
    let table = scope.table;
    names.extend((0..table.rows.len()).map(|index| [prefix, table.name(table.row(index))].concat()));
    for group in table.groups() {
        for inner in group.prefixes.iter().chain(group.old_prefixes) {
            collect_names(scope.enter(group), &[prefix, inner].concat(), names);
        }
    }
}
