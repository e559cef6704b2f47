use std::cell::Cell;

use options_core::{CompilerOptions, Error, Registry, Resolved};
use proptest::prelude::*;
use serde::de::DeserializeSeed;
use serde_json::{Value, json};

use crate::sample::{Check, Sample, USUAL, Wasm, lines, seeded};

fn copies(options: &Resolved<Sample>) -> [Resolved<Sample>; 2] {
    let (text, bytes) = (serde_json::to_string(options).unwrap(), postcard::to_allocvec(options).unwrap());
    [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

/// The values and keys as they are, for some functions, and after some changes.
fn behaviour(options: &Resolved<Sample>, later: &[&str]) -> Vec<Option<String>> {
    let for_function = |name| options.for_function(name).map(|it| it.into_owned());
    let outcomes = [
        Ok(options.clone()),
        for_function("hot"),
        for_function("f"),
        options.with(later),
        options.with_restricted(later),
    ];
    let seen = |outcome: Result<Resolved<Sample>, Error>| outcome.ok().map(|it| format!("{it:?} {}", it.fingerprint()));
    outcomes.map(seen).into()
}

#[test]
fn a_copy_behaves_as_the_original() {
    let compared = Cell::new(0);
    let cases = (lines(&[USUAL]), lines(&[USUAL]), any::<bool>(), any::<bool>());
    let outcome = seeded(1000).run(&cases, |(line, later, has_defaults, is_for_function)| {
        let tune = |it: &mut Sample| {
            (it.jobs, it.bias, it.checks, it.wasm.relaxed) = (12, Some(-0.0), Check::Bounds.into(), true);
            it.define = vec!["a,\"b".into(), String::new()];
        };
        let parser = if has_defaults { Sample::parser().defaults(tune) } else { Sample::parser() };
        let Ok(mut options) = parser.args(&line).resolve() else { return Ok(()) };
        if is_for_function {
            options = options.with(["--override=g => level=0"]).unwrap().for_function("g").unwrap().into_owned();
        }
        for copy in copies(&options) {
            prop_assert_eq!(behaviour(&copy, &later), behaviour(&options, &later));
        }
        compared.set(compared.get() + 1);
        Ok(())
    });
    outcome.unwrap();
    assert!(compared.get() > 900, "{compared:?}");
}

#[cfg(unix)]
#[test]
fn bytes_that_are_not_utf8_survive() {
    let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xff.o");
    let options = Sample::parser().defaults(|it| it.dump.folder = Some(path.into())).args([path]).resolve().unwrap();
    assert_eq!(copies(&options), [options.clone(), options]);
}

#[test]
fn what_would_not_read_back_is_not_written() {
    let options = Sample::parser().defaults(|it| it.bias = Some(f64::NAN)).resolve().unwrap();
    let message = serde_json::to_string(&options).unwrap_err().to_string();
    assert_eq!(message, "cannot save the options: `bias` cannot have the default `NaN`");
}

#[derive(Clone, Debug, CompilerOptions)]
#[options(preset(level = 0 => licm = false))]
struct Small {
    #[option(default = 2, range = 0..=3)]
    level: u8,
    #[option(default = true)]
    licm: bool,
}

fn saved() -> Value {
    json!({ "format": 1, "unlocked": false, "overrides": [], "options": [
        { "name": "level", "state": "set", "value": ["0"], "default": ["2"] },
        { "name": "licm", "state": "unset", "value": ["false"], "default": ["true"] },
    ]})
}

#[test]
fn the_format_is_stable() {
    let options = Small::from_args(["--level=0"]).unwrap();
    assert_eq!(serde_json::to_value(&options).unwrap(), saved());
    let bytes = b"\x01\0\x02\x05level\x01\x01\x01\x010\x01\x01\x012\x04licm\0\x01\x01\x05false\x01\x01\x04true\0";
    assert_eq!(postcard::to_allocvec(&options).unwrap(), bytes);
}

#[test]
fn a_snapshot_is_checked() {
    let out_of_range = json!({ "name": "level", "state": "unset", "value": ["9"], "default": ["9"] });
    for (place, value, cause) in [
        ("/format", json!(2), "has format 2, and this program reads 1"),
        ("/options/0/value", json!(["9"]), "`9`"),
        ("/options/0/value", json!(null), "level"),
        ("/options/0/value", json!([]), "`level`"),
        ("/options/0/state", json!({ "edited": ["+x"] }), "`+x`"),
        ("/options/0/default", json!(["x"]), "`level` cannot have the default `x`"),
        ("/options/0", out_of_range, "level"),
        ("/options/1/value", json!(["true"]), "`licm` was saved as `true`"),
        ("/options/1/state", json!({ "edited": [] }), "the state of `licm`"),
        ("/options/1/name", json!("level"), "`level` twice"),
        ("/options/1/name", json!("lcm"), "lacks the option `licm`"),
        ("/overrides", json!(["f => licm"]), "no option can be set for one function"),
    ] {
        let mut snapshot = saved();
        *snapshot.pointer_mut(place).unwrap() = value;
        let message = serde_json::from_value::<Resolved<Small>>(snapshot).unwrap_err().to_string();
        assert!(message.contains(cause), "{place}: {message}");
    }
}

#[test]
fn damaged_bytes_are_refused_or_give_sound_options() {
    let options = Sample::from_args(["-O0", "a.o", "--checks=+bounds", "--override=f => licm"]).unwrap();
    let (bytes, mut refused) = (postcard::to_allocvec(&options).unwrap(), 0);
    for (index, change) in (0..bytes.len()).flat_map(|index| [1, 2, 3, 0x80].map(|change| (index, change))) {
        let mut damaged = bytes.clone();
        damaged[index] ^= change;
        match postcard::from_bytes::<Resolved<Sample>>(&damaged) {
            Ok(read) => assert_eq!(copies(&read)[0].fingerprint(), read.fingerprint()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > bytes.len() * 3);
}

#[test]
fn a_registry_reads_its_own_snapshots() {
    let mut registry = Registry::new();
    registry.add::<Small>().unwrap();
    let options = registry.from_args(["--level=0"]).unwrap();
    assert_eq!(registry.deserialize(saved()).unwrap().fingerprint(), options.fingerprint());
    registry.add::<Wasm>().unwrap();
    let wider = serde_json::to_value(registry.from_args(["--fuel=1"]).unwrap()).unwrap();
    let message = serde_json::from_value::<Resolved<Small>>(wider).unwrap_err().to_string();
    assert!(message.contains("this program has no option `fuel`"), "{message}");
}
