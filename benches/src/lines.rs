//! Sets of command lines, and what a probe makes of them.

use std::path::{Path, PathBuf};

use crate::measure::{self, Case, Outcome};
use crate::workspace::write;
use crate::{probes, table};

/// How many lines are each parsed as the first of a process.
const FIRST_LINES: usize = 3;

pub type Line = Vec<String>;

pub struct Lines {
    pub lines: Vec<Line>,
    file: PathBuf,
}

/// The lines of a file that has tabs between words.
pub fn read(file: &Path) -> Outcome<Vec<Line>> {
    let text = std::fs::read_to_string(file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    Ok(text.lines().filter(|line| !line.is_empty()).map(|line| line.split('\t').map(String::from).collect()).collect())
}

impl Lines {
    pub fn save(name: &str, lines: Vec<Line>) -> Outcome<Self> {
        if lines.is_empty() {
            return Err(format!("there are no lines for `{name}`").into());
        }
        let file = probes::folder().join(format!("lines/{name}.tsv"));
        write(&file, &lines.iter().map(|line| line.join("\t") + "\n").collect::<String>())?;
        Ok(Self { lines, file })
    }

    /// One repeat parses every line.
    pub fn case(&self, probe: &Path) -> Case {
        Case::new(probe, "parse").reading(&self.file)
    }

    /// For each line, the values that a probe found, or its error.
    pub fn outcomes(&self, probe: &Path) -> Outcome<Vec<Result<String, String>>> {
        let report = Case::new(probe, "outcomes").reading(&self.file).report()?;
        Ok(report.lines().map(|line| line.strip_prefix("ok ").map(String::from).ok_or_else(|| line.into())).collect())
    }

    /// Fails unless both probes accept every line, and find the same values in it.
    pub fn check(&self, [ours, peer]: [&Path; 2]) -> Outcome<()> {
        for (line, (ours, peer)) in self.lines.iter().zip(self.outcomes(ours)?.into_iter().zip(self.outcomes(peer)?)) {
            if ours.is_err() || ours != peer {
                return Err(format!("`{}` gives\n{ours:?}\nand the peer gives\n{peer:?}", line.join(" ")).into());
            }
        }
        Ok(())
    }

    /// The lines that both probes accept.
    pub fn accepted(self, [ours, peer]: [&Path; 2]) -> Outcome<Vec<Line>> {
        let outcomes = self.outcomes(ours)?.into_iter().zip(self.outcomes(peer)?);
        let both = self.lines.into_iter().zip(outcomes).filter(|(_, (ours, peer))| ours.is_ok() && peer.is_ok());
        Ok(both.map(|(line, _)| line).collect())
    }

    /// Prints what a line costs us and a peer.
    pub fn compare(&self, title: &str, peer: &str, probes: [&Path; 2]) -> Outcome<()> {
        let count = self.lines.len() as f64;
        let warm = measure::times_and_instructions(&probes.map(|probe| self.case(probe)))?;
        let mut rows = Vec::new();
        for (probe, [time, instructions]) in probes.into_iter().zip(warm) {
            rows.push(vec![time / count, instructions / count, self.first_instructions(probe)?]);
        }
        let words = self.lines.iter().flatten();
        let (length, bytes) = (words.clone().count() as f64 / count, words.map(String::len).sum::<usize>() as f64);
        let title = format!("{title}: {count} lines of {length:.0} words and {:.0} bytes", bytes / count);
        table::header(&title, &["ns", "instructions", "first parse, instructions"]);
        table::comparison(["options-core", peer], &rows);
        Ok(())
    }

    fn first_instructions(&self, probe: &Path) -> Outcome<f64> {
        let sample = self.lines.iter().step_by(self.lines.len().div_ceil(FIRST_LINES));
        let first = |line: &Line| Self::save("first", vec![line.clone()])?.case(probe).first_instructions();
        Ok(sample.clone().map(first).sum::<Outcome<f64>>()? / sample.count() as f64)
    }
}
