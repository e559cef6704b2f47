//! The registry as it is, with a preset, and in other syntaxes.

use crate::registry::{Declaration, Kind};
use crate::{declare, fields};

pub fn structs(size: &str, options: &[Declaration]) -> String {
    let (plain, per_function) = (fields(options, |_| String::new()), fields(options, |_| "per_function".to_owned()));
    let booleans = options.iter().filter(|option| option.kind == Kind::Boolean).take(options.len() / 5);
    let preset: Vec<String> = booleans.map(|option| format!("{} = true", option.field)).collect();
    [
        declare(size, r#"env_prefix = "CC_", response_files"#, &per_function),
        declare(
            &format!("{size}Preset"),
            &format!("preset(level = 3 => {})", preset.join(", ")),
            &format!("#[option(short = 'O')] level: u8,\n{plain}"),
        ),
        declare(&format!("{size}Ark"), r#"syntax = "ark""#, &plain),
        declare(&format!("{size}Graal"), r#"syntax = "graal""#, &plain),
        declare(&format!("{size}Llvm"), r#"syntax = "llvm""#, &plain),
    ]
    .concat()
}
