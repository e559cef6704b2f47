//! `options-tool diff`, whose verdicts are held against real parses of both versions.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use options_core::{CompilerOptions, Compound, FlagSet, OptionValue, OrderedOptions, render};
use serde_json::Value;

/// The status, and what was printed on either stream.
fn diff(folder: &str, old: &[u8], new: &[u8]) -> (i32, String) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("diff").join(folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("old.json"), old).unwrap();
    fs::write(folder.join("new.json"), new).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_options-tool"));
    let output = command.current_dir(folder).args(["diff", "old.json", "new.json"]).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn described<T: CompilerOptions>() -> Vec<u8> {
    let mut json = Vec::new();
    render::descriptors_json(T::schema(), &mut json).unwrap();
    json
}

/// Every input is one or two of these. One in capitals is a variable.
const WORDS: &str = "--a --no-a --b --no-b --c --a=0 --a=1 --a=2 --a=9 --a=300 --a=-1 --a=0.5 --a=1.0 --a=x,y --a=fast \
    --a=quick --a=small --a.x --a.x=false --b.x --old -a -a1 -undef -ax -fx -g -G 1 x -- --override=f=>a P_A";

/// The values by the names of their fields, which stay the same when an option is renamed.
fn parse<T: CompilerOptions>(words: &[&str]) -> Option<Vec<(&'static str, String)>> {
    let (variables, args): (Vec<&str>, _) = words.iter().partition(|word| word.starts_with("P_"));
    let options = T::parser().env_from(variables.into_iter().map(|name| (name, "1"))).args(args).resolve().ok()?;
    let value = |option: &options_core::OptionDescriptor| option.value_in(&options).unwrap().to_string();
    Some(T::descriptors().iter().map(|it| (it.field_name(), value(it).replace("rapid", "fast"))).collect())
}

/// An input that the old version takes, and the new one refuses or reads otherwise.
fn witness<Old: CompilerOptions, New: CompilerOptions>() -> Option<[&'static str; 2]> {
    let words = || [""].into_iter().chain(WORDS.split_whitespace());
    words().flat_map(|first| words().map(move |second| [first, second])).find(|pair| {
        let input: Vec<&str> = pair.iter().copied().filter(|word| !word.is_empty()).collect();
        parse::<Old>(&input).is_some_and(|old| {
            parse::<New>(&input).is_none_or(|new| old.iter().any(|was| new.iter().any(|is| is.0 == was.0 && is != was)))
        })
    })
}

#[track_caller]
fn check<Old: CompilerOptions, New: CompilerOptions>(name: &str, line: &str) {
    let (old, new, witness) = (described::<Old>(), described::<New>(), witness::<Old, New>());
    let (status, text) = diff(name, &old, &new);
    assert_eq!(status, i32::from(witness.is_some()), "the witness is {witness:?}, and the report:\n{text}");
    assert!(text.lines().any(|it| it == line), "{text}");

    let (status, text) = diff(name, &new, &old);
    let witness = self::witness::<New, Old>();
    assert!(status == 1 || witness.is_none(), "backwards, the witness is {witness:?}, and the report:\n{text}");
    assert_eq!(diff(name, &new, &new), (0, String::new()));
}

/// Each case has the keys and fields of two structs, and a line of the report.
macro_rules! cases {
    ($($name:ident: $([$($old_keys:tt)*])? {$($old:tt)*} => $([$($new_keys:tt)*])? {$($new:tt)*} $line:literal;)*) => {$(
        #[test]
        fn $name() {
            #[derive(CompilerOptions)]
            $(#[options($($old_keys)*)])?
            struct Old { $($old)* }

            #[derive(CompilerOptions)]
            $(#[options($($new_keys)*)])?
            struct New { $($new)* }

            check::<Old, New>(stringify!($name), $line);
        }
    )*};
}

#[derive(Clone, Copy, PartialEq, OptionValue)]
enum Mode {
    #[option(alias = "quick")]
    Fast,
    Small,
}

#[derive(Clone, Copy, PartialEq, OptionValue)]
enum Renamed {
    Small,
    #[option(renamed_from = "fast", alias = "quick")]
    Rapid,
}

#[derive(Clone, Copy, PartialEq, OptionValue)]
enum Unaliased {
    Fast,
    Small,
}

#[derive(Clone, Copy, PartialEq, OptionValue)]
enum Locked {
    #[option(alias = "quick")]
    Fast,
    #[option(experimental)]
    Small,
}

#[derive(CompilerOptions)]
struct Inner {
    x: bool,
}

#[derive(OrderedOptions)]
enum Two {
    A(u8),
    B,
}

#[derive(OrderedOptions)]
enum One {
    A(u8),
}

cases! {
    added: { a: bool } => { a: bool, b: u8 } "compatible: `b` was added";
    removed: { a: bool, b: u8 } => [removed(name = "b", note = "sorry")] { a: bool } "breaking: `b` was removed: sorry";
    ignored_switch: { a: bool, b: bool } => [removed(name = "b", note = "n", ignored)] { a: bool }
        "compatible: `b` was removed and is ignored";
    ignored_value: { b: u8, #[option(positional)] p: Vec<String> }
        => [removed(name = "b", note = "n", ignored)] { #[option(positional)] p: Vec<String> }
        "breaking: `b` was removed and is ignored, but a value in the next word is no longer its own";
    no_longer_ignored: [removed(name = "b", note = "n", ignored)] { a: bool } => { a: bool } "breaking: `b` is no longer ignored";
    renamed: [env_prefix = "P_"] { a: u8 } => [env_prefix = "P_"] { #[option(name = "b", renamed_from = "a")] a: u8 }
        "compatible: `a` was renamed to `b`";
    merged: { a: bool, b: bool } => { #[option(alias = "b")] a: bool } "breaking: `a` and `b` are now one option";
    renamed_compound: { #[option(sub_options)] a: Compound<Inner> }
        => { #[option(sub_options, name = "b", renamed_from = "a")] a: Compound<Inner> } "compatible: `a.x` was renamed to `b.x`";
    lost_alias: { #[option(alias = "old")] a: u8 } => { a: u8 } "breaking: `a` lost the name `old`";
    lost_short: { #[option(short = 'a')] a: u8 } => { a: u8 } "breaking: `a` can no longer be written `-a`";
    lost_spelling: { #[option(spelling = "-undef")] a: bool } => { a: bool } "breaking: `a` can no longer be written `-undef`";
    lost_variable: [env_prefix = "P_"] { a: u8 } => [env_prefix = "Q_"] { a: u8 } "breaking: `a` lost the variable `P_A`";
    hiding_spelling: { #[option(short = 'u')] a: String } => { #[option(short = 'u')] a: String, #[option(spelling = "-undef")] b: bool }
        "breaking: `b` was added, and `-undef` used to set `a`";
    harmless_spelling: { #[option(short = 'u')] a: u8 } => { #[option(short = 'u')] a: u8, #[option(spelling = "-undef")] b: bool }
        "compatible: `b` was added";
    no_longer_unknown: { #[option(unknown)] rest: Vec<String> } => { #[option(unknown)] rest: Vec<String>, b: bool }
        "breaking: `b` was added, and `b` used to go to `rest`";
    syntax: [syntax = "llvm"] { a: bool } => { a: bool } "breaking: the syntax changed from `llvm` to `gnu`";

    wider_type: { a: u8 } => { a: i32 } "compatible: `a` changed its type from `u8` to `i32`";
    narrower_type: { a: i8 } => { a: u64 } "breaking: `a` narrowed its range from `-128..=127` to `0..=18446744073709551615`";
    narrower_type_same_range: { #[option(default = 0, range = 0..=9)] a: u64 } => { #[option(default = 0, range = 0..=9)] a: u8 }
        "compatible: `a` changed its type from `u64` to `u8`";
    other_type: { a: String } => { a: u8 } "breaking: `a` changed its type from `String` to `u8`";
    text_to_path: { a: Option<String> } => { a: Option<PathBuf> }
        "compatible: `a` changed its type from `Option<String>` to `Option<PathBuf>`";
    narrower_range: { a: u8 } => { #[option(default = 0, range = 0..=2)] a: u8 } "breaking: `a` narrowed its range from `0..=255` to `0..=2`";
    open_end: { #[option(default = 0.0, range = 0.0..=1.0)] a: f64 } => { #[option(default = 0.0, range = 0.0..1.0)] a: f64 }
        "breaking: `a` narrowed its range from `0.0..=1.0` to `0.0..1.0`";
    default: { a: u8 } => { #[option(default = 2)] a: u8 } "breaking: `a` changed its default value from `0` to `2`";
    huge_default: { #[option(default = u128::MAX)] a: u128 } => { #[option(default = u128::MAX - 1)] a: u128 }
        "breaking: `a` changed its default value from `340282366920938463463374607431768211455` to `340282366920938463463374607431768211454`";
    bare: { a: u8 } => { #[option(bare = 1)] a: u8 } "breaking: `a` changed its bare value from none to `1`";
    delimiter: { a: Vec<String> } => { #[option(delimiter = ',')] a: Vec<String> } "breaking: `a` changed its delimiter from none to `,`";
    lost_choice: { a: Option<Mode> } => { #[option(possible_values("fast"))] a: Option<Mode> } "breaking: `a` lost the choice `small`";
    renamed_choice: { #[option(default = Mode::Fast)] a: Mode } => { #[option(default = Renamed::Rapid)] a: Renamed }
        "compatible: `a` renamed the choice `fast` to `rapid`";
    lost_choice_alias: { a: FlagSet<Mode> } => { a: FlagSet<Unaliased> } "breaking: `a=fast` lost the name `quick`";
    experimental_choice: { a: Option<Mode> } => { a: Option<Locked> } "breaking: `a=small` is now `experimental`";
    experimental: { a: u8 } => { #[option(experimental)] a: u8 } "breaking: `a` now has `experimental`";
    deprecated: { a: u8 } => { #[option(deprecated = "no use")] a: u8 } "compatible: `a` is now deprecated: no use";
    per_function: { #[option(per_function)] a: bool } => { a: bool } "breaking: `a` no longer has `per_function`";
    replaces: [env_prefix = "P_"] { a: Vec<u8> } => [env_prefix = "P_"] { #[option(replaces)] a: Vec<u8> } "breaking: `a` now has `replaces`";
    lost_variant: { #[option(ordered)] list: Vec<Two> } => { #[option(ordered)] list: Vec<One> } "breaking: `b` was removed";

    requires: { a: bool, b: bool } => { #[option(requires(b))] a: bool, b: bool } "breaking: `a` now has `requires` `b`";
    conflicts: { a: bool, b: bool } => { #[option(conflicts_with(b))] a: bool, b: bool } "breaking: `a` now has `conflicts_with` `b`";
    conflicts_with_new: { a: bool } => { #[option(conflicts_with(b))] a: bool, b: bool } "compatible: `a` now has `conflicts_with` `b`";
    depends: { #[option(depends_on(b))] a: bool, b: bool } => { a: bool, b: bool } "breaking: `a` no longer has `depends_on` `b`";
    implies: { a: bool, b: bool } => { #[option(implies(b = true))] a: bool, b: bool } "breaking: `a` now sets `b` to `true`";
    preset: [preset(a = 1 => b = 1)] { a: u8, b: u8 } => [preset(a = 1 => b = 2)] { a: u8, b: u8 }
        "breaking: the preset for `a=1` sets `b` to `2`, in place of `1`";
    preset_of_new_option: { a: u8 } => [preset(a = 1 => b = 2)] { a: u8, b: u8 } "compatible: the preset for `a=1` now sets `b` to `2`";
    preset_for_new_level: { #[option(default = 0, range = 0..=1)] a: u8, b: u8 } => [preset(a = 2 => b = 2)] { #[option(default = 0, range = 0..=2)] a: u8, b: u8 }
        "compatible: the preset for `a=2` now sets `b` to `2`";
    preset_order: [preset(a = true => n = 1), preset(b = true => n = 2)] { a: bool, b: bool, n: u8 }
        => [preset(b = true => n = 2), preset(a = true => n = 1)] { a: bool, b: bool, n: u8 }
        "breaking: the preset for `a=true` now beats the preset for `b=true`";
    lost_shorthand: [shorthand("-g" => a = 1)] { a: u8 } => [shorthand("-G" => a = 1)] { a: u8 } "breaking: `-g` is no longer a shorthand";
    other_shorthand: [shorthand("-g" => a = 1)] { a: u8 } => [shorthand("-g" => a = 2)] { a: u8 } "breaking: `-g` sets `a` to `2`, in place of `1`";

    optional_positional: { a: bool } => { a: bool, #[option(positional)] p: Option<String> } "compatible: `p` was added";
    required_positional: { a: bool } => { a: bool, #[option(positional)] p: String } "breaking: `p` was added, and it is required";
    swapped_positionals: { #[option(positional)] p: String, #[option(positional)] q: String }
        => { #[option(positional)] q: String, #[option(positional)] p: String } "breaking: `p` was positional 1, and is now positional 2";
    remainder: { #[option(positional)] p: Vec<String> } => { #[option(positional)] p: Vec<String>, #[option(remainder)] q: Vec<String> }
        "breaking: `q` was added, and it takes the words after `--` from the positionals";
}

/// `released.json` is what the first release printed for this struct.
#[derive(CompilerOptions)]
#[options(env_prefix = "CC_", preset(level = 0 => licm = false))]
struct Released {
    #[option(short = 'O', default = 2, range = 0..=3)]
    level: u8,
    #[option(default = true, alias = "hoist")]
    licm: bool,
    #[option(default = Mode::Fast)]
    mode: Mode,
    #[option(default = u64::MAX)]
    seed: u64,
    #[option(hyphen_values)]
    forward: Vec<String>,
    #[option(sub_options)]
    dump: Compound<Inner>,
    #[option(positional)]
    input: PathBuf,
}

#[test]
fn the_keys_that_the_first_release_lacked_are_no_changes() {
    let (old, new) = (include_str!("released.json"), described::<Released>());
    assert_eq!(diff("released", old.as_bytes(), &new), (0, String::new()));
    let report = "breaking: `level` narrowed its range from `0..=4` to `0..=3`\n";
    assert_eq!(diff("released", old.replace("[0, 3]", "[0, 4]").as_bytes(), &new), (1, report.to_owned()));
}

#[test]
fn bad_input_gives_status_2_with_the_place_and_the_cause() {
    let good = described::<Inner>();
    let mut later: Value = serde_json::from_slice(&good).unwrap();
    later["format"] = 2.into();
    let damaged = String::from_utf8(good.clone()).unwrap().replace("\"tracked\": true", "\"tracked\": 1");
    for (text, error) in [
        ("", ":1: this is no JSON: EOF while parsing a value"),
        ("{}", ":1: this is no output of `--describe-options=json`: missing field `format`"),
        (&damaged, ":2: this is no output of `--describe-options=json`: invalid type: integer `1`, expected a boolean"),
        (&later.to_string(), ": its `format` is 2, and this tool reads only 1"),
    ] {
        assert_eq!(diff("bad", &good, text.as_bytes()), (2, format!("error: new.json{error}\n")));
    }
}
