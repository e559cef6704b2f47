//! Turns ArkCompiler's YAML option files into a Rust module.
//!
//! The module has `pub struct Options`, which derives `CompilerOptions`, and `pub enum Event` if the
//! files have events. To keep the YAML as the source, generate it from `build.rs`:
//!
//! ```no_run
//! use options_tool::import::{Diagnostic, Importer};
//!
//! fn main() -> Result<(), Diagnostic> {
//!     Importer::new("runtime.yaml").plugin("ets.yaml").generate("runtime.rs")
//! }
//! ```
//!
//! The crate then includes it: `mod runtime { include!(concat!(env!("OUT_DIR"), "/runtime.rs")); }`.

// The stages, in order. Each uses only those above it.

mod place;

mod limits;
mod source;

mod yaml;

mod document;
mod merge;

mod identifier;
mod model;

mod lower;

mod emit;

use std::path::Path;
use std::{env, fs, iter};

use self::document::Document;
use self::lower::Settings;
use self::place::Notes;
pub use self::source::Source;
pub use crate::Diagnostic;
use crate::diagnostic::escaped_path;

/// The files of one module, and how to import them.
///
/// ```
/// use options_tool::import::{Importer, Source};
///
/// let yaml = "
/// options:
/// - name: heap-size
///   type: uint64_t
///   default_target_specific: { arm32: 4096, default: 8192 }
///   description: The most memory to use
///   owner: gc
/// ";
/// let module = Importer::new(Source::text("vm.yaml", yaml)).target("arm32").import()?;
/// assert!(module.code().contains("    #[option(default = 4096)]\n    pub heap_size: u64,"));
/// assert_eq!(module.notes()[0].to_string(), "vm.yaml:7: the unknown key `owner` is ignored");
/// # Ok::<(), options_tool::import::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is read before `import` or `generate`"]
pub struct Importer {
    module: Source,
    plugins: Vec<Source>,
    settings: Settings,
}

impl Importer {
    /// Starts from the module's own file: a path, or a [`Source`].
    pub fn new(module: impl Into<Source>) -> Self {
        Self { module: module.into(), plugins: Vec::new(), settings: Settings::default() }
    }

    /// Adds a plug-in file, which is merged into the module after those added before it.
    pub fn plugin(mut self, plugin: impl Into<Source>) -> Self {
        self.plugins.push(plugin.into());
        self
    }

    /// Takes defaults from this entry of `default_target_specific`, where an option has it.
    pub fn target(mut self, name: impl Into<String>) -> Self {
        self.settings.target = Some(name.into());
        self
    }

    /// Marks an option that forwards flags, as in `--assembler-flag --verbose`: it takes the next word as
    /// its value whatever that looks like. The YAML has no key to say so.
    pub fn hyphen_values(mut self, option: impl Into<String>) -> Self {
        self.settings.hyphen_values.insert(option.into());
        self
    }

    /// Lets `--override` change an option for some functions. A sub-option is named `parent.child`.
    ///
    /// The mark also holds for the option's sub-options, and for its twin in each language.
    ///
    /// ```
    /// use options_tool::import::{Importer, Source};
    ///
    /// let yaml = "options: [{ name: inline, type: bool }, { name: dump, type: bool, tags: [debug] }]";
    /// let module = Importer::new(Source::text("jit.yaml", yaml)).per_function("inline").untracked_tag("debug").import()?;
    /// assert!(module.code().contains("#[option(per_function)]\n    pub inline: bool,"));
    /// assert!(module.code().contains("#[option(untracked, tags(debug))]\n    pub dump: bool,"));
    /// # Ok::<(), options_tool::import::Diagnostic>(())
    /// ```
    pub fn per_function(mut self, option: impl Into<String>) -> Self {
        self.settings.per_function.names.insert(option.into());
        self
    }

    /// As [`per_function`](Self::per_function), for every option that has this tag.
    pub fn per_function_tag(mut self, tag: impl Into<String>) -> Self {
        self.settings.per_function.tags.insert(tag.into());
        self
    }

    /// Leaves an option out of the fingerprint. It is named as for [`per_function`](Self::per_function).
    pub fn untracked(mut self, option: impl Into<String>) -> Self {
        self.settings.untracked.names.insert(option.into());
        self
    }

    /// As [`untracked`](Self::untracked), for every option that has this tag.
    pub fn untracked_tag(mut self, tag: impl Into<String>) -> Self {
        self.settings.untracked.tags.insert(tag.into());
        self
    }

    /// Reads the files and returns the module. It writes and prints nothing.
    ///
    /// # Errors
    ///
    /// The first fault found: a file that cannot be read, broken YAML, an option that cannot be
    /// declared, a name or tag to mark that no option has, or input past a limit.
    ///
    /// ```
    /// use options_tool::import::{Importer, Source};
    ///
    /// let yaml = "options:\n- name: jobs\n  type: uint32_t\n  default: -1\n";
    /// let error = Importer::new(Source::text("vm.yaml", yaml)).import().unwrap_err();
    /// assert_eq!(error.line(), Some(4));
    /// assert_eq!(error.message(), "`-1` does not fit `uint32_t`, which holds 0 to 4294967295");
    /// ```
    pub fn import(&self) -> Result<Module, Diagnostic> {
        let mut notes = Notes::default();
        let mut read = |source: &Source| Document::read(&yaml::load(source.name(), &source.read()?)?, &mut notes);
        let mut document = read(&self.module)?;
        let plugins = self.plugins.iter().map(read).collect::<Result<_, _>>()?;
        merge::plugins(&mut document, plugins, &mut notes)?;
        let code = emit::module(&lower::module(&document, &self.settings, &mut notes)?);
        Ok(Module { code, notes: notes.in_order_of(self.sources().map(Source::name)) })
    }

    /// For a build script: writes the module to `file_name` in `OUT_DIR`, shows the notes as Cargo's
    /// warnings, and has Cargo run the script again when a file changes.
    ///
    /// # Errors
    ///
    /// Those of [`import`](Self::import), and a module that cannot be written.
    pub fn generate(&self, file_name: impl AsRef<Path>) -> Result<(), Diagnostic> {
        let Some(folder) = env::var_os("OUT_DIR") else {
            return Err(Diagnostic::of_file(
                file_name.as_ref(),
                "`OUT_DIR` is not set; outside a build script, use `import`",
            ));
        };
        for path in self.sources().filter_map(Source::path) {
            println!("cargo::rerun-if-changed={}", escaped_path(path));
        }
        let module = self.import()?;
        for note in &module.notes {
            println!("cargo::warning={note}");
        }
        let path = Path::new(&folder).join(file_name);
        fs::write(&path, module.code)
            .map_err(|error| Diagnostic::of_file(&path, format!("cannot write the file: {error}")))
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        iter::once(&self.module).chain(&self.plugins)
    }
}

/// An imported module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module {
    code: String,
    notes: Vec<Diagnostic>,
}

impl Module {
    /// Rust source, for a file of its own or for `include!`. The same input gives the same text.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// What was left out or changed, by file and line.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }
}
