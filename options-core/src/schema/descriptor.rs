//! Everything that is declared about one option.

use std::borrow::Cow;
use std::fmt;

use crate::prose;
use crate::table::{Audience, Inherited, OptionRef, Role};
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
    pub(crate) option: OptionRef,
    /// The address of the outermost table, which tells whose options these are.
    pub(crate) root: usize,
    pub(super) name: Cow<'static, str>,
    pub(super) help: Cow<'static, str>,
    pub(super) declaring_type: &'static str,
    pub(super) field_name: &'static str,
    pub(super) default: Value<'static>,
    pub(super) bare: Option<Box<Value<'static>>>,
    pub(super) deprecated: Option<&'static str>,
    pub(super) section: usize,
    pub(super) variable: Option<String>,
    pub(super) relations: Option<Box<Relations>>,
}

/// The other names that an option has to do with. Most options have none.
#[derive(Clone, Default)]
pub(super) struct Relations {
    pub(super) aliases: Vec<String>,
    pub(super) renamed_from: Vec<String>,
    pub(super) parent: Option<String>,
    pub(super) family: Option<String>,
    pub(super) list: Option<String>,
    pub(super) depends_on: Vec<String>,
    pub(super) implies: Vec<(String, Value<'static>)>,
    pub(super) requires: Vec<String>,
    pub(super) conflicts_with: Vec<String>,
}

impl OptionDescriptor {
    /// The full name, with every prefix and no dashes. A positional has its field's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The field's type.
    pub fn value_type(&self) -> &'static ValueType {
        self.option.value_type()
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

    /// The default, before any rule: the declared one, unless the schema is from [`Parser::schema`](crate::Parser::schema).
    pub fn default_value(&self) -> &Value<'static> {
        &self.default
    }

    /// Its index in [`Schema::sections`](crate::Schema::sections). A sub-option has its compound's.
    pub fn section(&self) -> usize {
        self.section
    }

    /// Whether it goes by name or by position.
    pub fn role(&self) -> Role {
        self.option.attributes.role
    }

    /// Whether it is a positional that must be given.
    pub fn is_required(&self) -> bool {
        self.option.is_required()
    }

    /// The full name of the compound, if this is a sub-option.
    pub fn parent(&self) -> Option<&str> {
        self.relations.as_ref()?.parent.as_deref()
    }

    /// The full name of the innermost family that it is a member of.
    pub fn family(&self) -> Option<&str> {
        self.relations.as_ref()?.family.as_deref()
    }

    /// The full name of the ordered list, if this is one of its variants.
    pub fn list(&self) -> Option<&str> {
        self.relations.as_ref()?.list.as_deref()
    }

    /// Its `spelling` attributes.
    pub fn spellings(&self) -> &'static [&'static str] {
        self.option.attributes.spellings
    }

    /// Whether each mention without a value adds one.
    pub fn is_count(&self) -> bool {
        self.option.attributes.is_count
    }

    /// Whether every word after its first is its own.
    pub fn is_trailing(&self) -> bool {
        self.option.attributes.is_trailing
    }

    /// Whether it takes the options that its struct or family does not know.
    pub fn takes_unknown(&self) -> bool {
        self.option.attributes.takes_unknown
    }

    /// The features that its `depends_on` names.
    pub fn depends_on(&self) -> &[String] {
        self.relations.as_ref().map_or(&[], |relations| &relations.depends_on)
    }

    /// Its other full names.
    pub fn aliases(&self) -> &[String] {
        self.relations.as_ref().map_or(&[], |relations| &relations.aliases)
    }

    /// The full names that it once had. They work, with a warning.
    pub fn renamed_from(&self) -> &[String] {
        self.relations.as_ref().map_or(&[], |relations| &relations.renamed_from)
    }

    /// Whether the items of a higher layer replace those of a lower one.
    pub fn replaces(&self) -> bool {
        self.option.attributes.replaces
    }

    /// Whether a path from a TOML file is relative to that file.
    pub fn is_relative_to_file(&self) -> bool {
        self.option.attributes.is_relative_to_file
    }

    /// Its short flag.
    pub fn short(&self) -> Option<char> {
        self.option.attributes.short
    }

    /// The `value_name` attribute.
    pub fn value_name(&self) -> Option<&'static str> {
        self.option.attributes.value_name
    }

    /// The numbers that it allows, within those of its type.
    pub fn range(&self) -> Option<Range> {
        self.option.limits()?.range.map(|range| range.for_kind(self.value_type().kind()))
    }

    /// The numbers that are advised, but not enforced.
    pub fn recommended(&self) -> Option<Range> {
        self.option.attributes.recommended.map(|range| range.for_kind(self.value_type().kind()))
    }

    /// The `possible_values` attribute, or else the enum's choices. Empty if any value will do.
    pub fn possible_values(&self) -> Vec<Value<'static>> {
        match self.option.limits().map_or(&[][..], |limits| limits.possible) {
            [] => self.value_type().choices().iter().map(|choice| choice.name().into()).collect(),
            possible => possible.iter().map(|constant| constant.to_value()).collect(),
        }
    }

    /// The enum's choices that this option allows, with their help and aliases.
    pub fn choices(&self) -> impl Iterator<Item = &'static Choice> + use<> {
        let limits = self.option.limits();
        self.value_type()
            .choices()
            .iter()
            .filter(move |choice| limits.is_none_or(|limits| limits.check(&choice.name().into()).is_ok()))
    }

    /// What splits a mention into items, declared or not.
    pub fn delimiter(&self) -> Option<char> {
        self.option.delimiters().map(|delimiters| delimiters.0.into())
    }

    /// The `bare` attribute: the value of a mention without one.
    pub fn bare(&self) -> Option<&Value<'static>> {
        self.bare.as_deref()
    }

    /// Its tags.
    pub fn tags(&self) -> &'static [&'static str] {
        self.option.attributes.tags
    }

    /// Who it is for: the narrowest of its own audience and those of the fields that hold it.
    pub fn audience(&self) -> Audience {
        match (self.option.is(Inherited::DEBUG), self.option.is(Inherited::EXPERT)) {
            (true, _) => Audience::Debug,
            (_, true) => Audience::Expert,
            _ => Audience::User,
        }
    }

    /// Whether it needs `--unlock-experimental`.
    pub fn is_experimental(&self) -> bool {
        self.option.is(Inherited::EXPERIMENTAL)
    }

    /// The note of the warning that setting it gives.
    pub fn deprecated(&self) -> Option<&'static str> {
        self.deprecated
    }

    /// The environment variable that sets it.
    pub fn variable(&self) -> Option<&str> {
        self.variable.as_deref()
    }

    /// Whether it is part of the fingerprint.
    pub fn is_tracked(&self) -> bool {
        !self.option.is(Inherited::UNTRACKED)
    }

    /// Whether it may be overridden for one function.
    pub fn is_per_function(&self) -> bool {
        self.option.is(Inherited::PER_FUNCTION)
    }

    /// Whether it has a `validate` function.
    pub fn is_validated(&self) -> bool {
        self.option.attributes.is_validated
    }

    /// Whether it is the path of a file that the program writes.
    pub fn is_output(&self) -> bool {
        self.option.attributes.is_output
    }

    /// Whether the next word is its value whatever it looks like.
    pub fn takes_hyphen_values(&self) -> bool {
        self.option.attributes.takes_hyphen_values
    }

    /// Whether, as a pass's parameter, its choice stands alone: `O2` for `level=O2`.
    pub fn is_bare_word(&self) -> bool {
        self.option.attributes.is_bare_word
    }

    /// Whether, as a pass's parameter, it is printed only when true.
    pub fn omits_false(&self) -> bool {
        self.option.attributes.omits_false
    }

    /// What it sets while it is on, by full name.
    pub fn implies(&self) -> &[(String, Value<'static>)] {
        self.relations.as_ref().map_or(&[], |relations| &relations.implies)
    }

    /// The options that must be active with it.
    pub fn requires(&self) -> &[String] {
        self.relations.as_ref().map_or(&[], |relations| &relations.requires)
    }

    /// The options that must not be active with it, whichever of the two declares so.
    pub fn conflicts_with(&self) -> &[String] {
        self.relations.as_ref().map_or(&[], |relations| &relations.conflicts_with)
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
