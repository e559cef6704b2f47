use options_core::passes::{PassRegistry, Pipeline};
use options_core::{CompilerOptions, Compound, Fingerprint, FlagSet, MethodFilter, OptionValue, Regex};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::sample::{Check, Sample};

#[derive(PassRegistry)]
#[passes(level = "function")]
enum Pass {
    Dce,
}

#[track_caller]
fn check<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T, written: Value, bad: Value) {
    assert_eq!(serde_json::to_value(&value).unwrap(), written);
    assert_eq!(serde_json::from_value::<T>(written).unwrap(), value);
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_allocvec(&value).unwrap()).unwrap(), value);
    serde_json::from_value::<T>(bad).unwrap_err();
}

#[test]
fn values_are_written_as_they_are_typed_and_checked_when_read() {
    check(FlagSet::from(Check::Bounds) | Check::Null, json!(["null", "bounds"]), json!(["nul"]));
    check(Compound::new(true, 7), json!({ "enabled": true, "options": 7 }), json!({ "options": 7 }));
    check(MethodFilter::parse("Matrix.*").unwrap(), json!("Matrix.*"), json!("f("));
    check(Regex::parse("a+").unwrap(), json!("a+"), json!("("));
    check(Pipeline::<Pass>::parse("dce").unwrap(), json!("function(dce)"), json!("dse"));
    let key: Fingerprint = Sample::from_args(["-O0"]).unwrap().fingerprint();
    check(key, json!(key.to_string()), json!("+1".repeat(32)));
}
