//! The driver's flags, which have LLVM's names.

use std::path::PathBuf;

use options_derive::{CompilerOptions, OptionValue};

use crate::value::MethodFilter;

/// Debugging the passes.
#[derive(Clone, Debug, PartialEq, Eq, CompilerOptions)]
#[non_exhaustive]
pub struct DriverOptions {
    /// Print the IR before each run of these passes.
    #[option(delimiter = ',', value_name = "PASS", untracked)]
    pub print_before: Vec<String>,

    /// Print the IR after each run of these passes.
    #[option(delimiter = ',', value_name = "PASS", untracked)]
    pub print_after: Vec<String>,

    /// Print the IR before every pass.
    #[option(untracked)]
    pub print_before_all: bool,

    /// Print the IR after every pass.
    #[option(untracked)]
    pub print_after_all: bool,

    /// Print the IR after each pass that changes it.
    #[option(bare = PrintChanged::Full, value_name = "STYLE", untracked)]
    pub print_changed: Option<PrintChanged>,

    /// Print the IR of these functions only.
    #[option(value_name = "FILTER", untracked)]
    pub filter_print_funcs: MethodFilter,

    /// Print the pipeline, with its aliases and parameters written out.
    #[option(untracked)]
    pub print_pipeline_passes: bool,

    /// Verify the IR at the start and after every pass.
    #[option(untracked)]
    pub verify_each: bool,

    /// Report the time that each pass took.
    #[option(untracked)]
    pub time_passes: bool,

    /// Save when each pass ran, in Chrome's trace format.
    // LLVM's flag stands alone, so the word after it is likely to be a source file.
    #[option(bare = "time-trace.json", value_name = "PATH", untracked, output)]
    pub time_trace: Option<PathBuf>,

    /// Skip these passes.
    #[option(delimiter = ',', value_name = "PASS")]
    pub disable_pass: Vec<String>,

    /// Number each run of an optional pass, and skip those after this one; -1 skips none.
    #[option(range = -1.., value_name = "N")]
    pub opt_bisect_limit: Option<i64>,
}

/// How `--print-changed` shows a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, OptionValue)]
#[non_exhaustive]
pub enum PrintChanged {
    /// The IR at the start, each unit that changed, and a line for each pass that changed nothing.
    Full,
    /// Only each unit that changed.
    Quiet,
    /// As `full`, with a diff for each change.
    Diff,
    /// Only a diff for each change.
    DiffQuiet,
}

impl PrintChanged {
    pub(super) fn is_quiet(self) -> bool {
        matches!(self, Self::Quiet | Self::DiffQuiet)
    }

    pub(super) fn is_diff(self) -> bool {
        matches!(self, Self::Diff | Self::DiffQuiet)
    }
}
