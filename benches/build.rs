//! Declares the registries that the `features` binary measures.

#[path = "src/contenders.rs"]
#[expect(dead_code, reason = "only our own declarations are needed")]
mod contenders;
#[path = "src/registry.rs"]
#[expect(dead_code, reason = "no arguments are needed")]
mod registry;

use std::env;
use std::path::Path;

use crate::contenders::Library;
use crate::registry::Kind;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=SEED");
    let seed: u64 = env::var("SEED").map_or(Ok(1), |seed| seed.parse())?;
    let mut source = format!("pub const SEED: u64 = {seed};\n{}", Library::Ours.choices());
    for (size, count) in [("Small", 150), ("Large", 1500)] {
        let options = registry::declarations(count, seed);
        let fields = |keys: &str| {
            options.iter().map(|option| format!("{keys}{}", Library::Ours.field(option))).collect::<String>()
        };
        let declare = |name: &str, keys: &str, fields: String| {
            format!(
                "#[derive(Clone, options_core::CompilerOptions)]\n#[options({keys})]\npub struct {size}{name} {{\n{fields}}}\n"
            )
        };
        let booleans = options.iter().filter(|option| option.kind == Kind::Boolean).take(count / 5);
        let preset: Vec<String> = booleans.map(|option| format!("{} = true", option.field)).collect();
        let with_level = format!("#[option(short = 'O')] level: u8,\n{}", fields(""));

        source += &declare("", r#"env_prefix = "CC_", response_files"#, fields("#[option(per_function)]"));
        source += &declare("Preset", &format!("preset(level = 3 => {})", preset.join(", ")), with_level);
        for syntax in ["ark", "graal", "llvm"] {
            source +=
                &declare(&(syntax[..1].to_uppercase() + &syntax[1..]), &format!("syntax = {syntax:?}"), fields(""));
        }
    }
    Ok(std::fs::write(Path::new(&env::var("OUT_DIR")?).join("declared.rs"), source)?)
}
