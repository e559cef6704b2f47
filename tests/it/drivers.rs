//! Reading the command lines of drivers.

use std::collections::BTreeMap;

use options_core::MistakeKind::*;
use options_core::{CompilerOptions, Layer, OrderedOptions, Quoting, Registry, Resolved, Value};
use proptest::prelude::*;

use crate::driver_fixtures::Input::{Align, AsNeeded, File, Library, Linker, StartGroup};
use crate::driver_fixtures::Macro::*;
use crate::driver_fixtures::{Driver, Gcc, Gnu, Launcher, Ld, Llvm, Machine, Sanitizer};
use crate::support::{Folder, assert_refused, kinds, parsed, refused, seeded};

fn gcc(line: &str) -> Driver {
    parsed::<Gcc>(line).into_inner().all
}

/// The features that are on.
fn features(machine: &Machine) -> String {
    let all = [
        ("sse", machine.sse),
        ("aes", machine.aes),
        ("avx", machine.avx),
        ("avx2", machine.avx2),
        ("fma", machine.fma),
    ];
    all.iter().filter(|(_, on)| *on).map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says<T: CompilerOptions>(line: &str, parts: &[&str]) {
    let message = refused::<T>(line).to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "`{line}` gave:\n{message}");
}

#[test]
fn a_word_is_read_by_the_longest_spelling() {
    let options = gcc("-undef -undefx -isystem/usr -isystem lib /external:win -std=c11 -gdwarf x.c");
    assert_eq!((options.undef, options.undefined), (true, vec!["ndefx".to_owned()]));
    assert_eq!(options.system_dirs, ["/usr", "lib", "win"]);
    assert_eq!((options.standard.as_deref(), options.dwarf, options.inputs.len()), (Some("c11"), Some(5), 1));
    assert_eq!(gcc("-gdwarf4").dwarf, Some(4));
    assert_refused::<Gcc>("-std c11", UnknownOption);
    // A name is longer than the short flag, but must end the word.
    assert_eq!(parsed::<Ld>("-undefined=a -undefinedb").all.undefined, ["a", "ndefinedb"]);
    assert_eq!(parsed::<Llvm>("-isysteminclude").all.system_dirs, ["include"]);
}

#[test]
fn a_shorthand_is_its_settings_at_its_place() {
    let options = parsed::<Gcc>("-fno-finite --libraries=m -ffast-math -ferrno -posix");
    assert_eq!((options.all.flags.finite, options.all.flags.errno), (true, true));
    assert_eq!(options.all.libraries, ["m", "rt", "c"]);
    assert_eq!(options.origin("flags.finite").unwrap().to_string(), "argument 3");
    assert_refused::<Gcc>("-ffast-maths", UnknownOption);
    assert_eq!(kinds(&options.with_restricted(["-posix"]).unwrap_err())[0], Restricted);
}

#[test]
fn a_family_takes_each_form_of_a_setting_and_nests() {
    let options = parsed::<Gnu>("-f tree-vrp -fno-errno --flags=plugin=threads=2;cache=no -m+avx,-aes --flags.finite");
    let Driver { flags, machine, .. } = &options.all;
    assert_eq!((flags.tree_vrp, flags.errno, flags.finite, flags.plugin.threads), (true, false, true, Some(2)));
    assert_eq!((&*flags.plugin.other, &*features(machine)), (&["cache=no".to_owned()][..], "sse avx"));
    assert!(options.get("flags").is_none() && options.get("flags.plugin.threads") == Some(Value::from(2)));
    assert_refused::<Gnu>("-m+arch", MissingValue);
    assert_refused::<Gnu>("--no-flags", UnexpectedValue);
}

#[test]
fn a_negated_set_loses_the_flags_that_are_named() {
    let flags = gcc("-fsanitize=address,leak -fno-sanitize=address").flags;
    assert_eq!(flags.sanitize, Sanitizer::Leak.into());
}

#[test]
fn an_ordered_list_keeps_the_order_of_its_options() {
    let options = parsed::<Ld>("a.o -( -lm -no-as-needed -Wl,-z,now --align -DA -UA b.o");
    let linker = |word: &str| Linker(word.into());
    let expected = [
        File("a.o".into()),
        StartGroup,
        Library("m".into()),
        AsNeeded(false),
        linker("-z"),
        linker("now"),
        Align(2),
        File("b.o".into()),
    ];
    assert_eq!(
        (&*options.all.inputs, &*options.all.macros),
        (&expected[..], &[Define("A".into()), Undefine("A".into())][..])
    );
    assert_eq!(options.warnings()[0].message(), "`--align` is deprecated: it does nothing");
    assert_ne!(parsed::<Gcc>("-DA -UA").fingerprint(), parsed::<Gcc>("-UA -DA").fingerprint());
    let last = options.settings().last().unwrap();
    assert_eq!((last.option(), last.origin().to_string()), ("file", "argument 9".to_owned()));

    assert_refused::<Ld>("--align=5", OutOfRange);
    assert_refused::<Ld>("--library=", InvalidValue);
    assert_refused::<Ld>("--no-start-group", UnexpectedValue);
    assert_refused::<Ld>("--start-group=no", InvalidValue);
    assert_says::<Ld>("--inputs=libary=m", &["has no entry `libary`", "did you mean `library`?"]);
}

#[test]
fn an_ordered_list_can_be_set_emptied_and_overridden() {
    let mut options = parsed::<Gcc>("-DA --override=f=>undefine=A,define=B a.c");
    assert_eq!(
        options.for_function("f").unwrap().all.macros,
        [Define("A".into()), Undefine("A".into()), Define("B".into())]
    );
    options.set("inputs", "library=m").unwrap();
    assert_eq!(options.all.inputs, [Library("m".into())]);
    assert!(options.with(["--no-macros"]).unwrap().all.macros.is_empty());
    assert!(options.unset("define").is_err() && options.get("define").is_none() && options.get("file").is_none());
}

#[test]
fn a_variant_can_take_what_is_unknown() {
    #[derive(Debug, PartialEq, OrderedOptions)]
    enum Word {
        #[option(positional)]
        Source(String),
        #[option(unknown)]
        Other(String),
    }
    #[derive(CompilerOptions)]
    #[options(syntax = "gcc")]
    struct Wrapper {
        #[option(ordered)]
        words: Vec<Word>,
    }
    let words = parsed::<Wrapper>("-Wall a.c --x=1").into_inner().words;
    assert_eq!(words, [Word::Other("-Wall".into()), Word::Source("a.c".into()), Word::Other("--x=1".into())]);
}

#[test]
fn features_follow_each_other_in_order() {
    let gnu = |line| features(&parsed::<Gnu>(line).all.machine);
    assert_eq!(gnu("-mavx2,fma,no-avx2"), "sse aes avx fma");
    assert_eq!(gnu("-mavx2 -mno-sse -mavx"), "sse avx");
    assert_eq!(gnu("-mavx2 -mno-avx -mavx"), "sse aes avx");
    assert_eq!(features(&gcc("-mavx2 -mno-avx -mavx").machine), "sse aes avx avx2");
    assert_eq!(parsed::<Gnu>("-c -mavx2").origin("machine.avx").unwrap().to_string(), "argument 2");
    assert_refused::<Gcc>("-mavx=maybe -mavx", InvalidValue);
}

#[test]
fn presets_and_run_time_defaults_obey_dependencies() {
    assert_eq!(features(&gcc("-march=big").machine), "sse aes avx avx2");
    assert_eq!(features(&gcc("-mno-avx -march=big").machine), "sse aes");
    assert_eq!(features(&gcc("-march=tiny").machine), "");
    assert_eq!(features(&gcc("-march=tiny -mfma").machine), "sse avx fma");
    let host = |change: fn(&mut Machine)| Gcc::parser().defaults(|it| change(&mut it.all.machine)).resolve().unwrap();
    assert_eq!(features(&host(|it| it.fma = true).all.machine), "sse aes avx fma");
    assert_eq!(features(&host(|it| it.sse = false).all.machine), "");
}

#[test]
fn a_function_cannot_change_a_feature_of_the_whole_program_through_another() {
    assert_eq!(features(&parsed::<Gcc>("").with_restricted(["-mavx2"]).unwrap().all.machine), "sse aes avx avx2");
    assert_eq!(kinds(&parsed::<Gcc>("-mno-sse").with_restricted(["-mavx2"]).unwrap_err()), [Restricted]);
    assert_refused::<Gcc>("-mno-sse --override=f=>machine.avx", Restricted);
    let key = |text| parsed::<Gcc>(text).fingerprint();
    assert_ne!(key("--override=f=>machine.avx2,no-machine.avx"), key("--override=f=>no-machine.avx,machine.avx2"));
}

#[test]
fn files_and_variables_cannot_contradict_a_dependency() {
    let folder = Folder::new();
    for text in ["[machine]\navx2 = true\nsse = false", "[machine]\nsse = false\navx2 = true"] {
        let error = Gcc::parser().file(folder.write("a.toml", text)).resolve().unwrap_err();
        let message = folder.scrub(error.mistakes()[0].message());
        assert!(
            message.starts_with("`machine.avx2` (from a.toml:") && message.contains("on `machine.sse`"),
            "{message}"
        );
    }
    let variables = Gcc::parser().env_from([("D_MACHINE_AVX2", "1"), ("D_MACHINE_AVX", "0")]).resolve();
    assert_eq!(kinds(&variables.unwrap_err()), [Requirement]);
    let layered = Gcc::parser().file(folder.write("b.toml", "machine.avx2 = true")).env_from([("D_MACHINE_AVX", "0")]);
    assert_eq!(features(&layered.resolve().unwrap().all.machine), "sse aes");
}

#[test]
fn in_toml_a_family_is_a_table_and_an_entry_is_a_pair() {
    let text = "inputs = [['file', 'a.o'], ['start-group'], ['align', 3], ['as-needed', true]]\n[flags]\ntree_vrp = true\n[machine]";
    let folder = Folder::new();
    let options = Gcc::parser().file(folder.write("a.toml", text)).args(["-lm"]).resolve().unwrap();
    assert_eq!(options.all.inputs, [File("a.o".into()), StartGroup, Align(3), AsNeeded(true), Library("m".into())]);
    assert_eq!(options.origin("flags.tree-vrp").unwrap().layer(), Layer::File);
    for bad in ["inputs = [['file']]", "inputs = [[]]", "inputs = [['file', 'a', 'b']]", "inputs = [['align', true]]"] {
        assert!(Gcc::parser().file(folder.write("b.toml", bad)).resolve().is_err(), "{bad}");
    }
}

#[test]
fn a_preset_can_have_ranges_alternatives_and_several_conditions() {
    let fired = |line| Some(gcc(line).flags).map(|flags| (flags.tree_vrp, flags.finite)).unwrap();
    assert_eq!(
        ["-O0", "-O", "-O2", "-O3", "-O3 --small"].map(fired),
        [(false, false), (false, true), (true, false), (true, true), (false, true)]
    );
    assert_eq!(
        parsed::<Gcc>("-O2").origin("flags.tree-vrp").unwrap().to_string(),
        "implied by level=2..=3, small=false"
    );
}

#[test]
fn each_bare_mention_of_a_count_adds_one() {
    assert_eq!(["-vvcv", "-v --verbose -v", "-v2 -v"].map(|line| parsed::<Gnu>(line).all.verbose), [3, 3, 3]);
    assert_eq!(parsed::<Gnu>("-vv --override=f=>verbose").for_function("f").unwrap().all.verbose, 3);
    assert_refused::<Gnu>("--verbose=255 -v", OutOfRange);
    assert_refused::<Gnu>("--verbose=255 --override=f=>verbose", OutOfRange);
}

#[test]
fn the_gcc_syntax_is_literal() {
    for line in ["-cv", "-c=false", "--Small", "-ftree_vrp", "-fNo-errno", "-version"] {
        assert_refused::<Gcc>(line, UnknownOption);
    }
    for line in ["-march=Big", "-std=C11", "-fsanitize=Leak"] {
        assert_refused::<Gcc>(line, InvalidChoice);
    }
    let options = gcc("-D=x -o --help -output");
    assert_eq!((options.macros, options.output.as_deref()), (vec![Define("=x".into())], Some("utput")));
    assert_eq!(parsed::<Ld>("-output").all.output.as_deref(), Some("utput"));

    let folder = Folder::new();
    let name = format!("@{}", folder.write("name", "a.out -c").display());
    let options = Gcc::parser().args(["-o", &name]).resolve().unwrap().into_inner().all;
    assert_eq!((options.output.as_deref(), options.compile), (Some("a.out"), true));
}

#[test]
fn errors_quote_what_was_typed() {
    assert_says::<Gcc>(
        "-c -fno-tree-vpr",
        &["unknown option `-fno-tree-vpr`", "argument 2", "did you mean `-fno-tree-vrp`?"],
    );
    assert_says::<Gnu>("-m avx,avz2", &["unknown option `-m avz2`", "`-m avx2`"]);
    assert_says::<Gnu>("-m+avz2", &["unknown option `-m+avz2`", "`-m+avx2`"]);
    assert_says::<Gcc>("-march=bog", &["not a choice of `-march`", "`-march=bog`", "did you mean `big`?"]);
    assert_says::<Gnu>("--flags plugin=threads=0", &["out of range for `--flags plugin=threads`"]);
    assert_says::<Gcc>("-O7", &["`-O7`"]);
    assert_says::<Gcc>("-isystem", &["`-isystem` needs a value"]);
    assert_says::<Gcc>("-ferrno=1 -fno-errno=1", &["`-fno-errno` was given `1`"]);
    assert_says::<Gcc>("--unset-option=x", &["unknown option `x`"]);
    assert_says::<Gcc>("-stb=c11", &["did you mean `-std=`?"]);
}

#[test]
fn a_trailing_list_takes_everything_after_its_first_word() {
    let options = parsed::<Launcher>("-q m.wasm --folder / -- --help @x -q");
    assert_eq!((options.guest.join(" "), options.folder.len()), ("m.wasm --folder / -- --help @x -q".to_owned(), 0));
    assert_eq!(parsed::<Launcher>("-- -m -- x").guest, ["-m", "--", "x"]);

    let folder = Folder::new();
    let file = format!("@{}", folder.write("saved", options.to_response_file(Quoting::Gnu).unwrap()).display());
    let more = Launcher::parser().args([&*file, "--folder=/"]).resolve().unwrap();
    assert_eq!((more.guest.len(), more.folder.len()), (8, 0));
}

#[test]
fn unknown_options_are_taken_whole_and_near_misses_give_a_warning() {
    let options = parsed::<Launcher>("--colour=never -qx --foldr=/ --no-quite guest");
    assert_eq!(
        (options.quiet, options.passed_on.join(" ")),
        (false, "--colour=never -qx --foldr=/ --no-quite".to_owned())
    );
    let warnings: Vec<_> = options.warnings().iter().map(|it| (it.kind(), it.suggestions().join(" "))).collect();
    assert_eq!(warnings, [(NearMiss, "--folder".to_owned()), (NearMiss, "--no-quiet".to_owned())]);
    assert_eq!(parsed::<Gcc>("-fplugin=thread=2").warnings()[0].suggestions(), ["-fplugin=threads"]);
    assert_eq!(gcc("-fplugin=other=x;-y").flags.plugin.other, ["other=x", "-y"]);
    assert_eq!(kinds(&options.with_restricted(["--colour"]).unwrap_err()), [UnknownOption]);
}

#[test]
fn a_registry_reads_the_spellings_of_each_set_and_refuses_one_used_twice() {
    #[derive(Clone, CompilerOptions)]
    struct Plugin {
        #[option(spelling = "-Xplugin")]
        plugin_arg: Vec<String>,
    }
    #[derive(Clone, CompilerOptions)]
    #[options(shorthand("-undef" => quiet = true))]
    struct Rival {
        quiet: bool,
    }
    let mut registry = Registry::new();
    registry.add::<Gcc>().unwrap().add::<Plugin>().unwrap();
    let options = registry.from_args(["-Xplugin", "-a", "-mavx2", "-lm"]).unwrap();
    assert_eq!(options.of::<Plugin>().unwrap().plugin_arg, ["-a"]);
    assert!(options.of::<Gcc>().unwrap().all.machine.avx);
    assert!(registry.add::<Rival>().unwrap_err().to_string().contains("the spelling `-undef` is used by both"));
}

const FEATURES: [(&str, Option<&str>); 5] =
    [("sse", None), ("aes", Some("sse")), ("avx", Some("sse")), ("avx2", Some("avx")), ("fma", Some("avx"))];

fn depends(feature: &str, on: &str) -> bool {
    feature == on || FEATURES.iter().any(|it| it.0 == feature && it.1.is_some_and(|next| depends(next, on)))
}

/// The features that are on after an architecture's preset and then these mentions.
fn model(arch: &str, mentions: &[(&'static str, bool)]) -> String {
    let preset =
        [("avx2", true)].into_iter().filter(|_| arch == "big").chain((arch == "tiny").then_some(("sse", false)));
    let mut state: BTreeMap<&str, bool> = FEATURES.iter().map(|it| (it.0, matches!(it.0, "sse" | "aes"))).collect();
    for (feature, on) in preset.chain(mentions.iter().copied()) {
        let follows = |other: &str| if on { depends(feature, other) } else { depends(other, feature) };
        state.iter_mut().filter(|(other, _)| follows(other)).for_each(|(_, value)| *value = on);
    }
    FEATURES.iter().map(|it| it.0).filter(|name| state[name]).collect::<Vec<_>>().join(" ")
}

fn assert_replays<T: CompilerOptions + PartialEq + std::fmt::Debug>(options: &Resolved<T>) {
    let folder = Folder::new();
    let response = format!("@{}", folder.write("r", options.to_response_file(Quoting::Gnu).unwrap()).display());
    for parser in [T::parser().args([response]), T::parser().file(folder.write("t", options.to_toml().unwrap()))] {
        let replayed = parser.resolve().unwrap();
        assert_eq!((&replayed, replayed.fingerprint()), (options, options.fingerprint()));
    }
}

const WORDS: &str = "-O2 -O --small -c -v -o -u -undef -isystem -isystem= -std=c11 -gdwarf -posix -ffast-math -fno-errno \
    -fsanitize=leak -fno-sanitize=leak -fplugin=x=1;y -fplugin=threads=3 -march=big -march=tiny -mavx2 -mno-avx -mno-sse \
    -mfma -DA=1 -D -UA -lm -Wl,a,\"b,c\" -( --no-as-needed --align a.c #a -- - = --no-inputs --override=f=>define=X,machine.fma";

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn features_agree_with_the_model(
        arch in prop::sample::select(vec!["tiny", "usual", "big"]),
        mentions in prop::collection::vec((prop::sample::select(FEATURES.map(|it| it.0).to_vec()), any::<bool>()), 0..6),
        unset in prop::sample::select(FEATURES.map(|it| it.0).to_vec()),
    ) {
        let words = mentions.iter().map(|(name, on)| format!("-m{}{name}", if *on { "" } else { "no-" }));
        let words: Vec<String> = words.chain([format!("-march={arch}")]).collect();
        let mut options = Gnu::from_args(&words).unwrap();
        prop_assert_eq!(features(&options.all.machine), model(arch, &mentions));

        let is_last = |&(index, mention): &(usize, &(&str, bool))| mentions[index + 1..].iter().all(|later| later.0 != mention.0);
        let last: Vec<_> = mentions.iter().enumerate().filter(is_last).map(|(_, mention)| *mention).collect();
        prop_assert_eq!(features(&Gcc::from_args(&words).unwrap().all.machine), model(arch, &last));

        options.unset(&format!("machine.{unset}")).unwrap();
        let rest: Vec<_> = mentions.iter().copied().filter(|mention| mention.0 != unset).collect();
        prop_assert_eq!(features(&options.all.machine), model(arch, &rest));
    }

    #[test]
    fn every_line_that_is_read_replays(words in prop::collection::vec(prop::sample::select(WORDS.split_whitespace().collect::<Vec<_>>()), 0..7)) {
        Gcc::from_args(&words).iter().for_each(assert_replays);
        Ld::from_args(&words).iter().for_each(assert_replays);
        Gnu::from_args(&words).iter().for_each(assert_replays);
        Launcher::from_args(&words).iter().for_each(assert_replays);
    }
}
