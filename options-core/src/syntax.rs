//! The ways of writing options. Each is a table of conventions over the one parser.

/// How a program's options are written: `gnu`, `ark`, `graal`, `llvm`, `gcc` or `ld`. Each takes `--name=value`.
///
/// ```
/// use options_core::CompilerOptions;
///
/// #[derive(CompilerOptions)]
/// #[options(syntax = "graal", rename_all = "PascalCase")]
/// struct Options {
///     inline: bool,
/// }
///
/// let syntax = Options::schema().syntax();
/// assert_eq!(syntax.spell("MaxDepth"), "-G:MaxDepth");
/// assert_eq!(syntax.spell_switch("Inline", false), "-G:-Inline");
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Syntax {
    name: &'static str,
    /// What help puts before a name.
    lead: &'static str,
    /// What else may come before a name, besides `--`. The first that a word starts with counts.
    pub(crate) prefixes: &'static [(&'static str, Sign)],
    pub(crate) single_dash_names: SingleDash,
    /// `-vq` is `-v -q`.
    pub(crate) has_clusters: bool,
    /// The conventions of gcc and GNU ld: names and choices match exactly, `=` after a short flag is part of the value,
    /// any word can be a value or a response file, and only the last mention of a feature counts.
    pub(crate) is_literal: bool,
    pub(crate) switches_take_next_word: bool,
    pub(crate) refuses_leading_zero: bool,
}

/// What a prefix says of the boolean that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    None,
    On,
    Off,
}

/// Which long names can have one dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SingleDash {
    None,
    /// A short flag then joins only a number or a choice.
    All,
    /// Those that do not start with `o`, which is left to `-oFILE`.
    AllButO,
}

#[doc(hidden)]
impl Syntax {
    pub const GNU: Self = Self {
        name: "gnu",
        lead: "--",
        prefixes: &[],
        single_dash_names: SingleDash::None,
        has_clusters: true,
        is_literal: false,
        switches_take_next_word: false,
        refuses_leading_zero: false,
    };
    pub const ARK: Self = Self { name: "ark", switches_take_next_word: true, ..Self::GNU };
    pub const GRAAL: Self = Self {
        name: "graal",
        lead: "-G:",
        prefixes: &[
            ("-G:+", Sign::On),
            ("-G:-", Sign::Off),
            ("-G:", Sign::None),
            ("-XX:+", Sign::On),
            ("-XX:-", Sign::Off),
            ("-XX:", Sign::None),
            ("-Dgraal.", Sign::None),
            ("-Djdk.graal.", Sign::None),
        ],
        ..Self::GNU
    };
    pub const LLVM: Self = Self {
        name: "llvm",
        lead: "-",
        single_dash_names: SingleDash::All,
        has_clusters: false,
        refuses_leading_zero: true,
        ..Self::GNU
    };
    pub const GCC: Self = Self { name: "gcc", has_clusters: false, is_literal: true, ..Self::GNU };
    pub const LD: Self = Self { name: "ld", single_dash_names: SingleDash::AllButO, ..Self::GCC };
}

impl Syntax {
    /// The value of the `syntax` attribute.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What comes before an option's name: `--`, `-` or `-G:`.
    pub const fn lead(&self) -> &'static str {
        self.lead
    }
}

/// How the arguments in a response file, or in the variable of `flags_env`, are separated and quoted.
///
/// In a file, a `#` where an option could start also begins a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quoting {
    /// As in a shell, with nothing expanded: white space separates; `'` and `"` quote; `\` escapes, except inside `'`.
    Gnu,
    /// White space separates; `"` quotes; `\` is plain except before `"`.
    Windows,
    /// Each line is one argument, verbatim. A blank one counts only as the value of the option before it.
    Lines,
}

impl Quoting {
    /// The convention of the platform that the program runs on.
    pub const HOST: Self = if cfg!(windows) { Self::Windows } else { Self::Gnu };
}
