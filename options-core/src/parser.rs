//! The builder that gathers layers.

use std::ffi::{OsStr, OsString};
use std::fmt;
#[cfg(feature = "files")]
use std::path::PathBuf;
use std::sync::Arc;

use crate::error::Error;
use crate::origin::Layer;
use crate::resolve::{Engine, MakeDefaults, Mark, Source, SourceKind};
use crate::resolved::{OptionSet, Resolved};
use crate::schema::Schema;
use crate::schema::built_in::Access;
use crate::source::Reader;
use crate::source::environment::{self, Variables};
#[cfg(feature = "files")]
use crate::syntax::Quoting;
use crate::table::fields::Fields;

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
    #[cfg(feature = "files")]
    quoting: Option<Quoting>,
    pub(crate) variables: Option<Variables>,
    #[cfg(feature = "cli")]
    pub(crate) program_name: Option<String>,
    settings: Vec<OsString>,
    pub(crate) args: Option<Vec<OsString>>,
}

impl<T: OptionSet + Fields> Parser<T> {
    pub(crate) fn new(options: T) -> Self {
        Self { options, inputs: Inputs::default() }
    }

    /// Changes defaults that are known only at run time. They are checked like any other value.
    pub fn defaults(mut self, change: impl FnOnce(&mut T)) -> Self
    where
        T: Clone + Send + Sync,
    {
        change(&mut self.options);
        // When a rule stops holding, what it set goes back to these.
        let defaults = self.options.clone();
        self.inputs.defaults = Some(Arc::new(move || Box::new(defaults.clone())));
        self
    }

    /// Adds a TOML file, which must exist. Those of `--options-file` come after it.
    #[cfg(feature = "files")]
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.files.push(path.into());
        self
    }

    /// Reads response files in this quoting, in place of the one that `response_files` declares.
    #[cfg(feature = "files")]
    pub fn quoting(mut self, quoting: Quoting) -> Self {
        self.inputs.quoting = Some(quoting);
        self
    }

    /// Adds the process's environment, as it is now.
    pub fn env(self) -> Self {
        let variables = environment::of_process(&self.options.__schema());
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
        let state = inputs.read(&schema, &mut options, Access::Files).engine.finish()?;
        Ok(Resolved::new(options, state))
    }
}

impl<T> fmt::Debug for Parser<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("args", &self.inputs.args).finish_non_exhaustive()
    }
}

impl Inputs {
    pub(crate) fn read<'a>(&self, schema: &'a Schema, fields: &'a mut dyn Fields, access: Access) -> Reader<'a> {
        let mut reader = Reader::new(Engine::new(schema, fields), access);
        if self.defaults.is_some() {
            reader.engine.state.rare_mut().defaults.clone_from(&self.defaults);
        }
        self.read_layers(&mut reader);
        reader
    }

    #[cfg(not(feature = "files"))]
    fn read_layers(&self, reader: &mut Reader<'_>) {
        self.read_above_files(reader);
    }

    /// Any argument may name a file, which must be applied first, so what the arguments say has to wait.
    #[cfg(feature = "files")]
    fn read_layers(&self, reader: &mut Reader<'_>) {
        if let Some(quoting) = self.quoting {
            reader.quote_response_files(quoting);
        }
        reader.engine.deferred = Some(Default::default());
        self.read_above_files(reader);
        let deferred = reader.engine.deferred.take().unwrap_or_default();

        let named = reader.requests().map(|requests| std::mem::take(&mut requests.files)).unwrap_or_default();
        let files =
            self.files.iter().map(|path| (path, Mark::CODE)).chain(named.iter().map(|(path, mark)| (path, *mark)));
        for (path, named_at) in files {
            reader.toml_file(path, named_at);
        }
        for (site, input, mark) in deferred.iter() {
            reader.engine.apply(site, input, mark);
        }
    }

    fn read_above_files(&self, reader: &mut Reader<'_>) {
        if let Some(variables) = self.variables.as_ref().filter(|variables| !variables.is_empty()) {
            reader.environment(variables);
        }
        if !self.settings.is_empty() {
            let source =
                Source { layer: Layer::CommandLine, kind: SourceKind::Settings, holds_arguments: false, argument: 0 };
            let source = reader.engine.state.add_source(source);
            for (setting, number) in self.settings.iter().zip(1..) {
                let mark = reader.engine.state.add_spot(source, number, 0..0);
                reader.setting(setting.as_encoded_bytes(), mark);
            }
        }
        reader.words(self.args.iter().flatten(), Mark::argument);
    }
}
