//! Thirty plug-ins with ten options each.

use crate::{declare, fields, registry};

pub fn structs(seed: u64) -> String {
    let (mut source, mut loaders) = (String::new(), String::new());
    for (index, options) in registry::declarations(300, seed).chunks(10).enumerate() {
        source += &declare(&format!("PlugIn{index}"), "", &fields(options, |_| String::new()));
        loaders += &format!("|registry| registry.add::<PlugIn{index}>().map(drop),\n");
    }
    format!(
        "{source}type Loader = fn(&mut options_core::Registry) -> Result<(), options_core::Error>;\n\
         pub const PLUG_INS: &[Loader] = &[\n{loaders}];\n"
    )
}
