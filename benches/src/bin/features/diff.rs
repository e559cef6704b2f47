//! `options-tool diff`, as a call of its library.

use options_core::{CompilerOptions, Schema, render};

use crate::probe::Probe;
use crate::scratch_file;

pub fn cases<Old: CompilerOptions, New: CompilerOptions>(probe: &Probe, count: usize) {
    let describe = |name: &str, schema: &Schema| {
        let mut json = Vec::new();
        render::descriptors_json(schema, &mut json).unwrap();
        scratch_file(name, str::from_utf8(&json).unwrap())
    };
    probe.case(&format!("`options-tool diff`/{count} options"), || {
        let (old, new) = (describe("old.json", Old::schema()), describe("new.json", New::schema()));
        move || options_tool::diff::compare(&old, &new).unwrap()
    });
}
