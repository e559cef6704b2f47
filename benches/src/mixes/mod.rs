//! Parsing beside gumdrop in several mixes, syntaxes and seeds, so that no single one can flatter us.

mod declared;
mod mix;

use self::mix::{Booleans, Mix};
use crate::contenders::Library;
use crate::lines::Lines;
use crate::measure::{self, Outcome};
use crate::probes;
use crate::table::{self, compared, figure};

const SEEDS: u64 = 3;
const EVERY_SYNTAX: &[&str] = &["gnu", "ark", "llvm", "graal", "gcc"];
const MIXES: [(Mix, &[&str]); 6] = [
    (Mix { name: "long-bare", has_short_names: false, booleans: Booleans::Bare }, EVERY_SYNTAX),
    (Mix { name: "long-valued", has_short_names: false, booleans: Booleans::Valued }, &["gnu"]),
    (Mix { name: "long-negated", has_short_names: false, booleans: Booleans::Negated }, &["gnu"]),
    (Mix { name: "short-bare", has_short_names: true, booleans: Booleans::Bare }, &["gnu"]),
    (Mix { name: "short-valued", has_short_names: true, booleans: Booleans::Valued }, EVERY_SYNTAX),
    (Mix { name: "short-negated", has_short_names: true, booleans: Booleans::Negated }, &["gnu"]),
];

/// Nanoseconds and instructions for a line.
struct Measured {
    label: String,
    ours: [f64; 2],
    gumdrop: [f64; 2],
}

pub fn suite(seed: u64, filter: &str) -> Outcome<()> {
    let mut all = Vec::new();
    table::header("Names, booleans, syntax and seed", &["ns", "gumdrop", "instructions", "gumdrop"]);
    for (mix, syntaxes) in MIXES {
        for syntax in syntaxes {
            for seed in (0..SEEDS).map(|number| seed.wrapping_add(1000 * number)) {
                let label = format!("{}-{syntax}-{seed}", mix.name);
                if label.contains(filter) {
                    let measured @ Measured { ours, gumdrop, .. } = measure(label, mix, syntax, seed)?;
                    let cells = [0, 1].map(|unit| [figure(ours[unit]), compared(gumdrop[unit], ours[unit])]);
                    table::row(&measured.label, cells.as_flattened());
                    all.push(measured);
                }
            }
        }
    }
    println!();
    for (unit, name) in ["time", "instructions"].into_iter().enumerate() {
        let ratios = all.iter().map(|measured| (measured.gumdrop[unit] / measured.ours[unit], &measured.label));
        if let Some((ratio, label)) = ratios.min_by(|one, other| one.0.total_cmp(&other.0)) {
            println!("At worst, gumdrop takes {ratio:.2} times our {name}: {label}.");
        }
    }
    Ok(())
}

fn measure(label: String, mix: Mix, syntax: &str, seed: u64) -> Outcome<Measured> {
    let options = mix.declarations(seed);
    let prepare = |name: String, library: Library, source: String, syntax: &str| -> Outcome<_> {
        let probe = probes::for_lines(&name, &library.dependency(), &source)?;
        let lines = Lines::save(&name, mix.lines(syntax, seed))?;
        let values = lines.outcomes(&probe)?.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok((lines.case(&probe), values))
    };
    let (ours, values) = prepare(label.clone(), Library::Ours, declared::ours(&options, syntax), syntax)?;
    let source = declared::gumdrop(&options, mix.booleans);
    let (gumdrop, expected) = prepare(format!("{}-gumdrop-{seed}", mix.name), Library::Gumdrop, source, "gnu")?;
    if values != expected {
        return Err(format!("gumdrop does not give the same values as {label}").into());
    }
    let totals = measure::times_and_instructions(&[ours, gumdrop])?;
    let [ours, gumdrop] = [0, 1].map(|index| totals[index].map(|total| total / values.len() as f64));
    Ok(Measured { label, ours, gumdrop })
}
