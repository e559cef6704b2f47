//! The flags that every program has without declaring them.
//!
//! Whatever acts on one matches on [`BuiltIn`] or on its format without a wildcard, so a new one cannot be forgotten.

use super::Schema;
use crate::table::Found;

/// An enum of words, with the list of its variants and of their spellings.
macro_rules! words {
    ($(#[$doc:meta])* enum $name:ident { $($(#[$cfg:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($(#[$cfg])* $variant,)* }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$($(#[$cfg])* Self::$variant,)*];
            const WORDS: &[&str] = &[$($(#[$cfg])* $word,)*];
        }
    };
}

words! {
    // As wide as the second word of an option, so that a value which is either is passed in two registers.
    #[repr(u64)]
    enum BuiltIn {
        Help = "help",
        Version = "version",
        PrintOptions = "print-options",
        DescribeOptions = "describe-options",
        Completions = "completions",
        OptionsFile = "options-file",
        Override = "override",
        UnlockExperimental = "unlock-experimental",
        UnsetOption = "unset-option",
        KeepDefault = "keep-default",
        LiteralPaths = "literal-paths",
    }
}

words! {
    /// The value of `--print-options`.
    enum ValuesFormat {
        Changed = "changed",
        All = "all",
        #[cfg(feature = "json")] Json = "json",
        #[cfg(feature = "files")] Args = "args",
        #[cfg(feature = "files")] Toml = "toml",
    }
}

words! {
    /// The value of `--describe-options`.
    enum ReferenceFormat {
        #[cfg(feature = "json")] Json = "json",
        #[cfg(feature = "json")] JsonSchema = "json-schema",
        #[cfg(feature = "docs")] Markdown = "markdown",
        #[cfg(feature = "docs")] Man = "man",
    }
}

words! {
    /// The value of `--completions`.
    enum ShellName {
        #[cfg(feature = "docs")] Bash = "bash",
        #[cfg(feature = "docs")] Zsh = "zsh",
        #[cfg(feature = "docs")] Fish = "fish",
    }
}

/// What an entry point lets its input do. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    /// Set `per_function` options.
    Function,
    /// Set any option.
    Options,
    /// Unlock and override.
    Arguments,
    /// Read files.
    Files,
    /// Print and exit.
    Process,
}

/// A flag that the library itself provides, such as `--help`.
///
/// [`Schema::built_in_flags`] lists them for help and completions.
#[derive(Debug, PartialEq, Eq)]
pub struct BuiltInFlag {
    pub(crate) kind: BuiltIn,
    /// The least that an entry point must allow to know it.
    access: Access,
    value_name: Option<&'static str>,
    needs_value: bool,
    choices: &'static [&'static str],
    help: &'static str,
}

impl BuiltIn {
    pub(crate) fn flag(self) -> &'static BuiltInFlag {
        const PRINTING: BuiltInFlag = BuiltInFlag {
            kind: BuiltIn::Help,
            access: Access::Process,
            value_name: None,
            needs_value: false,
            choices: &[],
            help: "",
        };
        const WITH_VALUE: BuiltInFlag = BuiltInFlag { needs_value: true, ..PRINTING };
        const FOR_REPLAY: BuiltInFlag =
            BuiltInFlag { access: Access::Arguments, value_name: Some("NAME"), ..WITH_VALUE };
        match self {
            Self::Help => &BuiltInFlag {
                kind: Self::Help,
                value_name: Some("TOPIC"),
                help: "Print help. A topic is `all`, a tag, an audience or a word to search for.",
                ..PRINTING
            },
            Self::Version => &BuiltInFlag { kind: Self::Version, help: "Print the version.", ..PRINTING },
            Self::PrintOptions => &BuiltInFlag {
                kind: Self::PrintOptions,
                value_name: Some("FORMAT"),
                choices: ValuesFormat::WORDS,
                help: "Print the final values and where each came from.",
                ..PRINTING
            },
            Self::DescribeOptions => &BuiltInFlag {
                kind: Self::DescribeOptions,
                value_name: Some("FORMAT"),
                choices: ReferenceFormat::WORDS,
                help: "Print a reference of all options.",
                ..WITH_VALUE
            },
            Self::Completions => &BuiltInFlag {
                kind: Self::Completions,
                value_name: Some("SHELL"),
                choices: ShellName::WORDS,
                help: "Print a script that completes the options.",
                ..WITH_VALUE
            },
            Self::OptionsFile => &BuiltInFlag {
                kind: Self::OptionsFile,
                access: Access::Files,
                value_name: Some("PATH"),
                help: "Read options from a TOML file. Variables and arguments beat it.",
                ..WITH_VALUE
            },
            Self::Override => &BuiltInFlag {
                kind: Self::Override,
                access: Access::Arguments,
                value_name: Some("RULE"),
                help: "Change options for some functions: `FILTER => name=value,name,no-name`.",
                ..WITH_VALUE
            },
            Self::UnlockExperimental => &BuiltInFlag {
                kind: Self::UnlockExperimental,
                access: Access::Arguments,
                help: "Allow experimental options.",
                ..PRINTING
            },
            Self::UnsetOption => &BuiltInFlag { kind: Self::UnsetOption, ..FOR_REPLAY },
            Self::LiteralPaths => &BuiltInFlag { kind: Self::LiteralPaths, access: Access::Arguments, ..PRINTING },
            Self::KeepDefault => &BuiltInFlag { kind: Self::KeepDefault, ..FOR_REPLAY },
        }
    }

    pub(crate) fn name(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}

impl BuiltInFlag {
    /// Its name. In every syntax it can be typed after `--`.
    pub fn name(&self) -> &'static str {
        self.kind.name()
    }

    /// Its short flag, unless one of the schema's options has taken that.
    pub fn short(&self, schema: &Schema) -> Option<char> {
        (self.kind == BuiltIn::Help && schema.plan().short('h').is_none()).then_some('h')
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
        use BuiltIn::*;
        let is_useful = move |kind: &BuiltIn| match kind {
            Override => self.descriptors().iter().any(|option| option.is_per_function()),
            UnlockExperimental => self.declarations().any(|option| option.option.may_need_unlock()),
            Help | Version | PrintOptions | DescribeOptions | Completions | OptionsFile => true,
            // Replay writes these, and people seldom do.
            UnsetOption | KeepDefault | LiteralPaths => false,
        };
        let is_free = |kind: &BuiltIn| matches!(self.root().find(kind.name().as_bytes()), Found::Nothing);
        self.built_ins(Access::Process).filter(is_useful).filter(is_free).map(BuiltIn::flag)
    }

    /// The built-in flags that an entry point accepts.
    pub(crate) fn built_ins(&self, access: Access) -> impl Iterator<Item = BuiltIn> + use<> {
        use BuiltIn::*;
        let has_version = self.version().is_some();
        BuiltIn::ALL.iter().copied().filter(move |kind| kind.flag().access <= access).filter(move |kind| match kind {
            Version => has_version,
            DescribeOptions | Completions => !kind.flag().choices.is_empty(),
            OptionsFile => cfg!(feature = "files"),
            Help | PrintOptions | Override | UnlockExperimental | UnsetOption | KeepDefault | LiteralPaths => true,
        })
    }
}
