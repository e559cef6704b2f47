//! The command lines of drivers in help, references and messages.

use std::path::PathBuf;
use std::process::Command;

use options_core::render::{self, Help, Values};
use options_core::{CompilerOptions, Compound, FlagSet, OptionValue, OrderedOptions, Schema};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, has_program, parsed, refused, seeded};

/// A C compiler.
#[derive(Clone, CompilerOptions)]
#[options(syntax = "gcc", response_files, tags(flags = "A tag with the name of a family"))]
#[options(shorthand("-fPIC" => pic = 2), shorthand("-ffast" => opt_level = 3, flags.inline = true))]
#[options(preset(opt_level = 2..=3, pic = 0 | 1 => flags.tree_vrp = true, param.max_depth = 9))]
#[options(preset(opt_level = 1 => flags.inline = true, flags.tree_vrp = true, flags.visibility = Visibility::Hidden,
    flags.sanitize = [Check::Address], flags.dump.folder = "a,b", machine.avx = true, machine.avx2 = true,
    param.max_depth = 2, undefined = ["ndef", "main"]))]
pub struct Gcc {
    /// Optimization level.
    #[option(short = 'O', default = 0, bare = 1, range = 0..=3)]
    opt_level: u8,
    #[option(short = 'o', output)]
    output: Option<PathBuf>,
    #[option(spelling = "-isystem", spelling = "-idirafter")]
    system_dir: Vec<PathBuf>,
    #[option(spelling = "-std=", possible_values("c99", "gnu11"))]
    standard: Option<String>,
    #[option(short = 'u')]
    undefined: Vec<String>,
    #[option(spelling = "-undef", conflicts_with(flags.inline))]
    undef: bool,
    pic: u8,
    /// Code generation.
    #[option(family, short = 'f')]
    flags: Flags,
    #[option(family, short = 'm')]
    machine: Features,
    #[option(family)]
    param: Parameters,
    /// What to link.
    #[option(ordered)]
    inputs: Vec<Input>,
}

#[derive(Clone, CompilerOptions)]
struct Flags {
    /// Keeps <b>markup</b> and $(code) as text.
    #[option(env = "INLINE")]
    inline: bool,
    tree_vrp: bool,
    visibility: Option<Visibility>,
    #[option(audience = "expert")]
    sanitize: FlagSet<Check>,
    #[option(sub_options)]
    dump: Compound<Dump>,
}

#[derive(Clone, CompilerOptions)]
struct Dump {
    folder: PathBuf,
}

#[derive(Clone, Copy, PartialEq, OptionValue)]
enum Visibility {
    Default,
    Hidden,
}

#[derive(Clone, Copy, PartialEq, OptionValue)]
enum Check {
    Address,
    Thread,
}

#[derive(Clone, CompilerOptions)]
struct Features {
    avx: bool,
    #[option(depends_on(avx))]
    avx2: bool,
}

#[derive(Clone, CompilerOptions)]
struct Parameters {
    max_depth: u32,
}

#[derive(Clone, Debug, PartialEq, OrderedOptions)]
enum Input {
    /// A source or object file.
    #[option(positional)]
    File(PathBuf),
    #[option(short = 'l')]
    Library(String),
    #[option(short = 'W')]
    Warn(String),
    #[option(spelling = "-Wno-")]
    Allow(String),
    #[option(spelling = "-Wl,", delimiter = ',')]
    Linker(String),
    #[option(spelling = "-Xlinker")]
    Verbatim(String),
    AsNeeded(bool),
    #[option(spelling = "-(")]
    StartGroup,
}

#[derive(Clone, CompilerOptions)]
#[options(syntax = "ld", response_files)]
pub struct Ld {
    #[option(ordered)]
    inputs: Vec<Input>,
    #[option(short = 'o')]
    output: Option<PathBuf>,
    hash_style: Option<Visibility>,
    #[option(family, short = 'z')]
    keywords: Features,
}

/// A virtual machine.
#[derive(Clone, CompilerOptions)]
#[options(shorthand("-g" => codegen.cache = false, codegen.cpu = "a,b", codegen.target_feature.avx2 = true))]
#[options(shorthand("-no-avx" => codegen.target_feature.avx = false, verbose = 2, codegen.other = ["x=1"]))]
pub struct Vm {
    #[option(count, short = 'v')]
    verbose: u8,
    dir: Vec<PathBuf>,
    #[option(family, short = 'C', delimiter = ',')]
    codegen: Codegen,
    #[option(positional, trailing)]
    module: Vec<String>,
}

#[derive(Clone, CompilerOptions)]
struct Codegen {
    #[option(default = true)]
    cache: bool,
    cpu: Option<String>,
    visibility: Option<Visibility>,
    #[option(family, delimiter = ',')]
    target_feature: Features,
    #[option(unknown)]
    other: Vec<String>,
}

fn help(schema: &Schema, topic: &str) -> String {
    Help::new(schema, "cc").topic(topic).to_string()
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut text = Vec::new();
    write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_family_is_one_entry_with_a_list_of_its_own() {
    let pages =
        [(Gcc::schema(), ["", "flags", "opt-level"]), (Vm::schema(), ["", "codegen", "codegen.target-feature"])];
    let pages = pages.map(|(schema, topics)| topics.map(|topic| format!("$ --help={topic}\n{}", help(schema, topic))));
    insta::assert_snapshot!(pages.concat().join("\n"));
}

#[test]
fn all_and_a_search_find_members() {
    for (topic, entry) in [("all", "-fsanitize="), ("all", "--param max-depth="), ("-ftree-vrp", "-ftree-vrp")] {
        assert!(help(Gcc::schema(), topic).contains(&format!("  {entry}")), "{entry} in --help={topic}");
    }
    assert!(help(Gcc::schema(), "-idirafter").contains("-isystem <path>"));
    assert_eq!(help(Gcc::schema(), "-f"), help(Gcc::schema(), "flags"));
}

#[test]
fn references() {
    insta::assert_snapshot!(written(|out| render::markdown(Vm::schema(), "vm", out)));
    for schema in [Gcc::schema(), Ld::schema(), Vm::schema()].into_iter().filter(|_| has_program("mandoc")) {
        let folder = Folder::new();
        let page = folder.write("cc.1", written(|out| render::man(schema, "cc", "2027-01-02", out)));
        let lint = Command::new("mandoc").args(["-T", "lint"]).arg(page).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&lint.stdout), "");
    }
    let page = written(|out| render::man(Gcc::schema(), "cc", "2027-01-02", out));
    assert!(page.contains(r"\fB\-ftree\-vrp\fR") && page.contains(r"Sets \-finline."), "{page}");
}

#[test]
fn descriptors_as_json() {
    let describe = |schema| written(|out| render::descriptors_json(schema, out)).parse::<serde_json::Value>().unwrap();
    let (gcc, vm) = (describe(Gcc::schema()), describe(Vm::schema()));
    for (all, kind, name, key, value) in [
        (&gcc, "options", "system-dir", "spellings", json!(["-isystem", "-idirafter"])),
        (&gcc, "options", "machine.avx2", "depends_on", json!(["machine.avx"])),
        (&gcc, "options", "machine.avx2", "family", json!("machine")),
        (&gcc, "options", "inputs", "ordered", json!(true)),
        (&gcc, "families", "flags", "short", json!("f")),
        (&gcc, "variants", "library", "list", json!("inputs")),
        (&vm, "families", "codegen.target-feature", "family", json!("codegen")),
        (&vm, "options", "verbose", "count", json!(true)),
        (&vm, "options", "module", "trailing", json!(true)),
        (&vm, "options", "codegen.other", "unknown", json!(true)),
    ] {
        let option = all[kind].as_array().unwrap().iter().find(|option| option["name"] == name).unwrap();
        assert_eq!(option[key], value, "{key} of {name}");
    }
    assert_eq!(gcc["shorthands"][0], json!({"word": "-fPIC", "sets": {"pic": 2}}));
    let mut conditions = gcc["presets"].as_array().unwrap().iter().map(|preset| &preset["conditions"]);
    let expected = json!([
        {"option": "opt-level", "values": [], "range": [2, 3], "range_excludes_end": false},
        {"option": "pic", "values": [0, 1], "range": null, "range_excludes_end": false},
    ]);
    assert!(conditions.any(|conditions| *conditions == expected), "{}", gcc["presets"]);
}

#[test]
fn suggestions_are_spelled_as_users_write() {
    for (typed, meant) in [
        ("-tree-vrp", "-ftree-vrp"),
        ("--tree-vrp", "-ftree-vrp"),
        ("--ftree-vrp", "-ftree-vrp"),
        ("--no-tree-vrp", "-fno-tree-vrp"),
        ("-fno-tree-vpr", "-fno-tree-vrp"),
        ("-fnoinline", "-fno-inline"),
        ("--max-depth=3", "--param max-depth"),
        ("--libary=m", "-l"),
        ("-isytsem", "-isystem"),
    ] {
        let error = refused::<Gcc>(typed).to_string();
        assert!(error.contains(&format!("did you mean `{meant}`")), "{error}");
    }
    assert!(refused::<Vm>("--avx2").to_string().contains("did you mean `-C target-feature=+avx2`"));
}

#[test]
fn the_way_out_of_a_conflict_is_spelled_as_users_write() {
    let error = Gcc::parser().env_from([("INLINE", "1")]).args(["-undef"]).resolve().err().unwrap().to_string();
    assert!(error.contains("add `-fno-inline`"), "{error}");
}

/// The words that a line of output shows. Those with a space are quoted.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('"').enumerate();
    pieces.flat_map(|(index, it)| if index % 2 == 1 { vec![it] } else { it.split_whitespace().collect() }).collect()
}

/// The ordered list, as `--print-options` shows it.
fn printed(values: Values) -> String {
    let table = values.to_string();
    table.lines().nth(1).unwrap().strip_prefix("inputs").unwrap().rsplit_once("  ").unwrap().0.trim().to_owned()
}

#[test]
fn an_ordered_list_is_printed_as_it_is_typed() {
    let line = "a.o -( -lm -Wl,-z -Wall -Wno-unused -Xlinker now --no-as-needed";
    assert_eq!(printed(Values::new(&parsed::<Gcc>(line))), line);
}

fn settings_read_back<T: CompilerOptions>() {
    let schema = T::schema();
    let page = written(|out| render::markdown(schema, "cc", out));
    let shown = |start: &str| page.split_once(start).unwrap().1.split_once("ets").unwrap().1.lines().next().unwrap();
    let mut cases = Vec::new();
    cases.extend(schema.shorthands().iter().map(|it| (shown(&format!("### `{}`", it.word())), it.settings())));
    cases.extend(schema.presets().iter().map(|it| match it.conditions() {
        [_] => (shown("  - `-O1`"), it.settings()),
        _ => (shown("  - `-O in"), it.settings()),
    }));
    assert!(cases.len() >= 2);
    for (line, settings) in cases {
        let options = parsed::<T>(&line.trim_start_matches(':').replace(['`', '\\'], ""));
        for (name, value) in settings {
            assert_eq!(schema.descriptor(name).unwrap().value_in(&options).as_ref(), Some(value), "{name} in {line}");
        }
    }
}

#[test]
fn what_presets_and_shorthands_are_said_to_set_reads_back() {
    settings_read_back::<Gcc>();
    settings_read_back::<Vm>();
    macro_rules! in_syntaxes {
        ($($syntax:literal)*) => {$({
            #[derive(CompilerOptions)]
            #[options(syntax = $syntax)]
            struct Host {
                #[option(flatten)]
                vm: Vm,
            }
            settings_read_back::<Host>();
        })*};
    }
    in_syntaxes!("ark" "graal" "llvm" "gcc" "ld");
}

/// Pieces that make a joined value look like another option, or a separate one like no value.
fn entry() -> impl Strategy<Value = String> {
    let text = || "(no-|l,|ibrary|ndef|-|--|@|=|,| |x|help){0,3}";
    prop_oneof![
        ("file|library|warn|allow|verbatim", text()).prop_map(|(name, text)| format!("{name}={text}")),
        "linker=[-@x]{1,3}|as-needed=(true|false)|start-group",
    ]
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn any_printed_list_reads_back(entries in prop::collection::vec(entry(), 1..5)) {
        let args = || entries.iter().map(|entry| format!("--inputs={entry}"));
        let (gcc, ld) = (Gcc::from_args(args()).unwrap(), Ld::from_args(args()).unwrap());
        let (for_gcc, for_ld) = (printed(Values::new(&gcc)), printed(Values::new(&ld)));
        prop_assert_eq!(&Gcc::from_args(words(&for_gcc)).unwrap().inputs, &gcc.inputs, "{}", for_gcc);
        prop_assert_eq!(&Ld::from_args(words(&for_ld)).unwrap().inputs, &ld.inputs, "{}", for_ld);
    }
}
