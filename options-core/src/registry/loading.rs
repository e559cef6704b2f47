//! Loading the plug-ins that an option names, before their own options are known.

use std::path::{Path, PathBuf};

use super::{Registry, Sets};
use crate::engine;
use crate::error::{Error, Mistake, MistakeKind};
use crate::grammar::read::Reader;
use crate::origin::Origin;
use crate::parser::Parser;
use crate::resolved::{Resolved, View};
use crate::schema::built_in::Access;
use crate::settings::Faults;
use crate::text::quoted;
use crate::value::OptionValue;

type LoadError = Box<dyn std::error::Error>;

/// A value of the option that names plug-ins.
struct PlugIn {
    path: PathBuf,
    origin: Origin,
}

impl Parser<Sets> {
    /// As [`resolve`](Self::resolve), after calling `load` once for each value of the option with this name.
    ///
    /// The values may come from any source, and no mistake elsewhere keeps them from being found. `load` adds the
    /// plug-in's sets to the registry that it is given. Then the input is read again, so each plug-in's options are
    /// known before the next one is looked for. No file is opened twice.
    ///
    /// ```
    /// use options_core::{CompilerOptions, Registry};
    ///
    /// #[derive(Clone, CompilerOptions)]
    /// struct Host {
    ///     load: Vec<std::path::PathBuf>,
    /// }
    ///
    /// #[derive(Clone, CompilerOptions)]
    /// struct Tiling {
    ///     tile_size: u32,
    /// }
    ///
    /// let parser = Registry::new().add::<Host>()?.parser().args(["--tile-size", "8", "--load=tiling.so"]);
    /// let options = parser.resolve_with_plug_ins("load", |_path, registry| {
    ///     registry.add::<Tiling>()?;
    ///     Ok(())
    /// })?;
    /// assert_eq!(options.of::<Tiling>().unwrap().tile_size, 8);
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Also if no option has the name, if `load` fails, or if a plug-in was loaded for a word that then turns out to
    /// be something else, such as the value of another plug-in's option.
    pub fn resolve_with_plug_ins(
        self,
        option: &str,
        mut load: impl FnMut(&Path, &mut Registry) -> Result<(), LoadError>,
    ) -> Result<Resolved<Sets>, Error> {
        self.load_plug_ins(option, Access::Files, &mut load)?.resolve()
    }

    /// As [`resolve_with_plug_ins`](Self::resolve_with_plug_ins), for [`parse`](Self::parse). `--help` shows the options
    /// of the plug-ins.
    #[cfg(feature = "cli")]
    pub fn parse_with_plug_ins(
        mut self,
        option: &str,
        mut load: impl FnMut(&Path, &mut Registry) -> Result<(), LoadError>,
    ) -> Resolved<Sets> {
        self.inputs.fill_from_process(&self.options.schema);
        self.load_plug_ins(option, Access::Process, &mut load).unwrap_or_else(|error| error.exit()).parse()
    }

    fn load_plug_ins(
        mut self,
        option: &str,
        access: Access,
        load: &mut dyn FnMut(&Path, &mut Registry) -> Result<(), LoadError>,
    ) -> Result<Self, Error> {
        self.inputs.remember_files();
        let mut loaded: Vec<PlugIn> = Vec::new();
        loop {
            let mut named = self.plug_ins(option, access)?;
            let lacks = |list: &[PlugIn], plug_in: &PlugIn| list.iter().all(|other| other.path != plug_in.path);
            let Some(next) = named.iter().position(|it| lacks(&loaded, it)).map(|place| named.remove(place)) else {
                return match loaded.iter().find(|it| lacks(&named, it)) {
                    Some(stray) => Err(stray.was_not_meant(&self.options.schema.syntax().spell(option))),
                    None => Ok(self),
                };
            };
            let mut registry = self.options.registry();
            load(&next.path, &mut registry).map_err(|error| next.failed_to_load(option, error))?;
            self.options.grow_to(&registry);
            self.options.plug_in_option = self.options.schema.option_named(option.as_bytes()).map(|it| it.id());
            self.follow_new_options();
            loaded.push(next);
        }
    }

    /// The values that the option has with the sets that are known so far. The last parse reports all mistakes.
    fn plug_ins(&self, option: &str, access: Access) -> Result<Vec<PlugIn>, Error> {
        let (schema, mut fields, mut faults) = (&*self.options.schema, self.options.clone(), Faults::default());
        let option = schema.option_named(option.as_bytes()).ok_or_else(|| {
            let message = format!("there is no option {} to name plug-ins", quoted(option.as_bytes()));
            Mistake::new(MistakeKind::UnknownOption, message)
        })?;
        let mut record = self.inputs.new_record(schema);
        self.inputs.read(Reader::new(schema, access, &mut record.settings, &mut faults));
        engine::resolve(schema, &mut fields, &record.settings, &mut record.decisions, &mut faults, Access::Arguments);

        let (view, settings) = (View { schema, fields: &fields, record: &record }, &record.settings);
        let own = settings.outermost(0).map(|(_, setting)| setting);
        let own: Vec<_> =
            own.filter(|setting| setting.target.option().is_some_and(|it| it.id() == option.id())).collect();
        let plug_in = |text: &[u8]| {
            let setting = own.iter().rfind(|setting| settings.text(setting) == text);
            let origin = setting.map_or_else(|| view.origin(&option), |it| settings.origin(schema, it.location));
            Some(PlugIn { path: PathBuf::__from_bytes(text).ok().filter(|_| !text.is_empty())?, origin })
        };
        Ok(view.value(&option).item_spellings().iter().filter_map(|text| plug_in(text)).collect())
    }
}

impl PlugIn {
    fn text(&self) -> &[u8] {
        self.path.as_os_str().as_encoded_bytes()
    }

    fn mistake(&self, kind: MistakeKind, message: String) -> Mistake {
        Mistake::new(kind, message).with_text(self.text()).with_origin(self.origin.clone())
    }

    fn failed_to_load(&self, option: &str, error: LoadError) -> Error {
        let mistake = |kind, reason: &str| {
            self.mistake(kind, format!("cannot load {}: {reason}", quoted(self.text()))).with_option(option)
        };
        match error.downcast::<Error>() {
            Ok(error) => error.map(|it| mistake(it.kind(), it.message())),
            Err(error) => mistake(MistakeKind::File, &error.to_string()).into(),
        }
    }

    fn was_not_meant(&self, flag: &str) -> Error {
        let path = quoted(self.text());
        let message = format!("{path} was loaded, but is no value of `{flag}` once the plug-ins' options are known");
        let help = format!("write each `{flag}` before the options of its plug-in");
        self.mistake(MistakeKind::Conflict, message).with_help(help).into()
    }
}
