//! A host and its plug-ins: loading them, sharing options with them, and running them.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, RwLock};
use std::{fs, io, thread};

use options_core::passes::{Compiler, Driver, DriverOptions, Language, PassProvider, PassRegistry, Passes, Pipeline};
use options_core::stats::{EventLog, EventOptions, Events, Report, Statistics, StatisticsOptions};
use options_core::{CompilerOptions, MistakeKind, Parser, Registry, Resolved, Sets};

use crate::support::{Folder, kinds};

/// The target.
#[derive(Clone, Debug, PartialEq, CompilerOptions)]
struct Target {
    #[option(short = 'O', per_function)]
    opt_level: u8,
    #[option(per_function)]
    simd: bool,
    small: bool,
    attribute: Vec<String>,
}

/// A host.
#[derive(Clone, CompilerOptions)]
#[options(env_prefix = "HOST_", flags_env = "HOSTFLAGS", response_files, preset(target.opt_level = 3 => jobs = 8))]
struct Host {
    load: Vec<PathBuf>,
    jobs: u32,
    #[option(flatten)]
    target: Target,
    #[option(positional, trailing)]
    program: Vec<String>,
}

/// Tiling.
#[derive(Clone, CompilerOptions)]
#[options(env_prefix = "TILING_", preset(target.opt_level = 3 => tile = true), validate = fits)]
struct Tiling {
    #[option(implies(target.simd = true), conflicts_with(target.small), per_function)]
    tile: bool,
    #[option(flatten)]
    target: Target,
    tile_size: u32,
    #[option(hyphen_values)]
    tile_arg: Option<String>,
}

fn fits(tiling: &Tiling) -> Result<(), &'static str> {
    if tiling.target.small && tiling.tile_size > 64 { Err("the tiles are too large") } else { Ok(()) }
}

/// Vectors.
#[derive(Clone, CompilerOptions)]
#[options(preset(target.simd = true => width = 4), shorthand("-wide" => target.simd = true, width = 16))]
struct Vector {
    #[option(flatten)]
    target: Target,
    #[option(per_function)]
    width: u8,
    #[option(requires(target.simd))]
    gather: bool,
}

fn load(path: &Path, registry: &mut Registry) -> Result<(), Box<dyn Error>> {
    match path.to_str() {
        Some("tiling.so") => registry.add::<Tiling>()?,
        Some("vector.so") => registry.add::<Vector>()?,
        Some("again.so") => registry.add::<Host>()?,
        _ => return Err("no such file".into()),
    };
    Ok(())
}

fn host() -> Parser<Sets> {
    Registry::new().add::<Host>().unwrap().parser()
}

fn loading(line: &str) -> Result<Resolved<Sets>, options_core::Error> {
    host().args(line.split_whitespace()).resolve_with_plug_ins("load", load)
}

fn with_both(line: &str) -> Result<Resolved<Sets>, options_core::Error> {
    loading(&format!("--load=tiling.so --load=vector.so {line}"))
}

/// The struct that all three share. It checks that their copies agree.
#[track_caller]
fn target(sets: &Sets) -> &Target {
    let target = sets.of::<Target>().unwrap();
    assert_eq!(&sets.of::<Host>().unwrap().target, target);
    assert_eq!(&sets.of::<Tiling>().unwrap().target, target);
    assert_eq!(&sets.of::<Vector>().unwrap().target, target);
    target
}

#[test]
fn plug_ins_are_named_in_any_source_and_before_or_after_their_options() {
    let folder = Folder::new();
    let toml = folder.write("host.toml", "tile-size = 8\nload = ['tiling.so']");
    let response = folder.write("host.rsp", "--tile-size=8 --load tiling.so");
    let parsers = [
        host().args(["--tile", "--load=tiling.so", "--tile-size", "8", "--load=tiling.so"]),
        host().args([format!("@{}", response.display())]),
        host().args([format!("--options-file={}", toml.display())]),
        host().file(&toml),
        host().env_from([("HOST_LOAD", "tiling.so"), ("TILING_TILE_SIZE", "8")]),
        host().env_from([("HOSTFLAGS", "--load=tiling.so")]).settings(["tile-size=8"]),
        host().defaults(|sets| sets.of_mut::<Host>().unwrap().load.push("tiling.so".into())).args(["--tile-size=8"]),
    ];
    for parser in parsers {
        let options = parser.resolve_with_plug_ins("load", load).unwrap();
        assert_eq!((options.of::<Tiling>().unwrap().tile_size, options.warnings()), (8, &[][..]));
    }
}

#[test]
fn other_mistakes_do_not_stop_the_loading_and_are_reported_after_it() {
    let error = loading("--jobs=many --tile-sise=8 --load=tiling.so").unwrap_err();
    assert_eq!(kinds(&error), [MistakeKind::InvalidValue, MistakeKind::UnknownOption]);
    assert_eq!(error.mistakes()[1].suggestions(), ["tile-size"]);
}

#[test]
fn a_plug_in_s_options_decide_how_the_words_after_them_are_read() {
    let options = loading("--load=tiling.so --tile-arg --load=missing.so").unwrap();
    assert_eq!(options.of::<Tiling>().unwrap().tile_arg.as_deref(), Some("--load=missing.so"));

    // Until `--tile-size` is known, `8` looks like the program, which takes all that follows.
    let options = loading("--load=tiling.so --tile-size 8 --load=vector.so a.out --load=missing.so").unwrap();
    assert!(options.of::<Vector>().is_some());
    assert_eq!(options.of::<Host>().unwrap().program, ["a.out", "--load=missing.so"]);
}

#[test]
fn what_goes_wrong_in_loading_is_reported_where_the_plug_in_was_named() {
    let first = |line| {
        let mistake = loading(line).unwrap_err().mistakes()[0].clone();
        format!("{}: {}", mistake.origin(), mistake.message())
    };
    assert_eq!(first("--load=missing.so --load=tiling.so"), "argument 1: cannot load `missing.so`: no such file");
    assert!(first("-O1 --load=again.so").starts_with("argument 2: cannot load `again.so`: the name `load` is used by"));
    assert_eq!(
        first("--tile-arg --load=vector.so --load=tiling.so"),
        "argument 2: `vector.so` was loaded, but is no value of `--load` once the plug-ins' options are known"
    );
    assert_eq!(kinds(&host().resolve_with_plug_ins("laod", load).unwrap_err()), [MistakeKind::UnknownOption]);
}

#[test]
fn a_file_is_opened_once_as_a_pipe_must_be() {
    let folder = Folder::new();
    let file = folder.write("once.rsp", "--load=tiling.so --tile-size=8");
    let options = host().args([format!("@{}", file.display())]).resolve_with_plug_ins("load", |path, registry| {
        fs::write(&file, "")?;
        load(path, registry)
    });
    assert_eq!(options.unwrap().of::<Tiling>().unwrap().tile_size, 8);
}

#[test]
fn the_front_door_reads_the_plug_ins_variables_and_shows_their_help() {
    const ARGS: &str = "PLUG_INS_TEST_ARGS";
    if let Ok(args) = std::env::var(ARGS) {
        let options = host().args(args.split_whitespace()).parse_with_plug_ins("load", load);
        return println!("the size is {}", options.of::<Tiling>().unwrap().tile_size);
    }
    let run = |args: &str| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([thread::current().name().unwrap(), "--exact", "--nocapture"]).env(ARGS, args);
        let output = command.env("HOST_LOAD", "tiling.so").env("TILING_TILE_SIZE", "8").output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(run("").contains("the size is 8"));
    let help = run("--help --load=vector.so");
    for once in ["--tile-size", "--gather", "--opt-level", "The target", "Tiling:", "Vectors:"] {
        assert_eq!(help.matches(once).count(), 1, "{once} in {help}");
    }
    assert!(!help.contains("\n:") && !help.contains(":\n\n"), "{help}");
}

#[test]
fn a_shared_struct_is_one_set_of_options_and_each_copy_has_the_values() {
    let options = with_both("-O2 --attribute=a --ATTRIBUTE=b --override=f=>opt-level=1").unwrap();
    assert_eq!(target(&options), &*Target::from_args(["-O2", "--attribute=a", "--attribute=b"]).unwrap());
    assert_eq!(target(&options.for_function("f").unwrap()).opt_level, 1);
    assert!(target(&options.with(["--small"]).unwrap()).small);
    assert_eq!(options.origin_of(|it| &it.of::<Vector>().unwrap().target.opt_level).to_string(), "argument 3");

    let replay = options.to_args().unwrap();
    assert_eq!(replay.iter().filter(|word| *word == "--opt-level=2").count(), 1);
    let replayed = host().args(replay).resolve_with_plug_ins("load", load).unwrap();
    assert_eq!(replayed.fingerprint(), options.fingerprint());

    let cause = options.reduce(|it| target(it).attribute.contains(&"b".into())).unwrap();
    assert_eq!(cause.to_args().unwrap(), ["--load=tiling.so", "--load=vector.so", "--attribute=b"]);
}

#[test]
fn rules_reach_from_set_to_set_through_a_shared_struct() {
    let mut options = with_both("-O3").unwrap();
    assert!(target(&options).simd && options.of::<Tiling>().unwrap().tile);
    assert_eq!((options.of::<Host>().unwrap().jobs, options.of::<Vector>().unwrap().width), (8, 4));
    assert_eq!(options.origin("simd").unwrap().to_string(), "implied by tile");
    options.set("tile", "false").unwrap();
    assert_eq!((target(&options).simd, options.of::<Vector>().unwrap().width), (false, 0));

    assert!(target(&with_both("-wide --gather").unwrap()).simd);
    assert!(!target(&with_both("-O3 --small").unwrap()).simd);
    assert_eq!(kinds(&with_both("--gather").unwrap_err()), [MistakeKind::Requirement]);
    assert_eq!(kinds(&with_both("--tile --small").unwrap_err()), [MistakeKind::Conflict]);
    assert_eq!(kinds(&with_both("--small --tile-size=65").unwrap_err()), [MistakeKind::Validation]);
}

#[test]
fn a_run_time_default_can_be_given_through_any_copy() {
    let mut registry = Registry::new();
    registry.add::<Host>().unwrap().add::<Tiling>().unwrap().add::<Vector>().unwrap();
    let parser = registry.parser().defaults(|sets| {
        sets.of_mut::<Vector>().unwrap().target.opt_level = 2;
        sets.of_mut::<Target>().unwrap().small = true;
    });
    assert_eq!(target(&parser.resolve().unwrap()), &*Target::from_args(["-O2", "--small"]).unwrap());
}

#[test]
fn whole_sets_and_structs_that_hold_shared_ones_are_shared_too() {
    #[derive(Clone, CompilerOptions)]
    struct Fusion {
        #[option(implies(tiling.target.opt_level = 2, tiling.tile_size = 32))]
        fuse: bool,
        #[option(flatten)]
        tiling: Tiling,
        #[option(flatten, prefix = "gpu-")]
        gpu: Gpu,
    }
    #[derive(Clone, CompilerOptions)]
    struct Gpu {
        small: bool,
    }
    let mut registry = Registry::new();
    registry.add::<Host>().unwrap().add::<Tiling>().unwrap().add::<Vector>().unwrap();
    registry.add::<Fusion>().unwrap().add::<Target>().unwrap();
    let options = registry.from_args(["--fuse", "--gpu-small"]).unwrap();
    let Fusion { tiling, gpu, .. } = options.of().unwrap();
    assert_eq!((&tiling.target, tiling.tile_size, gpu.small), (target(&options), 32, true));
    assert_eq!((tiling.target.opt_level, options.of::<Tiling>().unwrap().tile_size), (2, 32));
    assert!(!options.was_field_set(|it| &it.of::<Fusion>().unwrap().tiling.target.small));
}

#[test]
fn one_struct_under_two_prefixes_is_two_sets_of_options() {
    #[derive(Clone, CompilerOptions)]
    struct Limits {
        most: u8,
    }
    #[derive(Clone, CompilerOptions)]
    struct Inliner {
        #[option(flatten, prefix = "inline-")]
        limits: Limits,
    }
    #[derive(Clone, CompilerOptions)]
    #[options(prefix = "unroll-")]
    struct Unroller {
        #[option(flatten)]
        limits: Limits,
    }
    let mut registry = Registry::new();
    registry.add::<Inliner>().unwrap().add::<Unroller>().unwrap();
    let options = registry.from_args(["--inline-most=1", "--unroll-most=2"]).unwrap();
    assert_eq!((options.of::<Limits>().unwrap().most, options.of::<Unroller>().unwrap().limits.most), (1, 2));
}

#[test]
fn a_clash_or_a_cycle_names_both_plug_ins() {
    #[derive(Clone, CompilerOptions)]
    #[options(shorthand("-wide" => small = false), removed(name = "jobs", note = "gone"))]
    struct Size {
        small: bool,
    }
    #[derive(Clone, CompilerOptions)]
    struct Rival {
        #[option(flatten)]
        size: Size,
    }
    #[derive(Clone, CompilerOptions)]
    #[options(preset(target.simd = true => target.opt_level = 3))]
    struct Circle {
        #[option(flatten)]
        target: Target,
    }
    let mut registry = Registry::new();
    registry.add::<Host>().unwrap().add::<Tiling>().unwrap().add::<Vector>().unwrap();
    let errors = [registry.add::<Rival>().map(drop), registry.add::<Circle>().map(drop)].map(Result::unwrap_err);
    let messages: Vec<&str> = errors.iter().flat_map(|it| it.mistakes()).map(|it| it.message()).collect();
    insta::assert_snapshot!(messages.join("\n").replace("it::plug_ins::", ""));
    assert!(registry.from_args(["-O3"]).unwrap().of::<Circle>().is_none());
}

#[test]
fn a_plug_in_s_response_files_are_read_if_the_host_has_none() {
    #[derive(Clone, CompilerOptions)]
    struct Plain {
        #[option(positional)]
        inputs: Vec<String>,
    }
    #[derive(Clone, CompilerOptions)]
    #[options(response_files)]
    struct Linker {
        gc_sections: bool,
    }
    let folder = Folder::new();
    let word = format!("@{}", folder.write("link.rsp", "--gc-sections a.o").display());
    let options = Registry::new().add::<Plain>().unwrap().add::<Linker>().unwrap().parser().args([word]).resolve();
    let options = options.unwrap();
    assert!(options.of::<Linker>().unwrap().gc_sections);
    assert_eq!(options.of::<Plain>().unwrap().inputs, ["a.o"]);
}

/// The host knows a plug-in only through the type `Pass`.
mod from_end_to_end {
    use super::*;

    type Run = fn(&Sets, &str, &EventLog) -> Report;

    struct Pass(Run);

    static PASSES: LazyLock<RwLock<Passes<Pass>>> = LazyLock::new(|| Passes::new(Language::LLVM).into());

    impl PassProvider for Pass {
        fn registry() -> Passes<Self> {
            PASSES.read().unwrap().clone()
        }
    }

    #[derive(Clone, CompilerOptions)]
    struct Opt {
        #[option(flatten)]
        host: Host,
        passes: Pipeline<Pass>,
        #[option(flatten)]
        driver: DriverOptions,
        #[option(flatten)]
        statistics: StatisticsOptions,
        #[option(flatten)]
        events: EventOptions,
    }

    macro_rules! plug_in {
        ($module:ident, $pass:ident, $options:ident.$field:ident) => {
            mod $module {
                use super::*;

                #[derive(PassRegistry)]
                #[passes(level = "function")]
                enum Own {
                    $pass,
                }

                #[derive(Statistics)]
                enum $pass {
                    Loops,
                }

                #[derive(Events)]
                enum Event {
                    $pass { by: u32 },
                }

                fn run(sets: &Sets, function: &str, log: &EventLog) -> Report {
                    let mut counters = sets.of::<StatisticsOptions>().unwrap().counters::<$pass>();
                    counters.increment($pass::Loops);
                    let by = sets.of::<$options>().unwrap().$field as _;
                    log.for_events::<Event>().record(function, Event::$pass { by });
                    let mut report = Report::new();
                    report.merge(&counters.report()).unwrap();
                    report
                }

                pub(super) fn add_passes() -> Result<(), options_core::Error> {
                    PASSES.write().unwrap().add(|Own::$pass| Pass(run)).map(drop)
                }
            }
        };
    }

    plug_in!(tiling, Tile, Tiling.tile_size);
    plug_in!(vector, Widen, Vector.width);

    struct Worker<'a> {
        options: &'a Resolved<Sets>,
        log: &'a EventLog,
        report: Report,
    }

    impl Compiler for Worker<'_> {
        type Pass = Pass;
        type Unit = &'static str;
        type Error = Box<dyn Error>;

        fn units(&mut self, _level: &str, function: &&'static str) -> Vec<&'static str> {
            vec![function]
        }

        fn run(&mut self, Pass(run): &Pass, function: &&'static str) -> Result<(), Self::Error> {
            let options = self.options.for_function(function)?;
            Ok(self.report.merge(&run(&options, function, self.log))?)
        }

        fn name(&self, function: &&'static str) -> String {
            (*function).to_owned()
        }

        fn print(&self, _: &&'static str, _: &mut dyn io::Write) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn two_plug_ins_share_options_passes_counters_and_a_log_on_threads() {
        let folder = Folder::new();
        let events = folder.path().join("events");
        let line = "--passes=tile,widen,tile -O3 --tile-size=8 --override=hot=>width=16 --statistics \
                    --load=tiling.so --load=vector.so";
        let parser = Registry::new().add::<Opt>().unwrap().parser().args(line.split(' '));
        let parser = parser.args([format!("--events={}", events.display())]);
        let options = parser.resolve_with_plug_ins("load", |path, registry| {
            load(path, registry)?;
            Ok(if path == Path::new("tiling.so") { tiling::add_passes() } else { vector::add_passes() }?)
        });
        let options = &options.unwrap();
        assert!(options.to_args().unwrap().contains(&"--passes=function(tile,widen,tile)".into()));
        assert_eq!(kinds(&options.with(["--passes=tlie"]).unwrap_err()), [MistakeKind::UnknownPass]);

        let host = options.of::<Opt>().unwrap();
        let (driver, log) = (&Driver::new(&host.passes, &host.driver).unwrap(), &host.events.open().unwrap());
        let mut all = Report::new();
        thread::scope(|scope| {
            let compile = |function| {
                scope.spawn(move || {
                    let mut worker = Worker { options, log, report: Report::new() };
                    driver.run_shared(&mut worker, &function, &mut io::sink()).unwrap();
                    worker.report
                })
            };
            for worker in ["hot", "cold"].map(compile) {
                all.merge(&worker.join().unwrap()).unwrap();
            }
        });
        log.finish().unwrap();

        let totals: BTreeMap<String, u64> = serde_json::from_str(&all.to_json()).unwrap();
        assert_eq!(totals, [("tile.loops".into(), 4), ("widen.loops".into(), 2)].into());
        let text = fs::read_to_string(events).unwrap();
        for (function, width) in [("hot", 16), ("cold", 4)] {
            let own: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix(function)).collect();
            assert_eq!(own, [",tile,by:8", &format!(",widen,by:{width}"), ",tile,by:8"]);
        }
    }
}
