//! Each feature of options-core, at a usual size and at ten times that.

mod import;
#[expect(dead_code, reason = "parameters are parsed and printed, never read")]
#[expect(clippy::enum_variant_names, reason = "the names are LLVM's")]
mod llvm;
mod options;
mod pipelines;
#[path = "../../probe.rs"]
mod probe;
#[path = "../../registry.rs"]
mod registry;
mod stats;

mod declared {
    include!(concat!(env!("OUT_DIR"), "/declared.rs"));
}

use std::path::PathBuf;

use crate::declared::*;

fn main() {
    let probe = probe::Probe::from_args();
    options::cases::<Small, SmallPreset, SmallArk, SmallGraal, SmallLlvm>(&probe, 150);
    options::cases::<Large, LargePreset, LargeArk, LargeGraal, LargeLlvm>(&probe, 1500);
    import::cases(&probe);
    pipelines::cases(&probe);
    stats::cases(&probe);
}

fn scratch_file(name: &str, contents: &str) -> PathBuf {
    let path = PathBuf::from(env!("OUT_DIR")).join(name);
    std::fs::write(&path, contents).unwrap();
    path
}
