//! The list of settings, as programs see it.

use std::ffi::{OsStr, OsString};

use super::{OptionSet, Resolved};
use crate::origin::Origin;
use crate::schema::Schema;
use crate::settings::{Operation, Settings, Target};
use crate::text::os_str;

/// One thing that was said of one option. Each item of a collection is a setting of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    option: String,
    operation: Operation,
    text: OsString,
    origin: Origin,
}

impl Setting {
    pub(super) fn at(schema: &Schema, settings: &Settings, index: usize) -> Self {
        let setting = settings.get(index);
        let option = match setting.target {
            Target::Option(option) => schema.describe(option.id()).name(),
            Target::BuiltIn(flag) => flag.name(),
        };
        Self {
            option: option.to_owned(),
            operation: setting.operation,
            // Text that no `OsStr` can hold is no value of any type, so it would not have resolved.
            text: os_str(settings.text(setting)).unwrap_or_default().to_owned(),
            origin: settings.origin(schema, setting.location),
        }
    }

    /// The option's full name, whichever name or flag was typed. It may also be a variant of an ordered list, `override` or `unlock-experimental`.
    pub fn option(&self) -> &str {
        &self.option
    }

    /// What it does to the option.
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// The value or the item as it was typed, less any quotes. It is empty unless the operation is [`Operation::Value`].
    pub fn text(&self) -> &OsStr {
        &self.text
    }

    /// Where it was written.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }
}

impl<T: OptionSet> Resolved<T> {
    /// The explicit settings in the order that they took effect: lowest layer first, and then as they were written.
    ///
    /// A setting that a later one has replaced is still among them.
    ///
    /// ```
    /// use options_core::CompilerOptions;
    ///
    /// #[derive(CompilerOptions)]
    /// #[options(env_prefix = "CC_")]
    /// struct Options {
    ///     #[option(short = 'D')]
    ///     define: Vec<String>,
    ///     #[option(short = 'U')]
    ///     undefine: Vec<String>,
    /// }
    ///
    /// let options = Options::parser().args(["-UA", "-DB"]).env_from([("CC_DEFINE", "A")]).resolve()?;
    /// let said = options.settings().map(|it| format!("{} {} ({})", it.option(), it.text().display(), it.origin()));
    /// assert!(said.eq(["define A (CC_DEFINE)", "undefine A (argument 1)", "define B (argument 2)"]));
    /// # Ok::<(), options_core::Error>(())
    /// ```
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        let (schema, settings) = (self.options.__schema(), &self.record.settings);
        settings.outermost(0).map(move |(index, _)| Setting::at(&schema, settings, index))
    }
}
