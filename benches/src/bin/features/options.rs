//! Sources, changes and exports. The larger registry also has ten times the settings.

use std::hint::black_box;
use std::io::{Write, sink};

use options_core::render::{self, Help, Shell, Values};
use options_core::{CompilerOptions, Quoting, Registry, Resolved};

use crate::declared::SEED;
use crate::probe::Probe;
use crate::registry::{self, Declaration, Kind, Random};
use crate::scratch_file;

pub fn cases<Gnu, Preset, Ark, Graal, Llvm>(probe: &Probe, count: usize)
where
    Gnu: CompilerOptions + Clone + Send + Sync,
    Preset: CompilerOptions + Clone,
    Ark: CompilerOptions,
    Graal: CompilerOptions,
    Llvm: CompilerOptions,
{
    let declarations = registry::declarations(count, SEED);
    let settings = registry::settings(&declarations, count * 2 / 15, SEED);
    let spelled = |spell: fn(&Declaration, Option<&String>) -> String| -> Vec<String> {
        settings.iter().map(|(option, value)| spell(option, value.as_ref())).collect()
    };
    let args = registry::arguments(&settings, true);
    let parsed = || Gnu::from_args(&args).unwrap();
    let named = |feature: &str| format!("{feature}/{count} options");

    probe.case(&named("`from_args`, gnu"), || parse::<Gnu>(args.clone()));
    probe.case(&named("`from_args`, ark"), || parse::<Ark>(registry::arguments(&settings, false)));
    probe.case(&named("`from_args`, llvm"), || parse::<Llvm>(args.iter().map(|word| word[1..].to_owned()).collect()));
    probe.case(&named("`from_args`, graal"), || {
        parse::<Graal>(spelled(|option, value| {
            value.map_or(format!("-G:+{}", option.name), |value| format!("-G:{}={value}", option.name))
        }))
    });
    probe.case(&named("`from_args`, `--no-` for booleans"), || {
        parse::<Gnu>(spelled(|option, value| {
            value.map_or(format!("--no-{}", option.name), |value| format!("--{}={value}", option.name))
        }))
    });
    probe.case(&named("`from_args`, a preset sets a fifth"), || {
        parse::<Preset>([&args[..], &["-O3".to_owned()]].concat())
    });
    probe.case(&named("`parser().args`"), || || Gnu::parser().args(&args).resolve().unwrap());
    probe.case(&named("variables"), || {
        let values = spelled(|_, value| value.cloned().unwrap_or("1".to_owned()));
        let variables: Vec<_> =
            spelled(|option, _| format!("CC_{}", option.field.to_uppercase())).into_iter().zip(values).collect();
        move || Gnu::parser().env_from(variables.iter().map(|(name, value)| (name, value))).resolve().unwrap()
    });
    probe.case(&named("TOML file"), || {
        let path = scratch_file("options.toml", &parsed().to_toml().unwrap());
        move || Gnu::parser().file(&path).resolve().unwrap()
    });
    probe.case(&named("response file"), || {
        let word =
            format!("@{}", scratch_file("options.rsp", &parsed().to_response_file(Quoting::HOST).unwrap()).display());
        move || Gnu::parser().args([&word]).resolve().unwrap()
    });
    probe.case(&named("`Registry::from_args`"), || {
        let (mut registry, args) = (Registry::new(), &args);
        registry.add::<Gnu>().unwrap();
        move || registry.from_args(args).unwrap()
    });
    probe.case(&named("`Registry::add`"), || || Registry::new().add::<Gnu>().is_ok());

    probe.case(&named("`set`, then `unset`"), || {
        let is_free =
            |option: &&Declaration| option.kind == Kind::Integer && parsed().was_set(&option.name) == Some(false);
        let (mut options, name) = (parsed(), &declarations.iter().find(is_free).unwrap().name);
        move || options.set(black_box(name), "7").and_then(|()| options.unset(name)).unwrap()
    });

    let with_overrides = || {
        let mut random = Random(SEED);
        let mut filter = |index: usize| match (index % 3, random.word(), random.word()) {
            (0, class, method) => format!("{class}.{method}*"),
            (1, _, method) => format!("*{method}_impl"),
            (_, class, _) => format!("app.{class}.*"),
        };
        let overrides = (1..count / 15).map(|index| format!("--override={} => {}", filter(index), &args[index][2..]));
        Gnu::from_args(args.iter().cloned().chain(overrides).chain([format!("--override=hot => {}", &args[0][2..])]))
            .unwrap()
    };
    let mut on_options = Cases { probe, count, prepare: &parsed };
    on_options.case("`with` two arguments", |options| options.with(black_box(&args[..2])).unwrap());
    on_options.case("`fingerprint`", Resolved::fingerprint);
    on_options.case("`values_fingerprint`", Resolved::values_fingerprint);
    on_options.case("`to_toml`", |options| options.to_toml().unwrap());
    on_options.case("`to_response_file`", |options| options.to_response_file(Quoting::HOST).unwrap());
    on_options.case("`reduce` to two culprits", |options| {
        let culprits = settings.iter().filter(|(_, value)| value.is_none()).step_by(count / 20).take(2);
        let culprits: Vec<&str> = culprits.map(|(option, _)| option.name.as_str()).collect();
        options.reduce(|candidate| culprits.iter().all(|name| candidate.was_set(name) == Some(true))).unwrap()
    });
    on_options.case("`to_args`", |options| options.to_args().unwrap());
    on_options.case("`diff`", |options| options.diff(options).len());
    on_options.case("`was_set`", |options| options.was_set(black_box(&declarations[count / 2].name)));
    on_options.case("values as a table", |options| Values::new(options).all(true).to_string());
    on_options.case("values as JSON", |options| render::values_json(options, sink()).unwrap());
    on_options.prepare = &with_overrides;
    on_options.case("`for_function`, no override matches", |options| {
        options.for_function(black_box("java.util.HashMap.putIfAbsent")).unwrap().warnings().len()
    });
    on_options.case("`for_function`, one matches", |options| {
        options.for_function(black_box("app.Main.hot")).unwrap().warnings().len()
    });

    let schema = Gnu::schema();
    let misspelt = format!("--{}", declarations[count / 2].name.replacen("compiler-", "", 1).replacen('-', "", 1));
    probe.case(&named("suggestions"), || || Gnu::from_args([&misspelt]).err().unwrap().to_string());
    probe.case(&named("help"), || || Help::new(schema, "cc").to_string());
    let export = |feature: &str, write: fn(&options_core::Schema, &mut dyn Write) -> std::io::Result<()>| {
        probe.case(&named(feature), || move || write(schema, black_box(&mut sink())).unwrap());
    };
    export("descriptors as JSON", |schema, out| render::descriptors_json(schema, out));
    export("JSON Schema", |schema, out| render::json_schema(schema, out));
    export("Markdown", |schema, out| render::markdown(schema, "cc", out));
    export("man page", |schema, out| render::man(schema, "cc", "2027-01-01", out));
    export("completions", |schema, out| render::completions(schema, "cc", Shell::Zsh, out));
}

pub fn parse<T: CompilerOptions>(args: Vec<String>) -> impl FnMut() -> Resolved<T> {
    move || T::from_args(black_box(&args)).unwrap()
}

struct Cases<'a, T> {
    probe: &'a Probe,
    count: usize,
    prepare: &'a dyn Fn() -> Resolved<T>,
}

impl<T> Cases<'_, T> {
    fn case<R>(&self, feature: &str, work: impl Fn(&Resolved<T>) -> R) {
        self.probe.case(&format!("{feature}/{} options", self.count), || {
            let options = (self.prepare)();
            move || work(black_box(&options))
        });
    }
}
