//! The builder that gathers layers.

use std::ffi::{OsStr, OsString};
use std::fmt;
#[cfg(feature = "files")]
use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::{self, Decisions, MakeDefaults};
use crate::error::Error;
use crate::grammar::read::{Reader, Requests};
use crate::resolved::{OptionSet, Record, Resolved};
use crate::schema::Schema;
use crate::schema::built_in::Access;
use crate::settings::Location;
#[cfg(feature = "files")]
use crate::source::Contents;
use crate::source::{Sources, Variable, variables_of_process};
use crate::syntax::Quoting;

/// Gathers defaults, files, variables and arguments, and resolves them together.
///
/// The layers are **default < implied < file < environment < command line**, whatever order they
/// are given in. Within a layer, later beats earlier.
///
/// ```
/// use options_core::CompilerOptions;
///
/// #[derive(Clone, CompilerOptions)]
/// #[options(env_prefix = "CC_")]
/// struct Options {
///     jobs: usize,
///     lto: bool,
///     unroll: u32,
/// }
///
/// let options = Options::parser()
///     .args(["--unroll=8"])
///     .env_from([("CC_LTO", "on"), ("CC_UNROLL", "2")])
///     .defaults(|options| options.jobs = 12)
///     .resolve()?;
/// assert_eq!((options.jobs, options.lto, options.unroll), (12, true, 8));
/// # Ok::<(), options_core::Error>(())
/// ```
#[must_use = "nothing is read until `resolve` or `parse`"]
pub struct Parser<T> {
    pub(crate) options: T,
    pub(crate) inputs: Inputs,
}

#[derive(Default)]
pub(crate) struct Inputs {
    defaults: Option<Arc<MakeDefaults>>,
    #[cfg(feature = "files")]
    files: Vec<PathBuf>,
    quoting: Option<Quoting>,
    #[cfg(feature = "files")]
    contents: Option<Contents>,
    variables: Option<Vec<Variable>>,
    reads_process_variables: bool,
    #[cfg(feature = "cli")]
    pub(crate) program_name: Option<String>,
    settings: Vec<OsString>,
    args: Option<Vec<OsString>>,
}

impl<T: OptionSet> Parser<T> {
    pub(crate) fn new(options: T) -> Self {
        Self { options, inputs: Inputs::default() }
    }

    /// Changes defaults that are known only at run time. They are checked like any other value.
    pub fn defaults(mut self, change: impl FnOnce(&mut T)) -> Self
    where
        T: Clone + Send + Sync,
    {
        let schema = self.options.__schema();
        let before = (!schema.copies().0.is_empty()).then(|| self.options.clone());
        change(&mut self.options);
        if let Some(before) = before {
            schema.copies().adopt_changes(self.options.__fields_mut(), before.__fields(), &mut *schema.defaults());
        }
        engine::settle_defaults(&schema, self.options.__fields_mut());
        self.options.__fields_mut().__update_copies();
        self.keep_defaults();
        self
    }

    /// After the options have grown, brings what was derived from them up to date.
    pub(crate) fn follow_new_options(&mut self)
    where
        T: Clone + Send + Sync,
    {
        if self.inputs.reads_process_variables {
            self.inputs.variables.get_or_insert_default().splice(..0, variables_of_process(&self.options.__schema()));
        }
        if self.inputs.defaults.is_some() {
            self.options.__fields_mut().__update_copies();
            self.keep_defaults();
        }
    }

    /// When a rule stops holding, what it set goes back to these.
    fn keep_defaults(&mut self)
    where
        T: Clone + Send + Sync,
    {
        let defaults = self.options.clone();
        self.inputs.defaults = Some(Arc::new(move || Box::new(defaults.clone()).__into_fields()));
    }

    /// The schema with the [`defaults`](Self::defaults) given so far, which is what `--help` and the exports show.
    pub fn schema(&self) -> Schema {
        let declared = self.options.__schema();
        declared.with_defaults(self.inputs.new_record(&declared).decisions.defaults(&declared))
    }

    /// Adds a TOML file, which must exist. Those of `--options-file` come after it.
    #[cfg(feature = "files")]
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.files.push(path.into());
        self
    }

    /// Reads response files and `flags_env` in this quoting, in place of the declared one or the platform's.
    pub fn quoting(mut self, quoting: Quoting) -> Self {
        self.inputs.quoting = Some(quoting);
        self
    }

    /// Adds the process's environment, as it is now.
    pub fn env(mut self) -> Self {
        self.inputs.reads_process_variables = true;
        let variables = variables_of_process(&self.options.__schema());
        self.env_from(variables)
    }

    /// Adds these variables. An empty one is unset.
    pub fn env_from(mut self, variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>) -> Self {
        let owned = variables.into_iter().map(|(name, value)| (name.as_ref().to_owned(), value.as_ref().to_owned()));
        self.inputs.variables.get_or_insert_default().extend(owned);
        self
    }

    /// Adds arguments, without a program name. They may name response files and use `--options-file`.
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.inputs.args.get_or_insert_default().extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    /// Adds `name=value`, `name` or `no-name` settings that another parser collected, as from `-C`.
    ///
    /// They belong to the command line, before the arguments.
    pub fn settings(mut self, settings: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.inputs.settings.extend(settings.into_iter().map(|setting| setting.as_ref().to_owned()));
        self
    }

    /// Reads everything, applies the rules and makes the checks. It prints nothing and never exits.
    ///
    /// # Errors
    ///
    /// With every mistake in any layer.
    pub fn resolve(self) -> Result<Resolved<T>, Error> {
        let Self { mut options, inputs } = self;
        let schema = options.__schema();
        let mut record = inputs.new_record(&schema);
        record.add_layer(&schema, options.__fields_mut(), Access::Files, |reader| drop(inputs.read(reader)))?;
        Ok(Resolved::new(options, record))
    }
}

impl<T> fmt::Debug for Parser<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("args", &self.inputs.args).finish_non_exhaustive()
    }
}

impl Inputs {
    pub(crate) fn new_record(&self, schema: &Schema) -> Record {
        Record::new(Decisions::new(schema).with_defaults(self.defaults.clone()))
    }

    /// Takes the process's variables unless it was given some, and likewise for arguments.
    pub(crate) fn fill_from_process(&mut self, schema: &Schema) {
        self.fill_variables_from_process(schema);
        self.args.get_or_insert_with(|| std::env::args_os().skip(1).collect());
    }

    pub(crate) fn fill_variables_from_process(&mut self, schema: &Schema) {
        self.reads_process_variables |= self.variables.is_none();
        self.variables.get_or_insert_with(|| variables_of_process(schema));
    }

    /// For inputs that will be read several times. A pipe gives its contents only once.
    pub(crate) fn remember_files(&mut self) {
        #[cfg(feature = "files")]
        self.contents.get_or_insert_default();
    }

    pub(crate) fn read(&self, reader: Reader<'_>) -> Requests {
        self.read_with(reader, &|_| {})
    }

    /// `more` reads the end of the command line, which another parser has taken apart.
    pub(crate) fn read_with(&self, reader: Reader<'_>, more: &dyn Fn(&mut Reader<'_>)) -> Requests {
        let mut sources = Sources::new(reader, self.quoting);
        #[cfg(feature = "files")]
        sources.remember_files_in(self.contents.clone());
        sources.reader.settings().reserve(self.settings.len() + self.args.as_ref().map_or(0, Vec::len));
        self.variables.iter().for_each(|variables| sources.variables(variables));
        for (setting, number) in self.settings.iter().zip(1..) {
            sources.reader.at(Location::Item(number)).item(setting.as_encoded_bytes());
        }
        for (arg, number) in self.args.iter().flatten().zip(1..) {
            sources.word(arg.as_encoded_bytes(), Location::Argument(number));
        }
        sources.reader.end_words();
        more(&mut sources.reader);
        #[cfg(feature = "files")]
        sources.toml_files(&self.files);
        sources.reader.into_requests()
    }
}
