//! Process-wide options, for a program that wants them.

use once_cell::sync::OnceCell;

use super::Resolved;

/// Options that are installed once and then read from anywhere. The library itself keeps no options in a global.
///
/// ```
/// use options_core::{CompilerOptions, Global};
///
/// #[derive(Debug, CompilerOptions)]
/// struct Options {
///     jobs: u32,
/// }
///
/// static OPTIONS: Global<Options> = Global::new();
///
/// assert!(OPTIONS.install(Options::from_args(["--jobs=4"])?).is_ok());
/// assert!(OPTIONS.install(Options::from_args(["--jobs=8"])?).is_err());
/// assert_eq!(OPTIONS.get().unwrap().jobs, 4);
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Global<T>(OnceCell<Resolved<T>>);

impl<T> Global<T> {
    /// A place with no options yet.
    pub const fn new() -> Self {
        Self(OnceCell::new())
    }

    /// Installs the options and returns them.
    ///
    /// # Errors
    ///
    /// If others were installed before, these are given back.
    #[expect(clippy::result_large_err, reason = "it is called once")]
    pub fn install(&self, options: Resolved<T>) -> Result<&Resolved<T>, Resolved<T>> {
        self.0.try_insert(options).map_err(|(_, refused)| refused)
    }

    /// The options, once they are installed.
    #[inline]
    pub fn get(&self) -> Option<&Resolved<T>> {
        self.0.get()
    }
}

impl<T> Default for Global<T> {
    fn default() -> Self {
        Self::new()
    }
}
