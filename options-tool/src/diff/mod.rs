//! Compares two versions of a program's options, as `--describe-options=json` prints them.
//!
//! ```no_run
//! let changes = options_tool::diff::compare("released.json", "current.json")?;
//! for change in changes.iter().filter(|change| change.is_breaking()) {
//!     println!("{change}");
//! }
//! # Ok::<(), options_tool::Diagnostic>(())
//! ```

// Each uses only those above it.

mod description;
mod value_type;

mod comparison;

mod names;
mod rules;
mod values;

use std::fmt;
use std::path::Path;

use options_core::__private::Escaped;

use self::comparison::Comparison;
use self::description::Description;
use crate::Diagnostic;

/// One difference between two versions. `Display` writes it on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    is_breaking: bool,
    text: String,
}

impl Change {
    /// Whether arguments, variables or a file that worked with the old version could now fail, or mean something else.
    pub fn is_breaking(&self) -> bool {
        self.is_breaking
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(self.text.as_bytes()).fmt(f)
    }
}

/// Reads two files, and lists what changed from the first to the second. The breaking changes come first.
///
/// # Errors
///
/// If a file cannot be read, or is no output of `--describe-options=json`.
pub fn compare(old: impl AsRef<Path>, new: impl AsRef<Path>) -> Result<Vec<Change>, Diagnostic> {
    let (old, new) = (Description::read(old.as_ref())?, Description::read(new.as_ref())?);
    let mut comparison = Comparison::new(&old, &new);
    comparison.syntax();
    for option in old.all() {
        match comparison.successor(&option.name) {
            Some(successor) => {
                comparison.names(option, successor);
                comparison.values(option, successor);
                comparison.rules(option, successor);
            }
            None => comparison.removed(option),
        }
    }
    for option in new.all() {
        if !comparison.existed(&option.name) {
            comparison.added(option);
        }
    }
    comparison.ignored();
    comparison.shorthands();
    comparison.presets();
    Ok(comparison.into_changes())
}
