//! The flags that every program has without declaring them.

use super::Schema;
use crate::table::Found;
use crate::table::layout::flag;

/// A flag that the library itself provides, such as `--help`.
///
/// [`Schema::built_in_flags`] lists them for help and completions.
#[derive(Debug, PartialEq, Eq)]
pub struct BuiltInFlag {
    pub(crate) purpose: Purpose,
    /// The least that an entry point must allow to know it.
    pub(crate) access: Access,
    name: &'static str,
    value_name: Option<&'static str>,
    needs_value: bool,
    choices: &'static [&'static str],
    help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Help,
    Version,
    PrintOptions,
    DescribeOptions,
    Completions,
    OptionsFile,
    Override,
    UnlockExperimental,
}

/// What an entry point lets its input do. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    /// Set options.
    Options,
    /// Unlock and override.
    Arguments,
    /// Read files.
    Files,
    /// Print and exit.
    Process,
}

const PRINT_FORMATS: &[&str] = &[
    "changed",
    "all",
    #[cfg(feature = "json")]
    "json",
    #[cfg(feature = "files")]
    "args",
    #[cfg(feature = "files")]
    "toml",
];

const DESCRIBE_FORMATS: &[&str] = &[
    #[cfg(feature = "json")]
    "json",
    #[cfg(feature = "docs")]
    "markdown",
    #[cfg(feature = "docs")]
    "man",
];

const PRINTING: BuiltInFlag = BuiltInFlag {
    purpose: Purpose::Help,
    access: Access::Process,
    name: "help",
    value_name: Some("TOPIC"),
    needs_value: false,
    choices: &[],
    help: "Print help. A topic is `all`, a tag, an audience or a word to search for.",
};

static FLAGS: [BuiltInFlag; 8] = [
    PRINTING,
    BuiltInFlag {
        purpose: Purpose::Version,
        name: "version",
        value_name: None,
        help: "Print the version.",
        ..PRINTING
    },
    BuiltInFlag {
        purpose: Purpose::PrintOptions,
        name: "print-options",
        value_name: Some("FORMAT"),
        choices: PRINT_FORMATS,
        help: "Print the final values and where each came from.",
        ..PRINTING
    },
    BuiltInFlag {
        purpose: Purpose::DescribeOptions,
        name: "describe-options",
        value_name: Some("FORMAT"),
        needs_value: true,
        choices: DESCRIBE_FORMATS,
        help: "Print a reference of all options.",
        ..PRINTING
    },
    BuiltInFlag {
        purpose: Purpose::Completions,
        name: "completions",
        value_name: Some("SHELL"),
        needs_value: true,
        choices: &["bash", "zsh", "fish"],
        help: "Print a script that completes the options.",
        ..PRINTING
    },
    BuiltInFlag {
        purpose: Purpose::OptionsFile,
        access: Access::Files,
        name: "options-file",
        value_name: Some("PATH"),
        needs_value: true,
        choices: &[],
        help: "Read options from a TOML file. Variables and arguments beat it.",
    },
    BuiltInFlag {
        purpose: Purpose::Override,
        access: Access::Arguments,
        name: "override",
        value_name: Some("RULE"),
        needs_value: true,
        choices: &[],
        help: "Change options for some functions: `FILTER => name=value,name,no-name`.",
    },
    BuiltInFlag {
        purpose: Purpose::UnlockExperimental,
        access: Access::Arguments,
        name: "unlock-experimental",
        value_name: None,
        needs_value: false,
        choices: &[],
        help: "Allow experimental options.",
    },
];

impl BuiltInFlag {
    /// Its name. In every syntax it can be typed after `--`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its short flag, unless one of the schema's options has taken that.
    pub fn short(&self, schema: &Schema) -> Option<char> {
        (self.purpose == Purpose::Help && schema.plan().short('h').is_none()).then_some('h')
    }

    /// What its value is called, if it takes one. `PATH` is a file.
    pub fn value_name(&self) -> Option<&'static str> {
        self.value_name
    }

    /// Whether it must have a value. Only then can the value be the next word.
    pub fn needs_value(&self) -> bool {
        self.needs_value
    }

    /// The values that it takes, if they are few.
    pub fn choices(&self) -> &'static [&'static str] {
        self.choices
    }

    /// What it does.
    pub fn help(&self) -> &'static str {
        self.help
    }
}

impl Schema {
    /// The built-in flags that are of use to this program, less those whose name it has taken.
    pub fn built_in_flags(&self) -> impl Iterator<Item = &'static BuiltInFlag> {
        let any_option_is = |flags: u16| self.descriptors().iter().any(|option| option.site.has(flags));
        let is_useful = move |flag: &&BuiltInFlag| match flag.purpose {
            Purpose::Override => any_option_is(flag::PER_FUNCTION),
            Purpose::UnlockExperimental => any_option_is(flag::EXPERIMENTAL),
            _ => true,
        };
        let is_free = |flag: &&BuiltInFlag| matches!(self.root().find(flag.name.as_bytes()), Found::Nothing);
        self.flags_within(Access::Process).filter(is_useful).filter(is_free)
    }

    /// The built-in flags that an entry point accepts.
    pub(crate) fn flags_within(&self, access: Access) -> impl Iterator<Item = &'static BuiltInFlag> + use<> {
        let has_version = self.version().is_some();
        FLAGS.iter().filter(move |flag| {
            flag.access <= access
                && match flag.purpose {
                    Purpose::Version => has_version,
                    Purpose::DescribeOptions => !flag.choices.is_empty(),
                    Purpose::Completions => cfg!(feature = "docs"),
                    Purpose::OptionsFile => cfg!(feature = "files"),
                    _ => true,
                }
        })
    }
}
