//! What a type says about itself.

use std::fmt;

use super::Range;

/// What one value of a type is. For an `Option` or a collection, what its items are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueKind {
    /// On or off. It needs no value and has a `--no-` form.
    Boolean,
    /// A whole number. It can have a range and possible values.
    Integer,
    /// A floating-point number. It can have a range.
    Float,
    /// One of [`ValueType::choices`].
    Choice,
    /// Any other text. It can have possible values.
    Text,
    /// A path, for which shells complete file names.
    Path,
}

/// How many values a type holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Container {
    /// One. The last mention wins.
    Single,
    /// A `Vec`.
    List,
    /// A `BTreeMap`, of `key=value` items.
    Map,
    /// A [`FlagSet`](crate::FlagSet).
    Set,
}

/// A variant of an enum that derives [`OptionValue`](crate::OptionValue).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) docs: &'static str,
    pub(crate) renamed_from: &'static [&'static str],
    pub(crate) is_experimental: bool,
    pub(crate) deprecated: Option<&'static str>,
}

impl Choice {
    /// How it is typed.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Other spellings that are accepted.
    pub const fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    /// The names that it once had. They work, with a warning.
    pub const fn renamed_from(&self) -> &'static [&'static str] {
        self.renamed_from
    }

    /// Whether it needs `--unlock-experimental`.
    pub const fn is_experimental(&self) -> bool {
        self.is_experimental
    }

    /// The note of the warning that choosing it gives.
    pub const fn deprecated(&self) -> Option<&'static str> {
        self.deprecated
    }

    /// Its name, its aliases and its old names.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().chain(self.renamed_from).copied())
    }

    /// The variant's doc comment.
    pub fn help(&self) -> std::borrow::Cow<'static, str> {
        crate::prose::unindent(self.docs)
    }
}

/// The description of an option's type. `Display` writes its Rust name.
///
/// ```
/// use options_core::{Container, OptionValue, ValueKind};
///
/// let list = <Vec<u32>>::TYPE;
/// assert_eq!(list.to_string(), "Vec<u32>");
/// assert_eq!((list.container(), list.kind(), list.item_name()), (Container::List, ValueKind::Integer, "u32"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueType {
    pub(crate) item_name: &'static str,
    pub(crate) kind: ValueKind,
    pub(crate) container: Container,
    pub(crate) is_optional: bool,
    pub(crate) shape: Shape,
    pub(crate) choices: &'static [Choice],
    /// What the type can hold, if it is a provided integer.
    pub(crate) bounds: Option<&'static Range>,
    pub(crate) excludes_zero: bool,
    pub(crate) language: Option<&'static Language>,
    /// Whether a value can give a warning, or need the unlock.
    pub(crate) may_warn: bool,
}

/// What sets a type apart from those that only hold what their text says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Plain,
    Compound,
    Family,
    /// The list of an `ordered` field.
    Ordered,
    /// A variant of such a list that has no field.
    Unit,
}

/// What a reader must know of a type whose text has a grammar of its own, such as a pipeline.
#[derive(Debug)]
pub(crate) struct Language {
    /// Whether a comma between brackets belongs to the value, where a comma would otherwise end it.
    pub(crate) has_brackets: bool,
    /// Whether this text, which is a value, a comma and a word, is a value too and probably meant as one.
    pub(crate) is_continued: fn(&str) -> bool,
    /// The work of parsing this text, where its length does not tell.
    pub(crate) cost: fn(&str) -> usize,
    /// What a reduction can leave out of the value with this text.
    pub(crate) divide: fn(&str) -> Option<Pieces>,
}

/// A value as numbered pieces: first the large ones, and then their details.
pub(crate) struct Pieces {
    pub(crate) group_sizes: [usize; 2],
    pub(crate) join: Box<Join>,
}

/// The text of the pieces with these numbers, if they make a value.
type Join = dyn Fn(&[usize]) -> Option<String>;

impl Language {
    pub(crate) const BRACKETED: Self =
        Self { has_brackets: true, is_continued: |_| false, cost: |_| 0, divide: |_| None };
}

/// It follows from the rest of its type.
impl PartialEq for Language {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl ValueType {
    pub(crate) const COMPOUND: Self = Self { shape: Shape::Compound, ..Self::new("Compound", ValueKind::Boolean) };

    #[doc(hidden)]
    pub const __FAMILY: Self = Self { shape: Shape::Family, ..Self::new("Family", ValueKind::Text) };

    /// Describes a type that holds one value.
    pub const fn new(name: &'static str, kind: ValueKind) -> Self {
        Self {
            item_name: name,
            kind,
            container: Container::Single,
            is_optional: false,
            shape: Shape::Plain,
            choices: &[],
            bounds: None,
            excludes_zero: false,
            language: None,
            may_warn: false,
        }
    }

    pub(crate) const fn in_language(name: &'static str, language: &'static Language) -> Self {
        Self { language: Some(language), may_warn: true, ..Self::new(name, ValueKind::Text) }
    }

    pub(crate) const fn optional(self) -> Self {
        assert!(!self.is_optional, "an option cannot be an `Option` of an `Option`; use one");
        Self { is_optional: true, ..self }
    }

    pub(crate) const fn collected(self, container: Container) -> Self {
        assert!(
            !self.is_optional && !self.is_collection(),
            "the items of a list or map are single values, not collections or `Option`s"
        );
        Self { container, ..self }
    }

    /// The name of the type inside any `Option` or collection.
    pub const fn item_name(&self) -> &'static str {
        self.item_name
    }

    /// What each value is.
    pub const fn kind(&self) -> ValueKind {
        self.kind
    }

    /// How many values it holds.
    pub const fn container(&self) -> Container {
        self.container
    }

    /// Whether it is a list, map or set.
    pub const fn is_collection(&self) -> bool {
        !matches!(self.container, Container::Single)
    }

    /// Whether it is an `Option`.
    pub const fn is_optional(&self) -> bool {
        self.is_optional
    }

    /// Whether it is a boolean or a compound: on or off, with no value needed.
    pub const fn is_switch(&self) -> bool {
        matches!((self.kind, self.container), (ValueKind::Boolean, Container::Single))
    }

    /// Whether it is a [`Compound`](crate::Compound).
    pub const fn is_compound(&self) -> bool {
        matches!(self.shape, Shape::Compound)
    }

    /// Whether a reader can hand its text on without looking at it.
    pub(crate) const fn is_plain(&self) -> bool {
        matches!(self.shape, Shape::Plain) && self.language.is_none()
    }

    /// Whether it is a `family`, whose value is a setting of one of its members.
    pub const fn is_family(&self) -> bool {
        matches!(self.shape, Shape::Family)
    }

    /// Whether it is an `ordered` list.
    pub const fn is_ordered(&self) -> bool {
        matches!(self.shape, Shape::Ordered)
    }

    /// Whether it has a `--no-` form.
    pub const fn is_negatable(&self) -> bool {
        self.is_switch() && !matches!(self.shape, Shape::Unit) || self.is_collection() || self.is_optional
    }

    /// An enum's variants, or nothing.
    pub const fn choices(&self) -> &'static [Choice] {
        self.choices
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = self.item_name;
        let name = match self.container {
            Container::Single => item.to_owned(),
            Container::List => format!("Vec<{item}>"),
            Container::Map => format!("BTreeMap<String, {item}>"),
            Container::Set => format!("FlagSet<{item}>"),
        };
        f.pad(&if self.is_optional { format!("Option<{name}>") } else { name })
    }
}
