//! Each feature of options-core, at a usual size and at ten times that.

mod adapters;
mod diff;
mod drivers;
mod import;
#[expect(dead_code, reason = "parameters are parsed and printed, never read")]
#[expect(clippy::enum_variant_names, reason = "the names are LLVM's")]
mod llvm;
mod options;
mod pass_driver;
mod pipelines;
mod plug_ins;
#[path = "../../probe.rs"]
mod probe;
#[path = "../../registry.rs"]
mod registry;
mod stats;

#[expect(clippy::duplicated_attributes, reason = "clippy takes the keys of each `removed` for one attribute")]
mod declared {
    include!(concat!(env!("OUT_DIR"), "/declared.rs"));
}

use std::path::PathBuf;

use crate::declared::*;

fn main() {
    let probe = probe::Probe::from_args();
    options::cases::<Small, SmallPreset, SmallArk, SmallGraal, SmallLlvm>(&probe, 150);
    options::cases::<Large, LargePreset, LargeArk, LargeGraal, LargeLlvm>(&probe, 1500);
    drivers::cases::<SmallFamily, SmallSpelled, SmallOrdered, SmallFeatures, SmallUnknown, SmallRenamed>(&probe, 150);
    drivers::cases::<LargeFamily, LargeSpelled, LargeOrdered, LargeFeatures, LargeUnknown, LargeRenamed>(&probe, 1500);
    adapters::cases::<SmallPreset>(&probe, 150);
    adapters::cases::<LargePreset>(&probe, 1500);
    diff::cases::<Small, SmallPreset>(&probe, 150);
    diff::cases::<Large, LargePreset>(&probe, 1500);
    plug_ins::cases(&probe);
    import::cases(&probe);
    pipelines::cases(&probe);
    pass_driver::cases(&probe);
    stats::cases(&probe);
}

fn scratch_file(name: &str, contents: &str) -> PathBuf {
    let path = PathBuf::from(env!("OUT_DIR")).join(name);
    std::fs::write(&path, contents).unwrap();
    path
}
