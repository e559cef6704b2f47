//! The suites that measure the synthetic registry.

use std::fs;
use std::process::Command;
use std::time::{Instant, SystemTime};

use crate::contenders::{Contender, Library};
use crate::measure::{self, Case, Outcome, times_and_instructions};
use crate::table::{self, compared, figure, header, row};
use crate::workspace::Workspace;
use crate::{probes, wrapper};

/// A peer that needs more CPU seconds than this for one rebuild is stopped.
const LONGEST_BUILD: &str = "100";

fn cases(workspace: &Workspace, contenders: &[Contender], name: &str) -> Outcome<Vec<Case>> {
    contenders.iter().map(|&contender| Ok(Case::new(&workspace.program(contender, "probe")?, name))).collect()
}

fn print_compared(contenders: &[Contender], rows: &[Vec<f64>]) {
    table::comparison(contenders.iter().map(|contender| contender.label()), rows);
}

pub fn parse(workspace: &Workspace, contenders: &[Contender]) -> Outcome<()> {
    let mut expected = None;
    for (contender, case) in contenders.iter().zip(cases(workspace, contenders, "values")?) {
        let values = case.report()?;
        if *expected.get_or_insert_with(|| values.clone()) != values {
            return Err(
                format!("{} does not give the same values as {}", contender.label(), contenders[0].label()).into()
            );
        }
    }
    let joined = cases(workspace, contenders, "joined")?;
    let words = times_and_instructions(&cases(workspace, contenders, "words")?)?;
    let mut rows = Vec::new();
    for ((case, measured), words) in joined.iter().zip(times_and_instructions(&joined)?).zip(words) {
        rows.push([&measured[..], &words, &[case.allocations()?]].concat());
    }
    let title = format!("Parse, {} options", figure(contenders[0].options as f64));
    header(&title, &["`--a=b`, ns", "instructions", "`--a b`, ns", "instructions", "allocations"]);
    print_compared(contenders, &rows);
    Ok(())
}

pub fn help(workspace: &Workspace, contenders: &[Contender]) -> Outcome<()> {
    let help = times_and_instructions(&cases(workspace, contenders, "help")?)?;
    let misspelt = times_and_instructions(&cases(workspace, contenders, "misspelt")?)?;
    let mut rows = Vec::new();
    for ((&contender, help), misspelt) in contenders.iter().zip(help).zip(misspelt) {
        let added = |argument: String| added_instructions(workspace, contender, &[argument]);
        rows.push(vec![
            help[0] / 1e3,
            added("--help".to_owned())?,
            misspelt[0] / 1e3,
            added(workspace.misspelt(contender))?,
        ]);
    }
    let title = format!("Help and errors, {} options", figure(contenders[0].options as f64));
    header(&title, &["help, µs", "as a process, instructions", "misspelt name, µs", "as a process, instructions"]);
    print_compared(contenders, &rows);
    Ok(())
}

fn added_instructions(workspace: &Workspace, contender: Contender, args: &[String]) -> Outcome<f64> {
    let of = |kind: &str| measure::instructions(&workspace.program(contender, kind)?, args);
    Ok(of("process")? - of("empty")?)
}

pub fn process(workspace: &Workspace, contenders: &[Contender]) -> Outcome<()> {
    let mut rows = Vec::new();
    for &contender in contenders {
        let size = |kind: &str| -> Outcome<f64> {
            Ok(fs::metadata(workspace.program(contender, kind)?)?.len() as f64 / 1024.0)
        };
        let args = workspace.arguments(contender, contender.library != Library::Argh);
        rows.push(vec![added_instructions(workspace, contender, &args)?, size("process")? - size("empty")?]);
    }
    header(
        &format!("A whole process, {} options", figure(contenders[0].options as f64)),
        &["added instructions", "added KiB"],
    );
    print_compared(contenders, &rows);
    Ok(())
}

pub fn rebuild(workspace: &Workspace, contenders: &[Contender]) -> Outcome<()> {
    let title = format!("Rebuild, {} options, CPU seconds", figure(contenders[0].options as f64));
    header(&title, &["check", "debug", "release"]);
    let mut ours = Vec::new();
    for &contender in contenders {
        let mut cells = Vec::new();
        for (index, arguments) in
            [&["check", "--lib"][..], &["build", "--lib"], &["build", "--lib", "--release"]].iter().enumerate()
        {
            let seconds = rebuild_seconds(workspace, contender, arguments)?;
            if ours.len() == index {
                ours.push(seconds.ok_or("options-core did not build in time")?);
            }
            cells.push(seconds.map_or(format!("over {LONGEST_BUILD}"), |seconds| compared(seconds, ours[index])));
        }
        row(&contender.label(), &cells);
    }
    Ok(())
}

/// The best of up to five builds of the declaring crate alone.
fn rebuild_seconds(workspace: &Workspace, contender: Contender, arguments: &[&str]) -> Outcome<Option<f64>> {
    let source = workspace.folder.join(contender.package()).join("src/lib.rs");
    let (mut best, mut total) = (f64::MAX, 0.0);
    for _ in 0..5 {
        fs::File::options().append(true).open(&source)?.set_modified(SystemTime::now())?;
        // An earlier build's seconds must not pass for this one's.
        fs::write(workspace.timing_file(), "")?;
        let built = measure::run(workspace.cargo(contender, arguments)?.env(wrapper::TIME_LIMIT, LONGEST_BUILD));
        let recorded = fs::read_to_string(workspace.timing_file())?;
        if recorded == wrapper::STOPPED {
            return Ok(None);
        }
        built?;
        let seconds: f64 = recorded.parse()?;
        (best, total) = (best.min(seconds), total + seconds);
        if total > 5.0 {
            break;
        }
    }
    Ok(Some(best))
}

pub fn cold(workspace: &Workspace, contenders: &[Contender]) -> Outcome<()> {
    let target = workspace.folder.join("cold");
    let mut rows = vec![vec![f64::MAX; 2]; contenders.len()];
    for _ in 0..3 {
        for (&contender, best) in contenders.iter().zip(&mut rows) {
            let (start, seconds_before) = (Instant::now(), measure::child_seconds()?);
            measure::run(workspace.cargo(contender, &["build", "--lib"])?.env("CARGO_TARGET_DIR", &target))?;
            *best = vec![
                best[0].min(start.elapsed().as_secs_f64()),
                best[1].min(measure::child_seconds()? - seconds_before),
            ];
            fs::remove_dir_all(&target)?;
        }
    }
    header("Cold debug build, 150 options", &["seconds", "CPU seconds"]);
    print_compared(contenders, &rows);
    Ok(())
}

/// Each case has a name of the form `feature/size`, and is run at a usual size and at ten times that.
pub fn features(seed: u64, filter: &str) -> Outcome<()> {
    let program = probes::binary("features", seed)?;
    let listed = String::from_utf8(measure::run(&mut Command::new(&program))?.stdout)?;
    let mut names: Vec<&str> = listed.lines().filter(|name| name.contains(filter)).collect();
    let feature_of = |name: &str| listed.lines().position(|other| other.split('/').next() == name.split('/').next());
    names.sort_by_key(|name| feature_of(name));
    let cases: Vec<Case> = names.into_iter().map(|name| Case::new(&program, name)).collect();

    header("Feature", &["size", "ns", "instructions", "growth"]);
    let mut previous = ("", 0.0);
    for (case, [time, instructions]) in cases.iter().zip(times_and_instructions(&cases)?) {
        let (feature, size) = case.name.rsplit_once('/').unwrap_or((&case.name, ""));
        let (label, growth) = if previous.0 == feature {
            ("", format!("{:.1}x", instructions / previous.1))
        } else {
            (feature, String::new())
        };
        row(label, &[size.to_owned(), figure(time), figure(instructions), growth]);
        previous = (feature, instructions);
    }
    Ok(())
}
