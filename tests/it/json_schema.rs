//! The JSON Schema against our own reader, judged by a real validator.

use std::collections::BTreeMap;
use std::num::NonZeroI8;
use std::path::PathBuf;

use jsonschema::Validator;
use options_core::{CompilerOptions, Compound, FlagSet, OptionValue, OrderedOptions, render};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use crate::support::{Folder, seeded};

#[derive(Clone, Copy, Debug, PartialEq, OptionValue)]
enum Mode {
    /// As quick as can be.
    #[option(alias = "quick", renamed_from = "speed")]
    Fast,
    #[option(name = "2", alias = "true")]
    Two,
    #[option(name = "c++", deprecated = "use `fast`")]
    Cxx,
    VerySmall,
}

#[derive(Clone, Debug, CompilerOptions)]
struct Dump {
    #[option(renamed_from = "dir")]
    folder: PathBuf,
    compact: bool,
}

#[derive(Clone, Debug, CompilerOptions)]
struct Codegen {
    level: u8,
    #[option(sub_options)]
    lto: Compound<Dump>,
}

#[derive(Clone, Debug, PartialEq, OrderedOptions)]
enum Input {
    #[option(positional)]
    File(String),
    Align(u8),
    AsNeeded(bool),
    PushState,
}

#[derive(Clone, Debug, CompilerOptions)]
#[options(removed(name = "old", note = "it is always on", ignored), removed(name = "gone", note = "sorry"))]
struct Options {
    /// Copies of a loop body.
    #[option(default = 2, range = 1..=64, alias = "copies", renamed_from = "unroll")]
    unroll_factor: u32,
    #[option(per_function)]
    licm: bool,
    offset: Option<NonZeroI8>,
    #[option(default = 2, possible_values(2, 64))]
    bits: u64,
    #[option(default = 0.5, range = 0.0..2.0)]
    ratio: f64,
    scale: f32,
    #[option(default = Mode::Fast)]
    mode: Mode,
    #[option(possible_values("fast"), bare = Mode::Fast)]
    strip: Option<Mode>,
    #[option(default = "x", possible_values("x", "very-small"))]
    cpu: String,
    #[option(count)]
    verbose: u8,
    mark: Option<char>,
    names: Vec<String>,
    #[option(delimiter = ',')]
    sizes: Vec<i16>,
    modes: Vec<Mode>,
    set: FlagSet<Mode>,
    define: BTreeMap<String, u8>,
    #[option(delimiter = ',')]
    limits: BTreeMap<String, u8>,
    #[option(sub_options, alias = "show", renamed_from = "trace")]
    dump: Compound<Dump>,
    #[option(family)]
    codegen: Codegen,
    #[option(name = "lua.jit")]
    lua_jit: bool,
    #[option(ordered)]
    inputs: Vec<Input>,
}

/// The names on one line are of one option, so a file has at most one of them.
const NAMES: &str = "
    unroll-factor copies unroll Unroll_Factor no-copies
    licm no-licm NO_LICM no-no-licm
    offset no-offset
    bits
    ratio
    scale
    mode no-mode
    strip no-strip
    cpu
    verbose
    mark
    names no-names
    sizes
    modes
    set no-set
    define no-define
    limits
    dump show trace no-trace
    dump.folder trace.dir show.dir Dump.Folder dump.colour
    dump.compact no-dump.compact dump.no-compact no-show.compact
    codegen.level codegen.LEVEL level
    codegen.lto no-codegen.lto codegen.lto.compact codegen.lto.dir
    lua.jit no-lua.jit lua
    inputs no-inputs
    align as-needed no-as-needed push-state no-push-state file
    old no-old gone help options-file unknown
    unlock-experimental no-unlock-experimental literal-paths no-literal-paths
    unset-option keep-default";

/// Each number in a string is within every range, or else malformed.
const VALUES: &str = r#"true; false; 0; 1; 2; 64; 65; 256; -1; -129; 0x40; 0.5; 2.5; -0.5; ''; 'x'; 'on'; ' No '; 'fast'
    ; 'QUICK'; 'speed'; 'c++'; 'cc'; 'Very_Small'; '+fast'; 'fast, c++'; '-fast|+quick,'; '"fast",speed'; 'fast slow'; '0x2'
    ; '0b1_0'; '2_'; '2,2'; '.5'; '1e'; 'a=2'; 'a=b'; 'licm'; 'override'; 'trace.dir'; 'align=2'; 'align'; 'push-state'
    ; '+ fast'; -2; 'a= 2, b c=2'; '"a=2" ,=2'; '"a=2'; 'a=2,b'
    ; []; [2]; [true]; [2, 256]; ['x', 'a,b']; ['fast', 2]; ['+fast', '-c++']; ['fast,c++']; ['a=2']; ['licm', 'set']; [[]]
    ; [['file', 'a.o'], ['push-state'], ['as-needed', false]]; [['align', 2], 'as-needed']; [['align']]; [['align', 256]]
    ; [['file', 2]]; [['push-state', true]]; [['push-state', false]]; [['x']]; [['align', 2, 2]]
    ; {}; { a = 2 }; { a = '0x2', b = 256 }; { 'a=b' = 2 }; { a = {} }"#;

fn names() -> Vec<Vec<&'static str>> {
    NAMES.trim().lines().map(|line| line.split_whitespace().collect()).collect()
}

fn values() -> Vec<&'static str> {
    VALUES.split(';').map(str::trim).collect()
}

fn schema_of<T: CompilerOptions>() -> Value {
    let mut text = Vec::new();
    render::json_schema(T::schema(), &mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}

fn to_json(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => json!(text),
        DeValue::Integer(integer) => json!(i64::from_str_radix(integer.as_str(), integer.radix()).unwrap()),
        DeValue::Float(float) => json!(float.as_str().parse::<f64>().unwrap()),
        DeValue::Boolean(on) => json!(on),
        DeValue::Datetime(time) => json!(time.to_string()),
        DeValue::Array(items) => items.iter().map(|item| to_json(item.get_ref())).collect(),
        DeValue::Table(table) => {
            table.iter().map(|(key, it)| (key.get_ref().to_string(), to_json(it.get_ref()))).collect()
        }
    }
}

struct Judges(Validator, Folder);

impl Judges {
    fn of<T: CompilerOptions>() -> Self {
        Self(jsonschema::draft7::new(&schema_of::<T>()).unwrap(), Folder::new())
    }

    /// Whether the validator and the reader accept the text, if it is TOML at all.
    fn verdicts<T: CompilerOptions>(&self, text: &str) -> Option<(bool, bool)> {
        let document = to_json(&DeValue::Table(DeTable::parse(text).ok()?.into_inner()));
        Some((self.0.is_valid(&document), T::parser().file(self.1.write("a.toml", text)).resolve().is_ok()))
    }
}

/// The ways to write a name: quoted, dotted, and quoted inside a table.
fn keys(name: &str) -> [String; 3] {
    [format!("'{name}'"), name.to_owned(), format!("'{}'", name.replacen('.', "'.'", 1))]
}

#[test]
fn the_schema_and_the_reader_agree_on_single_keys_and_on_random_files() {
    let (judges, mut disagreements) = (Judges::of::<Options>(), Vec::new());
    // For each option, its lines that are invalid and those that are valid.
    let mut lines = Vec::new();
    for names in names() {
        let mut by_verdict = [Vec::new(), Vec::new()];
        let mut keys: Vec<String> = names.into_iter().flat_map(keys).collect();
        keys.sort();
        keys.dedup();
        for line in keys.iter().flat_map(|key| values().into_iter().map(move |value| format!("{key} = {value}\n"))) {
            let (theirs, ours) = judges.verdicts::<Options>(&line).unwrap();
            disagreements.extend((theirs != ours).then(|| format!("the reader says {ours}: {line}")));
            by_verdict[usize::from(ours)].push(line);
        }
        lines.push(by_verdict);
    }
    assert!(disagreements.is_empty(), "{}", disagreements.concat());

    let counts = std::cell::RefCell::new([0; 2]);
    let picks =
        prop::collection::btree_map(0..lines.len(), (select(vec![0, 1, 1, 1, 1, 1, 1, 1]), any::<Index>()), 1..10);
    let outcome = TestRunner::new(seeded(2_000)).run(&picks, |picks| {
        let text: String = picks.iter().map(|(&option, (valid, at))| &**at.get(&lines[option][*valid])).collect();
        if let Some((theirs, ours)) = judges.verdicts::<Options>(&text) {
            prop_assert_eq!(theirs, ours, "{}", text);
            counts.borrow_mut()[usize::from(ours)] += 1;
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(counts.borrow().iter().all(|&count| count > 500), "{counts:?}");
}

#[test]
fn tables_overrides_positionals_and_syntaxes() {
    let judges = Judges::of::<Options>();
    for (text, is_valid) in [
        ("[codegen]", true),
        ("[codegen.lto]\ncompact = true\n[trace]\ndir = 'x'", true),
        ("[codegen]\nlto = true\n'lto.compact' = 3", false),
        ("codegen = ['level=2']", true),
        ("codegen = 2", false),
        ("override = ['f => licm']", true),
        ("override = 'licm'", false),
        ("scale = 1.5e300", false),
        ("verbose = '-1'", false),
    ] {
        assert_eq!(judges.verdicts::<Options>(text), Some((is_valid, is_valid)), "{text}");
    }

    #[derive(CompilerOptions)]
    #[options(syntax = "llvm")]
    struct Llc {
        jobs: u8,
        #[option(positional)]
        source_files: Vec<String>,
    }
    let judges = Judges::of::<Llc>();
    for text in ["jobs = '010'", "jobs = '10'", "source-files = ['a']", "source_files = 'a'", "no-source-files = true"]
    {
        let (theirs, ours) = judges.verdicts::<Llc>(text).unwrap();
        assert_eq!(theirs, ours, "{text}");
    }
}

#[test]
fn what_a_schema_cannot_say_is_left_to_the_reader() {
    let judges = Judges::of::<Options>();
    for text in [
        "copies = '65'",
        "copies = 2.0",
        "copies = 2\nunroll = 2",
        "codegen = 'x'",
        "override = 'f => x'",
        "names = 2027-01-01",
    ] {
        assert_eq!(judges.verdicts::<Options>(text), Some((true, false)), "{text}");
    }
    for text in ["verbose = '-0x0'", r#"limits = '"a,b=1"'"#] {
        assert_eq!(judges.verdicts::<Options>(text), Some((false, true)), "{text}");
    }
}

#[test]
fn editors_are_given_help_defaults_and_deprecations() {
    let schema = schema_of::<Options>();
    let definition = |key: &str| schema.pointer(&schema["properties"][key]["$ref"].as_str().unwrap()[1..]).unwrap();
    assert_eq!(definition("copies")["description"], "Copies of a loop body.");
    assert_eq!(definition("copies")["default"], 2);
    let modes = definition("mode")["anyOf"].as_array().unwrap();
    assert!(modes.contains(&json!({"const": "fast", "description": "As quick as can be."})));
    assert!(modes.contains(&json!({"const": "c++", "description": "Deprecated: use `fast`", "deprecated": true})));
    assert_eq!(schema["properties"]["unroll"]["deprecated"], true);
}
