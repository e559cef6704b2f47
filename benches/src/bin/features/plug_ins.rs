//! Loading plug-ins, each of which is given two settings.

use std::path::{Path, PathBuf};

use options_core::{CompilerOptions, Registry};

use crate::declared::{PLUG_INS, SEED};
use crate::probe::Probe;
use crate::registry;

#[derive(Clone, CompilerOptions)]
struct Host {
    load: Vec<PathBuf>,
}

pub fn cases(probe: &Probe) {
    for count in [3, 30] {
        probe.case(&format!("`resolve_with_plug_ins`/{count} plug-ins"), || {
            let mut args = Vec::new();
            for (index, options) in registry::declarations(count * 10, SEED).chunks(10).enumerate() {
                args.push(format!("--load={index}"));
                args.extend(registry::arguments(&registry::settings(options, 2, SEED), true));
            }
            move || {
                let mut registry = Registry::new();
                registry.add::<Host>().unwrap().parser().args(&args).resolve_with_plug_ins("load", load).unwrap()
            }
        });
    }
}

fn load(path: &Path, registry: &mut Registry) -> Result<(), Box<dyn std::error::Error>> {
    Ok(PLUG_INS[path.to_string_lossy().parse::<usize>()?](registry)?)
}
