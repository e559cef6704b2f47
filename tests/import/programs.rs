//! Imported modules as a program uses them.

use options_core::{CompilerOptions, MistakeKind};

use crate::fixtures::jit::{self, Check};
use crate::fixtures::logger::{self, LogComponents, LogLevel};
use crate::public::vm::{self, Collector, Frontends, Language, TraceFormat};

#[derive(Clone, Debug, CompilerOptions)]
#[options(syntax = "ark")]
struct Launcher {
    #[option(flatten)]
    vm: vm::Options,
    #[option(flatten)]
    logger: logger::Options,
    #[option(flatten)]
    jit: jit::Options,
    #[option(positional)]
    program: Option<String>,
}

#[test]
fn three_modules_flatten_into_one_program() {
    let line = "--collector=mark-sweep --log-level debug --log-debug=gc:class_loader --jit-inlining false main.bin";
    let options = Launcher::from_args(line.split(' ')).unwrap();
    assert_eq!(options.vm.collector, Collector::MarkSweep);
    assert_eq!(options.logger.log_level, LogLevel::Debug);
    assert_eq!(options.logger.log_debug, [LogComponents::Gc, LogComponents::ClassLoader]);
    assert!(!options.jit.jit_inlining && options.jit.jit_hoisting);
    assert_eq!(options.program.as_deref(), Some("main.bin"));
}

#[test]
fn defaults_are_the_files() {
    let Launcher { vm, logger, jit, .. } = Launcher::default();
    assert_eq!((vm.heap_limit, vm.workers, vm.trace_format), (8 << 30, 2, None));
    assert_eq!(logger.log_components, [LogComponents::All]);
    assert_eq!((jit.jit_unroll_factor, jit.jit_hot_ratio, jit.jit_tier), (6, 1.0, 2));
    assert!(!jit.jit_verify.is_enabled());
    assert_eq!(jit.jit_verify.errors, [Check::Shape]);
}

#[test]
fn origin_is_the_folder_of_the_executable() {
    let executable = std::env::current_exe().unwrap();
    let folder = executable.parent().unwrap().display();
    let options = vm::Options::default();
    assert_eq!(options.boot_files, [format!("{folder}/../lib/boot.bin")]);
    assert_eq!(options.profile.file, format!("{folder}/vm.profile"));
}

#[test]
fn limits_are_enforced_and_recommendations_are_not() {
    for refused in ["--workers=-2", "--lua.workers=65", "--jit-tier=3", "--jit-unroll-factor=0", "--collector=none"] {
        assert_ne!(Launcher::from_args([refused]).unwrap_err().mistakes()[0].kind(), MistakeKind::UnknownOption);
    }
    let options = Launcher::from_args(["--workers=-1", "--jit-unroll-factor=64"]).unwrap();
    assert_eq!((options.vm.workers, options.jit.jit_unroll_factor), (-1, 64));
}

#[test]
fn descriptors_hold_help_tags_and_recommendations() {
    let option = |name| jit::Options::descriptor(name).unwrap();
    assert_eq!(option("jit-inlining").help(), "Inline calls of small functions");
    assert_eq!(option("jit-hoisting").help(), "Hoist loop-invariant code.\n\nGrößere Schleifen profitieren.");
    assert_eq!(option("jit-hoisting").tags(), ["perf"]);
    assert_eq!(option("jit-hot-ratio").recommended().unwrap().to_string(), "0.1..=5.0");
    let tags: Vec<_> = jit::Options::schema().tags().iter().map(|tag| (tag.name(), tag.description())).collect();
    assert!(tags.contains(&("perf", "Affects speed")) && tags.contains(&("debug", "Dumps and checks")));
}

#[test]
fn groups_and_their_members_are_choices_of_one_shared_enum() {
    let options = jit::Options::from_args(["--jit-verify:errors=typing:loops,warnings=dominators,final"]).unwrap();
    assert!(options.jit_verify.is_enabled() && options.jit_verify.r#final);
    assert_eq!(options.jit_verify.errors, [Check::Typing, Check::Loops]);
    assert_eq!(options.jit_verify.warnings, [Check::Dominators]);
}

#[test]
fn an_option_with_hyphen_values_forwards_flags() {
    let options = jit::Options::from_args(["--jit-assembler-flag", "--jit-inlining=false"]).unwrap();
    assert_eq!(options.jit_assembler_flag, ["--jit-inlining=false"]);
    assert!(options.jit_inlining);
}

#[test]
fn a_plugin_adds_choices_defaults_and_options() {
    let options = vm::Options::from_args(["--collector=counting", "--preloaded=lua", "--module-path=a;b"]).unwrap();
    assert_eq!(options.collector, Collector::Counting);
    assert_eq!(options.frontends, [Frontends::Core, Frontends::Lua]);
    assert_eq!(options.preloaded, [Frontends::Lua]);
    assert_eq!(options.module_path, ["a", "b"]);
}

#[test]
fn a_language_reads_its_twin_if_set_and_else_the_common_value() {
    let line = "--heap-limit=1k --workers=8 --lua.workers=2 --lua.collector=counting --scheme.heap-limit=2k \
                --lua.trace-format=text --lua.module-path=lib --scheme.profile:file=out";
    let options = vm::Options::from_args(line.split(' ')).unwrap();

    let lua = options.for_language(Language::Lua);
    // The twin of `workers` was set to the default, which counts.
    assert_eq!((lua.heap_limit, lua.workers, lua.collector), (1024, 2, Collector::Counting));
    assert_eq!(lua.trace_format, Some(TraceFormat::Text));
    assert_eq!(lua.module_path, ["lib"]);
    assert!(!lua.profile.is_enabled());

    let scheme = options.for_language(Language::Scheme);
    assert_eq!((scheme.heap_limit, scheme.workers, scheme.collector), (2048, 8, Collector::Generational));
    assert!(scheme.profile.is_enabled() && scheme.profile.file == "out");
}
