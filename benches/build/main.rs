//! Declares the registries that the `features` binary measures.

#[path = "../src/contenders.rs"]
#[expect(dead_code, reason = "only our own declarations are needed")]
mod contenders;
mod drivers;
mod plain;
mod plug_ins;
#[path = "../src/registry.rs"]
#[expect(dead_code, reason = "no arguments are needed")]
mod registry;
#[path = "../src/rules.rs"]
mod rules;

use std::env;
use std::path::Path;

use crate::contenders::Library;
use crate::registry::Declaration;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=SEED");
    let seed: u64 = env::var("SEED").map_or(Ok(1), |seed| seed.parse())?;
    let mut source = format!("pub const SEED: u64 = {seed};\n{}", Library::Ours.choices());
    for (size, count) in [("Small", 150), ("Large", 1500)] {
        let options = registry::declarations(count, seed);
        source += &plain::structs(size, &options);
        source += &drivers::structs(size, &options, seed);
    }
    source += &plug_ins::structs(seed);
    Ok(std::fs::write(Path::new(&env::var("OUT_DIR")?).join("declared.rs"), source)?)
}

fn declare(name: &str, keys: &str, fields: &str) -> String {
    format!("#[derive(Clone, options_core::CompilerOptions)]\n#[options({keys})]\npub struct {name} {{\n{fields}}}\n")
}

/// The options as fields, each with more keys.
fn fields(options: &[Declaration], keys: impl Fn(&Declaration) -> String) -> String {
    options.iter().map(|option| format!("#[option({})]{}", keys(option), Library::Ours.field(option))).collect()
}
