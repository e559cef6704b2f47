//! Command lines for gcc, on a registry made from the installed one, beside clang's `OptTable`.

mod builds;
mod listing;
mod registry;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use self::builds::Builds;
use self::registry::Registry;
use crate::contenders::Library;
use crate::lines::{self, Line, Lines};
use crate::measure::{self, Outcome};
use crate::probes;
use crate::registry::Random;
use crate::table::figure;

const LINES: usize = 100;
const PEER: &str = "clang's `OptTable`";

pub fn suite(seed: u64, captured: Option<&Path>) -> Outcome<()> {
    let captured = captured.map(lines::read).transpose()?;
    let clang = probes::with_llvm("opt_table", &["-lclang-cpp"])?;
    let registry = Registry::of_installed_gcc()?;
    let ours = probes::for_lines("gcc", &Library::Ours.dependency(), &registry.source())?;
    let probes = [ours.as_path(), &clang];
    println!(
        "\ngcc has {} options in families, and {} presets with {} settings.",
        figure(registry.members.len() as f64),
        registry.presets.len(),
        figure(registry.presets.iter().map(|preset| preset.settings.len()).sum::<usize>() as f64),
    );

    let processors = registry.presets.iter().map(|preset| preset.word.clone()).filter(|word| word.starts_with("-m"));
    let mut builds =
        Builds { random: Random(seed), switches: switches(&registry, probes)?, processors: processors.collect() };
    for (name, make) in [("short", Builds::short as fn(&mut Builds) -> Line), ("long", Builds::long)] {
        let lines = Lines::save(&format!("gcc-{name}"), (0..LINES).map(|_| make(&mut builds)).collect())?;
        for line in &lines.lines {
            measure::run(Command::new("gcc").arg("-###").args(line))?;
        }
        lines.check(probes)?;
        lines.compare(&format!("gcc, {name}"), PEER, probes)?;
    }

    if let Some(captured) = captured {
        let given = Lines::save("gcc-given", captured)?;
        let count = |probe| given.outcomes(probe).map(|outcomes| outcomes.iter().flatten().count());
        println!("\nOf {} given lines, we accept {} and clang {}.", given.lines.len(), count(&ours)?, count(&clang)?);
        let accepted = given.accepted(probes)?;
        Lines::save("gcc-accepted", accepted)?.compare("gcc, given", PEER, probes)?;
    }
    Ok(())
}

/// The switches that some preset turns on, since those are the ones that people write, if clang knows them too.
fn switches(registry: &Registry, probes: [&Path; 2]) -> Outcome<Vec<Vec<String>>> {
    let settings = registry.presets.iter().flat_map(|preset| &preset.settings);
    let keys: BTreeSet<_> = settings.filter(|(_, value)| value == "true").map(|(key, _)| key).collect();
    let words = keys.iter().flat_map(|(start, name)| [format!("{start}{name}"), format!("{start}no-{name}")]);
    let is_taken_by_gcc = |word: &String| measure::run(Command::new("gcc").args(["-###", "-c", "a.c", word])).is_ok();
    let mut words = Lines::save("gcc-switches", words.map(|word| vec![word]).collect())?.accepted(probes)?.concat();
    words.retain(is_taken_by_gcc);
    Ok(words.chunk_by(|one, other| one[..2] == other[..2]).map(<[String]>::to_vec).collect())
}
