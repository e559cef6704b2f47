//! Everything that is declared about one option.

use std::borrow::Cow;
use std::fmt;

use crate::prose;
use crate::table::Site;
use crate::table::layout::flag;
use crate::value::{Choice, Range, Value, ValueType};

/// Everything that is declared about one option.
///
/// It has the six parts of Graal's descriptor (name, type, help, declaring type, field and value)
/// and every attribute.
///
/// ```
/// use options_core::{CompilerOptions, Value};
///
/// #[derive(CompilerOptions)]
/// struct Options {
///     /// Copies of a loop body.
///     #[option(default = 6, range = 1..=64)]
///     unroll_factor: u32,
/// }
///
/// let option = Options::descriptor("unroll-factor").unwrap();
/// assert_eq!((option.field_name(), option.help()), ("unroll_factor", "Copies of a loop body."));
/// assert_eq!(format!("{} in {}", option.value_type(), option.range().unwrap()), "u32 in 1..=64");
///
/// let options = Options::from_args(["--unroll-factor=8"])?;
/// assert_eq!(option.value_in(&options), Some(Value::from(8)));
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Clone)]
pub struct OptionDescriptor {
    pub(crate) site: Site,
    /// The address of the outermost table, which tells whose options these are.
    pub(crate) root: usize,
    pub(super) name: Cow<'static, str>,
    pub(super) help: Cow<'static, str>,
    pub(super) declaring_type: &'static str,
    pub(super) field_name: &'static str,
    pub(super) default: Value<'static>,
    pub(super) section: usize,
    pub(super) variable: Option<String>,
    pub(super) details: Option<Box<Details>>,
}

/// What most options lack.
#[derive(Clone, Default)]
pub(super) struct Details {
    pub(super) aliases: Vec<String>,
    pub(super) parent: Option<String>,
    pub(super) deprecated: Option<&'static str>,
    pub(super) bare: Option<Value<'static>>,
    pub(super) implies: Vec<(String, Value<'static>)>,
    pub(super) requires: Vec<String>,
    pub(super) conflicts_with: Vec<String>,
}

/// Who an option is for. Plain `--help` shows only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Audience {
    /// Anyone who runs the program.
    User,
    /// Those who tune it.
    Expert,
    /// Those who work on it.
    Debug,
}

impl Audience {
    /// The value of the `audience` attribute.
    pub const fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Expert => "expert",
            Self::Debug => "debug",
        }
    }
}

impl fmt::Display for Audience {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How a command line gives an option its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// By name.
    Named,
    /// By position.
    Positional,
    /// After `--`.
    Remainder,
}

impl OptionDescriptor {
    /// The full name, with every prefix and no dashes. A positional has its field's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The field's type.
    pub fn value_type(&self) -> &'static ValueType {
        self.site.value_type
    }

    /// The whole doc comment, or the `help` attribute. It may be empty.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The first paragraph of the help, on one line.
    pub fn summary(&self) -> Cow<'_, str> {
        prose::summary(&self.help)
    }

    /// The module path and name of the struct that has the field.
    pub fn declaring_type(&self) -> &'static str {
        self.declaring_type
    }

    /// The field, less any `r#`.
    pub fn field_name(&self) -> &'static str {
        self.field_name
    }

    /// The declared default, before any rule.
    pub fn default_value(&self) -> &Value<'static> {
        &self.default
    }

    /// Its index in [`Schema::sections`](crate::Schema::sections). A sub-option has its compound's.
    pub fn section(&self) -> usize {
        self.section
    }

    /// Whether it goes by name or by position.
    pub fn role(&self) -> Role {
        match self.site.flags & flag::UNNAMED {
            0 => Role::Named,
            flag::POSITIONAL => Role::Positional,
            _ => Role::Remainder,
        }
    }

    /// Whether it is a positional that must be given.
    pub fn is_required(&self) -> bool {
        self.site.is_required()
    }

    /// The full name of the compound, if this is a sub-option.
    pub fn parent(&self) -> Option<&str> {
        self.details.as_ref()?.parent.as_deref()
    }

    /// Its other full names.
    pub fn aliases(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.aliases)
    }

    /// Its short flag.
    pub fn short(&self) -> Option<char> {
        self.site.extra.short
    }

    /// The `value_name` attribute.
    pub fn value_name(&self) -> Option<&'static str> {
        self.site.extra.value_name
    }

    /// The numbers that it allows, within those of its type.
    pub fn range(&self) -> Option<Range> {
        self.site.extra.limits.range.map(|range| range.for_kind(self.value_type().kind()))
    }

    /// The numbers that are advised, but not enforced.
    pub fn recommended(&self) -> Option<Range> {
        self.site.extra.recommended.map(|range| range.for_kind(self.value_type().kind()))
    }

    /// The `possible_values` attribute, or else the enum's choices. Empty if any value will do.
    pub fn possible_values(&self) -> Vec<Value<'static>> {
        match self.site.extra.limits.possible {
            [] => self.value_type().choices().iter().map(|choice| choice.name().into()).collect(),
            possible => possible.iter().map(|constant| constant.to_value()).collect(),
        }
    }

    /// The enum's choices that this option allows, with their help and aliases.
    pub fn choices(&self) -> impl Iterator<Item = &'static Choice> + use<> {
        let limits = &self.site.extra.limits;
        self.value_type().choices().iter().filter(|choice| limits.check(&choice.name().into()).is_ok())
    }

    /// What splits a mention into items, declared or not.
    pub fn delimiter(&self) -> Option<char> {
        self.site.delimiters().map(|delimiters| delimiters.0.into())
    }

    /// The `bare` attribute: the value of a mention without one.
    pub fn bare(&self) -> Option<&Value<'static>> {
        self.details.as_ref()?.bare.as_ref()
    }

    /// Its tags.
    pub fn tags(&self) -> &'static [&'static str] {
        self.site.extra.tags
    }

    /// Who it is for: the narrowest of its own audience and those of the fields that hold it.
    pub fn audience(&self) -> Audience {
        if self.site.has(flag::DEBUG) {
            Audience::Debug
        } else if self.site.has(flag::EXPERT) {
            Audience::Expert
        } else {
            Audience::User
        }
    }

    /// Whether it needs `--unlock-experimental`.
    pub fn is_experimental(&self) -> bool {
        self.site.has(flag::EXPERIMENTAL)
    }

    /// The note of the warning that setting it gives.
    pub fn deprecated(&self) -> Option<&'static str> {
        self.details.as_ref()?.deprecated
    }

    /// The environment variable that sets it.
    pub fn variable(&self) -> Option<&str> {
        self.variable.as_deref()
    }

    /// Whether it is part of the fingerprint.
    pub fn is_tracked(&self) -> bool {
        !self.site.has(flag::UNTRACKED)
    }

    /// Whether it may be overridden for one function.
    pub fn is_per_function(&self) -> bool {
        self.site.has(flag::PER_FUNCTION)
    }

    /// Whether it has a `validate` function.
    pub fn is_validated(&self) -> bool {
        self.site.has(flag::VALIDATED)
    }

    /// Whether the next word is its value whatever it looks like.
    pub fn takes_hyphen_values(&self) -> bool {
        self.site.has(flag::HYPHEN_VALUES)
    }

    /// Whether, as a pass's parameter, its choice stands alone: `O2` for `level=O2`.
    pub fn is_bare_word(&self) -> bool {
        self.site.has(flag::BARE_WORD)
    }

    /// Whether, as a pass's parameter, it is printed only when true.
    pub fn omits_false(&self) -> bool {
        self.site.has(flag::OMIT_FALSE)
    }

    /// What it sets while it is on, by full name.
    pub fn implies(&self) -> &[(String, Value<'static>)] {
        self.details.as_ref().map_or(&[], |details| &details.implies)
    }

    /// The options that must be active with it.
    pub fn requires(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.requires)
    }

    /// The options that must not be active with it, whichever of the two declares so.
    pub fn conflicts_with(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.conflicts_with)
    }
}

impl fmt::Debug for OptionDescriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OptionDescriptor")
            .field("name", &self.name)
            .field("value_type", &format_args!("{}", self.value_type()))
            .field("default", &self.default)
            .field("declaring_type", &self.declaring_type)
            .field("field_name", &self.field_name)
            .finish_non_exhaustive()
    }
}
